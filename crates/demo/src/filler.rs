//! Bulk text of a given length, so that the demo's script need not hold a megabyte of it.

use serde::Deserialize;
use serde_json::{Value, json};

const VERBS: [&str; 7] = ["issue", "verify", "revoke", "load", "rotate", "expire", "store"];
const NOUNS: [&str; 9] =
    ["token", "session", "claims", "account", "scope", "device", "grant", "cookie", "nonce"];

/// Each figure is a number of lines.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Filler {
    Text(String),
    Source(usize),
    Matches(usize),
    /// A text, then a list that lengthens it.
    Notes(String, usize),
    /// Passing tests, then the lines that matter.
    TestLog(usize, String),
}

fn subject(index: usize) -> (&'static str, &'static str) {
    (VERBS[index % VERBS.len()], NOUNS[index % NOUNS.len()])
}

impl Filler {
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Source(lines) => {
                let source: String = (0..lines.div_ceil(8)).map(function).collect();
                source
                    .lines()
                    .take(*lines)
                    .zip(1..)
                    .map(|(line, number)| format!("{number}\t{line}\n"))
                    .collect()
            }
            Self::Notes(text, lines) => {
                [text.clone()].into_iter().chain((0..*lines).map(note)).collect()
            }
            Self::Matches(lines) => (0..*lines).map(found).collect(),
            Self::TestLog(lines, ending) => {
                (0..*lines).map(|index| passed(index, *lines)).chain([ending.clone()]).collect()
            }
        }
    }
}

fn function(index: usize) -> String {
    let (verb, noun) = subject(index);
    format!(
        "def {verb}_{noun}(user: User, now: datetime) -> {noun}s.Record:\n    \
         {noun} = {noun}s.find(user.id)\n    \
         if {noun} is None or {noun}.expires_at < now:\n        \
         # 만료된 값은 다시 쓰지 않는다\n        \
         raise AuthError(\"{noun} expired\")\n    \
         return {noun}s.{verb}({noun}, at=now)\n\n\n"
    )
}

fn note(index: usize) -> String {
    let (verb, noun) = subject(index);
    format!(
        "- `{verb}_{noun}`: use it to {verb} a {noun}, and pass the time in rather than read the clock.\n"
    )
}

fn found(index: usize) -> String {
    let (verb, noun) = subject(index);
    format!(
        "src/{noun}s.py:{}:    expires_at = {verb}_{noun}(user, now).expires_at\n",
        12 + index * 7
    )
}

fn passed(index: usize, tests: usize) -> String {
    let (verb, noun) = subject(index);
    format!(
        "tests/test_{noun}.py::test_{verb}_{noun}[{index}] PASSED [{:3}%]\n",
        index * 100 / tests
    )
}

/// A tool's definition with this many parameters.
pub(crate) fn tool(name: &str, parameters: usize) -> Value {
    let parameter = |index: usize| {
        let (verb, noun) = subject(index);
        let description = format!(
            "Which {noun} to {verb}. Leave it out to use the one that the last call returned."
        );
        (format!("{verb}_{noun}"), json!({ "type": "string", "description": description }))
    };
    let properties: serde_json::Map<String, Value> = (0..parameters).map(parameter).collect();
    let description = format!("An invented definition that stands for {name} in the demo.");
    json!({ "name": name, "description": description, "input_schema": { "type": "object", "properties": properties } })
}
