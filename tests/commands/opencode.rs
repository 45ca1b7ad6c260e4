use std::fs;
use std::path::{Path, PathBuf};

use ctxpane_fixtures::Home;
use rusqlite::{Connection, params};
use serde_json::{Value, json};

use crate::run::{column, figures, run, show, texts};

/// An id that would end a quoted SQL string.
pub const ID: &str = "ses_o'clock";

/// A turn with a tool call, a compaction, and one more turn.
fn messages() -> Vec<Value> {
    let text = |text: &str| json!({ "type": "text", "text": text });
    let user =
        |id: &str, part: Value| json!({ "info": { "id": id, "role": "user" }, "parts": [part] });
    let assistant = |id: &str, cached: u64, part: Value| {
        let tokens = json!({ "input": 100, "output": 20, "cache": { "read": cached, "write": 0 } });
        json!({ "info": { "id": id, "role": "assistant", "modelID": "claude-sonnet-4-5", "tokens": tokens }, "parts": [part] })
    };
    let state =
        json!({ "status": "completed", "input": { "filePath": "a.ts" }, "output": "export {}" });
    let summary = json!({ "id": "m5", "role": "assistant", "summary": true, "finish": "stop", "parentID": "m4" });
    vec![
        user("m1", text("타입 오류 고쳐 줘")),
        assistant(
            "m2",
            12_000,
            json!({ "type": "tool", "callID": "c1", "tool": "read", "state": state }),
        ),
        assistant("m3", 12_400, text("Fixed.")),
        user("m4", json!({ "type": "compaction", "auto": false })),
        json!({ "info": summary, "parts": [text("요약")] }),
        user("m6", text("next")),
        assistant("m7", 12_100, text("On it.")),
    ]
}

pub fn add_message(database: &Connection, place: i64, message: &Value) {
    let (info, part) = (&message["info"], &message["parts"][0]);
    let id = info["id"].as_str();
    database
        .execute(
            "INSERT INTO message VALUES (?1, ?2, ?3, ?3, ?4)",
            params![id, ID, place, info.to_string()],
        )
        .unwrap();
    database
        .execute(
            "INSERT INTO part VALUES (?1, ?1, ?2, ?3, ?4)",
            params![id, ID, place, part.to_string()],
        )
        .unwrap();
}

pub fn database(home: &Home) -> (Connection, PathBuf) {
    let path = home.folder(".local/share/opencode").join("opencode.db");
    let database = Connection::open(&path).unwrap();
    database
        .execute_batch(
            "PRAGMA journal_mode = WAL;
             CREATE TABLE session (id, parent_id, directory, title, time_updated);
             CREATE TABLE message (id, session_id, time_created, time_updated, data);
             CREATE TABLE part (id, message_id, session_id, time_updated, data);",
        )
        .unwrap();
    database.execute("INSERT INTO session VALUES (?, NULL, '/web', 'Types', 1)", [ID]).unwrap();
    (0..).zip(messages()).for_each(|(place, message)| add_message(&database, place, &message));
    (database, path)
}

#[test]
fn the_database_and_an_export_give_the_same_box() {
    let home = Home::default();
    let _open = database(&home);
    let export = json!({ "info": { "id": ID, "title": "Types" }, "messages": messages() });
    let export = home.append("export.json", format!("Exporting session: {ID}\n{export:#}"));
    for session in [Path::new(ID), &export] {
        let shown = show(&home, session, &[]);
        assert_eq!(figures(&shown), [3, 12_200, 12_500, 1]);
        assert_eq!(texts(&shown, &["summary", "user", "results"]), ["요약", "next"]);
        assert_eq!(
            texts(&show(&home, session, &["--at", "2"]), &["user", "results"]),
            ["타입 오류 고쳐 줘", "export {}"]
        );
    }
}

#[test]
fn reading_leaves_the_database_and_its_folder_as_they_were() {
    let home = Home::default();
    let (_, path) = database(&home);
    let contents = || {
        Vec::from_iter(
            fs::read_dir(path.parent().unwrap())
                .unwrap()
                .map(|file| fs::read(file.unwrap().path()).unwrap()),
        )
    };
    let before = contents();
    assert_eq!(column(&run(&home, &["sessions", "--json"]).json()["sessions"], "id"), [ID]);
    assert_eq!(show(&home, &path, &[])["id"], ID);
    assert!(contents() == before);
}

#[test]
fn another_program_s_database_is_refused() {
    let home = Home::default();
    Connection::open(home.path().join("notes.db"))
        .unwrap()
        .execute_batch("CREATE TABLE notes (text)")
        .unwrap();
    run(&home, &["show", "notes.db"]).assert_refused("Not a transcript");
}
