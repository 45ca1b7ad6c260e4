//! One scripted session for each agent: the same work, in that agent's own tools.

pub mod claude;
pub mod codex;
pub mod gemini;
pub mod opencode;

use crate::reply::Reply;

fn prompt(turn: u8) -> String {
    format!("MARK-PROMPT-{turn} Please check it once more.")
}

fn answer(turn: u8) -> Reply {
    Reply::say(format!("MARK-ANSWER-{turn} 확인했습니다."))
}
