//! Gemini CLI: a turn of work, then an automatic compression that keeps the second turn.

use serde_json::json;

use super::{answer, prompt};
use crate::compare::{Comparison, Expected};
use crate::protocol::gemini::Gemini;
use crate::reply::Reply;
use crate::script::Script;
use crate::stage::{Stage, session_id};
use crate::{mcp, project};

const EXPECTED: Expected = Expected {
    agent: "gemini",
    holds_the_request: false,
    instruction_files: &[],
    summary_is_a_request: false,
    compactions: 1,
};
const USUAL_THRESHOLD: f64 = 0.5;
const THRESHOLD_ALREADY_PASSED: f64 = 0.0001;

pub fn run() {
    let stage = set_up();
    write_settings(&stage, USUAL_THRESHOLD);
    let output =
        stage.run(&["--yolo", "--output-format", "json", "-p", project::FIRST_PROMPT], work());
    for (turn, threshold) in
        [(2, USUAL_THRESHOLD), (3, THRESHOLD_ALREADY_PASSED), (4, USUAL_THRESHOLD)]
    {
        write_settings(&stage, threshold);
        stage.run(&["--yolo", "--resume", "latest", "-p", &prompt(turn)], vec![answer(turn)]);
    }
    Comparison::new(&stage, &EXPECTED).whole_session(&session_id(&output, "session_id")).finish();
}

fn set_up() -> Stage {
    let script = Script {
        summary: Reply::say(format!("<state_snapshot>{}</state_snapshot>", project::SUMMARY)),
        subagent: Reply::call(
            "complete_task",
            json!({"result": {"response": project::SUBTASK_ANSWER}}),
        ),
        ..Script::new("<state_snapshot>")
    };
    let mut stage = Stage::new("gemini", "gemini", Gemini, script);
    stage.set_dummy_key("GEMINI_API_KEY");
    stage.set_variable("GOOGLE_GEMINI_BASE_URL", stage.server.url());
    stage.set_variable("GEMINI_CLI_TRUST_WORKSPACE", true);
    stage.set_variable("GEMINI_CLI_NO_RELAUNCH", true);
    project::create(&stage.sandbox, "GEMINI.md", ".gemini/skills");
    stage
}

fn write_settings(stage: &Stage, compression_threshold: f64) {
    let settings = json!({
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
        "privacy": {"usageStatisticsEnabled": false},
        "telemetry": {"enabled": false},
        "tools": {"useRipgrep": false},
        "model": {"name": "gemini-3.1-pro-preview", "compressionThreshold": compression_threshold},
        "mcpServers": stage.mcp_settings(|url| json!({"httpUrl": url})),
    });
    stage.sandbox.write_in_home(".gemini/settings.json", settings.to_string());
}

fn work() -> Vec<Reply> {
    let edit = json!({
        "file_path": project::SOURCE_FILE,
        "instruction": "Raise the timeout.",
        "old_string": project::LINE_BEFORE_EDIT,
        "new_string": project::LINE_AFTER_EDIT,
    });
    vec![
        Reply::opening()
            .and_call("read_file", json!({"file_path": project::SOURCE_FILE}))
            .and_call("run_shell_command", json!({"command": project::STATUS_COMMAND})),
        Reply::call("replace", edit),
        Reply::call("read_file", json!({"file_path": project::LOGO_FILE})),
        Reply::call("mcp_tickets_lookup", mcp::lookup_arguments()),
        Reply::call("activate_skill", json!({"name": project::SKILL})),
        Reply::call(
            "invoke_agent",
            json!({"agent_name": "generalist", "prompt": project::SUBTASK}),
        ),
        answer(1),
    ]
}
