use ctxpane_documents::features::{Edit, Features, Text};
use ctxpane_documents::{Error, Flaw};
use proptest::prelude::*;

use crate::{UNRULY, named, some};

/// Each has two items, of which the first passes.
const SHAPES: [&str; 7] = [
    r#"[{"description":"a","passes":true},{"description":"b","passes":false}]"#,
    "{\n\t\"phases\": [{\"id\": 9, \"status\": \"done\"}],\n\t\"features\": [\n\t\t{\n\t\t\t\"id\": 1,\n\t\t\t\"title\": \"a\",\n\t\t\t\"status\": \"done\"\n\t\t}, // first\n\t\t{\n\t\t\t\"id\": 2,\n\t\t\t\"title\": \"b\",\n\t\t\t\"status\": \"todo\"\n\t\t}\n\t]\n}",
    r#"{"tasks": [{"ID": "1", "Name": "a", "State": "PASSING"}, {"ID": "2", "Name": "b", "State": "FAILING"}]}"#,
    r#"{"core": [{"passes": false, "features": [{"name": "a", "passes": true}]}], "extra": [{"features": [{"name": "b", "passes": false}]}]}"#,
    r#"{"features": {"1": {"title": "a", "passes": true}, "2": {"title": "b", "passes": false}}}"#,
    r#"{"features": {"auth": [{"title": "a", "status": "완료"}, {"title": "b", "status": "대기"}]}}"#,
    r#"{"userStories": [{"title": "a", "passes": true, "acceptanceCriteria": ["x"]}, {"title": "b", "passes": false}]}"#,
];

fn states(text: &str) -> Vec<(String, bool)> {
    Features::parse(text).unwrap().items.into_iter().map(|item| (item.title, item.passes)).collect()
}

#[test]
fn every_shape_is_read_and_flips_there_and_back_to_the_same_bytes() {
    for text in SHAPES {
        assert_eq!(states(text), [("a".to_owned(), true), ("b".to_owned(), false)], "{text}");
        let flipped = Edit::SetPassing(named("2"), true).apply(text).unwrap();
        assert_eq!(
            (
                Features::parse(&flipped).unwrap().passing(),
                ctxpane_text::changed_lines(text, &flipped).len()
            ),
            (2, 1)
        );
        let swapped = Edit::SetPassing(named("1"), false).apply(text).unwrap();
        assert_eq!(Edit::SetPassing(named("1"), true).apply(&swapped).unwrap(), text);
    }
}

#[test]
fn a_declared_word_is_used_before_any_item_has_it() {
    let text = r#"{"rules": {"valid_status": ["not_started", "verified"]}, "features": [{"id": "a", "status": "not_started"}]}"#;
    assert!(
        Edit::SetPassing(named("A"), true)
            .apply(text)
            .unwrap()
            .ends_with(r#""status": "verified"}]}"#)
    );
}

#[test]
fn an_edit_that_could_hit_the_wrong_item_is_refused() {
    let text = "[{\"id\": 7, \"passes\": false},\n{\"id\": 7, \"passes\": false}]";
    assert_eq!(
        Edit::SetPassing(named("7"), true).apply(text),
        Err(Error::Ambiguous { name: "7".to_owned(), lines: vec![1, 2] })
    );
    assert_eq!(
        Edit::SetPassing(named("1"), true).apply(text),
        Err(Error::NoSuchEntry { name: "1".to_owned() })
    );
    assert!(matches!(
        Edit::Recount.apply("[\n{\"id\": 1,}]"),
        Err(Error::InvalidJson { line: 2, .. })
    ));
    assert!(matches!(Features::parse(&"[".repeat(100_000)), Err(Error::InvalidJson { .. })));
}

#[test]
fn findings_are_duplicates_missing_steps_and_stale_totals() {
    let text = r#"{"total_features": 3, "summary": {"passing": 1, "all_passing": false},
        "features": [{"id": "a", "steps": ["x"], "passes": true},
                     {"id": "a", "verification": "", "passes": false}]}"#;
    let flaws = |text: &str| {
        Vec::from_iter(
            Features::parse(text).unwrap().findings().into_iter().map(|finding| finding.flaw),
        )
    };
    let stale = Flaw::StaleTotal {
        key: "total_features".to_owned(),
        stored: "3".to_owned(),
        actual: "2".to_owned(),
    };
    assert_eq!(
        flaws(text),
        [
            stale,
            Flaw::DuplicateId { id: "a".to_owned(), first_line: 2 },
            Flaw::NoVerification { id: "a".to_owned() }
        ]
    );
    assert_eq!(Edit::Recount.apply(text).unwrap(), text.replace(": 3", ": 2"));
}

proptest! {
    #![proptest_config(ctxpane_fixtures::seeded())]

    #[test]
    fn any_edits_leave_valid_json_that_says_what_was_asked(shape in 0..SHAPES.len(), edits in prop::collection::vec((0..5, any::<prop::sample::Index>(), UNRULY), 1..8)) {
        let mut text = SHAPES[shape].to_owned();
        let mut expected = states(&text);
        for (kind, pick, words) in edits {
            let (index, title) = (pick.index(expected.len()), format!("x{words}x"));
            let seen = |index: usize| ctxpane_documents::Selector::Seen { index, title: expected[index].0.clone() };
            let new = Text { title: some(&title), steps: Some(vec![words]), ..Text::default() };
            let edit = match kind {
                0 => Edit::Add(new),
                1 => Edit::Change(seen(index), new),
                2 => Edit::Move(seen(index), seen(0)),
                3 if expected.len() > 1 => Edit::Remove(seen(index)),
                _ => Edit::SetPassing(seen(index), !expected[index].1),
            };
            match edit.apply(&text) {
                Err(Error::OtherGroup) => continue,
                edited => text = edited.unwrap(),
            }
            match edit {
                Edit::Add(_) => expected.push((title, false)),
                Edit::Change(..) => expected[index].0 = title,
                Edit::Move(..) => expected[..=index].rotate_right(1),
                Edit::Remove(_) => drop(expected.remove(index)),
                _ => expected[index].1 ^= true,
            }
            prop_assert_eq!(&states(&text), &expected, "{}", text);
        }
        prop_assert_eq!(text.contains("// first"), shape == 1);
    }
}
