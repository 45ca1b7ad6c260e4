//! What the stand-in model says, whatever the protocol.

use ctxpane_tokens::Counter;
use serde_json::Value;

use crate::prompt::Part;

#[derive(Clone)]
pub struct Call {
    pub tool: &'static str,
    pub arguments: Value,
}

#[derive(Clone, Default)]
pub struct Reply {
    pub thinking: Option<&'static str>,
    pub text: Option<String>,
    pub calls: Vec<Call>,
}

impl Reply {
    pub fn say(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    pub fn call(tool: &'static str, arguments: Value) -> Self {
        Self::default().and_call(tool, arguments)
    }

    /// Thinking and text, to go before the first calls of a session.
    pub fn opening() -> Self {
        Self {
            thinking: Some("**Plan** Read the file before changing it."),
            ..Self::say("먼저 파일을 읽겠습니다.")
        }
    }

    pub fn and_call(mut self, tool: &'static str, arguments: Value) -> Self {
        self.calls.push(Call { tool, arguments });
        self
    }

    pub fn thinking_tokens(&self, counter: Counter) -> u64 {
        self.thinking.map_or(0, |thinking| counter.count(thinking))
    }

    pub fn visible_tokens(&self, counter: Counter) -> u64 {
        let calls: u64 =
            self.calls.iter().map(|call| Part::call(&call.arguments).tokens(counter)).sum();
        calls + self.text.as_ref().map_or(0, |text| counter.count(text))
    }
}
