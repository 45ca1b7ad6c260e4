//! Finds a project's files wherever people keep them.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::{FileKind, topics};
use crate::{AGENTS, Workbench};

const DEEPEST: usize = 7;
const MOST_FOLDERS: usize = 20_000;
/// Other people's code, and build output. An ignore file is no guide: notes are often ignored too.
const SKIPPED: [&str; 18] = [
    ".git",
    ".hg",
    ".svn",
    "node_modules",
    "target",
    "vendor",
    "dist",
    "build",
    ".venv",
    "venv",
    "__pycache__",
    ".next",
    ".cache",
    ".gradle",
    ".tox",
    "Pods",
    "site-packages",
    "worktrees",
];

pub(super) struct Located {
    pub path: PathBuf,
    pub kind: FileKind,
    /// It applies to all of the user's projects.
    pub is_user_wide: bool,
}

/// Nearest first, so that the limit costs only what is buried deepest.
fn walk(root: &Path) -> Vec<PathBuf> {
    let (mut files, mut folders) = (Vec::new(), VecDeque::from([(root.to_owned(), 0)]));
    for _ in 0..MOST_FOLDERS {
        let Some((folder, depth)) = folders.pop_front() else { break };
        for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
            let (path, Ok(kind)) = (entry.path(), entry.file_type()) else { continue };
            // Shared rules and skills are often linked in. Any other link could lead anywhere.
            let is_shared =
                || path.iter().any(|part| part == "rules" || part == "skills") && path.is_dir();
            if !kind.is_dir() && !(kind.is_symlink() && is_shared()) {
                files.push(path);
            } else if depth < DEEPEST
                && !SKIPPED.iter().any(|name| entry.file_name() == *name)
                && !path.join(".git").exists()
            {
                folders.push_back((path, depth + 1));
            }
        }
    }
    files
}

impl Workbench {
    /// The folders in which the agents keep their own memory of the project at `root`.
    pub(super) fn memory_folders(&self, root: &Path) -> Vec<PathBuf> {
        let project = self.project_of(root).root;
        AGENTS.iter().filter_map(|agent| agent.memory_folder(&project, &self.environment)).collect()
    }

    /// The project's own files that can hold a fact, each kind's nearest first.
    pub(crate) fn project_files(&self, root: &Path) -> Vec<(PathBuf, FileKind)> {
        let holds_facts = |file: &Located| {
            !file.is_user_wide && (FileKind::Decisions..=FileKind::Rule).contains(&file.kind)
        };
        self.discover(root)
            .into_iter()
            .filter(holds_facts)
            .map(|file| (file.path, file.kind))
            .collect()
    }

    pub(super) fn discover(&self, root: &Path) -> Vec<Located> {
        // The home folder is no project, and holds everyone's.
        let in_project = if self.environment.home.starts_with(root) {
            topics::children(root)
        } else {
            walk(root)
        };
        let own = in_project.into_iter().chain(
            self.memory_folders(root)
                .iter()
                .flat_map(|folder| topics::children(folder))
                .collect::<Vec<_>>(),
        );
        let user_wide = AGENTS.iter().flat_map(|agent| agent.user_files(&self.environment));
        let user_wide =
            user_wide.flat_map(|path| if path.is_file() { vec![path] } else { walk(&path) });
        let locate = |(path, is_user_wide): (PathBuf, bool)| {
            // The folders above the project say nothing about its files.
            let kind = FileKind::of(path.strip_prefix(root).unwrap_or(&path))
                .filter(|_| path.is_file())?;
            Some(Located { path, kind, is_user_wide })
        };
        let mut found: Vec<Located> = own
            .map(|path| (path, false))
            .chain(user_wide.map(|path| (path, true)))
            .filter_map(locate)
            .collect();
        found.sort_by_cached_key(|file| {
            (file.is_user_wide, file.kind, file.path.components().count(), file.path.clone())
        });
        found.dedup_by(|a, b| a.path == b.path);
        found
    }
}
