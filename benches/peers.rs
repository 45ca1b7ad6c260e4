//! `ctxpane show` beside other tools that read a Claude Code session, taking turns in one run.
//!
//! The argument, if any, is a Claude Code config folder with one session, to use instead of ours.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use ctxpane_fixtures::{Home, long_session};

const ROUNDS: usize = 15;

/// Wall time and peak memory in megabytes. Each run has a new home folder, and so no cache.
fn measure(program: &Path, arguments: &[&str], config: &Path) -> (Duration, f64) {
    let home = Home::default();
    let mut command = Command::new("time");
    command.args(["--format", "%M"]).arg(program).args(arguments).env_clear();
    command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
    command.env("HOME", home.path()).env("CLAUDE_CONFIG_DIR", config);
    let began = Instant::now();
    let output = command.output().expect("GNU time is installed");
    let (elapsed, notes) = (began.elapsed(), String::from_utf8_lossy(&output.stderr));
    assert!(
        output.status.success() && output.stdout.len() > 500,
        "{program:?} read nothing: {notes}"
    );
    let kilobytes: f64 =
        notes.lines().next_back().and_then(|line| line.parse().ok()).expect("a size");
    (elapsed, kilobytes / 1e3)
}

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
    let tools: [(&str, PathBuf, &[&str]); 3] = [
        ("ctxpane show", env!("CARGO_BIN_EXE_ctxpane").into(), &["show", id]),
        ("ccusage claude session", ccusage, &["claude", "session", "--offline"]),
        ("codeburn context", peers.join(".bin/codeburn"), &["context", id]),
    ];
    let round =
        |_| tools.each_ref().map(|(_, program, arguments)| measure(program, arguments, config));
    let mut rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    println!("A session of {:.1} MB", session.metadata().expect("a file").len() as f64 / 1e6);
    let mut ours = None;
    for (tool, (name, ..)) in tools.iter().enumerate() {
        rounds.sort_by_key(|round| round[tool].0);
        let (time, memory) = rounds[ROUNDS / 2][tool];
        println!(
            "  {name:<24} {time:>9.1?} {:>6.1}× {memory:>7.1} MB",
            time.div_duration_f64(*ours.get_or_insert(time))
        );
    }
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
