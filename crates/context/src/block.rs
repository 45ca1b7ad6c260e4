use std::sync::Arc;

use ctxpane_agents::{Call, Kind, Moment, RecordId};
use ctxpane_tokens::Accuracy;
use serde::Serialize;

/// A context window at one moment. Its blocks add up to `total`.
#[derive(Clone, Debug)]
pub struct ContextBox {
    pub moment: Moment,
    pub model: Arc<str>,
    pub accuracy: Accuracy,
    pub total: u64,
    pub basis: Basis,
    /// The factor by which our counts were shrunk to fit the agent's figure, if they exceeded it.
    pub scaled: Option<f64>,
    pub blocks: Vec<Block>,
}

/// Where a box's total comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// The agent's own figure.
    Reported,
    /// The agent's last figure, plus our count of what was written since.
    ReportedPlusNew,
    /// Nothing has been reported since the history was replaced or rewound.
    Estimated,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub id: BlockId,
    pub category: Category,
    pub tokens: u64,
    /// `None` for the unattributed block.
    pub measure: Option<Arc<Measure>>,
    /// For a tool call or its result.
    pub call: Option<Arc<Call>>,
    /// The index of the first request that can have sent it.
    pub since: u32,
    pub line: Option<u32>,
}

/// Stays the same from one moment to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlockId {
    Piece(RecordId, u32),
    Unattributed,
}

/// What is remembered of a piece once its text has been counted and let go.
#[derive(Debug)]
pub struct Measure {
    pub kind: Kind,
    pub shape: Shape,
    /// The kind of the first key, token or password in it.
    pub secret: Option<ctxpane_redact::Kind>,
    pub(crate) tokens: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Shape {
    /// `opening` is kept only for what the user and the agent said.
    Text {
        lines: usize,
        opening: String,
    },
    Arguments,
    Definitions {
        tools: usize,
    },
    Image(Option<(u32, u32)>),
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    System,
    Tools,
    Instructions,
    Skills,
    Unattributed,
    Summary,
    User,
    Agent,
    Results,
}

/// Tokens by category, in the order of [`Category::ALL`].
pub type Shares = [u64; Category::ALL.len()];

impl Category {
    /// What every request pays comes first, then the conversation.
    pub const ALL: [Self; 9] = [
        Self::System,
        Self::Tools,
        Self::Instructions,
        Self::Skills,
        Self::Unattributed,
        Self::Summary,
        Self::User,
        Self::Agent,
        Self::Results,
    ];

    pub(crate) fn of(kind: &Kind) -> Self {
        match kind {
            Kind::SystemPrompt | Kind::Reminder(_) => Self::System,
            Kind::Tools { .. } | Kind::DeferredTools => Self::Tools,
            Kind::Instructions { .. } => Self::Instructions,
            Kind::SkillListing | Kind::AgentListing | Kind::Skill { .. } => Self::Skills,
            Kind::Prompt | Kind::Command { .. } => Self::User,
            Kind::Reply | Kind::Thinking | Kind::Call(_) => Self::Agent,
            Kind::Result { .. } | Kind::File { .. } => Self::Results,
            Kind::Summary => Self::Summary,
        }
    }

    pub fn is_conversation(self) -> bool {
        self > Self::Unattributed
    }
}

impl Block {
    pub fn kind(&self) -> Option<&Kind> {
        self.measure.as_ref().map(|measure| &measure.kind)
    }

    pub fn secret(&self) -> Option<ctxpane_redact::Kind> {
        self.measure.as_ref()?.secret
    }

    pub fn is_result(&self) -> bool {
        matches!(self.kind(), Some(Kind::Result { .. }))
    }
}

impl ContextBox {
    pub fn shares(&self) -> Shares {
        let mut shares = Shares::default();
        for block in &self.blocks {
            shares[block.category as usize] += block.tokens;
        }
        shares
    }

    pub fn position(&self, id: BlockId) -> Option<usize> {
        self.blocks.iter().position(|block| block.id == id)
    }
}
