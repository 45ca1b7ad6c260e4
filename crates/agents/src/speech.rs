//! What the user and the agent said, as against what tools returned or the agent injected.

use serde_json::Value;

use crate::json::between;
use crate::{Agent, Body, Kind, Outcome, Piece};

#[derive(Clone, Debug, PartialEq)]
pub enum Speech {
    User(String),
    /// The user's answer to a question that the agent asked with a tool.
    Answer {
        question: String,
        words: String,
    },
    Agent(String),
    /// `None` for one that is encrypted.
    Summary(Option<String>),
}

/// How an agent records words of the user's that are no prompt of their own.
#[derive(Clone, Copy)]
pub struct Replies {
    /// The tools that put a question to the user.
    pub questions: &'static [&'static str],
    /// How the result of a rejected call begins, and what comes just before the user's comment.
    pub rejections: &'static [(&'static str, &'static str)],
}

impl Piece {
    /// A result counts only by its very first words, which no file or command output can supply
    /// by quoting them further down. `call` is the one that it answers, if that asked a question.
    pub fn speech(&self, agent: &dyn Agent, call: Option<&Self>) -> Vec<Speech> {
        let Body::Text(text) = &self.body else {
            return Vec::from_iter((self.kind == Kind::Summary).then_some(Speech::Summary(None)));
        };
        let speech = match &self.kind {
            Kind::Prompt => Some(Speech::User(agent.typed_in(text).to_owned())),
            Kind::Command { name } if name != agent.commands().compact => {
                between(text, "<command-args>", "</command-args>")
                    .map(|words| Speech::User(words.to_owned()))
            }
            Kind::Reply => Some(Speech::Agent(text.clone())),
            Kind::Summary => Some(Speech::Summary(
                Some(agent.summary_in(text).to_owned()).filter(|text| !text.trim().is_empty()),
            )),
            Kind::Result { outcome: Outcome::Done, .. } if let Some(call) = call => {
                return answers(text, call);
            }
            Kind::Result { outcome, .. } if *outcome == Outcome::Failed || call.is_some() => {
                let comment = |(opening, lead): &(&str, &str)| {
                    Some(text.strip_prefix(opening)?.split_once(lead)?.1)
                };
                agent.replies().rejections.iter().find_map(comment).map(|comment| {
                    Speech::User(comment.split("\n\nNote: ").next().unwrap_or(comment).to_owned())
                })
            }
            _ => None,
        };
        Vec::from_iter(speech)
    }

    /// The id of a call that puts a question to the user.
    pub fn asks_user(&self, agent: &dyn Agent) -> Option<&str> {
        let Kind::Call(call) = &self.kind else { return None };
        (call.server.is_none() && agent.replies().questions.contains(&call.tool.as_str()))
            .then_some(&call.id)
    }
}

/// All four agents take a list of `questions`. Two answer in JSON, and two as `"question"="answer"`.
fn answers(result: &str, call: &Piece) -> Vec<Speech> {
    let Body::Arguments(arguments) = &call.body else { return Vec::new() };
    let listed = arguments.iter().find(|(name, _)| name == "questions");
    let questions: Vec<Value> =
        listed.and_then(|(_, list)| serde_json::from_str(list).ok()).unwrap_or_default();
    let recorded: Value = serde_json::from_str(result).unwrap_or_default();
    let answer = |(place, asked): (usize, &Value)| {
        let question = asked["question"].as_str()?;
        let given = &recorded["answers"][asked["id"].as_str().unwrap_or(&place.to_string())];
        let words = match (given.as_str(), given["answers"].as_array()) {
            (Some(words), _) => words.to_owned(),
            (_, Some(chosen)) => {
                chosen.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", ")
            }
            _ => quoted_answer(result.split_once(&format!("\"{question}\"=\""))?.1, &questions),
        };
        Some(Speech::Answer { question: question.to_owned(), words })
    };
    questions.iter().enumerate().filter_map(answer).collect()
}

/// Quotation marks within an answer are not escaped, so it ends only where the next part begins.
fn quoted_answer(rest: &str, questions: &[Value]) -> String {
    let others = questions
        .iter()
        .filter_map(|asked| Some(format!(", \"{}\"=\"", asked["question"].as_str()?)));
    let end = others
        .chain([". You can now continue", ". Read the answers"].map(str::to_owned))
        .filter_map(|next| rest.find(&next));
    let whole = &rest[..end.min().unwrap_or(rest.len())];
    match whole.split_once("\" notes: ").or(whole.split_once("\" user notes: ")) {
        Some((choice, notes)) => format!("{choice}. {notes}"),
        None => whole.strip_suffix('"').unwrap_or(whole).to_owned(),
    }
}
