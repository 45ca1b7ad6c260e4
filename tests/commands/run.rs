use std::path::Path;
use std::process::Command;

use ctxpane_fixtures::Home;
use serde_json::Value;

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// With no display, and nothing of this machine's environment.
pub fn command(home: &Home, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ctxpane"));
    command.args(arguments).current_dir(home.path()).env_clear().env("CTXPANE_LANG", "en");
    command.envs(["HOME", "USERPROFILE", "TMPDIR", "CTXPANE_HOME"].map(|name| (name, home.path())));
    command
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn run(home: &Home, arguments: &[&str]) -> Ran {
    finish(&mut command(home, arguments))
}

impl Ran {
    #[track_caller]
    pub fn json(self) -> Value {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(self, reason: &str) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(2), ""));
        assert!(self.stderr.contains(reason), "{}", self.stderr);
    }
}

/// The box with its blocks' text. Every box that a test looks at must add up.
#[track_caller]
pub fn show(home: &Home, session: impl AsRef<Path>, options: &[&str]) -> Value {
    let shown = finish(
        command(home, &["show", "--json", "--text", "--no-redact"])
            .args(options)
            .arg(session.as_ref()),
    )
    .json();
    let sum: u64 =
        list(&shown["blocks"]).iter().map(|block| block["tokens"].as_u64().unwrap()).sum();
    assert_eq!(shown["total"], sum);
    shown
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub fn column<'a>(rows: &'a Value, field: &str) -> Vec<&'a str> {
    list(rows).iter().map(|row| row[field].as_str().unwrap()).collect()
}

/// The text of each block of these categories, in order.
pub fn texts<'a>(shown: &'a Value, categories: &[&str]) -> Vec<&'a str> {
    let blocks = list(&shown["blocks"])
        .iter()
        .filter(|block| categories.iter().any(|name| block["category"] == *name));
    blocks.map(|block| block["text"].as_str().unwrap()).collect()
}

/// Requests, last context, peak context and compactions.
pub fn figures(shown: &Value) -> [u64; 4] {
    ["requests", "last_context", "peak_context", "compactions"]
        .map(|name| shown[name].as_u64().unwrap())
}
