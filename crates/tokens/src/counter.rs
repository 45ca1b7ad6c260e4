//! How one model counts text, and the framing that its vendor puts around it.

use serde::{Deserialize, Serialize};

use crate::image::ImageRule;
use crate::{claude, openai};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Accuracy {
    /// The model's own vocabulary.
    Exact,
    /// A reconstruction of the model's vocabulary.
    Close,
    /// Another model's vocabulary.
    Rough,
}

/// A vocabulary together with a generation of framing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Scheme {
    #[serde(rename = "claude-3")]
    Claude3,
    #[serde(rename = "claude-4.7")]
    Claude47,
    #[serde(rename = "claude-4.8")]
    Claude48,
    #[serde(rename = "o200k")]
    O200k,
    #[serde(rename = "cl100k")]
    Cl100k,
    #[default]
    #[serde(rename = "rough")]
    Rough,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counter {
    pub(crate) scheme: Scheme,
    pub(crate) images: ImageRule,
    pub(crate) tools_preamble: u32,
    pub(crate) keeps_thinking: bool,
}

impl Counter {
    /// The text alone, without framing.
    pub fn count(self, text: &str) -> u64 {
        match self.scheme {
            Scheme::Claude3 => claude::CLAUDE_3.count(text),
            Scheme::Claude47 | Scheme::Claude48 => claude::CLAUDE_4_7.count(text),
            Scheme::Cl100k => openai::Vocabulary::Cl100k.count(text),
            Scheme::O200k | Scheme::Rough => openai::Vocabulary::O200k.count(text),
        }
    }

    /// Loads the vocabulary now rather than on first use.
    pub fn warm_up(self) {
        self.count("Warm up.\n");
    }

    pub fn accuracy(self) -> Accuracy {
        match self.scheme {
            Scheme::O200k | Scheme::Cl100k => Accuracy::Exact,
            Scheme::Claude3 | Scheme::Claude47 | Scheme::Claude48 => Accuracy::Close,
            Scheme::Rough => Accuracy::Rough,
        }
    }

    /// An image of this width and height, or a typical screenshot if the size is unknown.
    pub fn image(self, size: Option<(u32, u32)>) -> u64 {
        self.images.tokens(size)
    }

    /// What a user turn costs beyond its text.
    pub fn turn_frame(self) -> u64 {
        if self.accuracy() == Accuracy::Close { 3 } else { 4 }
    }

    /// What a tool call costs beyond the values of its arguments.
    pub fn call_frame(self, arguments: usize) -> u64 {
        let (call, argument) = match self.scheme {
            Scheme::Claude3 => (34, 17),
            Scheme::Claude47 | Scheme::Claude48 => (45, 19),
            // Estimated: the tool's name, and a JSON key for each argument.
            Scheme::O200k | Scheme::Cl100k | Scheme::Rough => (10, 4),
        };
        call + argument * arguments as u64
    }

    /// One result's share of the framing around a batch of tool results, to the nearest token.
    pub fn result_frame(self, results_in_batch: usize) -> u64 {
        let batch = match self.scheme {
            Scheme::Claude3 | Scheme::Claude47 => 12,
            Scheme::Claude48 => 5,
            Scheme::O200k | Scheme::Cl100k | Scheme::Rough => return 15,
        };
        match results_in_batch as u64 {
            0 | 1 => batch,
            results => 25 + (batch + results / 2) / results,
        }
    }

    /// What the vendor adds once to a request that defines any tool.
    pub fn tools_preamble(self) -> u64 {
        self.tools_preamble.into()
    }

    /// Whether thinking from earlier user turns stays in the context.
    pub fn keeps_thinking(self) -> bool {
        self.keeps_thinking
    }
}
