//! A session to its facts, and what a compaction does to them.
//!
//! A [`Chronicle`] reads each message once and gives the [`Account`] at any moment. Nothing here
//! touches a file but the transcript: the project's [`Notes`] and the user's [`Choices`] come in.

mod choices;
mod chronicle;
mod fact;
mod forecast;
mod hearing;
mod notes;
mod relations;
mod review;
mod stretches;

pub use choices::{Choice, Choices};
pub use chronicle::{Account, Chronicle, Depth};
pub use ctxpane_facts::{Kind, Speaker, Verdict};
pub use fact::{Fact, FactId, Origin, Said, Whereabouts};
pub use forecast::{Fate, Forecast};
pub use hearing::harmless;
pub use notes::{Conflict, Loads, Mention, Note, Notes};
pub use review::{Review, Reviewed, Summary};

/// Loads the word lists, which otherwise happens at their first use.
pub fn warm_up() {
    ctxpane_facts::Gist::of("warm up");
    harmless("");
}
