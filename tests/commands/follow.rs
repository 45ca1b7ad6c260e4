use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};

use ctxpane_fixtures::{GIVE_UP_AFTER, Home};
use serde_json::{Value, json};

use crate::opencode;
use crate::run::{column, command};

struct Following {
    child: Child,
    boxes: Receiver<Value>,
}

impl Following {
    fn start(home: &Home, session: &str) -> Self {
        let mut child = command(home, &["show", "--follow", "--json", session])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (lines, (sender, boxes)) =
            (BufReader::new(child.stdout.take().unwrap()).lines(), mpsc::channel());
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });
        Self { child, boxes }
    }

    /// The next box that holds a block of this name.
    #[track_caller]
    fn wait_for(&self, label: &str) -> Value {
        loop {
            let shown = self.boxes.recv_timeout(GIVE_UP_AFTER).expect(label);
            if column(&shown["blocks"], "label").contains(&label) {
                return shown;
            }
        }
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn a_file_is_followed_as_it_grows_shrinks_is_replaced_and_comes_back() {
    let home = Home::default();
    let mut log = home.claude("s1", "app", "first");
    let path = home.save(&mut log);
    let following = Following::start(&home, "s1");
    following.wait_for("first");

    log.prompt("둘째");
    let row = log.take();
    let (start, rest) = row.as_bytes().split_at(row.find('둘').unwrap() + 1);
    home.append(&path, start);
    home.append(&path, rest);
    assert_eq!(following.wait_for("둘째")["problems"], json!([]));

    fs::write(&path, home.claude("s1", "app", "short").take()).unwrap();
    assert!(!column(&following.wait_for("short")["blocks"], "label").contains(&"둘째"));
    fs::rename(home.append("new", home.claude("s1", "app", "replaced").take()), &path).unwrap();
    following.wait_for("replaced");
    fs::remove_file(&path).unwrap();
    following.wait_for("replaced");
    home.save(&mut home.claude("s1", "app", "back"));
    following.wait_for("back");
}

#[test]
fn a_new_session_is_picked_up_only_from_the_same_project() {
    let home = Home::default();
    home.folder("app");
    let following = Following::start(&home, "app");
    home.save(&mut home.claude("s1", "app", "first"));
    following.wait_for("first");
    home.save(&mut home.claude("s2", "other", "elsewhere"));
    home.save(&mut home.claude("s3", "app", "after clear"));
    let ids = std::iter::repeat_with(|| {
        following.boxes.recv_timeout(GIVE_UP_AFTER).unwrap()["id"].take()
    });
    assert_eq!(ids.into_iter().find(|id| id != "s1").unwrap(), "s3");
}

#[test]
fn rows_that_opencode_has_only_logged_are_seen() {
    let home = Home::default();
    let (database, _) = opencode::database(&home);
    let following = Following::start(&home, opencode::ID);
    following.wait_for("next");
    let message = json!({ "info": { "id": "m8", "role": "user" }, "parts": [{ "type": "text", "text": "새 질문" }] });
    opencode::add_message(&database, 8, &message);
    following.wait_for("새 질문");
}
