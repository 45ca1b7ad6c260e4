use serde::Serialize;

/// Something wrong in a document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// Counting from 1.
    pub line: usize,
    #[serde(flatten)]
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum Flaw {
    DuplicateId {
        id: String,
        first_line: usize,
    },
    NoVerification {
        id: String,
    },
    StaleTotal {
        key: String,
        stored: String,
        actual: String,
    },
    Conflict {
        title: String,
        other: String,
        other_line: usize,
    },
    /// The notes give the opposite verdict to the feature list's `passes`.
    Disagrees {
        id: String,
        passes: bool,
    },
    /// The notes keep their own list of which features pass.
    RepeatsVerdicts {
        count: usize,
    },
    /// The feature list holds the same explanation as the notes.
    RepeatsReason {
        id: String,
    },
    PastCutOff {
        lines: usize,
    },
    DeadLink {
        target: String,
    },
    UnlistedTopic {
        file: String,
    },
    DuplicateEntry {
        target: String,
        first_line: usize,
    },
    BodyInIndex {
        lines: usize,
        characters: usize,
    },
}

impl Flaw {
    pub(crate) fn at(self, line: usize) -> Finding {
        Finding { line, flaw: self }
    }
}
