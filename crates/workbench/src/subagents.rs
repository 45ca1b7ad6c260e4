//! What each subagent read, beside what it handed back.

use std::collections::HashMap;
use std::time::SystemTime;

use ctxpane_agents::{Action, Glance, Kind, Locator, Subagent};
use rayon::prelude::*;

use crate::{Block, BlockId};

#[derive(Clone, Debug)]
pub struct SubagentRun {
    pub id: String,
    pub locator: Locator,
    pub task: Option<String>,
    /// The size of its own box at its last request.
    pub context: Option<u64>,
    /// The call that started it, if that is in the parent's box.
    pub call: Option<BlockId>,
    /// The blocks of its answer in the parent's box.
    pub answer: Vec<BlockId>,
    pub returned: u64,
}

/// Remembers each subagent's title and size until its file changes.
#[derive(Default)]
pub(crate) struct Subagents(HashMap<Locator, Seen>);

struct Seen {
    stamp: Option<(u64, SystemTime)>,
    title: Option<String>,
    context: Option<u64>,
}

impl Subagents {
    pub fn runs(&mut self, subagents: Vec<Subagent>, blocks: &[Block]) -> Vec<SubagentRun> {
        let mut by_call: HashMap<&str, Vec<&Block>> = HashMap::new();
        for block in blocks.iter().filter(|_| !subagents.is_empty()) {
            let call = match block.kind() {
                Some(Kind::Call(call)) => &call.id,
                Some(Kind::Result { call, .. }) => call,
                _ => continue,
            };
            by_call.entry(call).or_default().push(block);
        }
        let blocks_of = |subagent: &Subagent| {
            subagent
                .call
                .as_deref()
                .and_then(|call| by_call.get(call))
                .map_or(&[][..], Vec::as_slice)
        };
        let changed = subagents.par_iter().filter_map(|subagent| {
            let Subagent { locator, .. } = subagent;
            let stamp = locator
                .path
                .metadata()
                .ok()
                .and_then(|file| Some((file.len(), file.modified().ok()?)));
            // A database's stamp says nothing of one session, so a running one is always read.
            let is_running = locator.key.is_some() && matches!(blocks_of(subagent), [_]);
            if !is_running && self.0.get(locator).is_some_and(|seen| seen.stamp == stamp) {
                return None;
            }
            let Glance(outline) = locator.agent.glance(locator).ok()?;
            let context = outline.requests.last().map(|request| request.prompt);
            Some((locator.clone(), Seen { stamp, title: outline.title, context }))
        });
        self.0.extend(changed.collect::<Vec<_>>());

        let run = |subagent: Subagent| {
            let seen = self.0.get(&subagent.locator)?;
            let (answer, calls): (Vec<&Block>, Vec<&Block>) =
                blocks_of(&subagent).iter().partition(|block| block.is_result());
            let task = calls.first().and_then(|block| match &block.call.as_ref()?.action {
                Action::Delegate { task } if !task.is_empty() => Some(task.clone()),
                _ => None,
            });
            Some(SubagentRun {
                id: subagent.id,
                locator: subagent.locator,
                task: task.or(seen.title.clone()),
                context: seen.context,
                call: calls.first().map(|block| block.id),
                returned: answer.iter().map(|block| block.tokens).sum(),
                answer: answer.iter().map(|block| block.id).collect(),
            })
        };
        subagents.into_iter().filter_map(run).collect()
    }
}
