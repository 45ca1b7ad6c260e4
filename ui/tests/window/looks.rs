//! Compared with `tests/snapshots`. After a deliberate change, run with `UPDATE_SNAPSHOTS=true`.
#![cfg(target_os = "linux")]

use ctxpane_fixtures::Home;
use ctxpane_language::Language::{self, English, Korean};
use ctxpane_workbench::Playback;
use egui::{Theme, Vec2};

use crate::driver::{LARGE, SMALL, Window};

fn demo(language: Language, theme: Theme, size: Vec2) -> Window {
    Window::open(&Home::default(), Some(Playback::Paused), language, theme, size)
}

fn compare(mut window: Window, name: &str) {
    window.remove_cursor();
    window.settle();
    window.0.snapshot(name);
}

#[test]
fn in_order() {
    compare(demo(English, Theme::Light, LARGE), "in-order-en-light-large");
}

#[test]
fn by_size() {
    let mut window = demo(Korean, Theme::Dark, LARGE);
    window.click("크기별");
    compare(window, "by-size-ko-dark-large");
}

#[test]
fn list_with_a_block_open() {
    let mut window = demo(Korean, Theme::Light, SMALL);
    window.click("목록");
    window.click("Read auth.py · 1,000줄");
    window.wait_for("def issue_token");
    compare(window, "list-ko-light-small");
}

#[test]
fn a_large_window_zoomed_out() {
    let mut window = demo(English, Theme::Dark, SMALL);
    window.click("Why is the deploy check flaky?");
    window.click("1.05M window");
    window.click("Zoom");
    compare(window, "one-million-en-dark-small");
}

#[test]
fn no_sessions() {
    compare(
        Window::open(&Home::default(), None, Korean, Theme::Light, SMALL),
        "empty-ko-light-small",
    );
}

fn files(language: Language, theme: Theme, size: Vec2) -> Window {
    let mut window = demo(language, theme, size);
    window.key_press_modifiers(egui::Modifiers::ALT, egui::Key::Num3);
    window.wait_for("feat-03");
    window.settle();
    window
}

#[test]
fn a_checklist_with_an_unsaved_change() {
    let mut window = files(English, Theme::Light, LARGE);
    window.click("Passes: 이메일 인증");
    window.wait_for("Unsaved change");
    compare(window, "checklist-en-light-large");
}

#[test]
fn source_in_a_small_window() {
    let mut window = files(Korean, Theme::Dark, SMALL);
    window.click("MEMORY.md, ");
    window.click("모바일 앱");
    window.click("소스에서 보기");
    compare(window, "source-ko-dark-small");
}

#[test]
fn a_form() {
    let mut window = files(Korean, Theme::Light, LARGE);
    window.click("docs/decisions.md, ");
    window.click("D-003");
    window.click("대체하기");
    compare(window, "form-ko-light-large");
}

fn send(language: Language, theme: Theme, size: Vec2) -> Window {
    let mut window = demo(language, theme, size);
    window.key_press_modifiers(egui::Modifiers::ALT, egui::Key::Num4);
    window.wait_for("ImportError");
    window
}

#[test]
fn a_trimmed_log() {
    compare(send(English, Theme::Light, LARGE), "send-en-light-large");
}

#[test]
fn a_whole_log_in_a_small_window() {
    let mut window = send(Korean, Theme::Dark, SMALL);
    window.click("직접 선택");
    window.type_into("로그에서 찾기", "traceback");
    compare(window, "selection-ko-dark-small");
}

#[test]
fn facts_at_stake() {
    let mut window = demo(Korean, Theme::Dark, LARGE);
    window.click("압축 미리보기, 위험");
    compare(window, "compaction-ko-dark-large");
}

#[test]
fn a_review_in_a_small_window() {
    let home = Home::default();
    let mut log = crate::compaction::session(&home);
    log.compact("A token expiry bug was fixed. The server listens on port 8081.");
    log.say("Going on.");
    home.save(&mut log);
    let mut window = Window::open(&home, None, English, Theme::Light, SMALL);
    window.click("Compaction, 2 at risk");
    window.click("1 past compaction");
    window.click("8081을 쓰기로 했어, Value");
    compare(window, "review-en-light-small");
}
