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
