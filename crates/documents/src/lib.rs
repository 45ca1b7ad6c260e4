//! Handoff files to entries, and an edit to the few bytes that it changes.
//!
//! Text here has `\n` line ends and no BOM; the store puts back what the file had. Nothing here
//! touches the disk: what an edit needs to know of other files comes in as arguments.

mod date;
pub mod decisions;
pub mod features;
mod finding;
pub mod instructions;
mod markdown;
pub mod memory;
pub mod progress;
mod select;
mod splice;

pub use finding::{Finding, Flaw};
pub use select::Selector;

/// Why a document cannot be read as entries, or an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// Lines and columns count from 1.
    InvalidJson {
        line: usize,
        column: usize,
        reason: String,
    },
    NoFeatureList,
    NoSuchEntry {
        name: String,
    },
    Ambiguous {
        name: String,
        lines: Vec<usize>,
    },
    /// The entry that the user saw has since been changed or removed.
    EntryGone,
    EmptyText,
    DuplicateId {
        id: String,
    },
    OtherGroup,
    AlreadySuperseded,
    /// The file's table has no column for that.
    NoColumn,
    /// A topic file is a `.md` file in the index's own folder.
    BadTopicName {
        name: String,
    },
    TopicExists {
        name: String,
    },
    NoBodyAt {
        line: usize,
    },
}

/// Whether labels that we add to this text should be Korean.
pub fn is_korean(text: &str) -> bool {
    let (hangul, latin) = text.chars().take(20_000).fold((0, 0), |(hangul, latin), c| {
        (hangul + usize::from(is_hangul(c)), latin + usize::from(c.is_ascii_alphabetic()))
    });
    // Korean technical writing is full of identifiers.
    hangul * 8 > latin
}

fn is_hangul(c: char) -> bool {
    matches!(c, '가'..='힣' | '\u{1100}'..='\u{1112}')
}

/// The form in which words are compared.
fn folded(text: &str) -> String {
    use ctxpane_text::compatible;
    compatible(text.trim()).to_lowercase()
}

/// A regex that is compiled when it is first used.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(&[$($part),+].concat()).expect("a valid pattern"));
        &*PATTERN
    }};
}
use pattern;
