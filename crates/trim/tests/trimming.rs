use std::collections::BTreeMap;

use ctxpane_trim::{Brief, Excerpt, Mode, Repeats, Row, Study, Survey};
use proptest::prelude::*;

fn study(log: &str) -> Study {
    let mut excerpt = Excerpt::default();
    excerpt.add_page(1, log);
    Study::new(excerpt, &Survey::default())
}

fn written(study: &Study, row: &Row) -> String {
    match row {
        Row::Gap(lines) => format!("… {} left out\n", lines.end - lines.start),
        Row::Line { parts, repeats, .. } => {
            let parts: Vec<_> =
                parts.iter().map(|part| &study.excerpt.text[part.clone()]).collect();
            let times = if let Some(Repeats::Same(times)) = repeats {
                format!(" ×{times}")
            } else {
                String::new()
            };
            format!("{}{times}\n", parts.join("…"))
        }
    }
}

fn trimmed(log: &str, mode: Mode, budget: u64, choices: &[(u64, bool)]) -> String {
    let (study, choices) = (study(log), BTreeMap::from_iter(choices.iter().copied()));
    let brief = Brief { mode, budget, longest_line_bytes: 1_000, choices: &choices };
    let rows = study.choose(&brief, |row| written(&study, row).len() as u64);
    rows.iter().map(|row| written(&study, row)).collect()
}

#[test]
fn what_explains_each_tools_failure_is_kept() {
    let logs = ctxpane_fixtures::failing_logs();
    assert!(logs.len() > 20);
    for log in logs {
        let kept = trimmed(&log.text, Mode::Failures, 5_000, &[]);
        for line in &log.explanation {
            // A CI system's time is taken off.
            assert!(
                kept.contains(line.split_once("Z ").map_or(&line[..], |split| split.1).trim()),
                "{line}\n{kept}"
            );
        }
    }
}

#[test]
fn a_roll_of_failed_tests_leaves_room_for_the_reason() {
    let names = (0..26 * 26).map(|n: u32| {
        format!(
            "test_{}{}.py::test_page FAILED\n",
            char::from(b'a' + (n % 26) as u8),
            char::from(b'a' + (n / 26) as u8)
        )
    });
    let log = names.collect::<String>()
        + "E   ConnectionError: no route to the cache\n"
        + &"tidying up\nand more\n".repeat(200);
    assert!(trimmed(&log, Mode::Failures, 1_000, &[]).contains("no route to the cache"));
}

#[test]
fn the_tail_starts_with_a_record_and_folds_repeats() {
    let log = "10:00:01 ERROR lost\n  at a (a.js:1)\n  at b (b.js:2)\n".to_owned()
        + &"10:00:02 retrying\n".repeat(9)
        + "10:00:03 stopped\n";
    assert_eq!(
        trimmed(&log, Mode::Tail, 80, &[]),
        "… 3 left out\n10:00:02 retrying ×9\n10:00:03 stopped\n"
    );
}

#[test]
fn pins_come_first_and_dropped_lines_never_come() {
    let log = "one\nerror: two\nthree\nfour\n";
    assert_eq!(
        trimmed(log, Mode::Pinned, 100, &[(3, true)]),
        "… 2 left out\nthree\n… 1 left out\n"
    );
    assert_eq!(
        trimmed(log, Mode::Failures, 100, &[(2, false)]),
        "one\n… 1 left out\nthree\nfour\n"
    );
}

#[test]
fn a_huge_line_keeps_its_ends_and_its_error() {
    let kept = trimmed(
        &format!("start {0} FATAL: disk full {0} end", "가".repeat(50_000)),
        Mode::Failures,
        2_000,
        &[],
    );
    assert!(
        kept.starts_with("start ") && kept.contains("FATAL: disk full") && kept.ends_with(" end\n"),
        "{kept}"
    );
}

proptest! {
    #![proptest_config(ctxpane_fixtures::seeded())]

    #[test]
    fn rows_fit_the_budget(
        log in "((error: |  at x\\(a:1\\)|Caused by|exit code 1|\\$ |실패|\x1b\\[31m|\r|12:00:00 |[a-c ]{0,30}){0,3}\n){0,60}",
        budget in 0_u64..600,
        is_tail: bool,
        pinned in 1_u64..60,
    ) {
        let kept = trimmed(&log, if is_tail { Mode::Tail } else { Mode::Failures }, budget, &[(pinned, true)]);
        prop_assert!(kept.len() as u64 <= budget);
    }
}
