use std::fs;

use ctxpane_fixtures::Home;

use crate::run::{command, finish, list, run};

const LIST: &str = "[\r\n  {\"id\": 1, \"passes\": false}\r\n]";

#[test]
fn invalid_json_and_a_dry_run_leave_the_file_alone() {
    let home = Home::default();
    let (broken, whole) =
        (home.append("broken.json", "[\n{\"id\": 1,}]"), home.append("whole.json", LIST));
    run(&home, &["features", "pass", "broken.json", "1"]).assert_refused("Invalid JSON at line 2");
    assert!(
        run(&home, &["features", "pass", "whole.json", "1", "--dry-run"])
            .stdout
            .contains("+  {\"id\": 1, \"passes\": true}")
    );
    assert_eq!(
        [broken, whole].map(|path| fs::read_to_string(path).unwrap()),
        ["[\n{\"id\": 1,}]", LIST]
    );
    run(&home, &["undo"]).assert_refused("nothing to undo");
}

#[test]
fn undo_keeps_to_its_folder_and_refuses_after_an_outside_change() {
    let home = Home::default();
    let inside = |folder: &str, arguments: &[&str]| {
        finish(command(&home, arguments).current_dir(home.folder(folder)))
    };
    let paths = ["a", "b"].map(|folder| {
        let path = home.append(format!("{folder}/f.json"), LIST);
        inside(folder, &["features", "pass", "f.json", "1"]);
        path
    });
    assert_eq!(inside("a", &["undo"]).code, Some(0));
    home.append(&paths[1], "\n");
    inside("b", &["undo"]).assert_refused("has changed since");
    assert_eq!(
        paths.map(|path| fs::read_to_string(path).unwrap()),
        [LIST.to_owned(), LIST.replace("false", "true") + "\n"]
    );
}

#[test]
fn every_state_of_a_file_can_be_restored() {
    let home = Home::default();
    let path = home.append("f.json", LIST);
    run(&home, &["features", "pass", "f.json", "1"]);
    home.append(&path, "\n");
    run(&home, &["features", "remove", "f.json", "1"]);
    assert_eq!(list(&run(&home, &["versions", "f.json", "--json"]).json()["versions"]).len(), 4);
    run(&home, &["versions", "f.json", "--restore", "1"]);
    assert_eq!(fs::read_to_string(path).unwrap(), LIST);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept_and_the_database_is_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = Home::default();
    let (real, link) = (home.append("shared/f.json", LIST), home.path().join("f.json"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    run(&home, &["features", "pass", "f.json", "1"]);
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap().contains("true"));
    assert_eq!([mode(&real), mode(&home.path().join("ctxpane.db"))], [0o640, 0o600]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_runs_out_of_room_changes_nothing_and_leaves_nothing() {
    let home = Home::default();
    let text = format!("## 2026-03-01\n{}", "a line\n".repeat(40_000));
    let path = home.append("app/progress.md", &text);
    let mut limited = std::process::Command::new("/bin/sh");
    limited
        .args([
            "-c",
            r#"trap '' XFSZ; ulimit -f 200; exec "$0" progress add "$1" more"#,
            env!("CARGO_BIN_EXE_ctxpane"),
        ])
        .arg(&path);
    finish(limited.env_clear().env("HOME", home.path()).current_dir(home.path()))
        .assert_refused("File too large");
    assert!(fs::read_to_string(&path).unwrap() == text);
    assert_eq!(home.folder("app").read_dir().unwrap().count(), 1);
}
