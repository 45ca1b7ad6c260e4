use std::fs;
use std::path::PathBuf;

use ctxpane_fixtures::Home;
use egui::accesskit::Role;
use egui::{Event, ImeEvent, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::driver::Window;

const LIST: &str = "[\n  {\"name\": \"가입\", \"steps\": [\"a\"], \"passes\": false},\n  {\"name\": \"탈퇴\", \"steps\": [\"b\"], \"passes\": false}\n]\n";

/// The Files view on a project that has this one file.
fn project_with(name: &str, text: &str) -> (Home, PathBuf, Window) {
    let home = Home::default();
    let path = home.append(format!("app/{name}"), text);
    let mut window = Window::on(&home);
    window.click("Files");
    window.until(|window| window.state().draft().is_some());
    window.settle();
    (home, path, window)
}

impl Window {
    fn text(&self) -> &str {
        self.state().draft().unwrap().text()
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn send(&mut self, event: Event) {
        self.event(event);
        self.settle();
    }

    fn compose(&mut self, syllable: &str) {
        self.send(Event::Ime(ImeEvent::Preedit {
            text: syllable.to_owned(),
            active_range_chars: None,
        }));
    }

    fn button(&mut self, name: &str) {
        self.until(|window| window.query_by_role_and_label(Role::Button, name).is_some());
        self.get_by_role_and_label(Role::Button, name).click();
        self.settle();
    }
}

#[test]
fn a_flip_is_shown_as_a_diff_then_saved_and_can_be_taken_back() {
    let (_home, path, mut window) = project_with("feature_list.json", LIST);
    window.click("Passes: 탈퇴");
    window.wait_for(r#"+   {"name": "탈퇴", "steps": ["b"], "passes": true}"#);
    assert_eq!(fs::read_to_string(&path).unwrap(), LIST);
    window.button("Save");
    assert_eq!(fs::read_to_string(&path).unwrap(), LIST.replace("false}\n", "true}\n"));

    window.button("Version history");
    window.click("As found");
    window.button("Restore in the editor");
    assert_eq!(window.text(), LIST);
    window.button("Discard");
    assert!(window.text().contains("true"));
}

#[test]
fn entries_are_reordered_by_dragging_and_by_keyboard() {
    let (_home, _, mut window) =
        project_with("MEMORY.md", "- [A](a.md)\n- [B](b.md)\n- [C](c.md)\n");
    let [first, last] =
        ["A", "C"].map(|title| window.get_by_role_and_label(Role::ListItem, title).rect().center());
    window.hover_at(first);
    window.drag_at(first);
    [first.lerp(last, 0.2), last].into_iter().for_each(|point| window.hover_at(point));
    window.drop_at(last);
    window.until(|window| window.text() == "- [B](b.md)\n- [C](c.md)\n- [A](a.md)\n");
    window.settle();
    window.get_by_role_and_label(Role::ListItem, "C").click();
    window.settle();
    window.press(Modifiers::ALT, Key::ArrowUp);
    assert_eq!(window.text(), "- [C](c.md)\n- [B](b.md)\n- [A](a.md)\n");
}

#[test]
fn superseding_through_the_form_gives_the_sentence_for_the_agent() {
    let (_home, _, mut window) = project_with("decisions.md", "## D-1: Use SQLite\n");
    window.click("D-1 Use SQLite");
    window.button("Supersede");
    window.button("Apply");
    assert!(window.shows("must not be empty"));
    window.get_by_role_and_label(Role::TextInput, "Title").focus();
    window.send(Event::Text("Use DuckDB".to_owned()));
    window.press(Modifiers::NONE, Key::Enter);
    window.wait_for("Drop SQLite; from now on use DuckDB.");
}

#[test]
fn a_syllable_survives_a_reload_and_a_save_in_its_middle() {
    let (home, path, mut window) = project_with("CLAUDE.md", "첫 줄\n끝\n");
    window.press(Modifiers::COMMAND, Key::Num1);
    window.press(Modifiers::NONE, Key::End);
    window.compose("ㅎ");
    window.compose("하");
    fs::rename(home.append("new", "agent\n\n첫 줄\n끝\nagent\n"), &path).unwrap();
    window.until(|window| window.text().starts_with("agent"));
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), "agent\n\n첫 줄하\n끝\nagent\n");
    window.compose("한");
    window.compose("");
    window.send(Event::Ime(ImeEvent::Commit("한".to_owned())));
    assert_eq!(window.text(), "agent\n\n첫 줄한\n끝\nagent\n");
}

#[test]
fn the_source_editor_selects_finds_and_undoes() {
    let (_home, _, mut window) = project_with("CLAUDE.md", "one two\n  e\u{301} 둘\n");
    window.press(Modifiers::COMMAND, Key::Num1);
    window.press(Modifiers::CTRL | Modifiers::SHIFT, Key::ArrowRight);
    window.send(Event::Paste("1\r\n2".to_owned()));
    for key in
        [Key::ArrowDown, Key::End, Key::Backspace, Key::Backspace, Key::Backspace, Key::Enter]
    {
        window.press(Modifiers::NONE, key);
    }
    assert_eq!(window.text(), "1\n2 two\n  \n  \n");
    (0..5).for_each(|_| window.press(Modifiers::COMMAND, Key::Z));
    assert_eq!(window.text(), "one two\n  e\u{301} 둘\n");
    window.press(Modifiers::COMMAND, Key::F);
    window.send(Event::Text("TWO".to_owned()));
    assert_eq!(window.state().draft().unwrap().selected(), 4..7);
}

#[test]
fn a_conflict_is_settled_by_choosing() {
    let (_home, path, mut window) = project_with("CLAUDE.md", "line\n");
    window.press(Modifiers::COMMAND, Key::Num1);
    window.send(Event::Text("my ".to_owned()));
    fs::write(&path, "their line\n").unwrap();
    window.click("Both");
    window.button("Merge");
    window.button("Save");
    assert_eq!(fs::read_to_string(&path).unwrap(), "their line\nmy line\n");
}

#[test]
fn invalid_json_opens_as_source_at_the_error() {
    let (_home, _, window) = project_with("feature_list.json", "[\n{\"id\": 1,}\n]");
    assert_eq!(window.get_by_label("Source of the file").value().unwrap(), "{\"id\": 1,}");
    assert!(window.shows("Invalid JSON at line 2") && !window.shows("Add: "));
}

#[test]
fn tidying_is_one_action_that_can_be_undone() {
    let long = format!("## Notes\n{}", "a line\n".repeat(250));
    let (home, path, mut window) = project_with("MEMORY.md", &long);
    window.click("Tidy: 51 lines are past the cut-off");
    window.wait_for("Saved MEMORY.md, notes.md");
    assert_eq!(fs::read_to_string(&path).unwrap(), "## Notes\n- [Notes](./notes.md) — a line\n");
    window.button("Undo");
    window.until(|window| window.text() == long);
    assert!(!home.path().join("app/notes.md").exists());
}

#[test]
fn a_missing_file_is_created_and_takes_the_handoff() {
    let (home, _, mut window) = project_with("feature_list.json", LIST);
    window.button("Create: Progress notes");
    window.button("Write handoff");
    window.button("Add to the progress notes");
    window.wait_for("Handoff: app");
    assert!(fs::read_to_string(home.path().join("app/progress.md")).unwrap().contains("1 가입"));
}
