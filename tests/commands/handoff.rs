use ctxpane_fixtures::Home;
use serde_json::json;

use crate::run::run;

fn project() -> (Home, String) {
    let (home, key) = (Home::default(), format!("sk-ant-{}", "a1B2c3D4".repeat(5)));
    home.append("app/CLAUDE.md", "Rules");
    home.append("app/decisions.md", "## D-1: Use SQLite\nStatus: Superseded by D-2\n\n## D-2: Use DuckDB\nWhy: monthly sums are quick\n");
    let feature = |id: &str, passes: bool| json!({ "id": id, "description": format!("기능 {id}"), "steps": [format!("verify {id}")], "passes": passes });
    home.append(
        "app/feature_list.json",
        json!([feature("f-1", true), feature("f-2", false), feature("f-3", false)]).to_string(),
    );
    let mut log = home.claude("s1", "app", &format!("보고서 내보내기를 고쳐 줘. 키는 {key}를 써."));
    log.use_tool("Edit", json!({ "file_path": home.folder("app").join("src/export.py") }), "ok");
    log.use_tool("TodoWrite", json!({ "todos": [{ "content": "Read", "status": "completed" }, { "content": "Write the test", "status": "pending" }] }), "ok");
    log.say("We could redesign the exporter.");
    log.compact("Summary");
    log.prompt("계속");
    home.save(&mut log);
    (home, key)
}

#[track_caller]
fn assert_holds(note: &str, present: &[&str], absent: &[&str]) {
    present.iter().for_each(|words| assert!(note.contains(words), "no {words} in\n{note}"));
    absent.iter().for_each(|words| assert!(!note.contains(words), "{words} in\n{note}"));
}

#[test]
fn a_designer_gets_the_whole_picture_and_no_secret() {
    let (home, key) = project();
    let present = [
        "Goal: 보고서 내보내기",
        "Use DuckDB (monthly sums",
        "  - src/export.py",
        "verify f-2",
        "f-3",
        "Next step: Write the test",
    ];
    assert_holds(
        &run(&home, &["handoff", "s1"]).stdout,
        &present,
        &[&key[7..20], "SQLite", "f-1", "계속", "CLAUDE.md"],
    );
}

#[test]
fn a_coder_gets_one_feature_and_another_agent_is_told_what_it_would_not_load() {
    let (home, _) = project();
    let note = run(&home, &["handoff", "s1", "--form", "coder", "--to", "codex"]).stdout;
    assert_holds(
        &note,
        &["f-2", "verify f-2", "Use DuckDB", "CLAUDE.md"],
        &["f-3", "redesign", "monthly sums"],
    );
}

#[test]
fn the_note_keeps_to_its_budget_and_to_the_next_feature() {
    let (home, _) = project();
    home.append(
        "app/decisions.md",
        String::from_iter((3..90).map(|number| format!("\n## D-{number}: Rule number {number}\n"))),
    );
    for budget in [60, 200, 600] {
        let drafted =
            run(&home, &["handoff", "s1", "--json", "--tokens", &budget.to_string()]).json();
        assert!((budget / 2..=budget).contains(&drafted["tokens"].as_u64().unwrap()), "{drafted}");
        assert_holds(drafted["note"].as_str().unwrap(), &["verify f-2"], &[]);
    }
}

#[test]
fn the_note_becomes_one_entry_of_the_progress_notes() {
    let (home, key) = project();
    home.append("app/progress.md", "## 2026-03-01: Start\n- Set up\n");
    run(&home, &["handoff", "app", "--append"]);
    let log = run(&home, &["progress", "list", "app/progress.md", "--json"]).json();
    assert_eq!(
        (&log["entries"][1]["title"], &log["next"]),
        (&json!("Handoff: app"), &json!("Write the test"))
    );
    assert_holds(&log.to_string(), &["src/export.py"], &[&key[7..20]]);
    assert_eq!(run(&home, &["check", "app"]).code, Some(0));
    run(&home, &["handoff", home.folder("empty").to_str().unwrap()])
        .assert_refused("nothing to hand off");
}
