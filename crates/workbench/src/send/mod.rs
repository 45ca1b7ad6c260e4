//! Logs and notes to the shortest safe text, and a model's answer back to the real values.

mod compose;
mod desk;
mod glossary;
mod input;
mod log;
mod masker;
mod piece;
mod request;
mod streaming;
mod writer;

pub use compose::{Budget, Order, USUAL_TOKENS};
pub use ctxpane_redact::{Finding, Kind, Matching, Placeholder, Span, Term};
pub use ctxpane_trim::Mode;
pub use desk::{Composed, Desk, Event, Job, Listed, Listing, Summary, sample};
pub use glossary::{Entry, Owner};
pub use input::{Input, Progress};
pub use masker::Masker;
pub use piece::{Piece, Stretch};
pub use request::Request;
pub use writer::{Mark, Masked, Outgoing, Role, Row};
