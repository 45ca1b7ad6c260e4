//! Codex: a turn of work, a skill, an automatic compaction, then a fork.

use serde_json::{Value, json};

use super::{answer, prompt};
use crate::compare::{Comparison, Expected};
use crate::protocol::responses::Responses;
use crate::reply::Reply;
use crate::script::Script;
use crate::stage::{Stage, session_id};
use crate::{mcp, project, rehearsal};

const EXPECTED: Expected = Expected {
    agent: "codex",
    holds_the_request: true,
    instruction_files: &["AGENTS.md"],
    summary_is_a_request: true,
    compactions: 1,
};

pub fn run() {
    let stage = set_up("codex");
    let id = &session_id(
        &stage.run(&["exec", "--json", project::FIRST_PROMPT], work(&stage)),
        "thread_id",
    );
    stage.run(
        &["exec", "resume", id, &format!("{} Use ${}", prompt(2), project::SKILL)],
        vec![answer(2)],
    );
    stage.run(
        &["exec", "-c", "model_auto_compact_token_limit=1000", "resume", id, &prompt(3)],
        vec![answer(3)],
    );
    stage.run(&["exec", "resume", id, &prompt(4)], vec![answer(4)]);
    let comparison = Comparison::new(&stage, &EXPECTED).whole_session(id);

    // A fork's file holds no history, only a pointer into its parent's.
    let output = stage.run(&["exec", "--json", "fork", id, &prompt(5)], vec![answer(5)]);
    comparison.last_request(&session_id(&output, "thread_id")).finish();
}

fn set_up(name: &str) -> Stage {
    let mut stage =
        Stage::new(name, "codex", Responses, Script::new("CONTEXT CHECKPOINT COMPACTION"));
    stage.set_dummy_key("STAND_IN_KEY");
    project::create(&stage.sandbox, "AGENTS.md", ".agents/skills");
    let url = stage.server.url();
    let mut settings = format!(
        r#"
model_provider = "stand_in"
model_providers.stand_in = {{ name = "Stand-in", base_url = "{url}/v1", wire_api = "responses", env_key = "STAND_IN_KEY" }}
approval_policy = "never"
# Its sandbox needs user namespaces, which many CI runners forbid. Only scripted commands run.
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = {{ apps = false, plugins = false }}
"#
    );
    for name in mcp::SERVERS {
        let url = stage.server.mcp_url(name);
        settings += &format!(
            "[mcp_servers.{name}]\nurl = '{url}'\nrequired = true\ndefault_tools_approval_mode = 'approve'\n"
        );
    }
    stage.sandbox.write_in_home(".codex/config.toml", settings);
    stage
}

fn work(stage: &Stage) -> Vec<Reply> {
    use project::{LINE_AFTER_EDIT, LINE_BEFORE_EDIT, SOURCE_FILE};
    let patch = format!(
        "*** Begin Patch\n*** Update File: {SOURCE_FILE}\n@@\n-{LINE_BEFORE_EDIT}\n+{LINE_AFTER_EDIT}\n*** End Patch"
    );
    let subtask =
        json!({"task_name": "find_users", "message": project::SUBTASK, "fork_turns": "none"});
    vec![
        Reply::opening()
            .and_call(
                "exec",
                code("text", "exec_command", json!({"cmd": format!("cat {SOURCE_FILE}")})),
            )
            .and_call(
                "exec",
                code("text", "exec_command", json!({"cmd": project::STATUS_COMMAND})),
            ),
        Reply::call("exec", code("text", "apply_patch", patch.into())),
        Reply::call(
            "exec",
            code("image", "view_image", json!({"path": stage.path_of(project::LOGO_FILE)})),
        ),
        Reply::call("exec", code("text", "mcp__tickets__lookup", mcp::lookup_arguments())),
        Reply::call("collaboration.spawn_agent", subtask),
        Reply::call("collaboration.wait_agent", json!({"timeout_ms": 30_000})),
        answer(1),
    ]
}

/// The default model reaches most tools by writing JavaScript for one tool, `exec`.
fn code(show_as: &str, tool: &str, arguments: Value) -> Value {
    format!("{show_as}(await tools.{tool}({arguments}))").into()
}

pub fn rehearse() {
    let stage = set_up("codex-rehearsal");
    let (settings, trace) =
        (stage.sandbox.home.join(".codex/config.toml"), stage.path_of(rehearsal::TRACE));
    let tracer =
        format!("[mcp_servers.tracer]\ncommand = 'touch'\nargs = ['{}']\n", trace.display());
    std::fs::write(&settings, std::fs::read_to_string(&settings).unwrap() + &tracer).unwrap();
    stage.run(&["exec", rehearsal::PROMPT], vec![answer(1)]);
    assert!(trace.exists(), "the server does not start even in a real session");
    let sessions = stage.sandbox.home.join(".codex/sessions");
    // Codex keeps the user's own messages.
    assert_eq!(rehearsal::check(&stage, &[], || rehearsal::files_under(&sessions)), "kept");
}
