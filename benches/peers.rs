//! `ctxpane show` and `compaction preview` beside other tools that read a Claude Code session, taking turns in one run.
//!
//! The argument, if any, is a Claude Code config folder with one session, to use instead of ours.

mod turns;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use ctxpane_fixtures::{Home, long_session};
use turns::Tool;

fn only_child(folder: &Path) -> PathBuf {
    let mut children = folder.read_dir().unwrap_or_else(|error| panic!("{folder:?}: {error}"));
    children.find_map(Result::ok).expect("the folder is not empty").path()
}

fn compare(config: &Path) {
    let session = only_child(&only_child(&config.join("projects")));
    let id = session.file_stem().and_then(OsStr::to_str).expect("a session id");
    let peers = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/node_modules");
    // The native binary, without the start-up time of its Node.js launcher.
    let ccusage = only_child(&peers.join("@ccusage")).join("bin/ccusage");
    Command::new("chmod").arg("+x").arg(&ccusage).status().expect("chmod runs");
    let tool = |name, program, arguments| Tool { name, program, arguments };
    let tools = [
        tool("ctxpane show", env!("CARGO_BIN_EXE_ctxpane").into(), vec!["show", id]),
        tool(
            "ctxpane compaction",
            env!("CARGO_BIN_EXE_ctxpane").into(),
            vec!["compaction", "preview", id],
        ),
        tool("ccusage claude session", ccusage, vec!["claude", "session", "--offline"]),
        tool("codeburn context", peers.join(".bin/codeburn"), vec!["context", id]),
    ];
    println!("A session of {:.1} MB", session.metadata().expect("a file").len() as f64 / 1e6);
    turns::compare(&tools, &[("CLAUDE_CONFIG_DIR", config)], 15);
}

fn main() {
    if let Some(config) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        return compare(Path::new(&config));
    }
    for megabytes in [1, 50] {
        let home = Home::default();
        long_session(&home, megabytes);
        compare(&home.path().join(".claude"));
    }
}
