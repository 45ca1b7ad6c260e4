//! What a session was doing, as far as a fresh one needs to know.

use ctxpane_agents::{Action, Kind, Moment, Outcome};

use crate::compaction::{Depth, Fact};
use crate::{BlockId, OpenSession};

/// Compactions further back than this are behind work that has moved on.
const STRETCHES: usize = 3;

/// "계속" and "go on" say nothing about the goal.
fn is_request(prompt: &str) -> bool {
    prompt.trim().chars().count() >= 12
}

#[derive(Default)]
pub(super) struct Work {
    pub goal: Option<String>,
    pub last_request: Option<String>,
    pub last_reply: Option<String>,
    /// The latest first.
    pub files: Vec<String>,
    pub tasks: Vec<String>,
    pub facts: Vec<Fact>,
}

impl OpenSession {
    pub(super) fn work(&mut self) -> Work {
        let ends = self
            .session
            .outline()
            .compactions
            .iter()
            .filter_map(|compaction| compaction.after.checked_sub(1));
        let mut moments: Vec<Moment> = ends.map(Moment::Request).chain([Moment::Now]).collect();
        moments.drain(
            1.min(moments.len().saturating_sub(STRETCHES))..moments.len().saturating_sub(STRETCHES),
        );
        let blocks: Vec<_> =
            moments.into_iter().flat_map(|moment| self.session.box_at(moment).blocks).collect();
        let of_kind = |kind: Kind| {
            blocks
                .iter()
                .filter(move |block| block.kind() == Some(&kind))
                .map(|block| self.text(block.id))
        };
        let mut requests = of_kind(Kind::Prompt).filter(|text| is_request(text));
        let mut work = Work {
            goal: requests.next().or(self.session.outline().title.clone()),
            last_request: requests.next_back(),
            last_reply: of_kind(Kind::Reply).next_back(),
            ..Work::default()
        };
        work.last_request.take_if(|last| Some(&*last) == work.goal.as_ref());
        let mut tasks = None;
        for block in blocks.iter().rev() {
            match (block.kind(), block.call.as_ref().map(|call| &call.action), block.id) {
                (
                    Some(Kind::Result { outcome: Outcome::Done | Outcome::Cleared, .. }),
                    Some(Action::Edit { paths }),
                    _,
                ) => {
                    let new: Vec<String> =
                        paths.iter().filter(|path| !work.files.contains(path)).cloned().collect();
                    work.files.extend(new);
                }
                // A list from before the last real request was for other work.
                (Some(Kind::Prompt), ..) if tasks.is_none() && is_request(&self.text(block.id)) => {
                    tasks = Some(Vec::new())
                }
                (Some(Kind::Call(_)), Some(Action::Other), BlockId::Piece(record, index))
                    if tasks.is_none() =>
                {
                    tasks = self
                        .session
                        .pieces(record)
                        .get(index as usize)
                        .and_then(ctxpane_agents::Piece::open_tasks);
                }
                _ => {}
            }
        }
        let now = self.snapshot(Moment::Now).into();
        Work {
            tasks: tasks.unwrap_or_default(),
            facts: self.outlook(now, Depth::Preview).account.facts,
            ..work
        }
    }
}
