//! What a request puts before the model, whatever the protocol, and its size in tokens.

use std::collections::BTreeSet;

use ctxpane_tokens::{Counter, ModelTable};
use serde_json::Value;

use crate::{marker, project};

pub enum Part {
    System(String),
    /// A definition, as compact JSON.
    Tool(String),
    UserTurn,
    User(String),
    Agent(String),
    /// The values of the arguments.
    Call(Vec<String>),
    ResultFrame {
        results_in_batch: usize,
    },
    Result(String),
    Image,
}

impl Part {
    /// `arguments` is an object, or the bare input of a free-form tool.
    pub fn call(arguments: &Value) -> Self {
        Self::Call(match arguments {
            Value::Object(named) => named.values().map(text_of).collect(),
            input => vec![text_of(input)],
        })
    }

    pub fn tokens(&self, counter: Counter) -> u64 {
        let beyond_text = match self {
            Self::UserTurn => counter.turn_frame(),
            Self::Call(arguments) => counter.call_frame(arguments.len()),
            Self::ResultFrame { results_in_batch } => counter.result_frame(*results_in_batch),
            // The logo is the only image that an agent is shown.
            Self::Image => counter.image(Some(project::LOGO_SIZE)),
            _ => 0,
        };
        beyond_text + self.texts().map(|text| counter.count(text)).sum::<u64>()
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        let texts = match self {
            Self::System(text)
            | Self::Tool(text)
            | Self::User(text)
            | Self::Agent(text)
            | Self::Result(text) => std::slice::from_ref(text),
            Self::Call(arguments) => arguments,
            Self::UserTurn | Self::ResultFrame { .. } | Self::Image => &[],
        };
        texts.iter().map(String::as_str)
    }
}

pub struct Prompt {
    pub model: String,
    pub parts: Vec<Part>,
}

impl Prompt {
    pub fn counter(&self) -> Counter {
        ModelTable::built_in().lookup(&self.model).counter
    }

    pub fn tokens(&self) -> u64 {
        let counter = self.counter();
        let preamble = self.tools().next().map_or(0, |_| counter.tools_preamble());
        preamble + self.parts.iter().map(|part| part.tokens(counter)).sum::<u64>()
    }

    pub fn tools(&self) -> impl Iterator<Item = &str> {
        self.texts_where(|part| matches!(part, Part::Tool(_)))
    }

    pub fn user_texts(&self) -> impl Iterator<Item = &str> {
        self.texts_where(|part| matches!(part, Part::User(_)))
    }

    pub fn has_image(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Image))
    }

    pub fn markers(&self) -> BTreeSet<&str> {
        marker::find_all(self.texts_where(|_| true))
    }

    pub fn markers_outside_the_conversation(&self) -> BTreeSet<&str> {
        marker::find_all(self.texts_where(|part| matches!(part, Part::System(_) | Part::Tool(_))))
    }

    fn texts_where(&self, wanted: fn(&Part) -> bool) -> impl Iterator<Item = &str> {
        self.parts.iter().filter(move |part| wanted(part)).flat_map(Part::texts)
    }
}

/// A string as it is, anything else as compact JSON.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The elements of an array, and none of anything else.
pub fn elements(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
