use ctxpane_workbench::Moment;
use egui::accesskit::Role;
use egui::{Event, ImeEvent, Key, Modifiers, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::Window;

/// The names of the rows of the list.
fn rows(window: &Window) -> Vec<String> {
    window
        .query_all_by_role(Role::ListItem)
        .filter_map(|row| row.accesskit_node().label())
        .collect()
}

#[test]
fn hovering_names_a_block_and_clicking_shows_its_text_source_and_request() {
    let mut window = Window::demo();
    let first_block = window.get_by_label("Map of the blocks").rect().min + vec2(12.0, 12.0);
    window.hover_at(first_block);
    window.wait_for("System prompt");
    window.drag_at(first_block);
    window.drop_at(first_block);
    for expected in
        ["You are a coding agent", "Line 1 of 7c1f3a52-demo.jsonl", "Sent since request 1"]
    {
        window.wait_for(expected);
    }
    window.click("Go to request 1");
    window.until(|window| window.scene().snapshot.contents.moment == Moment::Request(0));
}

#[test]
fn the_list_sorts_and_the_legend_filters() {
    let mut window = Window::demo();
    window.click("List");
    assert!(rows(&window)[0].starts_with("Bash pytest"));
    window.click("Sort by Request");
    assert!(rows(&window)[0].starts_with("System prompt"));
    window.get_by_role_and_label(Role::CheckBox, "Instructions").click();
    window.until(|window| rows(window).len() == 2);
    assert!(rows(&window)[1].starts_with("MEMORY.md"));
}

#[test]
fn korean_typed_through_an_input_method_is_found_inside_blocks() {
    let mut window = Window::demo();
    window.click("List");
    window.key_press_modifiers(Modifiers::COMMAND, Key::F);
    window.0.run_steps(2);
    window.event(Event::Ime(ImeEvent::Commit("모바일 앱".into())));
    window.until(|window| rows(window).len() == 2);
    window.key_press(Key::Enter);
    window.wait_for(".claude/memory/MEMORY.md");
    window.key_press(Key::Escape);
    window.key_press(Key::Escape);
    window.until(|window| rows(window).len() > 2);
}

#[test]
fn the_keyboard_moves_through_blocks_and_through_time() {
    let mut window = Window::demo();
    let selected =
        |window: &Window| window.get_by_label("Map of the blocks").value().unwrap_or_default();
    for (key, expected) in [
        (Key::F6, ""),
        (Key::Home, "System prompt"),
        (Key::ArrowRight, "Built-in tools"),
        (Key::End, "3.2 이전 앱은"),
    ] {
        window.key_press(key);
        window.until(|window| selected(window).starts_with(expected));
    }
    window.key_press(Key::F6);
    window.0.run_steps(2);
    for (key, moment) in [
        (Key::Home, Moment::Request(0)),
        (Key::ArrowRight, Moment::Request(1)),
        (Key::End, Moment::Now),
    ] {
        window.key_press(key);
        window.until(|window| window.scene().snapshot.contents.moment == moment);
    }
}

#[test]
fn dragging_the_chart_shows_the_box_as_it_was() {
    let mut window = Window::demo();
    let chart = window.get_by_label("Request shown").rect();
    window.drag_at(chart.center());
    window.hover_at(chart.left_center() + vec2(12.0, 0.0));
    window.wait_for("Request 1 of");
    let snapshot = &window.scene().snapshot;
    assert_eq!(snapshot.contents.total, snapshot.outline.requests[0].prompt);
    window.drop_at(chart.left_center());
    window.click("Back to now");
    window.wait_for("Following");
}

#[test]
fn advice_shows_its_blocks_and_copies_its_remedy() {
    let mut window = Window::demo();
    window.click("List");
    window.click("Show: auth.py is in the box twice");
    assert_eq!(
        rows(&window).iter().map(|row| row.starts_with("Read auth.py")).collect::<Vec<_>>(),
        [true, true]
    );
    let copied = window.copied_by("Copy /compact: auth.py is in the box twice");
    assert!(copied.starts_with("/compact Keep my rules"), "{copied}");
}

#[test]
fn a_subagent_opens_beside_what_it_returned() {
    let mut window = Window::demo();
    window.click("Open its box: Find uses of the local clock");
    window.wait_for("Three places read the local clock");
    assert!(
        window.scene().snapshot.outline.is_subagent && window.shows("reached the parent’s box")
    );
    window.click("Back to 로그인 버그 수정");
    window.until(|window| window.scene().parent.is_none());
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let mut window = Window::demo();
    window.key_press_modifiers(Modifiers::COMMAND, Key::F);
    window.0.run_steps(10);
    let delay = window.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
    assert!(delay.as_secs() > 60, "{delay:?}");
}
