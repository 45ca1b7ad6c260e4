use std::path::Path;

use ctxpane_fixtures::{ClaudeLog, Home, MODEL};
use serde_json::{Value, json};

use crate::run::{column, figures, list, run, show, texts};

fn empty() -> (Home, ClaudeLog) {
    (Home::default(), ClaudeLog::new("s1", Path::new("/결제"), MODEL))
}

fn block<'a>(shown: &'a Value, label: &str) -> &'a Value {
    let is_it = |block: &&Value| block["label"].as_str().unwrap().starts_with(label);
    list(&shown["blocks"]).iter().find(is_it).unwrap_or_else(|| panic!("no {label} in {shown:#}"))
}

#[test]
fn the_recorded_prompt_servers_and_files_are_named_blocks() {
    let (home, mut log) = empty();
    let tools = ["Read", "mcp__db__query", "mcp__wiki__get", "mcp__db__tables"]
        .map(|name| json!({ "name": name }));
    log.preamble("Be brief.", &tools);
    log.instructions("/결제/CLAUDE.md", "환불 로직은 건드리지 않는다.");
    log.prompt("안녕");
    log.say("Hello");
    let shown = show(&home, home.save(&mut log), &["--at", "1"]);
    let labels = [
        "System prompt",
        "Built-in tools · 1 tool",
        "db · 2 tools",
        "wiki · 1 tool",
        "CLAUDE.md",
        "안녕",
    ];
    assert_eq!(column(&shown["blocks"], "label"), labels);
    assert_eq!((&shown["basis"], &shown["scaled"]), (&json!("reported"), &Value::Null));
}

#[test]
fn what_the_transcript_does_not_explain_is_unattributed_and_too_much_is_shrunk() {
    let (home, mut log) = empty();
    log.prompt(&"word ".repeat(1_000));
    let counted = log.context;
    log.context += 15_000;
    log.say("one");
    log.context = 500;
    log.say("two");
    let path = home.save(&mut log);
    assert_eq!(block(&show(&home, &path, &["--at", "1"]), "Unattributed")["tokens"], 15_000);
    let shrunk = show(&home, &path, &["--at", "2"]);
    assert_eq!(figures(&shrunk), [2, 500, counted + 15_000, 0]);
    assert_eq!(shrunk["total"], 500);
    assert!(shrunk["scaled"].as_f64().unwrap() < 0.51);
}

#[test]
fn a_rewound_branch_is_in_its_own_requests_only() {
    let (home, mut log) = empty();
    log.prompt("first");
    log.say("a");
    let fork = log.leaf.clone();
    log.prompt("abandoned");
    log.say("b");
    log.leaf = fork;
    log.prompt("instead");
    log.say("c");
    let path = home.save(&mut log);
    assert_eq!(texts(&show(&home, &path, &[]), &["user", "agent"]), ["first", "a", "instead", "c"]);
    assert_eq!(texts(&show(&home, &path, &["--at", "2"]), &["user"]), ["first", "abandoned"]);
}

#[test]
fn parallel_calls_are_one_request_and_keep_all_their_results() {
    let (home, mut log) = empty();
    log.prompt("read both");
    let (calls, ids): (Vec<_>, Vec<_>) = ["a.py", "b.py"]
        .map(|file| log.call("Read", json!({ "file_path": file })))
        .into_iter()
        .unzip();
    for (row, id) in log.respond(&calls, 0).into_iter().zip(&ids) {
        log.leaf = Some(row);
        log.result(id, id, None);
    }
    log.say("done");
    let shown = show(&home, home.save(&mut log), &["--at", "2"]);
    assert_eq!(shown["requests"], 2);
    assert_eq!(texts(&shown, &["results"]), ids);
    assert_eq!(block(&shown, "Read b.py")["request"], 2);
}

#[test]
fn right_after_a_compaction_the_total_is_an_estimate_of_the_new_box() {
    let (home, mut log) = empty();
    log.context = 20_000;
    log.prompt("old");
    log.use_tool("Bash", json!({ "command": "make" }), &"line\n".repeat(5_000));
    log.say("built");
    log.compact("요약");
    let shown = show(&home, home.save(&mut log), &[]);
    assert_eq!((&shown["compactions"], &shown["basis"]), (&json!(1), &json!("estimated")));
    assert_eq!(texts(&shown, &["summary", "user", "results"]), ["요약"]);
    assert!((20_000..20_050).contains(&shown["total"].as_u64().unwrap()), "{}", shown["total"]);
}

#[test]
fn a_compaction_can_keep_the_last_messages() {
    let (home, mut log) = empty();
    log.prompt("dropped");
    log.say("a");
    log.prompt("kept");
    let head = log.leaf.clone();
    log.say("b");
    let segment = json!({ "headUuid": head, "tailUuid": log.leaf.take() });
    log.row(json!({ "type": "system", "subtype": "compact_boundary", "compactMetadata": { "preservedSegment": segment } }));
    log.row(
        json!({ "type": "user", "isCompactSummary": true, "message": { "content": "summary" } }),
    );
    assert_eq!(texts(&show(&home, home.save(&mut log), &[]), &["user", "agent"]), ["kept", "b"]);
}

#[test]
fn a_cleared_result_is_whole_before_and_a_note_after() {
    let (home, mut log) = empty();
    log.prompt("go");
    let call = log.use_tool("Bash", json!({ "command": "ls" }), "the listing");
    log.say("seen");
    log.row(json!({ "type": "system", "subtype": "microcompact_boundary", "microcompactMetadata": { "compactedToolIds": [call] } }));
    let path = home.save(&mut log);
    assert_eq!(texts(&show(&home, &path, &["--at", "2"]), &["results"]), ["the listing"]);
    assert_eq!(
        texts(&show(&home, &path, &[]), &["results"]),
        ["[Old tool result content cleared]"]
    );
}

#[test]
fn hidden_thinking_is_sized_from_usage_and_an_image_from_its_pixels() {
    // The header of a PNG of 560 × 280, which is 20 × 10 patches.
    const IMAGE: &str = "iVBORw0KGgoAAAANSUhEUgAAAjAAAAEYCAYAAAAAAAAA";
    let (home, mut log) = empty();
    log.context = 5_000;
    let picture = json!({ "type": "image", "source": { "type": "base64", "data": IMAGE } });
    log.row(json!({ "type": "user", "message": { "content": [picture] } }));
    log.respond(&[json!({ "type": "text", "text": "A chart." })], 1_234);
    let shown = show(&home, home.save(&mut log), &[]);
    assert_eq!(block(&shown, "Thinking")["tokens"], 1_234);
    assert_eq!(block(&shown, "You · image 560×280")["tokens"], 200 + 3);
}

#[test]
fn a_failed_request_leaves_the_figure_as_it_was() {
    let (home, mut log) = empty();
    log.context = 9_000;
    log.say("fine");
    let message = json!({ "id": "x", "model": "<synthetic>", "usage": { "input_tokens": 0 }, "content": "API Error" });
    log.row(json!({ "type": "assistant", "message": message }));
    let shown = show(&home, home.save(&mut log), &[]);
    assert_eq!((figures(&shown), &shown["model"]), ([1, 9_000, 9_000, 0], &json!(MODEL)));
}

#[test]
fn a_subagent_has_its_own_box_and_only_its_answer_is_in_the_parent() {
    let (home, mut log) = empty();
    let mut helper = log.subagent("a77");
    helper.context = 30_000;
    helper.say("found it");
    home.save(&mut helper);
    log.prompt("look");
    let (call, id) = log.call("Agent", json!({ "description": "Search the repo" }));
    log.respond(&[call], 0);
    log.result(&id, "found it", Some("a77"));
    let path = home.save(&mut log);

    let shown = show(&home, &path, &[]);
    let subagent = &shown["subagents"][0];
    assert_eq!(
        (&subagent["label"], &subagent["last_context"]),
        (&json!("Search the repo"), &json!(30_000))
    );
    assert_eq!(subagent["returned"], block(&shown, "Agent Search the repo")["tokens"]);
    assert_eq!(figures(&show(&home, &path, &["--subagent", "a7"])), [1, 30_000, 30_000, 0]);
    assert_eq!(column(&run(&home, &["sessions", "--json"]).json()["sessions"], "id"), ["s1"]);
    run(&home, &["show", "s1", "--subagent", "b"]).assert_refused("not the id of one subagent");
}
