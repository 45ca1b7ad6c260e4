//! The four kinds of handoff file behind one door.

use std::path::Path;

use ctxpane_agents::{MEMORY_LINES, MEMORY_UTF16_UNITS};
use ctxpane_store::{Change, TextFile};

use super::topics::Topics;
use super::{DocumentError, FileKind, decisions, features, memory, progress};
use crate::Error;

#[derive(Debug)]
pub enum Document {
    Features(features::Features),
    Decisions(decisions::Decisions),
    Progress(progress::Progress),
    Memory(memory::Memory),
    /// It has no entries, only source.
    Plain,
    Invalid(DocumentError),
}

#[derive(Clone, Debug)]
pub enum Edit {
    Features(features::Edit),
    Decisions(decisions::Edit),
    Progress(progress::Note),
    Memory(memory::Edit),
}

/// A file's new text, and what must change with it.
pub(crate) struct Plan {
    pub text: String,
    pub others: Vec<Change>,
}

pub(crate) fn memory_limits(file: &TextFile) -> memory::Limits {
    memory::Limits {
        lines: MEMORY_LINES,
        utf16_units: MEMORY_UTF16_UNITS,
        units_per_line_end: file.line_end().len(),
    }
}

impl Document {
    /// `text` is that of `file`, or an edit of it.
    pub(super) fn parse(kind: FileKind, file: &TextFile, text: &str) -> Self {
        match kind {
            FileKind::Features => {
                features::Features::parse(text).map_or_else(Self::Invalid, Self::Features)
            }
            FileKind::Decisions => Self::Decisions(decisions::Decisions::parse(text)),
            FileKind::Progress => Self::Progress(progress::Progress::parse(text)),
            FileKind::Memory => Self::Memory(memory::Memory::parse(text, memory_limits(file))),
            _ => Self::Plain,
        }
    }
}

impl Edit {
    pub fn kind(&self) -> FileKind {
        match self {
            Self::Features(_) => FileKind::Features,
            Self::Decisions(_) => FileKind::Decisions,
            Self::Progress(_) => FileKind::Progress,
            Self::Memory(_) => FileKind::Memory,
        }
    }

    /// As the command that makes it is typed.
    pub(super) fn label(&self) -> String {
        let verb = match self {
            Self::Features(features::Edit::SetPassing(_, true)) => "pass",
            Self::Features(features::Edit::SetPassing(_, false)) => "fail",
            Self::Features(features::Edit::Recount) => "recount",
            Self::Features(features::Edit::Move(..)) | Self::Memory(memory::Edit::Move(..)) => {
                "move"
            }
            Self::Features(features::Edit::Remove(_)) | Self::Memory(memory::Edit::Remove(_)) => {
                "remove"
            }
            Self::Decisions(decisions::Edit::Supersede(..) | decisions::Edit::Link(..)) => {
                "supersede"
            }
            Self::Memory(memory::Edit::Rename(..)) => "rename",
            Self::Memory(memory::Edit::Extract(_)) => "extract",
            Self::Memory(memory::Edit::Tidy) => "tidy",
            _ if self.adds() => "add",
            _ => "edit",
        };
        format!("{} {verb}", self.kind().id())
    }

    pub(super) fn adds(&self) -> bool {
        matches!(
            self,
            Self::Features(features::Edit::Add(_))
                | Self::Decisions(decisions::Edit::Add(_))
                | Self::Progress(_)
                | Self::Memory(memory::Edit::Add(_))
        )
    }

    pub(crate) fn plan(&self, path: &Path, file: &TextFile, text: &str) -> Result<Plan, Error> {
        let (now, mut others) = (jiff::ZonedDateTime::now(), Vec::new());
        let text = match self {
            Self::Features(edit) => edit.apply(if text.trim().is_empty() && self.adds() {
                EMPTY_FEATURE_LIST
            } else {
                text
            }),
            Self::Decisions(edit) => edit.apply(text, &now),
            Self::Progress(note) => note.add_to(text, &now),
            Self::Memory(edit) => {
                let topics = Topics::of(path);
                let edited =
                    topics.with_folder(|folder| edit.apply(text, memory_limits(file), folder));
                others = topics.changes(
                    edited.as_ref().map(|edited| edited.changes.clone()).unwrap_or_default(),
                )?;
                // CP949 has no em dash.
                let dash = if file.encode("—").is_ok() { ") — " } else { ") - " };
                edited.map(|edited| edited.text.replace(") — ", dash))
            }
        };
        Ok(Plan {
            text: text.map_err(|cause| Error::Document { path: path.to_owned(), cause })?,
            others,
        })
    }
}

pub(super) const EMPTY_FEATURE_LIST: &str = "{\n  \"features\": []\n}\n";
