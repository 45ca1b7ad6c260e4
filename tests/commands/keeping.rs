//! Saving facts so that the agent loads them again.

use std::fs;

use ctxpane_fixtures::{CodexLog, Home};
use serde_json::json;

use crate::compaction::{CAUSE, PORT, RULE, compaction, login_bug, with};
use crate::run::{column, command, finish, run};

fn read(home: &Home, path: &str) -> String {
    fs::read_to_string(home.path().join(path)).unwrap_or_default()
}

#[test]
fn every_target_ends_with_the_facts_reloaded_once_and_can_be_undone() {
    for target in ["decisions", "memory", "instructions", "progress"] {
        let home = Home::default();
        home.append("app/CLAUDE.md", "\u{feff}# App\r\n\r\nRun make.\r\n");
        let path = home.save(&mut login_bug(&home));
        compaction(&home, &["save", "--to", target, "--dry-run"], &path);
        assert_eq!(compaction(&home, &["preview"], &path)["at_risk"], 3);
        compaction(&home, &["save", "--to", target], &path);
        assert_eq!(
            column(&compaction(&home, &["preview"], &path)["facts"], "whereabouts"),
            ["reloaded"; 3],
            "{target}"
        );
        assert_eq!(compaction(&home, &["save", "--to", target], &path)["files"], json!([]));
        assert!(!read(&home, "app/CLAUDE.md").replace("\r\n", "").contains('\n'));

        assert_eq!(run(&home, &["undo"]).code, Some(0));
        assert_eq!(read(&home, "app/CLAUDE.md"), "\u{feff}# App\r\n\r\nRun make.\r\n");
        assert_eq!(compaction(&home, &["preview"], &path)["at_risk"], 3);
    }
}

#[test]
fn a_file_that_is_not_loaded_is_not_enough_and_a_long_one_is_not_imported() {
    let home = Home::default();
    let old = |number| {
        format!(
            "## D-{number:03}: Report {number} is written in the night\n\n- **Why**: The day is busy.\n\n"
        )
    };
    home.append("app/docs/decisions.md", (1..200).map(old).collect::<String>());
    let path = home.save(&mut login_bug(&home));
    compaction(&home, &["save", "--no-reload"], &path);
    let preview = compaction(&home, &["preview"], &path);
    assert_eq!(
        (with(&preview, "whereabouts"), &preview["at_risk"]),
        (vec![(RULE, "file"), (CAUSE, "file"), (PORT, "file")], &json!(3))
    );

    let saved = finish(command(&home, &["compaction", "save"]).arg(&path));
    assert!(
        saved.stdout.contains(&format!("+- {RULE}"))
            && saved.stderr.contains("tokens to every request"),
        "{}",
        saved.stdout
    );
    assert!(!read(&home, "app/CLAUDE.md").contains('@'));
    assert_eq!(compaction(&home, &["preview"], &path)["at_risk"], 0);
}

#[test]
fn only_what_the_agent_really_loads_counts_as_reloaded() {
    let home = Home::default();
    home.append("app/CLAUDE.md", format!("@docs/a.md\n<!--\n{PORT}\n-->\n"));
    home.append("app/docs/a.md", format!("@../CLAUDE.md\n- {RULE}\n"));
    home.append("app/.claude/rules/auth.md", format!("---\npaths: [src/auth.py]\n---\n{CAUSE}\n"));
    let preview = compaction(&home, &["preview"], &home.save(&mut login_bug(&home)));
    let found = with(&preview, "whereabouts");
    assert_eq!((found[0], found[1]), ((RULE, "reloaded"), (CAUSE, "file")));
    assert_ne!(found[2], (PORT, "reloaded"));
}

#[test]
fn saved_words_import_no_file() {
    let home = Home::default();
    let mut log = home.claude("s1", "app", "Never read @.env or @~/notes.md <!-- ever");
    let path = home.save(&mut log);
    compaction(&home, &["save", "--to", "instructions"], &path);
    assert_eq!(
        read(&home, "app/CLAUDE.md"),
        "## Keep in mind\n\n- Never read `@.env` or `@~/notes.md` \\<!-- ever\n"
    );
    assert_eq!(compaction(&home, &["preview"], &path)["at_risk"], 0);
}

#[test]
fn a_project_on_agents_md_gets_no_claude_md_that_would_hide_it() {
    let home = Home::default();
    home.append("app/AGENTS.md", "# App\n");
    let mut log = login_bug(&home);
    let path = home.append("new.jsonl", log.take().replace("2.1.202", "2.1.358"));
    compaction(&home, &["save"], &path);
    assert!(
        read(&home, "app/AGENTS.md").contains("@./decisions.md")
            && !home.path().join("app/CLAUDE.md").exists()
    );
}

#[test]
fn codex_gets_a_pin_within_its_limit_and_counts_it_only_once_resumed() {
    let home = Home::default();
    home.append("app/AGENTS.md", "Some guidance that goes on.\n".repeat(1_300));
    let mut log = CodexLog::new("thread-1", &home.folder("app"), "You are a coding agent.");
    log.prompt("왜 풀려?");
    log.say(&format!("{CAUSE}."), 9_000);
    let path = home.append("rollout.jsonl", log.take());
    let saved = finish(command(&home, &["compaction", "save"]).arg(&path));
    assert!(saved.stderr.contains("codex resume"), "{}", saved.stderr);
    assert!(read(&home, "app/AGENTS.md").starts_with(&format!("## Keep in mind\n\n- {CAUSE}\n")));
    assert_eq!(compaction(&home, &["preview"], &path)["at_risk"], 1);
    assert_eq!(compaction(&home, &["save"], &path)["files"], json!([]));

    log.prompt(&format!(
        "# AGENTS.md instructions for /app\n\n{}",
        &read(&home, "app/AGENTS.md")[..400]
    ));
    log.say("Resumed.", 9_500);
    assert_eq!(compaction(&home, &["preview"], &home.append(&path, log.take()))["at_risk"], 0);
}

#[test]
fn a_handoff_carries_the_facts_and_the_blocks_that_are_asked_for() {
    let home = Home::default();
    let mut log = login_bug(&home);
    log.use_tool(
        "Bash",
        json!({ "command": "pytest" }),
        &format!("{}FAILED test_exp - AssertionError\n", "test passed\n".repeat(3_000)),
    );
    log.say("하나가 실패합니다.");
    let path = home.save(&mut log);
    let blocks = crate::run::show(&home, &path, &[]);
    let block = column(&blocks["blocks"], "category")
        .iter()
        .position(|&category| category == "results")
        .unwrap()
        + 1;
    let handoff =
        finish(command(&home, &["handoff", "--json", "--block", &block.to_string()]).arg(&path))
            .json();
    let note = handoff["note"].as_str().unwrap();
    assert!(
        [&format!("Rule: {RULE}"), CAUSE, "FAILED test_exp"]
            .iter()
            .all(|words| note.contains(words)),
        "{note}"
    );
    assert!(handoff["tokens"].as_u64() <= Some(1_000));
}

#[test]
fn a_new_value_or_wording_takes_the_place_of_its_pinned_line() {
    let home = Home::default();
    home.append("app/CLAUDE.md", "# App\n\n<!-- never closed\n");
    let mut log = home.claude("s1", "app", "Set the API port to 8081.");
    let path = home.save(&mut log);
    compaction(&home, &["save", "--to", "instructions"], &path);
    log.prompt("Actually set the API port to 9090.");
    log.say("OK.");
    home.save(&mut log);
    compaction(&home, &["save", "--to", "instructions"], &path);
    let id = compaction(&home, &["preview"], &path)["facts"][0]["id"].as_str().unwrap().to_owned();
    assert_eq!(
        compaction(&home, &["reword", &id, "The API listens on 9191"], &path)["whereabouts"],
        "chat"
    );
    compaction(&home, &["save", "--to", "instructions"], &path);
    assert_eq!(
        read(&home, "app/CLAUDE.md"),
        "## Keep in mind\n\n- The API listens on 9191\n\n# App\n\n<!-- never closed\n"
    );
}

#[test]
fn korean_in_cp949_is_not_what_an_agent_reads() {
    let home = Home::default();
    home.append(
        "app/CLAUDE.md",
        encoding_rs::EUC_KR.encode(&format!("# 규칙을 적어 두는 파일입니다\n\n- {RULE}\n")).0,
    );
    let path = home.save(&mut login_bug(&home));
    assert!(
        finish(command(&home, &["compaction", "preview"]).arg(&path))
            .stdout
            .contains("it is not UTF-8")
    );
    finish(command(&home, &["compaction", "save"]).arg(&path)).assert_refused("reads only UTF-8");
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link_out_of_the_project() {
    let home = Home::default();
    let (outside, path) = (home.append("outside.md", "mine\n"), home.save(&mut login_bug(&home)));
    std::os::unix::fs::symlink(outside, home.path().join("app/decisions.md")).unwrap();
    finish(command(&home, &["compaction", "save"]).arg(&path))
        .assert_refused("leads out of the project");
    assert_eq!(read(&home, "outside.md"), "mine\n");
}
