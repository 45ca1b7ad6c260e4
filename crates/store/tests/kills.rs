use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use ctxpane_fixtures::Home;
use ctxpane_store::{Action, Change, Store};

const FOLDER: &str = "CTXPANE_TEST_SAVER";

fn version(letter: u8) -> Vec<u8> {
    vec![letter; 100_000 + usize::from(letter)]
}

fn save_until_killed(folder: &Path) {
    let (store, path) = (Store::open(&folder.join("own")).unwrap(), folder.join("notes.md"));
    println!("saving");
    loop {
        let before = std::fs::read(&path).unwrap();
        let changes = vec![Change::new(&path, Some(before.clone()), Some(version(before[0] ^ 1)))];
        store
            .save(&Action { label: "save".to_owned(), folder: folder.to_owned(), changes })
            .unwrap();
    }
}

#[test]
fn a_save_that_is_killed_leaves_the_old_file_or_the_new() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        return save_until_killed(folder.as_ref());
    }
    let home = Home::default();
    let (path, mut seen) =
        (home.append("notes.md", version(b'b')), std::collections::HashSet::new());
    for round in 0..200 {
        let mut saver = Command::new(std::env::current_exe().unwrap())
            .arg("--nocapture")
            .env(FOLDER, home.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        assert!(
            BufReader::new(saver.stdout.take().unwrap())
                .lines()
                .any(|line| line.unwrap().ends_with("saving"))
        );
        // On a slow disk, wait for as long as it takes some saves to finish.
        std::thread::sleep(Duration::from_micros(
            round * 7_919 % 30_000 * if seen.len() < 2 { round / 20 + 1 } else { 1 },
        ));
        saver.kill().and_then(|()| saver.wait()).unwrap();
        let left = std::fs::read(&path).unwrap();
        assert!(
            left == version(b'b') || left == version(b'c'),
            "round {round} left {} bytes",
            left.len()
        );
        seen.insert(left[0]);
    }
    assert_eq!(seen.len(), 2);
    let last = std::fs::read(&path).unwrap();
    Store::open(&home.path().join("own")).unwrap().undo(home.path()).unwrap();
    assert!(std::fs::read(&path).unwrap() == version(last[0] ^ 1));
}
