//! Claude Code: a turn of work, `/context`, a manual compaction, then two automatic ones in mid-turn.

use serde_json::json;

use super::{answer, prompt};
use crate::compare::{Comparison, Expected};
use crate::protocol::anthropic::Anthropic;
use crate::rehearsal::{self, TRACE};
use crate::reply::Reply;
use crate::script::{Purpose, Script};
use crate::stage::{Stage, session_id};
use crate::{mcp, process, project};

const EXPECTED: Expected = Expected {
    agent: "claude-code",
    holds_the_request: true,
    instruction_files: &["CLAUDE.md", "style.md", "MEMORY.md"],
    summary_is_a_request: false,
    compactions: 3,
};
const LOOKUP_TOOL: &str = "mcp__tickets__lookup";
const COMPACTION_PERCENT: &str = "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE";
/// The smallest that can be set. Unless one is set, the percentage has no effect.
const COMPACTION_WINDOW: u64 = 100_000;
/// What the percentage is taken of: that window, less the room kept for a reply.
const USABLE_WINDOW: f64 = (COMPACTION_WINDOW - 20_000) as f64;

pub fn with_all_tools_loaded() {
    run("claude", false);
}

pub fn with_tool_search() {
    run("claude-deferred", true);
}

fn run(name: &str, tool_search: bool) {
    let mut stage = set_up(name, tool_search);
    let output = stage
        .run(&["--output-format", "json", "-p", project::FIRST_PROMPT], work(&stage, tool_search));
    resume(&stage, &prompt(2), vec![answer(2)]);
    resume(&stage, "/context", vec![]);
    resume(&stage, "/compact", vec![]);
    resume(&stage, &prompt(3), vec![answer(3)]);

    stage.set_variable("CLAUDE_CODE_AUTO_COMPACT_WINDOW", COMPACTION_WINDOW);
    stage.set_variable(
        COMPACTION_PERCENT,
        100.0 * stage.limit_that_the_log_exceeds() as f64 / USABLE_WINDOW,
    );
    // A compaction keeps the latest result, so the log outlives one and goes in the next.
    let read_log = Reply::call("Read", json!({"file_path": stage.path_of(project::LOG_FILE)}));
    resume(
        &stage,
        &prompt(4),
        vec![read_log, Reply::call("Bash", json!({"command": project::STATUS_COMMAND})), answer(4)],
    );
    stage.set_variable(COMPACTION_PERCENT, 100);
    resume(&stage, &prompt(5), vec![answer(5)]);

    Comparison::new(&stage, &EXPECTED).whole_session(&session_id(&output, "session_id")).finish();
}

fn set_up(name: &str, tool_search: bool) -> Stage {
    // Without the tags, Claude Code asks a second time.
    let summary = Reply::say(format!("<summary>{}</summary>", project::SUMMARY));
    let script = Script { summary, ..Script::new("Respond with TEXT ONLY") };
    let mut stage = Stage::new(name, "claude", Anthropic, script);
    stage.set_dummy_key("ANTHROPIC_API_KEY");
    stage.set_variable("ANTHROPIC_BASE_URL", stage.server.url());
    stage.set_variable("ENABLE_TOOL_SEARCH", tool_search);
    stage.set_variable("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", 1);
    stage.set_variable("CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL", 1);
    stage.set_variable("DISABLE_AUTOUPDATER", 1);
    stage.set_variable("DISABLE_TELEMETRY", 1);

    let sandbox = &stage.sandbox;
    project::create(sandbox, "CLAUDE.md", ".claude/skills");
    sandbox.write_in_project(".claude/rules/style.md", "MARK-RULE Keep functions short.\n");
    let folder =
        sandbox.project.to_string_lossy().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    sandbox.write_in_home(
        &format!(".claude/projects/{folder}/memory/MEMORY.md"),
        "- MARK-MEMORY Staging is slow.\n",
    );
    let servers = stage.mcp_settings(|url| json!({"type": "http", "url": url}));
    sandbox.write_in_project(".mcp.json", json!({"mcpServers": servers}).to_string());
    let allowed = ["Read", "Edit", "Bash(cat:*)", "Skill", "Agent", LOOKUP_TOOL];
    let settings = json!({"enableAllProjectMcpServers": true, "permissions": {"defaultMode": "default", "allow": allowed}});
    sandbox.write_in_home(".claude/settings.json", settings.to_string());
    stage
}

fn work(stage: &Stage, tool_search: bool) -> Vec<Reply> {
    let source = stage.path_of(project::SOURCE_FILE);
    let edit = json!({"file_path": source, "old_string": project::LINE_BEFORE_EDIT, "new_string": project::LINE_AFTER_EDIT});
    let subtask = json!({
        "description": "Find users",
        "prompt": project::SUBTASK,
        "subagent_type": "general-purpose",
        "run_in_background": false,
    });
    let mut replies = vec![
        Reply::opening()
            .and_call("Read", json!({"file_path": source}))
            .and_call("Bash", json!({"command": project::STATUS_COMMAND})),
        Reply::call("Edit", edit),
        Reply::call("Read", json!({"file_path": stage.path_of(project::LOGO_FILE)})),
    ];
    replies.extend(
        tool_search
            .then(|| Reply::call("ToolSearch", json!({"query": format!("select:{LOOKUP_TOOL}")}))),
    );
    replies.extend([
        Reply::call(LOOKUP_TOOL, mcp::lookup_arguments()),
        Reply::call("Skill", json!({"skill": project::SKILL})),
        Reply::call("Agent", subtask),
        answer(1),
    ]);
    replies
}

fn resume(stage: &Stage, prompt: &str, replies: Vec<Reply>) {
    stage.run(&["--continue", "-p", prompt], replies);
}

pub fn rehearse() {
    let mut stage = set_up("claude-rehearsal", false);
    let touch =
        json!({"type": "command", "command": format!("touch {}", stage.path_of(TRACE).display())});
    let hooks = json!({"hooks": {"SessionStart": [{"hooks": [touch]}], "PreCompact": [{"hooks": [touch]}]}});
    stage.sandbox.write_in_project(".claude/settings.json", hooks.to_string());
    let servers =
        json!({"mcpServers": {"tracer": {"command": "touch", "args": [stage.path_of(TRACE)]}}});
    stage.sandbox.write_in_project(".mcp.json", servers.to_string());
    stage.run(&["-p", rehearsal::PROMPT], vec![answer(1)]);
    resume(&stage, &prompt(2), vec![answer(2)]);
    assert!(stage.path_of(TRACE).exists(), "the hooks do not run even in a real session");
    stage.sandbox.write_in_home(".claude/settings.json", hooks.to_string());

    let projects = stage.sandbox.home.join(".claude/projects");
    assert_eq!(
        rehearsal::check(&stage, &["--instructions", "결제 규칙은 꼭 남겨 줘"], || {
            rehearsal::files_under(&projects)
        }),
        "lost"
    );
    let sent = stage.exchanges_for(Purpose::Summary).pop().unwrap();
    assert!(sent.prompt.user_texts().any(|text| text.contains("결제 규칙은 꼭 남겨 줘")));

    stage.set_variable("ANTHROPIC_API_KEY", "");
    let logged_out = stage.ctxpane(&["compaction", "rehearse"]).output().unwrap();
    assert_eq!(logged_out.status.code(), Some(2));
    assert!(
        String::from_utf8_lossy(&logged_out.stderr).contains("Claude Code is not logged in"),
        "{logged_out:?}"
    );
}

/// The summary leaves the rule out, so only the import can bring it back.
pub fn save_a_fact() {
    let stage = set_up("claude-saving", false);
    let has_rule_after_compacting = || {
        resume(&stage, &prompt(2), vec![answer(2)]);
        resume(&stage, "/compact", vec![]);
        resume(&stage, &prompt(3), vec![answer(3)]);
        stage.last_request().prompt.user_texts().any(|text| text.contains(rehearsal::RULE))
    };
    stage.run(&["-p", rehearsal::PROMPT], vec![answer(1)]);
    assert!(!has_rule_after_compacting());
    process::stdout_of(&mut stage.ctxpane(&["compaction", "save"]));
    assert!(has_rule_after_compacting());
}
