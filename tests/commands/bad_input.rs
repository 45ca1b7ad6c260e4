use ctxpane_fixtures::Home;
use serde_json::json;

use crate::run::{figures, run, show, texts};

fn two_turns(home: &Home) -> (String, String) {
    let mut log = home.claude("s1", "app", "첫 질문");
    let first = log.take();
    log.prompt("둘째 질문");
    log.say("답");
    (first, log.take())
}

#[test]
fn a_last_line_torn_anywhere_waits_for_the_rest() {
    let home = Home::default();
    let (first, second) = two_turns(&home);
    let syllable = second.find('둘').unwrap();
    for cut in [1, syllable, syllable + 1, syllable + 2, second.find('\n').unwrap() - 1] {
        let path = home
            .append(format!("{cut}.jsonl"), [first.as_bytes(), &second.as_bytes()[..cut]].concat());
        let shown = show(&home, &path, &[]);
        assert_eq!((texts(&shown, &["user"]), &shown["problems"]), (vec!["첫 질문"], &json!([])));
    }
}

#[test]
fn a_last_line_that_can_never_become_json_is_reported() {
    let home = Home::default();
    let (first, second) = two_turns(&home);
    let shown = show(&home, home.append("s.jsonl", first + &second.replace('\n', "\r")), &[]);
    assert_eq!(
        shown["problems"],
        json!([{ "problem": "broken", "kind": null, "count": 1, "first_line": 3 }])
    );
}

#[test]
fn broken_lines_and_unknown_kinds_are_counted_while_the_rest_loads() {
    let home = Home::default();
    let (first, second) = two_turns(&home);
    let deep =
        format!("{{\"type\":\"hologram\",\"a\":{}{}}}", "[".repeat(100_000), "]".repeat(100_000));
    let path = home.append(
        "s.jsonl",
        format!("{first}{{\"type\": \"user\n[1]\n{deep}\n{{\"type\":\"hologram\"}}\n{second}"),
    );
    let shown = show(&home, &path, &[]);
    assert_eq!(texts(&shown, &["user"]), ["첫 질문", "둘째 질문"]);
    let expected = json!([
        { "problem": "broken", "kind": null, "count": 3, "first_line": 3 },
        { "problem": "unknown_kind", "kind": "hologram", "count": 1, "first_line": 6 },
    ]);
    assert_eq!(shown["problems"], expected);
    assert!(
        run(&home, &["show", "s.jsonl"]).stderr.contains("3 broken records skipped (from line 3)")
    );
}

#[test]
fn a_transcript_reads_the_same_however_it_was_saved() {
    let home = Home::default();
    let (first, second) = two_turns(&home);
    let clean = first + &second;
    let expected = show(&home, home.append("clean.jsonl", &clean), &[]);
    let variants: [Vec<u8>; 5] = [
        clean.replace('\n', "\r\n").into(),
        format!("\u{feff}{clean}").into(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.trim_end().into(),
        format!("My session\n\n{clean}").into(),
    ];
    for (index, bytes) in variants.iter().enumerate() {
        let shown = show(&home, home.append(format!("{index}.JSONL"), bytes), &[]);
        assert_eq!((figures(&shown), &shown["total"]), (figures(&expected), &expected["total"]));
        assert_eq!(texts(&shown, &["user", "agent"]), texts(&expected, &["user", "agent"]));
    }
}

#[test]
fn a_file_that_is_no_transcript_is_refused_by_cause_and_name() {
    let home = Home::default();
    for (name, bytes, cause) in [
        ("notes.md", &b"# Notes\n"[..], "Not a transcript"),
        ("events.jsonl", b"{\"level\":\"info\"}\n", "Not a transcript"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0", "Not a transcript"),
        ("empty.jsonl", b"", "The file is empty"),
        (
            "cut.json",
            b"{\n  \"projectHash\": \"0\",\n  \"messages\": [",
            "cut off or damaged at line 3",
        ),
    ] {
        home.append(name, bytes);
        let ran = run(&home, &["show", name]);
        assert!(ran.stderr.contains(name), "{}", ran.stderr);
        ran.assert_refused(cause);
    }
    run(&home, &["show", "absent.jsonl"]).assert_refused("No such file");
    run(&home, &["show", "notes.md", "--lang", "ko"]).assert_refused("대화 기록이 아닙니다");
}

#[test]
fn a_request_that_does_not_exist_is_refused() {
    let home = Home::default();
    home.save(&mut home.claude("s1", "app", "hi"));
    for number in ["0", "2"] {
        run(&home, &["show", "s1", "--at", number]).assert_refused("this session has 1");
    }
}
