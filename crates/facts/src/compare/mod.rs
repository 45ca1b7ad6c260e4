//! Whether a text restates a fact, in other words or in the other language.

mod evidence;
mod gist;
mod lexicon;
mod opposites;
mod passage;
mod quantity;
mod revision;
mod sound;

pub use evidence::Verdict;
pub use gist::Gist;
pub use passage::{Judgement, Passage};
