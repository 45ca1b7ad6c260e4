//! Where Claude Code compacts by itself, with the settings that move that point.

use std::path::Path;

use serde_json::Value;

use crate::Environment;
use crate::settings::Settings;

/// Room for the summary, and a margin.
const KEPT_BACK: u64 = 33_000;
const SUMMARY_ROOM: u64 = 20_000;

pub(super) fn compacts_at(window: u64, project: Option<&Path>, env: &Environment) -> Option<u64> {
    let in_project = ["settings.local.json", "settings.json"]
        .map(|name| Some(project?.join(".claude").join(name)));
    let settings = Settings::read(
        in_project.into_iter().flatten().chain([super::home(env).join("settings.json")]),
    );
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let variable = |name: &str| {
        settings.get(&format!("/env/{name}")).map(plain).or(env.text(name).map(str::to_owned))
    };
    let is_set = |name| {
        variable(name).is_some_and(|value| {
            ["1", "true", "yes", "on"].contains(&value.to_lowercase().as_str())
        })
    };
    if is_set("DISABLE_AUTO_COMPACT")
        || is_set("DISABLE_COMPACT")
        || settings.get("/autoCompactEnabled").is_some_and(|on| on == false)
    {
        return None;
    }
    let chosen = variable("CLAUDE_CODE_AUTO_COMPACT_WINDOW")
        .or(settings.get("/autoCompactWindow").map(plain));
    let window = chosen
        .and_then(|size| size.parse::<u64>().ok())
        .map_or(window, |size| size.max(100_000).min(window));
    let usual = window.saturating_sub(KEPT_BACK);
    let percent =
        variable("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE").and_then(|percent| percent.parse::<f64>().ok());
    let lowered =
        |percent: f64| (window.saturating_sub(SUMMARY_ROOM) as f64 * percent / 100.0) as u64;
    Some(
        percent
            .filter(|&percent| percent > 0.0)
            .map_or(usual, |percent| lowered(percent).min(usual)),
    )
}
