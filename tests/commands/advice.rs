use ctxpane_fixtures::{ClaudeLog, Home};
use serde_json::json;

use crate::run::{column, list, show};

fn read(log: &mut ClaudeLog, file: &str, tokens: usize) {
    log.use_tool("Read", json!({ "file_path": file }), &"word ".repeat(tokens));
}

#[test]
fn findings_are_ranked_by_tokens_and_each_names_its_remedy() {
    let home = Home::default();
    let mut log = home.claude("s1", "app", "go");
    let tools = ["mcp__idle__a", "mcp__busy__b"]
        .map(|name| json!({ "name": name, "description": "word ".repeat(1_000) }));
    log.preamble("", &tools);
    log.use_tool("mcp__busy__b", json!({}), "ok");
    log.use_tool("Bash", json!({ "command": "pytest" }), &"word ".repeat(20_000));
    read(&mut log, "twice.py", 3_000);
    read(&mut log, "twice.py", 3_000);
    read(&mut log, "edited.py", 2_000);
    log.use_tool("Edit", json!({ "file_path": "edited.py" }), "ok");
    (0..6).for_each(|index| read(&mut log, &format!("{index}.py"), 2_000));
    let shown = show(&home, home.save(&mut log), &[]);

    let advice = &shown["advice"];
    assert_eq!(
        column(advice, "finding"),
        ["oversized", "exploration", "read_again", "edited_since_read", "unused_server"]
    );
    assert_eq!(column(advice, "remedy"), ["note", "subagent", "compact", "compact", "switch_off"]);
    assert_eq!(
        (&advice[2]["title"], &advice[4]["server"]),
        (&json!("twice.py is in the box twice"), &json!("idle"))
    );
    assert!(
        list(advice).iter().map(|one| one["tokens"].as_u64().unwrap()).sum::<u64>()
            < shown["total"].as_u64().unwrap()
    );
}

#[test]
fn different_parts_of_a_file_are_not_copies() {
    let home = Home::default();
    let mut log = home.claude("s1", "app", "go");
    for offset in [1, 101] {
        log.use_tool(
            "Read",
            json!({ "file_path": "long.py", "offset": offset, "limit": 100 }),
            &"word ".repeat(2_000),
        );
    }
    assert_eq!(show(&home, home.save(&mut log), &[])["advice"], json!([]));
}

#[test]
fn a_box_that_is_full_of_earlier_turns_can_be_cleared() {
    let home = Home::default();
    let mut log = home.claude("s1", "app", &"word ".repeat(130_000));
    log.prompt("Now something else");
    assert_eq!(column(&show(&home, home.save(&mut log), &[])["advice"], "remedy"), ["clear"]);
}
