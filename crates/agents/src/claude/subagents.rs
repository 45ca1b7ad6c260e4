//! Links each call of the `Agent` tool to the file of the subagent that it started.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::ClaudeCode;
use crate::file::{self, Source, Span};
use crate::json::{Fields, Key, owned};
use crate::settings::Settings;
use crate::{Locator, Subagent};

#[derive(Default)]
pub(super) struct Delegations {
    /// Each call's id, and its place among them.
    calls: HashMap<Key, (String, usize)>,
    /// For each subagent that has answered, its call.
    by_agent: HashMap<String, Key>,
}

impl Delegations {
    pub fn started(&mut self, calls: Vec<String>) {
        for call in calls {
            let place = self.calls.len();
            self.calls.extend(Key::of(&call).map(|key| (key, (call, place))));
        }
    }

    pub fn answered(&mut self, calls: &[Key], row: Span, source: &Source) {
        if let Some(&call) = calls.iter().find(|call| self.calls.contains_key(call)) {
            self.by_agent.extend(
                owned(source.value(row)["toolUseResult"].text("agentId"))
                    .map(|agent| (agent, call)),
            );
        }
    }

    /// In the order in which they were started.
    pub fn subagents(&self, transcript: &Path, is_subagent: bool) -> Vec<Subagent> {
        let own_folder = transcript.with_extension("").join("subagents");
        let mut files: Vec<(PathBuf, bool)> =
            file::files_under(&own_folder, 2).into_iter().map(|path| (path, true)).collect();
        // A subagent's own subagents lie beside it, as all did in early versions.
        if !self.calls.is_empty() && (is_subagent || files.is_empty()) {
            files.extend(
                transcript.parent().into_iter().flat_map(file::children).map(|path| (path, false)),
            );
        }
        let subagent = |(path, is_own): (PathBuf, bool)| {
            let id = path.file_name()?.to_str()?.strip_prefix("agent-")?.strip_suffix(".jsonl")?;
            // One that is still running has no result yet, only the note beside its file.
            let noted = || {
                Key::of(
                    Settings::read([path.with_extension("meta.json")])
                        .get("/toolUseId")?
                        .as_str()?,
                )
            };
            let call =
                self.by_agent.get(id).copied().or_else(noted).and_then(|key| self.calls.get(&key));
            let is_summariser = id.starts_with("acompact-");
            (call.is_some() || is_own && !is_summariser).then(|| {
                let (call, place) = call.cloned().unzip();
                (
                    place,
                    Subagent {
                        id: id.to_owned(),
                        locator: Locator::file(&ClaudeCode, &path),
                        call,
                    },
                )
            })
        };
        let mut found: Vec<_> = files.into_iter().filter_map(subagent).collect();
        found.sort_by(|a, b| (a.0, &a.1.id).cmp(&(b.0, &b.1.id)));
        found.into_iter().map(|(_, subagent)| subagent).collect()
    }
}
