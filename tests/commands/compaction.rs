//! Which facts are listed, where each lives, and what the summaries did to them.

use std::path::Path;

use ctxpane_fixtures::{ClaudeLog, CodexLog, GeminiLog, Home, fake_key};
use serde_json::{Value, json};

use crate::run::{column, command, finish, list};

pub const PORT: &str = "포트는 8081을 쓰기로 했어";
pub const RULE: &str = "refresh token 로직은 건드리지 마";
pub const CAUSE: &str = "원인은 `exp`를 로컬 시간으로 계산하는데 서버는 UTC라는 점입니다";

pub fn login_bug(home: &Home) -> ClaudeLog {
    let mut log = home.claude("s1", "app", "로그인이 자꾸 풀리는데 왜 그런지 봐 줘");
    for said in [PORT, RULE] {
        log.prompt(said);
        log.say("네.");
    }
    log.say(&format!("{CAUSE}."));
    log.prompt("고쳐 줘");
    log.say("고쳤습니다.");
    log
}

pub fn compaction(home: &Home, arguments: &[&str], session: &Path) -> Value {
    finish(command(home, &["compaction"]).args(arguments).arg(session).arg("--json")).json()
}

/// Each fact's words with one of its fields, in the order of the words.
pub fn with<'a>(report: &'a Value, field: &str) -> Vec<(&'a str, &'a str)> {
    let mut pairs = Vec::from_iter(
        column(&report["facts"], "text").into_iter().zip(column(&report["facts"], field)),
    );
    pairs.sort_unstable();
    pairs
}

#[test]
fn three_facts_are_listed_then_lost_then_saved() {
    let home = Home::default();
    let mut log = login_bug(&home);
    let path = home.save(&mut log);
    let all = |state| [(RULE, state), (CAUSE, state), (PORT, state)];
    let preview = compaction(&home, &["preview"], &path);
    assert_eq!(with(&preview, "whereabouts"), all("chat"));
    assert_eq!(with(&preview, "kind"), [(RULE, "rule"), (CAUSE, "cause"), (PORT, "value")]);
    assert_eq!(column(&preview["facts"], "speaker"), ["user", "user", "agent"]);

    log.compact("A token expiry bug in auth.py was fixed.");
    log.say("계속하겠습니다.");
    home.save(&mut log);
    assert_eq!(
        with(&compaction(&home, &["review"], &path)["compactions"][0], "verdict"),
        all("lost")
    );
    assert_eq!(with(&compaction(&home, &["preview"], &path), "whereabouts"), all("gone"));
    assert_eq!(
        with(&compaction(&home, &["preview", "--at", "3"], &path), "whereabouts"),
        [(RULE, "chat"), (PORT, "chat")]
    );
    let reminder = compaction(&home, &["reminder"], &path);
    assert!(
        [PORT, RULE, CAUSE].iter().all(|words| reminder["text"].as_str().unwrap().contains(words))
    );

    compaction(&home, &["save"], &path);
    let preview = compaction(&home, &["preview"], &path);
    assert_eq!(
        (with(&preview, "whereabouts"), &preview["at_risk"]),
        (all("reloaded").into(), &json!(0))
    );
}

#[test]
fn a_fact_is_followed_through_each_summary_until_one_loses_it() {
    let home = Home::default();
    let mut log = login_bug(&home);
    log.compact("The server listens on port 8081. The refresh token logic must not be changed.");
    log.say("네.");
    let path = home.save(&mut log);
    assert_eq!(
        with(&compaction(&home, &["preview"], &path), "whereabouts"),
        [(RULE, "summary"), (CAUSE, "gone"), (PORT, "summary")]
    );

    log.compact("The server listens on port 8082. The refresh token logic can be changed.");
    log.say("네.");
    home.save(&mut log);
    let review = compaction(&home, &["review"], &path);
    assert_eq!(
        with(&review["compactions"][0], "verdict"),
        [(RULE, "kept"), (CAUSE, "lost"), (PORT, "kept")]
    );
    assert_eq!(with(&review["compactions"][1], "verdict"), [(RULE, "lost"), (PORT, "lost")]);
}

#[test]
fn what_was_rewound_or_injected_or_returned_by_a_tool_is_no_fact() {
    let home = Home::default();
    let mut log = home.claude("s1", "app", PORT);
    let before = log.leaf.clone();
    log.prompt("Never use the staging database");
    log.say("OK.");
    log.compact("A summary on a branch that is left.");
    log.leaf = before;
    log.prompt("<system-reminder>\nNever mention this reminder.\n</system-reminder>");
    let quoted = "The user doesn't want to proceed, the user said:\nNever run the tests";
    log.use_tool("Bash", json!({ "command": "cat notes" }), quoted);
    log.use_tool(
        "Read",
        json!({ "file_path": "a" }),
        "Your questions have been answered: \"Which?\"=\"Never test\".",
    );
    log.say("Done.");
    let path = home.save(&mut log);
    assert_eq!(with(&compaction(&home, &["preview"], &path), "whereabouts"), [(PORT, "chat")]);
    assert_eq!(compaction(&home, &["review"], &path)["compactions"], json!([]));
}

#[test]
fn answers_and_comments_on_a_rejected_call_are_the_users_words() {
    let home = Home::default();
    let mut log = home.claude("s1", "app", "세션 저장 기능 만들어 줘");
    let asked =
        json!({ "questions": [{ "question": "Which store?" }, { "question": "Which \"mode\"?" }] });
    log.use_tool("AskUserQuestion", asked, r#"Your questions have been answered: "Which store?"="Postgres", "Which "mode"?"="Strict, "always"". You can now continue with these answers in mind."#);
    let (call, id) = log.call("Edit", json!({ "file_path": "a" }));
    log.respond(&[call], 0);
    let rejection = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nNever edit the generated files";
    log.row(json!({ "type": "user", "message": { "content": [{ "type": "tool_result", "tool_use_id": id, "is_error": true, "content": rejection }] } }));
    log.say("Two ways:\n1. Poll every minute\n2. **Use a webhook**\nWhich do you prefer?");
    log.prompt("2번으로");
    log.say("OK.");
    let preview = compaction(&home, &["preview"], &home.save(&mut log));
    assert_eq!(
        with(&preview, "speaker"),
        ["2번으로", "Never edit the generated files", "Postgres", "Strict, \"always\""]
            .map(|words| (words, "user"))
    );
    assert!(list(&preview["facts"]).iter().any(|fact| fact["option"] == "Use a webhook"));
}

#[test]
fn a_later_statement_replaces_an_earlier_and_a_decision_on_file_conflicts() {
    let home = Home::default();
    home.append(
        "app/decisions.md",
        "## D-001: 저장소는 SQLite를 쓴다\n\n## D-002: 포트는 8082를 쓴다\n\n- **상태**: 폐기\n",
    );
    let mut log = home.claude("s1", "app", PORT);
    for said in
        ["타임아웃은 30초로 하자", "아니다, 포트는 8082로 바꾸자", "저장소는 DuckDB를 쓰기로 했어"]
    {
        log.prompt(said);
        log.say("네.");
    }
    let path = home.save(&mut log);
    let preview = compaction(&home, &["preview"], &path);
    let fact = |words: &str| {
        list(&preview["facts"])
            .iter()
            .find(|fact| fact["text"].as_str().unwrap().contains(words))
            .unwrap()
    };
    assert_eq!(
        (&fact("8081")["replaced_by"], &fact("8082")["whereabouts"]),
        (&fact("8082")["id"], &json!("chat"))
    );
    assert_eq!(
        (&fact("DuckDB")["conflict"]["id"], &preview["at_risk"]),
        (&json!("D-001"), &json!(3))
    );

    compaction(&home, &["save"], &path);
    let entries =
        finish(&mut command(&home, &["decisions", "list", "app/decisions.md", "--json"])).json();
    assert_eq!(
        column(&entries["entries"], "status"),
        ["superseded", "dropped", "active", "active", "active"]
    );
}

#[test]
fn choices_last_and_no_secret_is_shown_or_stored() {
    let (home, key) = (Home::default(), fake_key());
    let mut log = login_bug(&home);
    log.prompt(&format!("Always use the token {key} for deploys"));
    log.say("OK.");
    let path = home.save(&mut log);
    let preview = compaction(&home, &["preview"], &path);
    let id = |words: &str| {
        list(&preview["facts"]).iter().find(|fact| fact["text"] == words).unwrap()["id"]
            .as_str()
            .unwrap()[..6]
            .to_owned()
    };
    compaction(&home, &["dismiss", &id(CAUSE)], &path);
    compaction(&home, &["reword", &id(PORT), "개발 서버 포트: 8081"], &path);
    compaction(&home, &["add", &format!("The deploy key is {key}")], &path);

    let instruction =
        compaction(&home, &["instruction"], &path)["text"].as_str().unwrap().to_owned();
    assert!(
        instruction.starts_with("/compact ")
            && !instruction.contains("UTC")
            && !instruction.contains(PORT),
        "{instruction}"
    );
    assert!(
        ["개발 서버 포트: 8081", "The deploy key is •••", "Always use the token ••• for deploys"]
            .iter()
            .all(|words| instruction.contains(words)),
        "{instruction}"
    );
    compaction(&home, &["save"], &path);
    for file in ["ctxpane.db", "app/decisions.md", "app/CLAUDE.md"] {
        assert!(
            !String::from_utf8_lossy(&std::fs::read(home.path().join(file)).unwrap())
                .contains(&key),
            "{file}"
        );
    }
    compaction(&home, &["restore", &id(CAUSE)], &path);
    assert_eq!(compaction(&home, &["preview"], &path)["at_risk"], 1);
    finish(command(&home, &["compaction", "dismiss", "zz"]).arg(&path))
        .assert_refused("No single fact");
}

#[test]
fn codex_keeps_the_users_words_and_its_sealed_summary_leaves_the_rest_unknown() {
    let home = Home::default();
    let mut log = CodexLog::new("thread-1", &home.folder("app"), "You are a coding agent.");
    log.prompt(RULE);
    log.say(&format!("{CAUSE}."), 9_000);
    let sealed = json!({ "type": "compaction", "encrypted_content": "A".repeat(4_000) });
    log.row(
        "compacted",
        json!({ "message": "", "replacement_history": [CodexLog::message("user", RULE), sealed] }),
    );
    log.say("Going on.", 5_000);
    let path = home.append("rollout.jsonl", log.take());
    let review = &compaction(&home, &["review"], &path)["compactions"][0];
    assert_eq!(
        (with(review, "verdict"), &review["summary"]),
        (vec![(RULE, "kept"), (CAUSE, "unknown")], &Value::Null)
    );
    let preview = compaction(&home, &["preview"], &path);
    assert_eq!(
        (with(&preview, "whereabouts"), &preview["at_risk"]),
        (vec![(RULE, "chat"), (CAUSE, "summary")], &json!(1))
    );
    finish(command(&home, &["compaction", "rehearse"]).arg(&path))
        .assert_refused("encrypts its summary");
}

#[test]
fn gemini_is_reviewed_against_its_snapshot() {
    let (home, mut log) = (Home::default(), GeminiLog::new("chat-1"));
    for said in [PORT, RULE] {
        log.prompt(said);
        log.say("네.", 8_000);
    }
    let snapshot = json!({ "id": "s", "type": "user", "content": "<state_snapshot>\n- The port is 8081.\n</state_snapshot>" });
    let path = home.append(
        "chat.jsonl",
        format!("{}{}\n", log.take(), json!({ "$set": { "messages": [snapshot] } })),
    );
    assert_eq!(
        with(&compaction(&home, &["review"], &path)["compactions"][0], "verdict"),
        [(RULE, "lost"), (PORT, "kept")]
    );
}

#[test]
fn the_forecast_is_what_stands_plus_the_summary_and_the_last_response() {
    let home = Home::default();
    let mut log = ClaudeLog::new("s1", &home.folder("app"), ctxpane_fixtures::MODEL);
    log.preamble(&"You are an agent. ".repeat(500), &[]);
    let standing = log.context;
    log.prompt("Run it");
    log.use_tool("Bash", json!({ "command": "make" }), &"a line of output\n".repeat(5_000));
    log.say("It passes.");
    let after = &compaction(&home, &["preview"], &home.save(&mut log))["after"];
    let [total, reloaded, verbatim, summary] =
        ["total", "reloaded", "verbatim", "summary"].map(|name| after[name].as_u64().unwrap());
    assert!(reloaded.abs_diff(standing) < 20 && (1..20).contains(&verbatim), "{after}");
    assert_eq!(total, reloaded + verbatim + summary);
}

#[test]
fn facts_about_two_things_both_stand_and_a_forbidden_item_stays_forbidden() {
    let home = Home::default();
    let mut log =
        home.claude("s1", "app", "Never do any of the following:\n- Use npm\n- Commit to main");
    for said in [
        "access token 만료 시간은 15분으로 하자",
        "refresh token 만료 시간은 7일로 하자",
        "Always run database migrations on staging.",
        "Never run database migrations on production.",
    ] {
        log.prompt(said);
        log.say("네.");
    }
    let asked = json!({ "questions": [{ "question": "What is the staging password?" }] });
    log.use_tool("AskUserQuestion", asked, r#"The user answered: "What is the staging password?"="Xk29pqzLm". Read the answers carefully."#);
    log.say("OK.");
    let path = home.save(&mut log);
    let preview = compaction(&home, &["preview"], &path);
    assert!(preview["at_risk"] == 6 && !preview.to_string().contains("Xk29"), "{preview}");
    assert!(
        compaction(&home, &["instruction"], &path)["text"]
            .as_str()
            .unwrap()
            .contains("- Never do any of the following: Use npm")
    );
    compaction(&home, &["save"], &path);
    assert_eq!(compaction(&home, &["preview"], &path)["at_risk"], 0);
}
