//! Decides what each request is for, and what to answer.

use std::collections::VecDeque;

use crate::project;
use crate::prompt::Prompt;
use crate::reply::Reply;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Main,
    Subagent,
    Summary,
    /// A side request, such as the one for the session's title.
    Other,
}

pub struct Script {
    /// Words by which the agent's request for a summary is recognised.
    pub summary_cue: &'static str,
    pub summary: Reply,
    pub subagent: Reply,
    pub main_thread: VecDeque<Reply>,
}

impl Script {
    pub fn new(summary_cue: &'static str) -> Self {
        Self {
            summary_cue,
            summary: Reply::say(project::SUMMARY),
            subagent: Reply::say(project::SUBTASK_ANSWER),
            main_thread: VecDeque::new(),
        }
    }

    pub fn purpose_of(&self, prompt: &Prompt) -> Purpose {
        if prompt.user_texts().last().is_some_and(|text| text.contains(self.summary_cue)) {
            Purpose::Summary
        } else if prompt.user_texts().any(|text| text.contains(project::SUBTASK)) {
            Purpose::Subagent
        } else if prompt.tools().next().is_none() {
            Purpose::Other
        } else {
            Purpose::Main
        }
    }

    /// `None` if the main thread asks for more than was scripted.
    pub fn reply_for(&mut self, purpose: Purpose) -> Option<Reply> {
        match purpose {
            Purpose::Main => self.main_thread.pop_front(),
            Purpose::Subagent => Some(self.subagent.clone()),
            Purpose::Summary => Some(self.summary.clone()),
            Purpose::Other => Some(Reply::say("Raise the login timeout")),
        }
    }
}
