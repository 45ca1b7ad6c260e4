use ctxpane_fixtures::{GeminiLog, Home};
use serde_json::{Value, json};

use crate::run::{figures, show, texts};

fn one_turn() -> GeminiLog {
    let mut log = GeminiLog::new("chat-1");
    log.prompt("배포 확인");
    log.run("make check", "ok", 8_000);
    log.say("It passes.", 8_200);
    log
}

#[test]
fn the_line_format_and_the_older_document_give_the_same_box() {
    let (home, rows) = (Home::default(), one_turn().take());
    let mut records = rows.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut document = records.next().unwrap();
    document["messages"] = records.collect();
    for path in
        [home.append("chat.jsonl", &rows), home.append("chat.json", format!("{document:#}"))]
    {
        let shown = show(&home, path, &[]);
        assert_eq!((figures(&shown), &shown["accuracy"]), ([2, 8_200, 8_200, 0], &json!("rough")));
        assert_eq!(texts(&shown, &["user", "results"]), ["배포 확인", "ok"]);
    }
}

#[test]
fn a_rewind_drops_later_messages_and_a_snapshot_is_a_compaction() {
    let (home, mut log) = (Home::default(), one_turn());
    let mistake = log.prompt("a mistake");
    let path =
        home.append("chat.jsonl", format!("{}{}\n", log.take(), json!({ "$rewindTo": mistake })));
    assert_eq!(texts(&show(&home, &path, &[]), &["user"]), ["배포 확인"]);

    let summary = "<state_snapshot>Checked.</state_snapshot>";
    let replaced =
        json!({ "$set": { "messages": [{ "id": "s", "type": "user", "content": summary }] } });
    let shown = show(&home, home.append(&path, format!("{replaced}\n")), &[]);
    assert_eq!(shown["compactions"], 1);
    assert_eq!(texts(&shown, &["user", "summary", "results"]), [summary]);
}
