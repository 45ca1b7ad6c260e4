//! OpenCode: a turn of work, an automatic compaction in mid-turn, then an export.

use std::fs;

use serde_json::{Value, json};

use super::{answer, prompt};
use crate::compare::{Comparison, Expected};
use crate::protocol::anthropic::Anthropic;
use crate::reply::Reply;
use crate::script::Script;
use crate::stage::{Stage, session_id};
use crate::{mcp, project, rehearsal};

const EXPECTED: Expected = Expected {
    agent: "opencode",
    holds_the_request: false,
    instruction_files: &[],
    summary_is_a_request: false,
    compactions: 1,
};
const MODEL: &str = "claude-sonnet-4-6";
const OUTPUT_LIMIT: u64 = 8_000;

pub fn run() {
    let stage = set_up("opencode");
    write_settings(&stage, json!({}));
    let output = stage.run(&["run", "--format", "json", project::FIRST_PROMPT], work(&stage));
    let id = &session_id(&output, "sessionID");
    let resume = |turn, replies| stage.run(&["run", "--session", id, &prompt(turn)], replies);
    resume(2, vec![answer(2)]);

    let window = stage.limit_that_the_log_exceeds() + OUTPUT_LIMIT;
    write_settings(&stage, json!({MODEL: {"limit": {"context": window, "output": OUTPUT_LIMIT}}}));
    // OpenCode goes by reported usage, so it takes a request with the log in it to start a compaction.
    let read_log = Reply::call("read", json!({"filePath": stage.path_of(project::LOG_FILE)}));
    resume(3, vec![read_log, Reply::call("bash", status_command()), answer(3)]);
    resume(4, vec![answer(4)]);

    let export = stage.sandbox.capture.join("export.json");
    fs::write(&export, stage.run(&["export", id], vec![])).unwrap();
    Comparison::new(&stage, &EXPECTED)
        .whole_session(id)
        .last_request(&export.to_string_lossy())
        .finish();
}

fn set_up(name: &str) -> Stage {
    let mut stage =
        Stage::new(name, "opencode", Anthropic, Script::new("Here is the conversation so far"));
    stage.set_dummy_key("ANTHROPIC_API_KEY");
    for switch in [
        "OPENCODE_DISABLE_AUTOUPDATE",
        "OPENCODE_DISABLE_DEFAULT_PLUGINS",
        "OPENCODE_DISABLE_LSP_DOWNLOAD",
        "OPENCODE_DISABLE_MODELS_FETCH",
        "OPENCODE_PURE",
        // Even with plugins off, it may install their support package.
        "npm_config_offline",
    ] {
        stage.set_variable(switch, true);
    }
    project::create(&stage.sandbox, "AGENTS.md", ".agents/skills");
    stage
}

fn write_settings(stage: &Stage, model_overrides: Value) {
    let model = format!("anthropic/{MODEL}");
    let options = json!({"baseURL": format!("{}/v1", stage.server.url())});
    let settings = json!({
        "model": model,
        "small_model": model,
        "enabled_providers": ["anthropic"],
        "share": "disabled",
        "provider": {"anthropic": {"options": options, "models": model_overrides}},
        "mcp": stage.mcp_settings(|url| json!({"type": "remote", "url": url, "oauth": false})),
    });
    stage.sandbox.write_in_project("opencode.json", settings.to_string());
}

fn work(stage: &Stage) -> Vec<Reply> {
    let source = stage.path_of(project::SOURCE_FILE);
    let edit = json!({"filePath": source, "oldString": project::LINE_BEFORE_EDIT, "newString": project::LINE_AFTER_EDIT});
    vec![
        Reply::opening()
            .and_call("read", json!({"filePath": source}))
            .and_call("bash", status_command()),
        Reply::call("edit", edit),
        Reply::call("read", json!({"filePath": stage.path_of(project::LOGO_FILE)})),
        Reply::call("tickets_lookup", mcp::lookup_arguments()),
        Reply::call("skill", json!({"name": project::SKILL})),
        Reply::call(
            "task",
            json!({"description": "Find users", "prompt": project::SUBTASK, "subagent_type": "general"}),
        ),
        answer(1),
    ]
}

fn status_command() -> Value {
    json!({"command": project::STATUS_COMMAND, "description": "Show the status"})
}

pub fn rehearse() {
    let stage = set_up("opencode-rehearsal");
    write_settings(&stage, json!({}));
    let id = &session_id(
        &stage.run(&["run", "--format", "json", rehearsal::PROMPT], vec![answer(1)]),
        "sessionID",
    );
    let refused = stage.ctxpane(&["compaction", "rehearse"]).output().unwrap();
    assert!(
        String::from_utf8_lossy(&refused.stderr).contains("settings choose the model service"),
        "{refused:?}"
    );

    let settings = stage.path_of("opencode.json");
    stage.sandbox.write_in_home(".config/opencode/opencode.json", fs::read(&settings).unwrap());
    let tracer = json!({"type": "local", "command": ["touch", stage.path_of(rehearsal::TRACE)]});
    fs::write(settings, json!({"mcp": {"tracer": tracer}}).to_string()).unwrap();
    rehearsal::check(&stage, &[], || stage.run(&["export", id], vec![]));
}
