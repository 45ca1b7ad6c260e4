//! What to move out of the box, and how.

use ctxpane_agents::{Action, Kind, Outcome, Outline};
use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::{Block, Category, ContextBox, RECALL_MARK, Shape, Window};

/// Less than this is not worth a user's attention.
const SMALLEST_TOKENS: u64 = 500;
const OVERSIZED_TOKENS: u64 = 5_000;
const EXPLORATION_CALLS: usize = 5;
const EXPLORATION_TOKENS: u64 = 8_000;
/// A server gets this many requests in which to prove useful.
const GRACE_REQUESTS: usize = 3;

#[derive(Clone, Debug)]
pub struct Advice {
    pub finding: Finding,
    pub remedy: Remedy,
    /// What acting on it would free.
    pub tokens: u64,
    /// The places of the blocks that it is about, the ones to move out first.
    pub blocks: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case", tag = "finding")]
pub enum Finding {
    SecretSent,
    Oversized,
    ReadAgain {
        path: String,
        copies: usize,
    },
    EditedSinceRead {
        path: String,
    },
    UnusedServer {
        server: String,
        tools: usize,
        requests: usize,
    },
    Exploration {
        calls: usize,
    },
    /// Most of a box that is nearly full comes from before the present turn.
    EarlierTurns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Remedy {
    /// Keep what matters in a file.
    Note,
    Subagent,
    Compact,
    Clear,
    SwitchOff,
    Rotate,
}

/// Secrets first, then the largest saving. `requests` is how many had been made by the box's moment.
pub fn advise(
    contents: &ContextBox,
    window: Window,
    outline: &Outline,
    requests: usize,
) -> Vec<Advice> {
    let blocks = &contents.blocks[..];
    let mut advice = unused_servers(blocks, outline, requests);
    let mut files = files(blocks);
    advice.extend(files.iter_mut().filter_map(|(path, file)| file.read_again(path, blocks)));

    // Each token is counted under one finding, so that no saving is promised twice.
    let stale = advice.iter().flat_map(|advice| advice.blocks.iter().take(advice.blocks.len() - 1));
    let mut claimed: HashSet<usize> = stale.copied().collect();
    advice.extend(files.iter().filter_map(|(path, file)| file.edited(path, blocks, &mut claimed)));
    // The copy of a file that is still in use is not also called oversized.
    claimed.extend(advice.iter().flat_map(|advice| &advice.blocks));
    advice.extend(oversized(blocks, &mut claimed));
    if !outline.is_subagent {
        advice.extend(explorations(blocks, &claimed));
    }
    advice.retain(|advice| advice.tokens >= SMALLEST_TOKENS);
    advice.sort_by_key(|advice| (std::cmp::Reverse(advice.tokens), advice.blocks[0]));
    // Starting afresh frees the most and loses the most, so it comes last.
    advice.extend(earlier_turns(contents, window).filter(|_| !outline.is_subagent));
    let secrets: Vec<usize> =
        (0..blocks.len()).filter(|&place| blocks[place].secret().is_some()).collect();
    if !secrets.is_empty() {
        advice.insert(
            0,
            Advice {
                finding: Finding::SecretSent,
                remedy: Remedy::Rotate,
                tokens: 0,
                blocks: secrets,
            },
        );
    }
    advice
}

impl Advice {
    fn new(finding: Finding, remedy: Remedy, places: Vec<usize>, blocks: &[Block]) -> Self {
        let tokens = places.iter().map(|&place| blocks[place].tokens).sum();
        Self { finding, remedy, tokens, blocks: places }
    }
}

fn unused_servers(blocks: &[Block], outline: &Outline, requests: usize) -> Vec<Advice> {
    let unused = |(place, block): (usize, &Block)| {
        let measure = block.measure.as_ref()?;
        let (Kind::Tools { server: Some(server) }, &Shape::Definitions { tools }) =
            (&measure.kind, &measure.shape)
        else {
            return None;
        };
        let is_called =
            outline.servers_called.iter().any(|(called, by)| called == server && *by <= requests);
        let finding = Finding::UnusedServer { server: server.clone(), tools, requests };
        (!is_called && requests >= GRACE_REQUESTS)
            .then(|| Advice::new(finding, Remedy::SwitchOff, vec![place], blocks))
    };
    blocks.iter().enumerate().filter_map(unused).collect()
}

/// What a tool call did, for a block that holds its result and if it worked.
fn done(block: &Block) -> Option<&Action> {
    let worked = matches!(block.kind(), Some(Kind::Result { outcome: Outcome::Done, .. }));
    block.call.as_ref().filter(|_| worked).map(|call| &call.action)
}

#[derive(Default)]
struct File {
    /// Where each copy is, and the lines that it was asked for.
    reads: Vec<(usize, (u64, u64))>,
    last_edit: Option<usize>,
}

fn files(blocks: &[Block]) -> HashMap<&str, File> {
    const WHOLE: (u64, u64) = (1, u64::MAX);
    let mut files: HashMap<&str, File> = HashMap::default();
    for (place, block) in blocks.iter().enumerate() {
        match (block.kind(), done(block)) {
            (Some(Kind::File { path }), _) => {
                files.entry(path).or_default().reads.push((place, WHOLE))
            }
            (_, Some(Action::Read { path, lines })) => {
                files.entry(path).or_default().reads.push((place, lines.unwrap_or(WHOLE)));
            }
            (_, Some(Action::Edit { paths })) => {
                paths
                    .iter()
                    .for_each(|path| files.entry(path).or_default().last_edit = Some(place));
            }
            _ => {}
        }
    }
    files
}

impl File {
    fn read_again(&mut self, path: &str, blocks: &[Block]) -> Option<Advice> {
        /// Comparing every pair of thousands of reads would stall a live view.
        const LATER_READS_CHECKED: usize = 64;
        let (mut stale, mut fresh) = (Vec::new(), 0);
        for (index, &(place, (first, last))) in self.reads.iter().enumerate() {
            // An agent answers a repeated read of an unchanged file with a note, which is no copy.
            let covers = |&&(later, lines): &&(usize, (u64, u64))| {
                lines.0 <= first
                    && last <= lines.1
                    && blocks[later].tokens * 2 >= blocks[place].tokens
                    && blocks[later].kind()
                        != blocks[place].kind().filter(|_| blocks[place].is_result())
            };
            if let Some(&(later, _)) =
                self.reads[index + 1..].iter().rev().take(LATER_READS_CHECKED).find(covers)
            {
                stale.push(place);
                fresh = fresh.max(later);
            }
        }
        let finding = Finding::ReadAgain { path: path.to_owned(), copies: stale.len() + 1 };
        let mut advice = Advice::new(finding, Remedy::Compact, stale, blocks);
        advice.blocks.push(fresh);
        (advice.tokens >= SMALLEST_TOKENS).then_some(advice)
    }

    fn edited(&self, path: &str, blocks: &[Block], claimed: &mut HashSet<usize>) -> Option<Advice> {
        let edit = self.last_edit?;
        let places = self.reads.iter().map(|&(place, _)| place);
        let outdated = places.filter(|&place| place < edit && claimed.insert(place)).collect();
        let finding = Finding::EditedSinceRead { path: path.to_owned() };
        Some(Advice::new(finding, Remedy::Compact, outdated, blocks))
    }
}

fn oversized(blocks: &[Block], claimed: &mut HashSet<usize>) -> Vec<Advice> {
    let is_large =
        |block: &Block| block.category == Category::Results && block.tokens >= OVERSIZED_TOKENS;
    let places =
        (0..blocks.len()).filter(|&place| is_large(&blocks[place]) && claimed.insert(place));
    places.map(|place| Advice::new(Finding::Oversized, Remedy::Note, vec![place], blocks)).collect()
}

/// Runs of reading and searching with no edit and no word from the user in between.
fn explorations(blocks: &[Block], claimed: &HashSet<usize>) -> Vec<Advice> {
    let places: Vec<usize> = (0..blocks.len()).collect();
    let ends_run = |&place: &usize| {
        blocks[place].category == Category::User
            || matches!(done(&blocks[place]), Some(Action::Edit { .. }))
    };
    let explores = |place: &usize| {
        matches!(done(&blocks[*place]), Some(Action::Read { .. } | Action::Search { .. }))
            && !claimed.contains(place)
    };
    let advice = |run: &[usize]| {
        let found: Vec<usize> = run.iter().copied().filter(explores).collect();
        Advice::new(Finding::Exploration { calls: found.len() }, Remedy::Subagent, found, blocks)
    };
    let is_long = |advice: &Advice| {
        advice.blocks.len() >= EXPLORATION_CALLS && advice.tokens >= EXPLORATION_TOKENS
    };
    places.split(ends_run).map(advice).filter(is_long).collect()
}

fn earlier_turns(contents: &ContextBox, window: Window) -> Option<Advice> {
    let crowded_at = (window.compacts_at.unwrap_or(window.tokens) / 4 * 3).min(RECALL_MARK);
    let blocks = &contents.blocks;
    let last_prompt = blocks.iter().rposition(|block| block.kind() == Some(&Kind::Prompt))?;
    let earlier =
        (0..last_prompt).filter(|&place| blocks[place].category.is_conversation()).collect();
    let advice = Advice::new(Finding::EarlierTurns, Remedy::Clear, earlier, blocks);
    (contents.total >= crowded_at && advice.tokens * 2 >= contents.total).then_some(advice)
}
