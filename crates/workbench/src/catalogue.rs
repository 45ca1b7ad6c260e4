//! The list of every agent's sessions.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use ctxpane_agents::{AGENTS, Found, Glance, Locator};
use jiff::{SignedDuration, Timestamp};
use rayon::prelude::*;

use crate::{Project, Window, Workbench};

/// An agent that waits for its user writes nothing, so a session stays live for a while.
const LIVE_FOR: SignedDuration = SignedDuration::from_mins(10);

#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub locator: Locator,
    pub id: String,
    pub title: Option<String>,
    pub folder: Option<PathBuf>,
    pub project: Option<Project>,
    pub model: Option<Arc<str>>,
    pub modified: Timestamp,
    /// The last request's prompt. `None` before the first, and right after a compaction.
    pub context: Option<u64>,
    pub window: Window,
}

impl Listed {
    /// When it stops counting as live, unless it is written to again.
    pub fn live_until(&self) -> Timestamp {
        self.modified.checked_add(LIVE_FOR).unwrap_or(Timestamp::MAX)
    }
}

/// Groups in the order of their first session.
pub fn by_project(sessions: &[Listed]) -> Vec<Vec<&Listed>> {
    let (mut groups, mut places) = (Vec::<Vec<&Listed>>::new(), HashMap::new());
    for listed in sessions {
        let place = *places.entry(&listed.project).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(listed);
    }
    groups
}

/// Remembers each session's entry until its file changes.
#[derive(Default)]
pub(crate) struct Catalogue(HashMap<Locator, ((Timestamp, u64), Option<Listed>)>);

impl Catalogue {
    /// In the order of `found`.
    pub fn list(&mut self, workbench: &Workbench, found: &[Found]) -> Vec<Listed> {
        let stamp = |found: &Found| (found.modified, found.bytes);
        let is_stale = |found: &&Found| {
            self.0.get(&found.locator).is_none_or(|(then, _)| *then != stamp(found))
        };
        let stale: Vec<&Found> = found.iter().filter(is_stale).collect();
        let read =
            |found: &Found| (found.locator.clone(), (stamp(found), workbench.describe(found)));
        self.0.par_extend(stale.into_par_iter().map(read));
        found.iter().filter_map(|found| self.0[&found.locator].1.clone()).collect()
    }
}

impl Workbench {
    /// Newest first.
    pub fn sessions(&self) -> Vec<Listed> {
        Catalogue::default().list(self, &self.find())
    }

    /// Newest first.
    pub(crate) fn find(&self) -> Vec<Found> {
        let mut found: Vec<Found> =
            AGENTS.iter().flat_map(|agent| agent.find(&self.environment)).collect();
        found.sort_by(|a, b| {
            (Reverse(a.modified), &a.locator.path).cmp(&(Reverse(b.modified), &b.locator.path))
        });
        found
    }

    /// `None` for a subagent's file, and for one in which no conversation has begun.
    pub(crate) fn describe(&self, found: &Found) -> Option<Listed> {
        let Found { locator, modified, .. } = found;
        let file_name =
            || locator.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        // One that cannot be read stays in the list, where opening it tells why.
        let outline = match locator.agent.glance(locator) {
            Ok(Glance(outline)) if outline.is_subagent => return None,
            Ok(Glance(outline)) if outline.folder.is_none() && outline.requests.is_empty() => {
                return None;
            }
            Ok(Glance(outline)) => outline,
            Err(_) => ctxpane_agents::Outline { title: Some(file_name()), ..Default::default() },
        };
        let last = outline.requests.last();
        let model = last.map(|request| request.model.clone()).or(outline.model.clone());
        let name = model.as_deref().unwrap_or_default();
        Some(Listed {
            locator: locator.clone(),
            window: ctxpane_context::window(
                locator.agent,
                &outline,
                name,
                &self.models,
                &self.environment,
            ),
            context: last.filter(|_| !outline.just_compacted()).map(|request| request.prompt),
            project: outline.folder.as_deref().map(|folder| self.project_of(folder)),
            id: if outline.id.is_empty() { file_name() } else { outline.id },
            title: outline.title,
            folder: outline.folder,
            model,
            modified: *modified,
        })
    }

    pub(crate) fn project_of(&self, folder: &std::path::Path) -> Project {
        Project::of(folder, &self.environment.home)
    }
}
