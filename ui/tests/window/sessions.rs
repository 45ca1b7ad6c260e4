use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctxpane_fixtures::Home;
use egui::DroppedFile;

use crate::driver::Window;

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        panic!("the window must not load a whole file")
    }
}

fn drop_file(window: &mut Window, path: PathBuf) {
    window.0.input_mut().dropped_files.push(Arc::new(Dropped(path)));
}

#[test]
fn an_empty_window_says_where_it_looked_and_offers_the_demo() {
    let home = Home::default();
    let mut window = Window::on(&home);
    assert!(window.shows("No sessions found") && window.shows(".claude"));
    window.click("Play the demo");
    window.wait_for("로그인 버그 수정");
    window.click("Leave demo");
    window.wait_for("No sessions found");
}

#[test]
fn sessions_appear_and_grow_as_they_are_written() {
    let home = Home::default();
    let mut window = Window::on(&home);
    let mut log = home.claude("s1", "app", "첫 세션");
    home.save(&mut log);
    window.click("List");
    log.prompt("새 블록");
    home.save(&mut log);
    window.wait_for("새 블록, ≈");

    home.save(&mut home.claude("s2", "app", "둘째 세션"));
    window.wait_for("A new session began in this project");
    assert_eq!(window.scene().snapshot.outline.id, "s2");
    window.click("첫 세션, app · Claude Code");
    window.until(|window| window.scene().snapshot.outline.id == "s1");
}

#[test]
fn a_dropped_transcript_opens_and_any_other_file_is_something_to_send() {
    let home = Home::default();
    let mut window = Window::on(&home);
    let rows = home.claude("s1", "app", "Dropped here").take();
    drop_file(&mut window, home.append("받은 파일 #1.jsonl", format!("{rows}{{broken\n")));
    window.wait_for("1 broken record skipped (from line 3)");
    drop_file(&mut window, home.append("notes.txt", "hello"));
    window.wait_for("notes.txt · 1 line");
    drop_file(&mut window, home.append("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"));
    window.wait_for("binary file");
    assert!(window.shows("hello"));
}

#[test]
fn a_deleted_session_stays_on_screen_with_the_reason() {
    let home = Home::default();
    let path = home.save(&mut home.claude("s1", "app", "Soon gone"));
    let mut window = Window::on(&home);
    std::fs::remove_file(path).unwrap();
    window.wait_for("Showing the last state that could be read. No such file");
    assert!(window.shows("Soon gone"));
}
