use std::fs;

use ctxpane_fixtures::Home;
use serde_json::json;

use crate::run::{column, run};

#[test]
fn files_are_found_wherever_they_are_kept_and_missing_ones_are_named() {
    let home = Home::default();
    let auto_memory =
        home.claude("s1", "결제", "hi").path(home.path()).with_file_name("memory/MEMORY.md");
    home.append(auto_memory, "");
    for name in [
        "결제/.harness/Feature_List.json",
        "결제/docs/spec/DECISIONS.md",
        "결제/.claude/agent-memory/tester/MEMORY.md",
        "결제/.claude/agent-memory-local/tester/MEMORY.md",
        "결제/.claude/rules/api/style.md",
        "결제/.claude/commands/progress.md",
        "결제/node_modules/other/CLAUDE.md",
        "결제/README.md",
        ".claude/agent-memory/tester/MEMORY.md",
    ] {
        home.append(name, "x");
    }
    let listed = run(&home, &["files", "결제", "--json"]).json();
    assert_eq!(
        column(&listed["files"], "kind"),
        ["features", "decisions", "memory", "memory", "memory", "rule", "command", "memory"]
    );
    assert_eq!(column(&listed["missing"], "kind"), ["progress"]);
}

#[test]
fn each_kind_can_be_begun_edited_and_listed() {
    let home = Home::default();
    for command in [
        "features add f.json 로그인 --step 200 --step 401",
        "features add f.json 가입 --id join",
        "features edit f.json join --step 201",
        "features move f.json join --to feat-01",
        "features pass f.json 가입",
        "decisions add d.md SQLite --why small",
        "progress add p.md 시작 --next 배포",
        "memory add m/MEMORY.md 규칙 --hook 항상",
        "memory rename m/MEMORY.md 규칙 rules",
    ] {
        let ran = run(&home, &Vec::from_iter(command.split(' ')));
        assert_eq!(ran.code, Some(0), "{command}: {}", ran.stderr);
    }
    let told = run(&home, &["decisions", "supersede", "d.md", "D-001", "Use DuckDB"]).stdout;
    assert!(told.ends_with("Drop SQLite; from now on use DuckDB.\n"), "{told}");

    let list = |kind, file| run(&home, &[kind, "list", file, "--json"]).json();
    let features = list("features", "f.json");
    assert_eq!(
        [
            &features["total"],
            &features["passing"],
            &features["next"],
            &features["items"][0]["steps"]
        ],
        [&json!(2), &json!(1), &json!("feat-01"), &json!(["201"])]
    );
    assert_eq!(column(&list("decisions", "d.md")["entries"], "status"), ["superseded", "active"]);
    assert_eq!(list("progress", "p.md")["next"], "배포");
    assert_eq!(column(&list("memory", "m/MEMORY.md")["entries"], "file"), ["rules.md"]);
    assert!(fs::read_to_string(home.path().join("m/rules.md")).unwrap().contains("항상"));
}

#[test]
fn check_exits_1_on_a_finding_and_0_once_it_is_dealt_with() {
    let home = Home::default();
    home.append("app/feature_list.json", r#"[{"id": "f-1", "steps": ["a"], "passes": false}]"#);
    home.append("app/progress.md", "## 2026-03-01\nf-1 done\n");
    home.append("app/decisions.md", "## D-1: Use SQLite\n\n## D-2: Use DuckDB\n");
    home.append("app/.claude/memory/MEMORY.md", format!("## Notes\n{}", "a line\n".repeat(300)));
    let ran = run(&home, &["check", "app", "--json"]);
    assert_eq!(ran.code, Some(1));
    let found: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(
        column(&found["findings"], "kind"),
        ["conflict", "disagrees", "body_in_index", "past_cut_off"]
    );
    assert!(
        run(&home, &["check", "app"]).stdout.contains("progress.md:2: The notes call f-1 done")
    );

    run(&home, &["features", "pass", "app/feature_list.json", "f-1"]);
    run(&home, &["decisions", "supersede", "app/decisions.md", "D-1", "--by", "D-2"]);
    run(&home, &["memory", "tidy", "app/.claude/memory/MEMORY.md"]);
    let ran = run(&home, &["check", "app"]);
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(0), ""));
    run(&home, &["check", "absent"]).assert_refused("No such file");
}
