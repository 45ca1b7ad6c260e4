//! The files of a session's project in which a fact may already stand, read again when they change.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ctxpane_agents::{Kind, Loading};
use ctxpane_compaction::{Loads, Note, Notes};
use ctxpane_context::Session;
use ctxpane_documents::decisions::{Decisions, Status};
use ctxpane_store::TextFile;

use super::Target;
use super::loaded::real;
use crate::files::FileKind;
use crate::stamp::{Stamp, stamp};
use crate::{BlockId, Snapshot, Workbench};

/// Where facts are saved.
#[derive(Clone, Debug, PartialEq)]
pub struct Places {
    pub root: PathBuf,
    pub(super) loading: Loading,
    /// In the order of [`Target::ALL`].
    files: [PathBuf; 4],
}

#[derive(Default)]
pub(crate) struct Shelf {
    pub notes: Notes,
    /// Finding them walks the whole project, so it is not done for each new message.
    located: Option<Vec<(PathBuf, FileKind)>>,
    places: Option<Places>,
    stamps: Vec<(PathBuf, Stamp)>,
    instructions: Vec<BlockId>,
}

impl Places {
    pub fn file(&self, target: Target) -> &Path {
        &self.files[target as usize]
    }

    /// A file as it is shown.
    pub(super) fn name(&self, path: &Path, workbench: &Workbench) -> String {
        workbench.abbreviate(path.strip_prefix(&self.root).unwrap_or(path))
    }
}

impl Shelf {
    pub fn look_again(&mut self) {
        self.located = None;
    }

    pub fn is_stale(&self) -> bool {
        self.stamps.iter().any(|(path, known)| stamp(path) != *known)
    }

    pub fn update(
        &mut self,
        workbench: &Workbench,
        session: &Session,
        snapshot: &Snapshot,
    ) -> Option<Places> {
        let folder = dunce::canonicalize(snapshot.outline.folder.as_ref()?).ok()?;
        let (root, agent) = (workbench.work_tree(&folder)?, snapshot.locator.agent);
        let project = workbench.project_of(&root).root;
        let is_first = self.located.is_none();
        let located = self.located.get_or_insert_with(|| workbench.project_files(&root));
        let loading = agent.loading(&folder, &project, &snapshot.outline, &workbench.environment);
        // A file further down belongs to a package or to someone else's code.
        let is_near_top = |path: &Path| {
            let parts = Vec::from_iter(
                path.strip_prefix(&root)
                    .unwrap_or(Path::new(""))
                    .iter()
                    .map(|part| part.to_string_lossy()),
            );
            parts.len() <= 2 || parts[0].starts_with('.') || parts[0].starts_with("doc")
        };
        let nearest = |kind, usual: PathBuf| {
            located
                .iter()
                .find(|(path, own)| *own == kind && is_near_top(path))
                .map_or(usual, |(path, _)| path.clone())
        };
        let memory = agent
            .memory_folder(&project, &workbench.environment)
            .unwrap_or(root.clone())
            .join("MEMORY.md");
        let files = [
            nearest(FileKind::Decisions, root.join("decisions.md")),
            if memory.is_file() { memory } else { nearest(FileKind::Memory, memory) },
            loading.instructions.clone(),
            nearest(FileKind::Progress, root.join("progress.md")),
        ];
        let places = Places { root, loading, files };
        let blocks = snapshot.contents.blocks.iter().filter(|block| {
            !places.loading.is_read_again && matches!(block.kind(), Some(Kind::Instructions { .. }))
        });
        let instructions: Vec<BlockId> = blocks.map(|block| block.id).collect();
        if is_first
            || self.is_stale()
            || self.places.as_ref() != Some(&places)
            || self.instructions != instructions
        {
            (self.instructions, self.notes, self.stamps) =
                (instructions, Notes::default(), Vec::new());
            self.read(workbench, &places, session, snapshot);
            self.places = Some(places);
        }
        self.places.clone()
    }

    fn read(
        &mut self,
        workbench: &Workbench,
        places: &Places,
        session: &Session,
        snapshot: &Snapshot,
    ) {
        let began = snapshot.outline.requests.first().and_then(|request| request.time);
        let piece = |&block: &BlockId| {
            if let BlockId::Piece(record, index) = block {
                session.pieces(record).into_iter().nth(index as usize)
            } else {
                None
            }
        };
        let in_box: String = self
            .instructions
            .iter()
            .filter_map(piece)
            .map(|piece| piece.body.readable().into_owned() + "\n")
            .collect();
        let in_box: HashSet<&str> = in_box.lines().map(str::trim).collect();
        let mut whole = HashSet::new();
        for part in workbench.loaded(&places.loading, &|_| None) {
            let stamp = stamp(&part.path);
            let is_older = stamp.zip(began).is_some_and(|((_, modified), began)| {
                jiff::Timestamp::try_from(modified).is_ok_and(|modified| modified < began)
            });
            if places.loading.is_read_again || is_older {
                self.add(workbench, places, &part.path, &part.text, Loads::Always);
            } else {
                let held: String = part
                    .text
                    .lines()
                    .flat_map(|line| [if in_box.contains(line.trim()) { line } else { "" }, "\n"])
                    .collect();
                self.add(workbench, places, &part.path, &held, Loads::Always);
                self.add(workbench, places, &part.path, &part.text, Loads::OnResume);
            }
            if let Some(file) = part.is_garbled.then(|| TextFile::read(&part.path).ok()).flatten() {
                self.add(workbench, places, &part.path, &file.text, Loads::Garbled);
            }
            whole.extend(part.is_whole.then(|| part.path.clone()));
            self.stamps.push((part.path, stamp));
        }
        let others = self.located.iter().flatten().map(|(path, _)| path).chain(&places.files);
        for path in Vec::from_iter(others.map(|path| real(path))) {
            if whole.insert(path.clone()) {
                self.stamps.push((path.clone(), stamp(&path)));
                TextFile::read(&path)
                    .iter()
                    .for_each(|file| self.add(workbench, places, &path, &file.text, Loads::Never));
            }
        }
    }

    /// A decision that is no longer in force holds no fact.
    fn add(
        &mut self,
        workbench: &Workbench,
        places: &Places,
        path: &Path,
        text: &str,
        loads: Loads,
    ) {
        if text.trim().is_empty() {
            return;
        }
        let name = places.name(path, workbench);
        let entries = if FileKind::of(path) == Some(FileKind::Decisions) {
            Decisions::parse(text).entries
        } else {
            Vec::new()
        };
        let is_in_force = |line: usize| {
            entries[..entries.partition_point(|entry| entry.line <= line)]
                .last()
                .is_none_or(|entry| entry.status == Status::Active)
        };
        let standing: String = text
            .lines()
            .zip(1..)
            .flat_map(|(words, line)| [if is_in_force(line) { words } else { "" }, "\n"])
            .collect();
        self.notes.add(Note::new(path.to_owned(), name, &standing, loads), &entries);
    }
}
