use ctxpane_documents::Flaw;
use ctxpane_documents::features::Features;
use ctxpane_documents::progress::{Note, Progress, compare};
use proptest::prelude::*;

use crate::{JUMBLE, UNRULY, now};

/// The text above the new entry, that entry, and the text below it.
const FORMS: [[&str; 3]; 7] = [
    [
        "# Notes\n\n## Session 9 — 2026-05-17 08:45 UTC\n- a",
        "\n\n## Session 10 — 2027-01-05 09:30 UTC\n- Fixed\n- Why: UTC\n- Next: Tests",
        "\n\n---\nFooter\n",
    ],
    [
        "# 기록\n\n",
        "## 2027년 1월 5일 (세션 3)\n완료: Fixed\n이유: UTC\n다음 작업: Tests\n\n",
        "## 2026년 3월 2일 (세션 2)\n완료: 로그인\n다음 작업: 배포\n\n## 2026년 3월 2일 (세션 1)\n완료: 준비\n",
    ],
    ["[2026-03-01] coder | set up", "\n[2027-01-05] Fixed | Why: UTC | Next: Tests", ""],
    [
        "| 날짜 | 작업 내용 | 다음 |\n|---|---|---|\n| 2026-03-01 | 준비 | 로그인 |",
        "\n| 2027-01-05 | Fixed · 이유: UTC | Tests |",
        "\n",
    ],
    [
        "=== Session A: set up ===\nDate: 2026-03-01",
        "\n\n=== Session B: Fixed ===\nDate: 2027-01-05\nWhy: UTC\nNext: Tests",
        "\n",
    ],
    [
        "Newest first.\n\n",
        "- 2027-01-05: Fixed · Why: UTC · Next: Tests\n",
        "- 2026-03-01: set up\n",
    ],
    ["Status: fine\n", "\n## 2027-01-05: Fixed\n\n- Why: UTC\n- Next: Tests\n", ""],
];

#[test]
fn a_new_entry_has_the_file_s_own_style_and_order() {
    let note = Note { what: "Fixed".to_owned(), why: "UTC".to_owned(), next: "Tests".to_owned() };
    for [above, entry, below] in FORMS {
        let added = note.add_to(&format!("{above}{below}"), &now()).unwrap();
        assert_eq!(added, format!("{above}{entry}{below}"));
        let log = Progress::parse(&added);
        let newest = log.newest().unwrap();
        assert_eq!(
            [
                Some(&*newest.title),
                newest.date.as_deref(),
                newest.why.as_deref(),
                log.next.as_deref()
            ],
            ["Fixed", "2027-01-05", "UTC", "Tests"].map(Some)
        );
    }
}

#[test]
fn notes_are_held_against_the_feature_list() {
    let reason = "The clock on the server is nine hours ahead of the stored time.";
    let list = format!(
        r#"[{{"id": "f-1", "passes": true, "notes": "{reason}"}}, {{"id": "f-2", "passes": false}}, {{"id": "f-20", "passes": true}}]"#
    );
    let features = Features::parse(&list).unwrap();
    let disagrees = |id: &str, passes| vec![Flaw::Disagrees { id: id.to_owned(), passes }];
    for (notes, expected) in [
        ("## 2026-03-01\nF-2를 완료했다", disagrees("f-2", false)),
        ("## 2026-03-01\n### Completed\n- f-2: the mail", disagrees("f-2", false)),
        ("## 2026-03-01\nf-1 is still failing", disagrees("f-1", true)),
        ("## 2026-03-01\nf-1 fails\n## 2026-03-02\nOther work", vec![]),
        ("## 2026-03-01\nf-2 done\n## 2026-03-02\nf-2 is not done after all", vec![]),
        ("## 2026-03-01\nf-20 done, f-2 is next\nNext: get f-2 done\nf-2 완료 후 배포", vec![]),
        ("- [x] f-1\n- [ ] f-2\n- [x] f-20", vec![Flaw::RepeatsVerdicts { count: 3 }]),
        (
            &format!("## 2026-03-01\nWhy: {reason}"),
            vec![Flaw::RepeatsReason { id: "f-1".to_owned() }],
        ),
    ] {
        let found = compare(notes, &Progress::parse(notes), &features)
            .into_iter()
            .map(|finding| finding.flaw);
        assert_eq!(Vec::from_iter(found), expected, "{notes}");
    }
}

proptest! {
    #![proptest_config(ctxpane_fixtures::seeded())]

    #[test]
    fn any_words_make_exactly_one_entry(form in 0..FORMS.len(), what in UNRULY, why in UNRULY) {
        let (text, note) = (FORMS[form].concat(), Note { what: format!("x{what}"), next: why.clone(), why });
        let twice = note.add_to(&note.add_to(&text, &now()).unwrap(), &now()).unwrap();
        prop_assert_eq!(Progress::parse(&twice).entries.len(), Progress::parse(&text).entries.len() + 2, "{}", twice);
    }

    #[test]
    fn adding_to_any_text_removes_none_of_it(text in JUMBLE) {
        let added = Note { what: "새 기록".to_owned(), ..Note::default() }.add_to(&text, &now()).unwrap();
        prop_assert!(added.contains("새 기록") && ctxpane_text::changed_bytes(&text, &added).0.is_empty());
    }
}
