//! The files that carry work from one session to the next.

mod desk;
mod discover;
mod document;
mod handoff;
mod kind;
mod save;
mod survey;
mod topics;

pub use ctxpane_documents::{
    Error as DocumentError, Finding, Flaw, Selector, decisions, features, memory, progress,
};
pub use ctxpane_store::{Change, TextFile, Version};
pub use desk::{Analysis, Choice, Desk, Draft, News};
pub(crate) use document::memory_limits;
pub use document::{Document, Edit};
pub use handoff::{Brief, Excerpt, Reader, USUAL_BUDGET};
pub use kind::FileKind;
pub use survey::{Check, Examined, Survey, Surveyed};
