//! The wire protocols of the model services.

pub mod anthropic;
pub mod gemini;
pub mod responses;

use std::fmt::Write;

use serde_json::Value;

use crate::prompt::Prompt;
use crate::reply::Reply;

/// Stands in for the opaque data that a service attaches to its model's thinking.
const SIGNATURE: &str = "c3RhbmQtaW4=";

pub trait Protocol: Send {
    /// `None` if the address is not one of this protocol's.
    fn read(&self, url: &str, body: &Value) -> Option<Prompt>;

    /// The answer to a request that only asks for a count, or `None` for any other.
    fn count_only(&self, _url: &str, _tokens: u64) -> Option<Body> {
        None
    }

    fn write(&self, url: &str, completion: &Completion) -> Body;
}

pub struct Completion<'a> {
    /// Unique to the request, to make ids from.
    pub number: usize,
    pub model: &'a str,
    pub reply: &'a Reply,
    pub prompt_tokens: u64,
    pub thinking_tokens: u64,
    pub visible_tokens: u64,
}

impl Completion<'_> {
    fn output_tokens(&self) -> u64 {
        self.thinking_tokens + self.visible_tokens
    }

    fn total_tokens(&self) -> u64 {
        self.prompt_tokens + self.output_tokens()
    }
}

pub struct Body {
    pub content_type: &'static str,
    pub text: String,
}

impl Body {
    pub fn json(value: &Value) -> Self {
        Self { content_type: "application/json", text: value.to_string() }
    }

    /// Server-sent events, each named after its `type` if it has one.
    fn events(events: &[Value]) -> Self {
        let mut text = String::new();
        for event in events {
            if let Some(name) = event["type"].as_str() {
                writeln!(text, "event: {name}").unwrap();
            }
            writeln!(text, "data: {event}\n").unwrap();
        }
        Self { content_type: "text/event-stream", text }
    }
}
