//! A rehearsal that cannot go ahead, or is stopped. `tests/real_agents` has those that succeed.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use ctxpane_fixtures::{GIVE_UP_AFTER, Home};

use crate::compaction::login_bug;
use crate::run::{command, finish};

/// With a script as `claude`, if there is one.
fn rehearse(home: &Home, script: Option<&str>) -> Command {
    if let Some(script) = script {
        // Written by another process, as a file that this one has open for writing cannot be run.
        let source = home.append("script", format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n"));
        fs::set_permissions(&source, Permissions::from_mode(0o755)).unwrap();
        assert!(
            Command::new("cp")
                .arg(source)
                .arg(home.folder("bin").join("claude"))
                .status()
                .unwrap()
                .success()
        );
    }
    let mut command = command(home, &["compaction", "rehearse"]);
    command.arg(home.save(&mut login_bug(home))).env("PATH", home.folder("bin"));
    command
}

#[test]
fn a_missing_or_failing_agent_is_named() {
    finish(&mut rehearse(&Home::default(), None)).assert_refused("Claude Code is not installed");
    finish(&mut rehearse(&Home::default(), Some("echo 'unknown option' >&2; exit 1")))
        .assert_refused("could not write a summary: unknown option");
}

#[test]
fn nothing_is_sent_where_only_the_projects_settings_name_the_service() {
    let home = Home::default();
    home.append(
        "app/.claude/settings.json",
        r#"{"env": {"ANTHROPIC_BASE_URL": "http://127.0.0.1:9"}}"#,
    );
    finish(&mut rehearse(&home, Some("touch ran"))).assert_refused("Nothing was sent");
    assert!(!home.path().join("app/ran").exists());
}

#[test]
fn ctrl_c_ends_the_agent_and_what_it_started() {
    let home = Home::default();
    let mut command =
        rehearse(&home, Some("mkfifo alive; sleep 600 > alive & touch started; wait"));
    let (child, began) = (command.stderr(Stdio::piped()).spawn().unwrap(), Instant::now());
    while !home.path().join("app/started").exists() {
        assert!(began.elapsed() < GIVE_UP_AFTER);
        std::thread::sleep(Duration::from_millis(10));
    }
    let mut alive = fs::File::open(home.path().join("app/alive")).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let notes = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(notes.contains("tokens in") && notes.contains("was cancelled"), "{notes}");
    // The pipe ends only when the process that holds it has.
    assert_eq!(std::io::copy(&mut alive, &mut std::io::sink()).unwrap(), 0);
}
