use ctxpane_fixtures::{ClaudeLog, Home};
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use crate::driver::Window;

const RULE: &str = "Never touch the refresh token logic";

pub fn session(home: &Home) -> ClaudeLog {
    let mut log = home.claude("s1", "app", &format!("{RULE}."));
    log.prompt("포트는 8081을 쓰기로 했어");
    log.say("The staging clock runs slow on Mondays.");
    log.prompt("Thanks");
    log.say("OK.");
    log
}

fn open(home: &Home) -> (Window, ClaudeLog) {
    let mut log = session(home);
    home.save(&mut log);
    let mut window = Window::on(home);
    window.click("Compaction, 2 at risk");
    (window, log)
}

#[test]
fn the_rail_counts_facts_as_they_come_and_until_they_are_reloaded() {
    let home = Home::default();
    let (mut window, mut log) = open(&home);
    log.prompt("Always write commit messages in English");
    log.say("OK.");
    log.say("Waiting.");
    home.save(&mut log);
    window.wait_for("Compaction, 3 at risk");

    window.click(&format!("Save to decisions.md: {RULE}"));
    window.wait_for("Compaction, 2 at risk");
    assert!(window.shows("+ - @./decisions.md") && window.shows("tokens to every request"));
    window.click("Undo");
    window.wait_for("Compaction, 3 at risk");

    home.append("app/CLAUDE.md", "- 포트: 8081\n");
    window.wait_for("Compaction, 2 at risk");
    window.click("Save all 2");
    window.wait_for("Every fact found would survive");
}

#[test]
fn a_dismissal_and_a_wording_outlast_the_window() {
    let home = Home::default();
    let (mut window, _) = open(&home);
    window.click(&format!("{RULE}, Rule"));
    window.click("Reword");
    window.type_into("The fact", " in auth.py");
    window.click("Apply");
    window.wait_for("Said as: ");
    window.click("8081을 쓰기로 했어, Value");
    window.click("Dismiss");
    window.wait_for("Compaction, 1 at risk");
    drop(window);

    let mut window = Window::on(&home);
    window.click("Compaction, 1 at risk");
    assert_eq!(
        window.copied_by("Copy"),
        format!("/compact Keep these word for word:\n- {RULE} in auth.py")
    );
}

#[test]
fn a_lost_fact_leads_to_its_block_and_back() {
    let home = Home::default();
    let (mut window, mut log) = open(&home);
    log.compact("The port is 8081.");
    log.say("Going on.");
    home.save(&mut log);
    window.click("1 past compaction");
    window.wait_for("1 lost, 0 unknown, 1 kept");
    assert!(window.copied_by("Copy a reminder").ends_with(&format!("They still hold:\n- {RULE}")));
    window.click(&format!("{RULE}, Rule, Lost"));
    window.click("Show in the Box");
    window.until(|window| {
        window.scene().reading.as_ref().is_some_and(|(_, words)| words.whole.starts_with(RULE))
    });
    window.key_press_modifiers(Modifiers::ALT, Key::Num2);
    window.wait_for("1 lost, 0 unknown, 1 kept");
}

#[test]
fn text_selected_in_the_box_becomes_a_fact_and_a_ticked_block_joins_the_handoff() {
    let home = Home::default();
    let (mut window, _) = open(&home);
    window.key_press_modifiers(Modifiers::ALT, Key::Num1);
    window.click("List");
    window.click("The staging clock");
    window.click("For the handoff");
    let row = window
        .get_all_by_value("The staging clock runs slow on Mondays.")
        .next_back()
        .unwrap()
        .rect();
    let (from, to) = (row.left_center() + vec2(1.0, 0.0), row.center());
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    for event in
        [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]
    {
        window.event(event);
        window.0.run_steps(3);
        assert_eq!(window.clipboard(), None);
    }
    window.click("Make it a fact");
    window.click("Apply");
    window.wait_for("Compaction, 3 at risk");
    assert!(window.shows("Added by you") && !window.shows("Mondays"));

    window.click("Close the fact");
    window.click("Write handoff");
    window.wait_for("Handoff for a fresh session");
    let note = window.copied_by("Copy");
    assert!(
        note.contains(&format!("Rule: {RULE}"))
            && note.contains("From the session:\nThe staging clock runs slow on Mondays."),
        "{note}"
    );
}

#[test]
fn a_rehearsal_without_the_agent_says_so_and_offers_no_start() {
    let home = Home::default();
    let (mut window, _) = open(&home);
    window.click("Rehearse with a real summary");
    window.wait_for("Claude Code is not installed");
    assert!(window.query_by_label("Rehearse").is_none());
}
