use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ctxpane_fixtures::{GIVE_UP_AFTER, Home};
use ctxpane_workbench::files::{
    Choice, Desk, Draft, Edit, Selector, decisions, features, memory, progress,
};
use ctxpane_workbench::{Environment, Workbench};
use proptest::prelude::*;

fn workbench(home: &Home) -> Workbench {
    Workbench::new(Environment::isolated(home.path()))
}

struct Editor {
    desk: Desk,
    wakes: Receiver<()>,
}

impl Editor {
    fn open(home: &Home, path: &Path) -> Self {
        let (wake, wakes) = mpsc::channel();
        let mut editor =
            Self { desk: Desk::new(workbench(home), move || _ = wake.send(())), wakes };
        editor.desk.show_file(path.to_owned());
        editor.until(|_| true);
        editor
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Draft) -> bool) {
        self.desk.poll();
        while !self.desk.is_idle() || !self.desk.current().is_some_and(&holds) {
            self.wakes.recv_timeout(GIVE_UP_AFTER).unwrap();
            self.desk.poll();
        }
    }

    fn draft(&mut self) -> &mut Draft {
        self.desk.current_mut().unwrap()
    }

    fn save(&mut self) {
        self.desk.save();
        self.until(|_| true);
    }
}

#[test]
fn an_outside_change_reloads_a_clean_editor_and_merges_with_an_edited_one() {
    let home = Home::default();
    let path = home.append("app/CLAUDE.md", "a\r\nb\r\n");
    let mut editor = Editor::open(&home, &path);
    home.append(&path, "c\r\n");
    editor.until(|draft| draft.text() == "a\nb\nc\n" && !draft.is_edited());

    editor.draft().replace(0..1, "내 것");
    home.append(&path, "d\r\n");
    editor.save();
    assert_eq!(fs::read_to_string(&path).unwrap(), "내 것\r\nb\r\nc\r\nd\r\n");
}

#[test]
fn a_conflict_is_shown_and_nothing_is_saved_until_it_is_settled() {
    let home = Home::default();
    let path = home.append("app/CLAUDE.md", "a\nb\n");
    let mut editor = Editor::open(&home, &path);
    editor.draft().replace(0..1, "mine");
    fs::write(&path, "theirs\nb\nc\n").unwrap();
    editor.save();
    assert_eq!(editor.draft().conflicts().unwrap(), [("mine\n", "theirs\n")]);
    editor.save();
    assert_eq!(fs::read_to_string(&path).unwrap(), "theirs\nb\nc\n");
    editor.draft().resolve(&[Choice::Mine]);
    editor.save();
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine\nb\nc\n");
}

#[test]
fn unsaved_text_survives_a_crash_and_meets_what_was_written_since() {
    let home = Home::default();
    let path = home.append("app/CLAUDE.md", "a\nb\n");
    let mut editor = Editor::open(&home, &path);
    editor.draft().replace(0..1, "저장 안 함");
    editor.until(|_| true);
    std::mem::forget(editor);
    home.append(&path, "c\n");
    let editor = Editor::open(&home, &home.append("app/decisions.md", "Another file"));
    let recovered =
        Vec::from_iter(editor.desk.drafts().filter(|draft| draft.is_recovered).map(Draft::text));
    assert_eq!(recovered, ["저장 안 함\nb\nc\n"]);
}

#[test]
fn a_save_that_fails_says_why_and_keeps_the_text() {
    let home = Home::default();
    let path = home.append("app/CLAUDE.md", "a\n");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let mut editor = Editor::open(&home, &path);
    editor.draft().replace(0..0, "new ");
    editor.save();
    assert!(format!("{:?}", editor.draft().error).contains("ReadOnly"));
    assert_eq!((editor.draft().text(), &*fs::read_to_string(&path).unwrap()), ("new a\n", "a\n"));
}

#[test]
fn a_thousand_saves_raced_against_another_writer_lose_nothing_that_was_on_disk() {
    let home = Home::default();
    let path = home.append("app/CLAUDE.md", "mine\n---\n");
    let mut editor = Editor::open(&home, &path);
    for round in 0..1_000_u64 {
        // Short again, so that the test stays quick.
        if round % 50 == 0 {
            editor.draft().set_text("mine\n---\n");
            editor.save();
            editor.draft().discard();
        }
        editor.draft().replace(0..0, &format!("mine {round}\n"));
        if round % 3 == 0 {
            home.append(&path, format!("early {round}\n"));
        }
        let before = fs::read_to_string(&path).unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(Duration::from_micros(round * 7_919 % 6_000));
                home.append(&path, format!("raced {round}\n"));
            });
            editor.save();
        });
        let after = fs::read_to_string(&path).unwrap();
        assert!(
            after.starts_with(&format!("mine {round}\n{before}")),
            "round {round}:\n{before}\nbecame\n{after}"
        );
        editor.until(|draft| draft.text() == after);
    }
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .map(|path| (path.clone(), fs::read(path).unwrap()))
        .collect()
}

fn edit(kind: u8, entry: u8, words: String) -> (&'static str, Edit) {
    let (entry, first) = (Selector::Named(entry.to_string()), Selector::Named("1".to_owned()));
    let decision = decisions::Text { what: Some(words.clone()), ..Default::default() };
    match kind {
        0 => (
            "feature_list.json",
            Edit::Features(features::Edit::SetPassing(entry, words.len().is_multiple_of(2))),
        ),
        1 => (
            "feature_list.json",
            Edit::Features(features::Edit::Add(features::Text {
                title: Some(words),
                ..Default::default()
            })),
        ),
        2 => ("feature_list.json", Edit::Features(features::Edit::Move(entry, first))),
        3 => ("decisions.md", Edit::Decisions(decisions::Edit::Supersede(entry, decision))),
        4 => ("progress.md", Edit::Progress(progress::Note { what: words, ..Default::default() })),
        5 => (
            "MEMORY.md",
            Edit::Memory(memory::Edit::Add(memory::Text {
                title: Some(words),
                ..Default::default()
            })),
        ),
        6 => ("MEMORY.md", Edit::Memory(memory::Edit::Rename(entry, words))),
        7 => ("MEMORY.md", Edit::Memory(memory::Edit::Extract(5))),
        _ => ("MEMORY.md", Edit::Memory(memory::Edit::Remove(entry))),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, ..ctxpane_fixtures::seeded() })]

    #[test]
    fn undoing_any_edits_restores_the_bytes_at_every_step(edits in prop::collection::vec((0_u8..9, 1_u8..3, "[a-c가나 ]{0,5}"), 1..10)) {
        let home = Home::default();
        let (folder, workbench) = (home.folder("app"), workbench(&home));
        home.append("app/feature_list.json", "\u{feff}[{\"name\": \"a\", \"passes\": false},\r\n{\"name\": \"b\"}]");
        home.append("app/decisions.md", Vec::from_iter("\u{feff}## D-1: 하나\r\n\n## D-2: 둘".encode_utf16().flat_map(u16::to_le_bytes)));
        home.append("app/MEMORY.md", "- [a](a.md)\r\n- [b](b.md)\n\n## Notes\nbody\n");
        home.append("app/a.md", "See [b](b.md).");
        home.append("app/b.md", b"\xbe\xc8\xb3\xe7\xc7\xcf\xbc\xbc\xbf\xe4");
        let mut states = vec![contents(&folder)];
        for (name, edit) in edits.into_iter().map(|(kind, entry, words)| edit(kind, entry, words)) {
            let is_made = workbench.edit(&folder.join(name), &edit, &folder).is_ok();
            prop_assert!(is_made || states.last() == Some(&contents(&folder)));
            states.push(contents(&folder));
            states.dedup();
        }
        for state in states.iter().rev().skip(1) {
            workbench.undo(&folder).unwrap();
            prop_assert_eq!(state, &contents(&folder));
        }
        prop_assert!(workbench.undo(&folder).is_err());
    }

    #[test]
    fn undoing_any_typing_restores_the_text(keys in prop::collection::vec((any::<prop::sample::Index>(), 0_usize..4, "[a가 \n]{0,2}"), 1..30)) {
        let home = Home::default();
        let mut editor = Editor::open(&home, &home.append("app/CLAUDE.md", "첫 줄\nsecond"));
        let draft = editor.draft();
        for (place, length, typed) in &keys {
            let end = if *length == 0 { draft.text().floor_char_boundary(place.index(draft.text().len() + 1)) } else { draft.selection[1] };
            draft.replace(draft.text().floor_char_boundary(end.saturating_sub(length / 2))..end, typed);
        }
        let typed = draft.text().to_owned();
        keys.iter().for_each(|_| draft.undo());
        prop_assert_eq!(draft.text(), "첫 줄\nsecond");
        keys.iter().for_each(|_| draft.redo());
        prop_assert_eq!(draft.text(), typed);
    }
}
