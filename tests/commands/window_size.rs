use std::path::Path;

use ctxpane_fixtures::{ClaudeLog, Home, MODEL};
use serde_json::{Value, json};

use crate::run::{run, show};

fn window(home: &Home, model: &str, context: u64) -> Value {
    let mut log = ClaudeLog::new(&format!("{model}-{context}"), Path::new("/app"), model);
    log.context = context;
    log.say("hi");
    show(home, home.save(&mut log), &[])["window"].take()
}

fn sized(tokens: u64, source: &str) -> Value {
    json!({ "tokens": tokens, "source": source, "compacts_at": tokens - 33_000 })
}

#[test]
fn the_window_says_where_its_size_came_from() {
    let home = Home::default();
    assert_eq!(window(&home, MODEL, 50_000), sized(200_000, "table"));
    assert_eq!(window(&home, MODEL, 250_000), sized(1_000_000, "evidence"));
    assert_eq!(window(&home, "house-model", 50_000), sized(200_000, "assumed"));
    home.append("models.toml", "\u{feff}[models]\r\n\"house-model\" = { window = 64_000 }\r\n");
    assert_eq!(window(&home, "house-model", 20_000), sized(64_000, "override"));
}

#[test]
fn a_size_that_the_agent_reported_wins() {
    let home = Home::default();
    let mut log = home.claude("s1", "app", "hi");
    let usage = json!({ "model": MODEL, "raw_max_tokens": 500_000 });
    log.row(json!({ "type": "system", "subtype": "local_command", "contextUsage": usage }));
    assert_eq!(show(&home, home.save(&mut log), &[])["window"], sized(500_000, "session"));
}

#[test]
fn the_agent_s_settings_move_the_compaction_line() {
    let home = Home::default();
    home.append(
        ".claude/settings.json",
        r#"{ "env": { "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE": "50" } }"#,
    );
    assert_eq!(window(&home, MODEL, 1_000)["compacts_at"], 90_000);
}

#[test]
fn a_broken_model_table_is_reported_and_the_built_in_one_used() {
    let home = Home::default();
    home.append("models.toml", "[models\n");
    assert_eq!(window(&home, MODEL, 1_000), sized(200_000, "table"));
    assert!(run(&home, &["sessions"]).stderr.contains("Your model table is ignored"));
}
