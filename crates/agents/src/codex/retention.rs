//! What Codex keeps at a compaction, and loads at its start.

use std::path::Path;

use crate::retention::down_from_repository;
use crate::{Environment, Limit, Loading, Outline, Retention, Verbatim};

pub(super) fn retention(outline: &Outline, environment: &Environment) -> Retention {
    let settings = super::settings(outline.folder.as_deref(), environment);
    // OpenAI's service compacts on its side, and keeps more.
    let is_remote = settings.get("/model_provider").is_none_or(|provider| provider == "openai");
    let verbatim = Verbatim::Prompts { tokens: if is_remote { 64_000 } else { 20_000 } };
    Retention { verbatim, summary_tokens: 1_500, files: None, skills: None }
}

pub(super) fn loading(folder: &Path, environment: &Environment) -> Loading {
    let chosen = super::settings(Some(folder), environment)
        .get("/project_doc_max_bytes")
        .and_then(serde_json::Value::as_u64);
    let limit = Limit::SharedBytes(chosen.unwrap_or(32 << 10) as usize);
    let file_in = |at: &Path| {
        Some(at.join("AGENTS.override.md"))
            .filter(|path| path.is_file())
            .unwrap_or_else(|| at.join("AGENTS.md"))
    };
    let project =
        down_from_repository(folder).into_iter().map(|at| limit.on(file_in(at))).collect();
    Loading::new(
        vec![Limit::None.on(file_in(&super::home(environment)))],
        project,
        limit.on(file_in(folder)),
    )
}
