#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output};

/// Runs a copy of the tray, in an empty environment, beside a stand-in for `ctxpane`.
fn run(launcher: &[&str], home: &Path) -> Output {
    let (tray, window) = (home.join("ctxpane-desktop"), home.join("ctxpane"));
    fs::copy(env!("CARGO_BIN_EXE_ctxpane-desktop"), &tray).unwrap();
    fs::write(&window, "#!/bin/sh\necho opened\nkill $PPID\n").unwrap();
    fs::set_permissions(&window, fs::Permissions::from_mode(0o700)).unwrap();
    let mut command = Command::new("timeout");
    command.arg("60").args(launcher).arg(tray).env_clear().env("HOME", home);
    command.env("PATH", "/usr/bin:/bin").output().unwrap()
}

#[test]
#[ignore = "needs Xvfb"]
fn it_opens_the_window_where_there_is_a_display_and_says_so_where_there_is_none() {
    let home = tempfile::tempdir().unwrap();
    let on_display = run(&["xvfb-run", "--auto-servernum"], home.path());
    assert!(String::from_utf8_lossy(&on_display.stdout).contains("opened"), "{on_display:?}");
    let without = run(&[], home.path());
    assert_eq!(without.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&without.stderr).contains("no display"));
}
