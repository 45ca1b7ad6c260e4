//! Compacts a fork that is never saved.

use crate::json::Fields;
use crate::settings::Settings;
use crate::{Refusal, Rehearsal};

const LOGIN: &str = "claude /login";
const FORK: [&str; 6] = [
    "--fork-session",
    "--no-session-persistence",
    "--output-format",
    "stream-json",
    "--verbose",
    "-p",
];
/// Print mode trusts a project without asking, so only the user's own settings are loaded.
const NOTHING_ELSE_RUNS: [&str; 5] = [
    "--setting-sources",
    "user",
    "--strict-mcp-config",
    "--settings",
    r#"{"disableAllHooks":true}"#,
];
const SERVICE_VARIABLES: [&str; 6] = [
    "ANTHROPIC_BASE_URL",
    "ANTHROPIC_BEDROCK_BASE_URL",
    "ANTHROPIC_VERTEX_BASE_URL",
    "CLAUDE_CODE_USE_BEDROCK",
    "CLAUDE_CODE_USE_VERTEX",
    "CLAUDE_CODE_USE_FOUNDRY",
];

pub(super) fn check(rehearsal: &Rehearsal<'_>) -> Result<(), Refusal> {
    if project_chooses_service(rehearsal) {
        return Err(Refusal::ProjectService);
    }
    rehearsal.command("claude").map(drop)
}

pub(super) fn run(rehearsal: &Rehearsal<'_>) -> Result<String, Refusal> {
    let mut command = rehearsal.command("claude")?;
    command
        .arg("-r")
        .arg(std::path::absolute(&rehearsal.locator.path)?)
        .args(NOTHING_ELSE_RUNS)
        .args(FORK);
    // The first would stop it inside another session, and the second would change the session's model.
    command.env_remove("CLAUDECODE").env_remove("ANTHROPIC_MODEL");
    // A rejected key is otherwise tried again for minutes.
    command.env("CLAUDE_CODE_MAX_RETRIES", "2");
    let mut running = rehearsal.start(command)?;
    running.write(format!("/compact {}", rehearsal.instructions).trim_end());
    running.close_input();

    let (mut is_compacted, mut summary, mut complaint) = (false, None, String::new());
    while let Some(event) = running.event()? {
        let content = &event["message"]["content"];
        match event.text("type") {
            "system" if event["subtype"] == "compact_boundary" => is_compacted = true,
            "user" if is_compacted && summary.is_none() => {
                let parts = event["message"].list("content").iter().map(|part| part.text("text"));
                summary = Some(parts.chain(content.as_str()).collect::<String>());
            }
            // A compaction that fails still ends in success.
            _ if complaint.is_empty() => {
                complaint = event["errors"][0]
                    .as_str()
                    .unwrap_or(event.first_text(&["compact_error", "result"]))
                    .to_owned();
            }
            _ => {}
        }
    }
    summary.ok_or_else(|| running.failure(&complaint, LOGIN))
}

fn project_chooses_service(Rehearsal { outline, environment, .. }: &Rehearsal<'_>) -> bool {
    let folders =
        outline.folder.iter().flat_map(|folder| crate::retention::down_from_repository(folder));
    let project = Settings::read(folders.flat_map(|folder| {
        ["settings.local.json", "settings.json"].map(|name| folder.join(".claude").join(name))
    }));
    let user = Settings::read([super::home(environment).join("settings.json")]);
    SERVICE_VARIABLES.into_iter().any(|name| {
        let pointer = format!("/env/{name}");
        let in_effect =
            user.get(&pointer).and_then(|value| value.as_str()).or(environment.text(name));
        project
            .get(&pointer)
            .is_some_and(|chosen| chosen.as_str() != in_effect || in_effect.is_none())
    })
}
