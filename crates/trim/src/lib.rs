//! A log to the lines that matter.
//!
//! A [`Survey`] skims the log page by page and names the pages worth a closer look. Those make an
//! [`Excerpt`], a [`Study`] weighs its lines, and [`Study::choose`] fits the best into a budget.

mod choose;
mod clean;
mod cues;
mod excerpt;
mod rank;
mod shape;
mod shorten;
mod signal;
mod study;
mod survey;

pub use choose::{Brief, Mode, Repeats, Row};
pub use clean::visible;
pub use excerpt::{Excerpt, Line};
pub use study::Study;
pub use survey::{PageNotes, Survey};
