use std::fs::File;
use std::path::Path;
use std::time::{Duration, SystemTime};

use ctxpane_fixtures::{CodexLog, GeminiLog, Home};

use crate::opencode;
use crate::run::{column, command, finish, run, show};

fn age(path: &Path, hours: u64) {
    File::options()
        .append(true)
        .open(path)
        .unwrap()
        .set_modified(SystemTime::now() - Duration::from_hours(hours))
        .unwrap();
}

#[test]
fn every_agent_s_sessions_are_found_newest_first() {
    let home = Home::default();
    let project = home.folder("결제").canonicalize().unwrap();
    age(&home.save(&mut home.claude("claude-1", "결제", "환불 버그")), 1);
    let mut codex = CodexLog::new("codex-1", &project, "");
    codex.prompt("Export");
    age(&home.append(codex.path(home.path()), codex.take()), 2);
    let mut gemini = GeminiLog::new("gemini-1");
    gemini.prompt("Deploy");
    let (chat, marker) = gemini.paths(home.path());
    home.append(marker, project.to_str().unwrap());
    age(&home.append(chat, gemini.take()), 3);
    opencode::database(&home);

    let sessions = &run(&home, &["sessions", "--json"]).json()["sessions"];
    assert_eq!(column(sessions, "agent"), ["claude-code", "codex", "gemini", "opencode"]);
    assert_eq!(column(sessions, "title"), ["환불 버그", "Export", "Deploy", "Types"]);
    assert_eq!(column(sessions, "project")[..3], [project.to_str().unwrap(); 3]);
    let here = &run(&home, &["sessions", "결제", "--json"]).json()["sessions"];
    assert_eq!(column(here, "id"), ["claude-1", "codex-1", "gemini-1"]);
}

#[test]
fn worktrees_are_one_project_and_folders_that_share_a_name_on_disk_are_two() {
    let home = Home::default();
    home.append("결제/.git/worktrees/fix/commondir", "../..\n");
    home.append("fix/.git", "gitdir: ../결제/.git/worktrees/fix\n");
    for (hours, id, folder) in [(1, "other", "정산"), (2, "worktree", "fix"), (3, "main", "결제")]
    {
        age(&home.save(&mut home.claude(id, folder, "hi")), hours);
    }
    let sessions = &run(&home, &["sessions", "--json"]).json()["sessions"];
    let names: Vec<_> = column(sessions, "project")
        .into_iter()
        .map(|root| Path::new(root).file_name().unwrap())
        .collect();
    assert_eq!(names, ["정산", "결제", "결제"]);
    let from_subfolder =
        finish(command(&home, &["show", "--json"]).current_dir(home.folder("결제/src"))).json();
    assert_eq!(from_subfolder["id"], "worktree");
}

#[test]
fn a_session_is_named_by_a_unique_start_of_its_id() {
    let home = Home::default();
    for id in ["0123456789-abc", "0123456789-abd"] {
        home.save(&mut home.claude(id, "app", "hi"));
    }
    assert_eq!(show(&home, "0123456789-ABD", &[])["id"], "0123456789-abd");
    run(&home, &["show", "0123"]).assert_refused("2 sessions begin with");
    run(&home, &["show", "ffff"]).assert_refused("neither a file nor the id");
    assert!(run(&home, &["sessions"]).stdout.contains("0123456789-abc"));
}

#[test]
fn an_agent_s_own_variable_moves_its_folder() {
    let home = Home::default();
    home.append("elsewhere/projects/app/s1.jsonl", home.claude("s1", "app", "hi").take());
    let moved = finish(
        command(&home, &["sessions", "--json"])
            .env("CLAUDE_CONFIG_DIR", home.path().join("elsewhere")),
    );
    assert_eq!(column(&moved.json()["sessions"], "id"), ["s1"]);
}

#[test]
fn with_no_sessions_it_says_where_it_looked_and_offers_the_demo() {
    let home = Home::default();
    for (arguments, code) in [(&[][..], 0), (&["sessions"], 0), (&["show"], 2)] {
        let ran = run(&home, arguments);
        assert_eq!((ran.code, ran.stdout.as_str()), (Some(code), ""));
        for expected in [".claude", ".codex", ".gemini", "opencode", "ctxpane demo"] {
            assert!(ran.stderr.contains(expected), "{}", ran.stderr);
        }
    }
}
