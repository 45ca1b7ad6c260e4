use std::fmt;
use std::hash::Hasher;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use ctxpane_agents::Moment;
use ctxpane_context::BlockId;
use ctxpane_documents::decisions::Claim;
use ctxpane_facts::Gist;
use serde::Serialize;

use crate::{Conflict, Kind, Loads, Mention, Speaker};

/// The same words from the same speaker have the same id, in any session and any version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FactId(pub u64);

/// A fact as it was said, without secrets and personal numbers.
#[derive(Debug)]
pub struct Said {
    pub id: FactId,
    pub text: String,
    pub reason: Option<String>,
    /// What the agent had asked, or the line that forbids a list, where the words need that.
    pub question: Option<String>,
    /// The option that an answer such as "2" stands for.
    pub option: Option<String>,
    pub kind: Kind,
    pub speaker: Speaker,
    pub(crate) confidence: f32,
    /// The part of `text` that a restatement must have.
    pub(crate) core: Range<usize>,
    pub(crate) gist: Gist,
    /// Its sentence takes something back.
    pub(crate) retracts: bool,
    pub(crate) claim: OnceLock<Claim>,
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub said: Arc<Said>,
    pub origin: Origin,
    /// The user's own wording, which is used wherever it is saved or copied.
    pub wording: Option<String>,
    pub is_dismissed: bool,
    pub is_added: bool,
    pub whereabouts: Whereabouts,
    /// The agent keeps its message word for word at the next compaction.
    pub stays: bool,
    pub file: Option<Mention>,
    pub conflict: Option<Conflict>,
    pub replaces: Option<Arc<Said>>,
    pub replaced_by: Option<Arc<Said>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Origin {
    /// The request that it came with, from 1.
    pub request: usize,
    /// The last box that held its block.
    pub place: Option<(Moment, BlockId)>,
    pub line: Option<u32>,
}

/// The most at risk first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Whereabouts {
    /// Only in an earlier summary, which the next one seldom repeats.
    Summary,
    Chat,
    /// No longer in the box, but still in the transcript.
    Gone,
    /// In a file that the agent does not load by itself.
    File,
    Reloaded,
}

impl FactId {
    pub fn of(text: &str, speaker: Speaker) -> Self {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&[speaker as u8]);
        text.split_whitespace().for_each(|word| hasher.write(word.as_bytes()));
        // The first digits name it, and FNV mixes its last bytes only into the low ones.
        Self(hasher.finish().wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    pub fn short(self) -> String {
        self.to_string()[..6].to_owned()
    }
}

impl fmt::Display for FactId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Said {
    pub(crate) fn new(text: &str, kind: Kind, speaker: Speaker, core: Range<usize>) -> Self {
        Self {
            id: FactId::of(text, speaker),
            text: text.to_owned(),
            reason: None,
            question: None,
            option: None,
            kind,
            speaker,
            confidence: 1.0,
            gist: Gist::of(&text[core.clone()]),
            core,
            retracts: false,
            claim: OnceLock::new(),
        }
    }

    /// Words that can stand without the conversation around them.
    pub fn statement(&self) -> String {
        match &self.question {
            Some(lead) if self.kind == Kind::Rule => format!("{lead}: {}", self.text),
            Some(question) => {
                format!("{question} → {}", self.option.as_ref().unwrap_or(&self.text))
            }
            None => self.text.clone(),
        }
    }

    /// The statement without its reason.
    pub fn point(&self) -> String {
        if self.question.is_some() {
            self.statement()
        } else {
            self.text[self.core.clone()].to_owned()
        }
    }

    pub(crate) fn claim(&self) -> &Claim {
        self.claim.get_or_init(|| {
            if self.question.is_some() && self.kind == Kind::Rule {
                return Claim::default();
            }
            Claim::of(self.option.as_deref().unwrap_or(&self.text[self.core.clone()]), "")
        })
    }
}

impl Fact {
    pub fn statement(&self) -> String {
        self.wording.clone().unwrap_or_else(|| self.said.statement())
    }

    /// As the user has worded it. A rewording may say something new, so the old words no longer count.
    pub(crate) fn meaning(&self) -> Arc<Said> {
        let reworded = |words: &String| {
            Arc::new(Said::new(words, self.said.kind, self.said.speaker, 0..words.len()))
        };
        self.wording.as_ref().map_or_else(|| self.said.clone(), reworded)
    }

    pub fn is_in_force(&self) -> bool {
        !self.is_dismissed && self.replaced_by.is_none()
    }

    /// It is in a file that the agent loads, but not before the session is resumed.
    pub fn awaits_resume(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.loads == Loads::OnResume)
    }

    /// Whether there is something left to do about it.
    pub fn needs_saving(&self) -> bool {
        self.is_at_risk() && !self.awaits_resume()
    }

    /// Whether nothing yet makes sure that the agent has it after a compaction.
    pub fn is_at_risk(&self) -> bool {
        self.is_in_force() && self.whereabouts != Whereabouts::Reloaded && !self.stays
    }

    /// `age` runs from 0 for what was just said to 1 for the start of the session.
    pub(crate) fn importance(&self, age: f32) -> f32 {
        let Said { kind, speaker, confidence, .. } = *self.said;
        let of_kind = match kind {
            Kind::Rule => 1.0,
            Kind::Value | Kind::Decision => 0.92,
            Kind::Cause => 0.85,
            Kind::DeadEnd | Kind::Todo => 0.8,
        };
        let of_place = match self.whereabouts {
            _ if !self.is_at_risk() => 0.05,
            Whereabouts::Summary => 1.2,
            Whereabouts::Chat => 1.0,
            Whereabouts::Gone => 0.75,
            Whereabouts::File | Whereabouts::Reloaded => 0.3,
        };
        let of_speaker = if speaker == Speaker::User { 1.0 } else { 0.55 };
        let standing = if self.is_in_force() { 1.0 } else { 0.01 };
        of_kind * of_place * of_speaker * standing * (0.2 + 0.8 * confidence) * (1.0 - 0.05 * age)
    }
}
