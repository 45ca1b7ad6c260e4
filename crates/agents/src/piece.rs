use std::borrow::Cow;
use std::sync::Arc;

use crate::Call;
use crate::json::Fields;

/// One part of what the model is sent. Each becomes a block.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub kind: Kind,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    SystemPrompt,
    /// Text that the agent adds by itself, under the agent's own name for it.
    Reminder(String),
    /// Tool definitions: an MCP server's, or else the built-in ones.
    Tools {
        server: Option<String>,
    },
    /// The names of tools whose definitions load on demand.
    DeferredTools,
    /// An instruction or memory file.
    Instructions {
        path: String,
    },
    SkillListing,
    AgentListing,
    Skill {
        name: String,
    },
    /// What the user typed or pasted.
    Prompt,
    /// A slash or shell command that the user ran, or what it printed.
    Command {
        name: String,
    },
    Reply,
    Thinking,
    Call(Arc<Call>),
    Result {
        call: String,
        outcome: Outcome,
    },
    /// A file put into the conversation without a tool call.
    File {
        path: String,
    },
    Summary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    Failed,
    /// The agent has put a short note in its place.
    Cleared,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Text(String),
    /// A tool call's arguments, by name.
    Arguments(Vec<(String, String)>),
    Definitions(Vec<Definition>),
    /// Width and height, where the transcript holds the image.
    Image(Option<(u32, u32)>),
    /// Sent, but encrypted or left out of the transcript.
    Hidden,
    /// Encrypted, with the agent's own estimate of its tokens.
    Sealed(u64),
}

/// One tool's definition, as compact JSON.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition(pub String);

impl Definition {
    pub(crate) fn of(tool: &serde_json::Value) -> Self {
        Self(tool.to_string())
    }
}

impl Piece {
    pub(crate) fn new(kind: Kind, body: Body) -> Self {
        Self { kind, body }
    }

    pub(crate) fn text(kind: Kind, text: impl Into<String>) -> Self {
        Self { kind, body: Body::Text(text.into()) }
    }

    pub(crate) fn reminder(name: &str, text: impl Into<String>) -> Self {
        Self::text(Kind::Reminder(name.to_owned()), text)
    }

    /// One piece for the built-in tools, then one for each server, in order of first appearance.
    pub(crate) fn tools(tools: impl Iterator<Item = (Option<String>, Definition)>) -> Vec<Self> {
        let mut groups: Vec<(Option<String>, Vec<Definition>)> = Vec::new();
        for (server, definition) in tools {
            match groups.iter_mut().find(|(known, _)| *known == server) {
                Some((_, definitions)) => definitions.push(definition),
                None => groups.push((server, vec![definition])),
            }
        }
        groups.sort_by_key(|(server, _)| server.is_some());
        let piece = |(server, list)| Self::new(Kind::Tools { server }, Body::Definitions(list));
        groups.into_iter().map(piece).collect()
    }

    /// For a call that sets the agent's to-do list, the items that are not yet done.
    pub fn open_tasks(&self) -> Option<Vec<String>> {
        let (Kind::Call(call), Body::Arguments(arguments)) = (&self.kind, &self.body) else {
            return None;
        };
        let (_, list) = arguments.iter().find(|(name, _)| {
            call.server.is_none() && ["todos", "plan"].contains(&name.as_str())
        })?;
        let tasks: Vec<serde_json::Value> = serde_json::from_str(list).ok()?;
        let open =
            tasks.iter().filter(|task| ["pending", "in_progress"].contains(&task.text("status")));
        Some(
            open.map(|task| task.first_text(&["content", "step", "description"]).to_owned())
                .collect(),
        )
    }

    /// The text, if the user typed it.
    pub(crate) fn prompt(&self) -> Option<&str> {
        match (&self.kind, &self.body) {
            (Kind::Prompt, Body::Text(text)) => Some(text),
            _ => None,
        }
    }
}

impl Kind {
    pub(crate) fn result(call: &str, failed: bool) -> Self {
        let outcome = if failed { Outcome::Failed } else { Outcome::Done };
        Self::Result { call: call.to_owned(), outcome }
    }

    pub(crate) fn cleared(call: &str) -> Self {
        Self::Result { call: call.to_owned(), outcome: Outcome::Cleared }
    }
}

impl Body {
    /// The body as a person reads it.
    pub fn readable(&self) -> Cow<'_, str> {
        let paragraphs: Vec<String> = match self {
            Self::Text(text) => return Cow::Borrowed(text),
            Self::Image(_) | Self::Hidden | Self::Sealed(_) => Vec::new(),
            Self::Arguments(arguments) => {
                arguments.iter().map(|(name, value)| format!("{name}: {value}")).collect()
            }
            Self::Definitions(tools) => tools.iter().map(|tool| tool.0.clone()).collect(),
        };
        Cow::Owned(paragraphs.join("\n\n"))
    }
}
