//! Which project a working directory belongs to.

use std::path::{Path, PathBuf};

/// A repository with all its worktrees, or else a plain folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Project {
    /// In composed form, so that one folder is one project however an agent spelt it.
    pub root: PathBuf,
}

impl Project {
    /// The folder may be gone, or be another machine's.
    pub(crate) fn of(folder: &Path, home: &Path) -> Self {
        let folder = dunce::canonicalize(folder).unwrap_or_else(|_| folder.components().collect());
        // A home folder under version control must not swallow every project in it.
        let above = folder.ancestors().take_while(|at| at.is_absolute() && !home.starts_with(at));
        let root = above.filter_map(repository).next().unwrap_or(folder);
        Self { root: ctxpane_text::composed(&root.to_string_lossy()).as_ref().into() }
    }

    pub fn name(&self) -> String {
        ctxpane_text::one_line(crate::wording::file_name(&self.root.to_string_lossy()), 60)
    }
}

/// The top of the work tree that `folder` is in. Without one, what holds its `.claude` or the like.
pub(crate) fn work_tree(folder: &Path, home: &Path) -> PathBuf {
    let above = || folder.ancestors().take_while(|at| !home.starts_with(at));
    let holds_it = |at: &&Path| {
        [".claude", ".harness", ".codex", ".gemini"]
            .iter()
            .any(|own| folder.starts_with(at.join(own)))
    };
    above()
        .find(|at| at.join(".git").exists())
        .or_else(|| above().find(holds_it))
        .unwrap_or(folder)
        .to_owned()
}

/// The main work tree of the repository that has a work tree at `folder`. Git is not run.
fn repository(folder: &Path) -> Option<PathBuf> {
    let marker = folder.join(".git");
    if marker.is_dir() {
        return Some(folder.to_owned());
    }
    let own = folder.join(first_line(&marker)?.strip_prefix("gitdir:")?.trim());
    // A submodule has no common folder, and is a project of its own.
    let common =
        first_line(&own.join("commondir")).and_then(|to| dunce::canonicalize(own.join(to)).ok());
    Some(match common {
        Some(common) if common.ends_with(".git") || common.ends_with(".bare") => {
            common.parent()?.to_owned()
        }
        Some(bare) => bare,
        None => folder.to_owned(),
    })
}

fn first_line(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() < 8192)?;
    Some(std::fs::read_to_string(path).ok()?.lines().next()?.to_owned())
}
