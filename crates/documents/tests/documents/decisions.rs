use ctxpane_documents::decisions::{Decisions, Edit, Status, Text};
use proptest::prelude::*;

use crate::{JUMBLE, UNRULY, named, now, some};

/// Each form of log, and what superseding its first entry makes of it.
const FORMS: [(&str, &str); 6] = [
    (
        "# Log\n\n## ADR-009: Use SQLite\n\n**Status:** Accepted\n\n**Why:** small\n",
        "# Log\n\n## ADR-009: Use SQLite\n\n**Status:** Superseded by ADR-010\n\n**Why:** small\n\n\
         ## ADR-010: Use DuckDB\n\n**Status:** Accepted\n\n**Why:** fast\n\n**Date:** 2027-01-05\n\n**Supersedes:** ADR-009\n",
    ),
    (
        "### 2026.03.02 — 저장소\n- 결정: 파일에 둔다\n- 근거: 간단하다\n\n### 2026.03.01 — 언어\n- 결정: 러스트",
        "### 2027.01.05 — Use DuckDB\n- 결정: Use DuckDB\n- 근거: fast\n- 대체: “저장소”\n\n\
         ### 2026.03.02 — 저장소\n- 상태: 대체됨 → “Use DuckDB”\n- 결정: 파일에 둔다\n- 근거: 간단하다\n\n### 2026.03.01 — 언어\n- 결정: 러스트",
    ),
    (
        "| Date | Decision | Reason |\n|---|---|---|\n| 2026-03-01 | Use SQLite | small |\n\nEnd.\n",
        "| Date | Decision | Reason |\n|---|---|---|\n| 2026-03-01 | Use SQLite (Superseded by “Use DuckDB”) | small |\n\
         | 2027-01-05 | Use DuckDB (supersedes “Use SQLite”) | fast |\n\nEnd.\n",
    ),
    (
        "| ID | 결정 | 상태 |\n|---|---|---|\n| D1 | 파일에 둔다 | 승인 |\n",
        "| ID | 결정 | 상태 |\n|---|---|---|\n| D1 | 파일에 둔다 | 대체됨 → D2 |\n| D2 | Use DuckDB · 이유: fast · 날짜: 2027-01-05 (D1 대체) | 승인 |\n",
    ),
    (
        "- **Storage**: one file,\n  for now. (2026-03-01)\n",
        "- **Storage**: one file,\n  for now. (Superseded by “Use DuckDB”) (2026-03-01)\n- Use DuckDB (supersedes “Storage”) Why: fast (2027-01-05)\n",
    ),
    (
        "- ID: DEC-2026-001\n  Date: 2026-03-01\n  Summary: Use SQLite\n",
        "- ID: DEC-2026-001\n  Date: 2026-03-01\n  Summary: Use SQLite\n  Status: Superseded by DEC-2026-002\n\n\
         - ID: DEC-2026-002\n  Date: 2027-01-05\n  Summary: Use DuckDB\n  Why: fast\n  Supersedes: DEC-2026-001\n",
    ),
];

#[test]
fn superseding_keeps_each_form_s_style_and_links_both_ways() {
    for (before, after) in FORMS {
        let new = Text { what: some("Use DuckDB"), why: some("fast"), ..Text::default() };
        assert_eq!(Edit::Supersede(named("1"), new).apply(before, &now()).unwrap(), after);
        let entries = Decisions::parse(after).entries;
        let old = entries.iter().position(|entry| entry.status == Status::Superseded).unwrap();
        let new = &entries[entries[old].superseded_by.unwrap()];
        assert_eq!((new.status, &new.supersedes[..]), (Status::Active, &[old][..]), "{after}");
        assert!(new.title.starts_with("Use DuckDB"));
    }
}

#[test]
fn a_replacement_is_read_from_either_end_and_not_from_running_text() {
    for (old, new, is_superseded) in [
        ("\n상태: D-2로 대체됨", "", true),
        ("\n**폐기 — D-2 (2026-03-02)**", "", true),
        ("", " (D-1 대체)", true),
        ("", "\nSupersedes D-001.", true),
        ("", "\n**Status**: Accepted (supersedes D-1)", true),
        ("\n상태: 유효(일부 변경: D-2)", "", false),
        (
            "\n옛 모듈은 폐기하고 새 것으로 대체한다.\n**기각**: 다른 안",
            "\nD-1 still holds.",
            false,
        ),
    ] {
        let entries =
            Decisions::parse(&format!("## D-1: 처음{old}\n\n## D-2: 나중{new}\n")).entries;
        assert_eq!(
            (entries[0].superseded_by, entries[1].status),
            (is_superseded.then_some(1), Status::Active),
            "{old}{new}"
        );
    }
}

#[test]
fn a_template_is_no_entry_but_gives_the_first_its_style() {
    let text = "# 기록\n\n```\n## ADR-NNNN: <제목>\n- 날짜: YYYY-MM-DD\n- 결정: <내용>\n```\n";
    assert!(Decisions::parse(text).entries.is_empty());
    let added =
        Edit::Add(Text { what: some("러스트"), ..Text::default() }).apply(text, &now()).unwrap();
    assert_eq!(added, format!("{text}\n## ADR-0001: 러스트\n- 날짜: 2027-01-05\n- 결정: 러스트\n"));
}

#[test]
fn a_change_touches_only_the_parts_that_are_given() {
    let text = "## D-1: Storage\n\n### Decision\n\nA file.\n\n### Rationale\n\nSmall.\n";
    let changed = Edit::Change(named("d-1"), Text { why: some("Simple."), ..Text::default() })
        .apply(text, &now());
    assert_eq!(changed.unwrap(), text.replace("Small", "Simple"));
}

proptest! {
    #![proptest_config(ctxpane_fixtures::seeded())]

    #[test]
    fn any_words_make_exactly_one_entry(form in 0..FORMS.len(), what in UNRULY, why in UNRULY) {
        let (before, new) = (Decisions::parse(FORMS[form].1), Text { what: some(&format!("x{what}")), why: Some(why), ..Text::default() });
        let once = Edit::Add(new.clone()).apply(FORMS[form].1, &now()).unwrap();
        let twice = Edit::Add(new).apply(&once, &now()).unwrap();
        prop_assert_eq!(Decisions::parse(&twice).entries.len(), before.entries.len() + 2, "{}", twice);
    }

    #[test]
    fn adding_to_any_text_removes_none_of_it(text in JUMBLE) {
        let new = Text { what: some("새 결정"), why: some("이유"), ..Text::default() };
        let added = Edit::Add(new.clone()).apply(&text, &now()).unwrap();
        prop_assert!(ctxpane_text::changed_bytes(&text, &added).0.is_empty());
        for edit in [Edit::Supersede(named("1"), new.clone()), Edit::Change(named("1"), Text { title: some("제목"), status: some("폐기"), ..new })] {
            prop_assert!(edit.apply(&text, &now()).map_or(true, |edited| edited.contains("새 결정")));
        }
    }
}
