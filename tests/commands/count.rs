use std::fs::File;

use ctxpane_fixtures::Home;
use serde_json::Value;

use crate::run::{command, finish, run};

fn counts(stdout: &str) -> Vec<(String, u64)> {
    let row = |line| serde_json::from_str::<Value>(line).unwrap();
    stdout
        .lines()
        .map(row)
        .map(|row| (row["file"].as_str().unwrap().to_owned(), row["tokens"].as_u64().unwrap()))
        .collect()
}

#[test]
fn each_file_gets_a_line_and_a_bad_one_does_not_stop_the_rest() {
    let home = Home::default();
    home.append("a.txt", "Hello, world!");
    home.append("b.bin", b"\0\x01\x02");
    home.append("c.txt", "");
    let ran =
        run(&home, &["count", "--json", "--model", "gpt-5", "a.txt", "b.bin", "absent", "c.txt"]);
    assert_eq!(counts(&ran.stdout), [("a.txt".to_owned(), 4), ("c.txt".to_owned(), 0)]);
    assert_eq!(
        (ran.code, ran.stderr.as_str()),
        (
            Some(2),
            "ctxpane: Not text, but a binary file (or UTF-16 without a byte order mark): b.bin\nctxpane: No such file: absent\n"
        )
    );
}

#[test]
fn korean_counts_the_same_in_any_encoding_and_from_standard_input() {
    let home = Home::default();
    let text = "안녕하세요";
    let path = home.append("utf8", text);
    home.append(
        "utf16",
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes)),
    );
    home.append("cp949", b"\xbe\xc8\xb3\xe7\xc7\xcf\xbc\xbc\xbf\xe4");
    let mut command = command(
        &home,
        &["count", "--json", "--model", "claude-opus-4-8", "utf8", "utf16", "cp949", "-"],
    );
    let tokens: Vec<u64> = counts(&finish(command.stdin(File::open(path).unwrap())).stdout)
        .into_iter()
        .map(|(_, tokens)| tokens)
        .collect();
    assert!(tokens[0] > 2, "{tokens:?}");
    assert_eq!(tokens, [tokens[0]; 4]);
}

#[test]
fn an_unknown_model_is_counted_as_an_estimate() {
    let home = Home::default();
    home.append("a.txt", "Hello, world!");
    let ran = run(&home, &["count", "--model", "house-model", "a.txt"]);
    assert_eq!((ran.code, ran.stdout.trim()), (Some(0), "≈4  a.txt"));
    assert!(ran.stderr.contains("not in the model table"));
}
