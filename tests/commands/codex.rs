use std::path::Path;

use ctxpane_fixtures::{CodexLog, Home};
use serde_json::json;

use crate::run::{column, figures, show, texts};

fn one_turn() -> CodexLog {
    let mut log = CodexLog::new("thread-1", Path::new("/reports"), "You are a coding agent.");
    log.prompt("# AGENTS.md instructions for /reports\n\n한국어로 답한다.");
    log.prompt("월간 보고서를 내보내 줘");
    log.run("cat export.py", "import csv", 9_000);
    log.say("Done.", 9_500);
    log
}

#[test]
fn a_rollout_gives_its_blocks_and_its_own_window_also_when_compressed() {
    let (home, mut log) = (Home::default(), one_turn());
    let rows = log.take();
    let last_usage = rows.lines().next_back().unwrap();
    let repeated = format!("{rows}{last_usage}\n");
    for path in [
        home.append("plain.jsonl", &repeated),
        home.append("old.jsonl.zst", zstd::encode_all(repeated.as_bytes(), 1).unwrap()),
    ] {
        let shown = show(&home, path, &["--at", "2"]);
        assert_eq!(figures(&shown), [2, 9_500, 9_500, 0]);
        assert_eq!(
            shown["window"],
            json!({ "tokens": CodexLog::WINDOW, "source": "session", "compacts_at": 244_800 })
        );
        assert_eq!(
            column(&shown["blocks"], "category"),
            ["system", "instructions", "unattributed", "user", "agent", "results"]
        );
        assert_eq!(shown["title"], "월간 보고서를 내보내 줘");
    }
}

#[test]
fn a_rollback_and_a_compaction_replace_the_history() {
    let (home, mut log) = (Home::default(), one_turn());
    log.prompt("a wrong turn");
    log.say("Oops.", 9_700);
    log.row("event_msg", json!({ "type": "thread_rolled_back", "num_turns": 1 }));
    let path = home.append("rollout.jsonl", log.take());
    assert_eq!(texts(&show(&home, &path, &[]), &["user"]), ["월간 보고서를 내보내 줘"]);

    let sealed = json!({ "type": "compaction", "encrypted_content": "A".repeat(4_000) });
    log.row(
        "compacted",
        json!({ "replacement_history": [CodexLog::message("user", "kept"), sealed] }),
    );
    log.say("Going on.", 9_100);
    let shown = show(&home, home.append(&path, log.take()), &["--at", "4"]);
    assert_eq!(figures(&shown), [4, 9_100, 9_700, 1]);
    assert_eq!(texts(&shown, &["user", "summary", "results"]), ["kept", ""]);
}
