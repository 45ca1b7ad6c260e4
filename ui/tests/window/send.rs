use ctxpane_fixtures::{Home, fake_key};
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::driver::Window;

fn paste(window: &mut Window, text: &str) {
    window.event(Event::Paste(text.to_owned()));
    window.0.step();
    window.settle();
}

fn with_log() -> (Home, Window) {
    let (home, routine) = (
        Home::default(),
        (0..3_000).map(|n| format!("10:00:00 lot {n} stored\n")).collect::<String>(),
    );
    let mut window = Window::on(&home);
    paste(
        &mut window,
        &format!(
            "{routine}error: Kestrel at 10.1.2.3 refused {}\n{routine}exit code 1\n",
            fake_key()
        ),
    );
    (home, window)
}

#[test]
fn pasted_text_is_copied_trimmed_and_masked_and_an_answer_is_restored() {
    let (_home, mut window) = with_log();
    window.type_into("One line of context", "as I said before");
    window.wait_for("may point at something");
    let copied = window.copied_by("Copy masked text");
    assert!(
        copied.starts_with("as I said before\n")
            && copied.contains("at [IP_1] refused [API_KEY_1]\n")
            && copied.len() < 1_000,
        "{copied}"
    );

    window.click("10.1.2.3: [IP_1]");
    assert!(window.copied_by("Copy masked text").contains("at 10.1.2.3 refused [API_KEY_1]\n"));

    window.click("Restore an answer");
    paste(&mut window, "Rotate [API_KEY_1] on [HOST_9]");
    window.wait_for("left in the text: [HOST_9]");
    assert_eq!(
        window.copied_by("Copy with real values"),
        format!("Rotate {} on [HOST_9]", fake_key())
    );
}

#[test]
fn a_line_is_found_and_pinned_in_the_whole_log() {
    let (_home, mut window) = with_log();
    window.click("Selection");
    window.type_into("Find in the log", "LOT 1500 ");
    window.click("Line 1,501");
    window.click("Pinned only");
    assert_eq!(
        window.copied_by("Copy masked text"),
        "… 1,500 lines left out …\n10:00:00 lot 1500 stored\n… 4,501 lines left out …\n"
    );
}

#[test]
fn a_term_added_to_the_glossary_is_masked_at_once() {
    let (_home, mut window) = with_log();
    window.click("Glossary (0)");
    window.event(Event::Text("kestrel".to_owned()));
    window.key_press(Key::Enter);
    window.wait_for("Remove kestrel");
    window.click("Done");
    window.wait_for("error: [TERM_1] at");
}

#[test]
fn a_growing_log_is_followed() {
    let home = Home::default();
    let (path, mut window) = (home.append("server.log", "started\n"), Window::on(&home));
    paste(&mut window, path.to_str().unwrap());
    window.click("Follow");
    home.append(&path, "error: out of disk\n");
    window.wait_for("error: out of disk");
    std::fs::write(&path, "afresh\n").unwrap();
    window.until(|window| window.shows("afresh") && !window.shows("out of disk"));
}

#[test]
fn nothing_is_copied_when_redaction_fails() {
    let (home, mut window) = with_log();
    std::fs::remove_file(home.path().join(".config/ctxpane/vault.key")).unwrap();
    window.get_by_label("Copy masked text").click();
    window.until(|window| {
        assert_eq!(window.clipboard(), None);
        window.shows("Nothing was copied")
    });
}

#[test]
fn a_secret_in_the_box_is_hidden_until_asked_for_and_can_be_sent_over() {
    let home = Home::default();
    home.save(&mut home.claude("one", "app", &format!("Deploy with {}", fake_key())));
    let mut window = Window::on(&home);
    window.wait_for("A secret was already sent: rotate it");
    window.click("List");
    window.get_all_by_label_contains("Deploy with").last().unwrap().click();
    window.wait_for("Deploy with ••••••••");
    assert!(window.shows("Already sent: rotate it") && !window.shows(&fake_key()));
    window.click("Show the value");
    window.wait_for(&fake_key()[..12]);
    window.click("To Send");
    assert_eq!(window.copied_by("Copy masked text"), "Deploy with [API_KEY_1]\n");
}

#[test]
fn text_cut_from_a_field_is_masked_outside_the_window_and_whole_within_it() {
    let (_home, mut window) = with_log();
    window.type_into("One line of context", "call 010-0000-0000");
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.event(Event::Cut);
    let copied = window.next_copy();
    assert_eq!(copied, "call [PHONE_1]");
    paste(&mut window, &copied);
    assert_eq!(window.get_by_label("One line of context").value().unwrap(), "call 010-0000-0000");
}
