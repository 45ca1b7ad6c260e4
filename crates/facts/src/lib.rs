//! A message to the statements that last; whether another text says the same.
//!
//! Korean and English, with no model but a small classifier that the build trains on
//! `assets/facts`. Text comes in composed form.

mod choice;
mod compare;
mod find;
mod grammar;
mod reading;

pub use choice::{Choice, choice};
pub use compare::{Gist, Judgement, Passage, Verdict};
pub use find::{Classifier, Kind, Speaker, Statement};
