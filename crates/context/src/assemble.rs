//! Counted records to blocks: what depends on a piece's neighbours is settled here.

use std::sync::Arc;

use ctxpane_agents::{Call, Entry, Kind, Request};
use ctxpane_tokens::Counter;
use foldhash::HashMap;

use crate::ledger::Measures;
use crate::{Block, BlockId, Category};

pub(crate) fn assemble(
    entries: &[Entry],
    measures: &Measures,
    requests: &[Request],
    counter: Counter,
) -> Vec<Block> {
    let mut blocks = Vec::with_capacity(entries.len());
    for response in
        entries.chunk_by(|a, b| a.response_to.is_some() && a.response_to == b.response_to)
    {
        let start = blocks.len();
        for entry in response {
            blocks.extend((0..).zip(&measures[&entry.record]).map(|(index, measure)| Block {
                id: BlockId::Piece(entry.record, index),
                category: Category::of(&measure.kind),
                tokens: measure.tokens,
                measure: Some(measure.clone()),
                call: None,
                since: entry.since,
                line: entry.line,
            }));
        }
        if let Some(request) = response[0].response_to {
            size_thinking(&mut blocks[start..], &requests[request as usize]);
        }
    }
    drop_spent_thinking(&mut blocks, counter);
    link_calls(&mut blocks);
    add_framing(&mut blocks, counter);
    blocks
}

fn is_thinking(block: &Block) -> bool {
    block.kind() == Some(&Kind::Thinking)
}

/// A transcript holds a summary of the thinking at most. Its true size is in the reported output.
fn size_thinking(response: &mut [Block], request: &Request) {
    let sum = |thinking: bool| -> u64 {
        response
            .iter()
            .filter(|block| is_thinking(block) == thinking)
            .map(|block| block.tokens)
            .sum()
    };
    let reported =
        request.thinking.or(request.output.map(|output| output.saturating_sub(sum(false))));
    let unseen = reported.unwrap_or(0).saturating_sub(sum(true));
    if let Some(first) = response.iter_mut().find(|block| is_thinking(block)) {
        first.tokens += unseen;
    }
}

/// Older models forget their thinking when the user speaks again.
fn drop_spent_thinking(blocks: &mut Vec<Block>, counter: Counter) {
    let last_prompt = blocks.iter().rposition(|block| block.category == Category::User);
    let kept_from = last_prompt.filter(|_| !counter.keeps_thinking()).unwrap_or(0);
    let mut places = 0..;
    blocks.retain(|block| {
        let is_kept = places.next() >= Some(kept_from) && block.tokens > 0;
        is_kept || !is_thinking(block)
    });
}

fn link_calls(blocks: &mut [Block]) {
    let mut calls: HashMap<&str, &Arc<Call>> = HashMap::default();
    for Block { measure, call, .. } in blocks {
        match measure.as_ref().map(|measure| &measure.kind) {
            Some(Kind::Call(own)) => {
                calls.insert(&own.id, own);
                *call = Some(own.clone());
            }
            Some(Kind::Result { call: id, .. }) => {
                *call = calls.get(id.as_str()).map(|&own| own.clone())
            }
            _ => {}
        }
    }
}

fn add_framing(blocks: &mut [Block], counter: Counter) {
    if let Some(tools) =
        blocks.iter_mut().find(|block| matches!(block.kind(), Some(Kind::Tools { .. })))
    {
        tools.tokens += counter.tools_preamble();
    }
    let same_kind = |a: &Block, b: &Block| a.kind() == b.kind();
    for run in blocks.chunk_by_mut(|a, b| a.is_result() && b.is_result() || same_kind(a, b)) {
        if run[0].is_result() {
            // A result with text and images is several blocks, and is framed once.
            let results = run.chunk_by(same_kind).count();
            run.chunk_by_mut(same_kind)
                .for_each(|result| result[0].tokens += counter.result_frame(results));
        } else if matches!(run[0].kind(), Some(Kind::Prompt | Kind::Summary)) {
            run[0].tokens += counter.turn_frame();
        }
    }
}
