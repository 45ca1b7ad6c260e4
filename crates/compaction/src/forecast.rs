//! The box as it would be after a compaction, by the agent's own rules.

use ctxpane_agents::{Action, Kind, Moment, Outcome, Quota, Retention, Verbatim};
use ctxpane_context::{Block, BlockId, Category, ContextBox, Session};
use foldhash::HashSet;
use serde::Serialize;

const SHORTEST_SUMMARY: u64 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// Sent afresh or read again from disk.
    Reloaded,
    Verbatim,
    Summarised,
}

#[derive(Clone, Debug)]
pub struct Forecast {
    pub moment: Moment,
    /// For each block of the box as it is.
    pub fates: Vec<Fate>,
    /// The box afterwards, the summary included.
    pub blocks: Vec<Block>,
    pub total: u64,
    pub summary: u64,
    /// By fate: what is afterwards reloaded or kept, and what is now left to the summary.
    pub tokens: [u64; 3],
    verbatim: HashSet<BlockId>,
}

impl Forecast {
    /// `contents` is a box of `session`, and nothing after its moment is used.
    pub fn new(session: &mut Session, contents: &ContextBox, retention: Retention) -> Self {
        let blocks = &contents.blocks;
        let mut fates: Vec<Fate> = standing(blocks)
            .map(|stands| if stands { Fate::Reloaded } else { Fate::Summarised })
            .collect();
        let mut sizes: Vec<u64> = blocks.iter().map(|block| block.tokens).collect();
        verbatim(blocks, retention.verbatim)
            .into_iter()
            .filter(|&place| blocks[place].category.is_conversation())
            .for_each(|place| fates[place] = Fate::Verbatim);
        for (place, tokens) in retention
            .files
            .into_iter()
            .flat_map(|quota| files(blocks, quota))
            .chain(retention.skills.into_iter().flat_map(|quota| skills(blocks, quota)))
        {
            if fates[place] == Fate::Summarised {
                (fates[place], sizes[place]) = (Fate::Reloaded, tokens);
            }
        }
        // What goes unrecorded grows with the conversation, and only what was there at the start returns.
        let unexplained = |blocks: &[Block]| {
            blocks
                .iter()
                .find(|block| block.id == BlockId::Unattributed)
                .map_or(0, |block| block.tokens)
        };
        let at_start = (!session.outline().requests.is_empty())
            .then(|| unexplained(&session.box_at(Moment::Request(0)).blocks));
        let earlier = blocks
            .iter()
            .rfind(|block| block.category == Category::Summary)
            .map(|block| block.tokens);
        let made = |category, tokens| Block {
            id: BlockId::Unattributed,
            category,
            tokens,
            measure: None,
            call: None,
            since: 0,
            line: None,
        };
        let with_fate = |fate| {
            (0..blocks.len())
                .filter(|&place| fates[place] == fate && blocks[place].id != BlockId::Unattributed)
                .map(|place| Block { tokens: sizes[place], ..blocks[place].clone() })
                .collect::<Vec<_>>()
        };
        let (mut reloaded, kept, summarised) =
            (with_fate(Fate::Reloaded), with_fate(Fate::Verbatim), with_fate(Fate::Summarised));
        reloaded.extend(
            at_start
                .filter(|&tokens| tokens > 0)
                .map(|tokens| made(Category::Unattributed, tokens)),
        );
        reloaded.sort_by_key(|block| block.category);
        let tokens = [&reloaded, &kept, &summarised]
            .map(|blocks| blocks.iter().map(|block| block.tokens).sum::<u64>());
        let summary = earlier
            .filter(|&tokens| tokens > retention.summary_tokens / 2)
            .unwrap_or(retention.summary_tokens);
        // A short conversation has a short summary.
        let summary = summary.min(SHORTEST_SUMMARY + tokens[2] / 2);
        let (before, read_again) =
            reloaded.split_at(reloaded.partition_point(|block| !block.category.is_conversation()));
        Self {
            moment: contents.moment,
            blocks: [before, &[made(Category::Summary, summary)], &kept, read_again].concat(),
            total: tokens[0] + tokens[1] + summary,
            verbatim: kept.iter().map(|block| block.id).collect(),
            fates,
            summary,
            tokens,
        }
    }

    pub fn keeps(&self, block: BlockId) -> bool {
        self.verbatim.contains(&block)
    }
}

/// What the agent sends by itself. Reminders and instruction files do only if they came at the start.
fn standing(blocks: &[Block]) -> impl Iterator<Item = bool> {
    let summary = blocks.iter().rfind(|block| block.category == Category::Summary);
    let began = summary.map_or(0, |summary| summary.since);
    blocks.iter().map(move |block| match block.kind() {
        Some(Kind::Reminder(_) | Kind::Instructions { .. }) => block.since <= began,
        Some(Kind::Skill { .. }) => false,
        _ => !block.category.is_conversation(),
    })
}

fn verbatim(blocks: &[Block], rule: Verbatim) -> Vec<usize> {
    let size = |block: &Block| if block.category.is_conversation() { block.tokens } else { 0 };
    let is_prompt = |place: usize| blocks[place].kind() == Some(&Kind::Prompt);
    let newest = |places: Vec<usize>, room: u64| {
        let fits = |left: &mut u64, place: usize| {
            left.checked_sub(size(&blocks[place])).map(|rest| (*left = rest, place).1)
        };
        places.into_iter().rev().scan(room, fits).collect::<Vec<_>>()
    };
    let whole_turns = |room| {
        let start =
            newest((0..blocks.len()).collect(), room).into_iter().rfind(|&place| is_prompt(place));
        (start.unwrap_or(blocks.len())..blocks.len()).collect()
    };
    match rule {
        Verbatim::Nothing => Vec::new(),
        Verbatim::LastResponse => {
            let last = blocks
                .iter()
                .rfind(|block| block.category == Category::Agent)
                .map(|block| block.since);
            let start = blocks
                .iter()
                .position(|block| block.category == Category::Agent && Some(block.since) == last);
            (start.unwrap_or(blocks.len())..blocks.len()).collect()
        }
        Verbatim::Prompts { tokens } => {
            newest((0..blocks.len()).filter(|&place| is_prompt(place)).collect(), tokens)
        }
        Verbatim::LastTurns { tokens } => whole_turns(tokens),
        Verbatim::LastShare(share) => {
            whole_turns((blocks.iter().map(size).sum::<u64>() as f64 * share) as u64)
        }
    }
}

/// The last reading of each file that was touched lately. A larger one comes back as its path alone.
fn files(blocks: &[Block], Quota { count, tokens_each }: Quota) -> Vec<(usize, u64)> {
    let touched = |block: &'_ Block| match (block.kind()?, &block.call.as_ref()?.action) {
        (Kind::Result { outcome: Outcome::Done, .. }, Action::Read { path, .. }) => {
            Some(path.clone())
        }
        (Kind::Result { outcome: Outcome::Done, .. }, Action::Edit { paths }) => {
            paths.first().cloned()
        }
        _ => None,
    };
    let mut seen = HashSet::default();
    let latest = blocks
        .iter()
        .rev()
        .filter_map(touched)
        .filter(|path| seen.insert(path.clone()))
        .take(count);
    let largest = |path: String| {
        blocks
            .iter()
            .enumerate()
            .filter(|(_, block)| touched(block).as_ref() == Some(&path))
            .map(|(place, block)| (block.tokens, place))
            .max()
    };
    latest
        .filter_map(largest)
        .filter(|&(tokens, _)| tokens <= tokens_each)
        .map(|(tokens, place)| (place, tokens))
        .collect()
}

fn skills(blocks: &[Block], Quota { count, tokens_each }: Quota) -> Vec<(usize, u64)> {
    let used = blocks
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, block)| matches!(block.kind(), Some(Kind::Skill { .. })));
    used.take(count).map(|(place, block)| (place, block.tokens.min(tokens_each))).collect()
}
