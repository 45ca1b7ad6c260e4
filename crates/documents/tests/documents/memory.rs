use ctxpane_documents::memory::{Edit, Folder, Limits, Memory, Text, TopicChange};
use ctxpane_documents::{Error, Flaw};
use proptest::prelude::*;

use crate::{JUMBLE, UNRULY, named, some};

const LIMITS: Limits = Limits { lines: 200, utf16_units: 25_000, units_per_line_end: 1 };
const INDEX: &str = "# Memory\n\n## A\n\n- [One](./one.md) - first\n- ★ **[둘](./둘%20째.md#top)** - second, see [[one]]\n\n## B\n\n- [Three](./three.md) - third\n";

fn apply(edit: Edit, text: &str) -> String {
    edit.apply(text, LIMITS, &Folder::default()).unwrap().text
}

#[test]
fn the_cut_is_at_200_lines_or_25000_units_without_front_matter_and_comments() {
    let loaded = |text: String| Memory::parse(&text, LIMITS).loaded_lines;
    assert_eq!([200, 201].map(|count| loaded("a\n".repeat(count))), [200, 200]);
    assert_eq!(
        ["a", "가", "😀"].map(|letter| loaded(format!("{}\n", letter.repeat(125)).repeat(200))),
        [198, 198, 99]
    );
    assert_eq!(loaded(format!("---\ntype: x\n---\n<!-- a\nb -->\n{}", "a\n".repeat(300))), 205);
}

#[test]
fn findings_are_dead_links_duplicates_bodies_and_unlisted_topics() {
    let text = format!(
        "{INDEX}- [Again](one.md)\n<!-- - [Example](example.md) -->\n\n## C\n\na\nb\nc\n`[d](d.md)`\n"
    );
    let topics =
        [("one.md", "- [Deeper](deeper.md)"), ("둘 째.md", ""), ("deeper.md", ""), ("lost.md", "")]
            .map(|(name, text)| (name.to_owned(), text.to_owned()));
    let exists = |name: &str| topics.iter().any(|(own, _)| own == name);
    let findings = Memory::parse(&text, LIMITS)
        .findings(&Folder { topics: topics.to_vec(), exists: Some(&exists) });
    let expected = [
        (10, Flaw::DeadLink { target: "three.md".to_owned() }),
        (11, Flaw::DuplicateEntry { target: "one.md".to_owned(), first_line: 5 }),
        (16, Flaw::BodyInIndex { lines: 4, characters: 14 }),
        (1, Flaw::UnlistedTopic { file: "lost.md".to_owned() }),
    ];
    assert_eq!(
        Vec::from_iter(findings.into_iter().map(|finding| (finding.line, finding.flaw))),
        expected
    );
}

#[test]
fn entries_are_added_changed_and_moved_in_the_index_s_own_style() {
    let new =
        Text { title: some("New [1]"), hook: some("when"), section: some("a"), ..Text::default() };
    assert_eq!(
        apply(Edit::Add(new), INDEX),
        INDEX.replace("]]\n", "]]\n- [New \\[1\\]](./new-1.md) - when\n")
    );
    assert_eq!(
        apply(Edit::Change(named("one.md"), Text { hook: some("1st"), ..Text::default() }), INDEX),
        INDEX.replace("first", "1st")
    );
    let moved =
        Memory::parse(&apply(Edit::Move(named("Three"), named("2")), INDEX), LIMITS).entries;
    assert_eq!(
        Vec::from_iter(
            moved.iter().map(|entry| (&*entry.title, entry.section.as_deref().unwrap()))
        ),
        [("One", "A"), ("Three", "A"), ("둘", "A")]
    );
}

#[test]
fn renaming_changes_every_link_and_never_reaches_outside_the_folder() {
    let folder = Folder {
        topics: vec![("three.md".to_owned(), "See [it](one.md#a) and `one.md`.".to_owned())],
        exists: None,
    };
    let renamed =
        Edit::Rename(named("One"), "새 이름".to_owned()).apply(INDEX, LIMITS, &folder).unwrap();
    assert_eq!(
        renamed.text,
        INDEX.replace("./one.md", "./새%20이름.md").replace("[[one]]", "[[새 이름]]")
    );
    assert_eq!(
        renamed.changes[1],
        TopicChange::Rewrite {
            name: "three.md".to_owned(),
            text: "See [it](새%20이름.md#a) and `one.md`.".to_owned()
        }
    );
    for (index, name) in
        [(INDEX, "../out"), (INDEX, "MEMORY"), ("- [One](../../secret.md)", "mine")]
    {
        assert!(matches!(
            Edit::Rename(named("One"), name.to_owned()).apply(index, LIMITS, &folder),
            Err(Error::BadTopicName { .. })
        ));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, ..ctxpane_fixtures::seeded() })]

    #[test]
    fn tidying_makes_any_index_fit_and_loses_no_word(lines in prop::collection::vec((0..8, 0_usize..60), 0..90)) {
        let limits = Limits { lines: 30, utf16_units: 2_500, ..LIMITS };
        let line = |(number, &(form, length)): (usize, &(i32, usize))| {
            let words: String = (0..=length * usize::from(length % 4 == 0)).map(|word| format!("w{number}x{word} ")).collect();
            match form {
                0 => format!("## s{number}\n"),
                1 | 2 => format!("- [t{number}](t{number}.md) — {words}\n"),
                3 => format!("- [t{number}](../t{number}.rs) — {words}\n  {words}\n"),
                4 => "\n".to_owned(),
                _ => format!("{words}\n"),
            }
        };
        let text: String = lines.iter().enumerate().map(line).collect();
        let tidied = Edit::Tidy.apply(&text, limits, &Folder::default()).unwrap();
        prop_assert_eq!(Memory::parse(&tidied.text, limits).lost_lines, 0);
        let moved = tidied.changes.iter().filter_map(|change| if let TopicChange::Append { text, .. } = change { Some(text) } else { None });
        let kept: std::collections::HashSet<&str> = moved.chain([&tidied.text]).flat_map(|text| text.split_whitespace()).collect();
        prop_assert!(text.split_whitespace().all(|word| kept.contains(word)));
    }

    #[test]
    fn any_words_make_exactly_one_entry(title in UNRULY, hook in UNRULY) {
        let added = apply(Edit::Add(Text { title: some(&format!("x{title}")), hook: Some(hook), file: some("new.md"), section: None }), INDEX);
        let entries = Memory::parse(&added, LIMITS).entries;
        prop_assert_eq!((entries.len(), entries.last().map(|entry| &*entry.file)), (4, Some("new.md")), "{}", added);
    }

    #[test]
    fn moving_an_entry_in_any_text_keeps_every_line(text in JUMBLE) {
        let text = format!("- [a](a.md)\n{text}- [z](z.md)\n");
        let sorted = |text: &str| std::collections::BTreeSet::from_iter(text.lines().map(str::to_owned));
        if let Ok(moved) = Edit::Move(named("1"), named("2")).apply(&text, LIMITS, &Folder::default()) {
            prop_assert_eq!((sorted(&moved.text), moved.text.len()), (sorted(&text), text.len()));
        }
    }
}
