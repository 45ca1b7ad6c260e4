//! `ctxpane redact` beside Kingfisher, and `ctxpane trim` beside grep.
//!
//! The variable `LOG` names a log to use instead of ours.

mod turns;

use std::path::Path;

use ctxpane_fixtures::{Home, long_log};
use turns::{Tool, compare};

fn measure(log: &Path, has_peers: bool, rounds: usize) {
    println!("A log of {:.1} MB", log.metadata().expect("a file").len() as f64 / 1e6);
    let log = log.to_str().expect("a plain path");
    let ours =
        |name, arguments| Tool { name, program: env!("CARGO_BIN_EXE_ctxpane").into(), arguments };
    let kingfisher = Tool {
        name: "kingfisher scan",
        program: Path::new(env!("CARGO_MANIFEST_DIR")).join("target/peers/bin/kingfisher"),
        arguments: vec!["scan", log, "--no-validate", "--no-update-check", "--format", "json"],
    };
    let grep = Tool {
        name: "grep",
        program: "grep".into(),
        arguments: vec!["-aiE", "-C3", "error|fail|fatal|exception|panic|traceback", log],
    };
    let redacting = [ours("ctxpane redact", vec!["redact", log]), kingfisher];
    let trimming = [
        ours("ctxpane trim", vec!["trim", log]),
        ours("ctxpane trim --tail", vec!["trim", log, "--tail"]),
        grep,
    ];
    // Kingfisher compiles its rules in the first round, which the median leaves out.
    let cache = Home::default();
    for tools in [&redacting[..], &trimming] {
        compare(
            &tools[..tools.len() - usize::from(!has_peers)],
            &[("XDG_CACHE_HOME", cache.path())],
            rounds,
        );
    }
}

fn main() {
    if let Some(log) = std::env::var_os("LOG") {
        return measure(log.as_ref(), true, 7);
    }
    for (kilobytes, has_peers, rounds) in
        [(200, true, 7), (100_000, true, 7), (2_000_000, false, 1)]
    {
        measure(&long_log(&Home::default(), kilobytes), has_peers, rounds);
    }
}
