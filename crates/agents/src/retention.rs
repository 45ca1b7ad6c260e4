//! What outlasts a compaction: a part of the history, and the files that are loaded again.

use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Retention {
    pub verbatim: Verbatim,
    /// The usual size of a summary, for a session that has had none.
    pub summary_tokens: u64,
    /// Files that were worked on lately and are read again.
    pub files: Option<Quota>,
    /// Skills that were used and are sent again.
    pub skills: Option<Quota>,
}

/// What stays word for word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verbatim {
    Nothing,
    /// With the tool results and the prompt that follow it.
    LastResponse,
    /// The user's messages, newest first.
    Prompts {
        tokens: u64,
    },
    /// As many whole turns from the end as fit.
    LastTurns {
        tokens: u64,
    },
    /// As many whole turns as fit in this share of the conversation.
    LastShare(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    pub count: usize,
    pub tokens_each: u64,
}

/// The files that an agent loads by itself in one folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loading {
    /// In the order loaded. They need not exist.
    pub files: Vec<Loaded>,
    /// Where a line for this project belongs. It is among `files`.
    pub instructions: PathBuf,
    /// How many `@path` imports deep it reads.
    pub import_depth: usize,
    /// Whether a running session sees a change at its next compaction, and not only once resumed.
    pub is_read_again: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Loaded {
    pub path: PathBuf,
    pub limit: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    None,
    /// Its bytes count towards this many, which all such files share.
    SharedBytes(usize),
    /// [`crate::MEMORY_LINES`] and [`crate::MEMORY_UTF16_UNITS`].
    MemoryIndex,
    /// Only if its front matter does not tie it to certain paths.
    Unscoped,
}

impl Limit {
    pub(crate) fn on(self, path: PathBuf) -> Loaded {
        Loaded { path, limit: self }
    }
}

/// The folders from the top of the repository down to `folder`, or that one alone outside any.
pub(crate) fn down_from_repository(folder: &Path) -> Vec<&Path> {
    let above: Vec<&Path> = folder.ancestors().collect();
    let top = above.iter().position(|at| at.join(".git").exists()).unwrap_or(0);
    above[..=top].iter().rev().copied().collect()
}

impl Loading {
    /// A new line goes into the nearest of the project's files that exists, or else into `usual`.
    pub(crate) fn new(user: Vec<Loaded>, mut project: Vec<Loaded>, usual: Loaded) -> Self {
        let inside = usual
            .path
            .parent()
            .and_then(|folder| down_from_repository(folder).first().copied())
            .unwrap_or(Path::new(""));
        let takes_lines = |file: &&Loaded| {
            file.limit == usual.limit
                && file.path.starts_with(inside)
                && file.path.is_file()
                && !file.path.to_string_lossy().ends_with(".local.md")
        };
        let instructions = project.iter().rfind(takes_lines).unwrap_or(&usual).path.clone();
        project.extend((!project.iter().any(|file| file.path == instructions)).then_some(usual));
        Self {
            files: [user, project].concat(),
            instructions,
            import_depth: 0,
            is_read_again: false,
        }
    }
}
