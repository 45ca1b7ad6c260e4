//! How large the window is, and how we know.

use ctxpane_agents::{Agent, Environment, Limits, Outline};
use ctxpane_tokens::ModelTable;
use serde::Serialize;

/// Recall tends to fall past this many tokens, however large the window.
pub const RECALL_MARK: u64 = 256_000;
const ASSUMED: u64 = 200_000;
const USUAL_SIZES: [u64; 6] = [128_000, 200_000, 272_000, 400_000, 1_000_000, 2_000_000];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Window {
    pub tokens: u64,
    pub source: WindowSource,
    /// `None` where the user has turned automatic compaction off.
    pub compacts_at: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum WindowSource {
    /// The agent wrote it in the transcript.
    Session,
    Table,
    /// The user's own entry in the model table.
    Override,
    /// The session outgrew the expected size, or compacted by itself far below it.
    Evidence,
    /// The model is unknown.
    Assumed,
}

pub fn window(
    agent: &dyn Agent,
    outline: &Outline,
    model: &str,
    models: &ModelTable,
    environment: &Environment,
) -> Window {
    let entry = models.lookup(model);
    let sized = |tokens, source| {
        let reported = source == WindowSource::Session;
        let limits = Limits {
            window: tokens,
            reported,
            input: entry.input_limit,
            output: entry.output_limit,
        };
        let compacts_at = agent.compacts_at(limits, outline, environment);
        Window { tokens, source, compacts_at: compacts_at.map(|at| at.min(tokens)) }
    };
    let reported = outline.windows.iter().rfind(|(own, _)| **own == *model || own.is_empty());
    let expected = match (reported, entry.window) {
        (Some(&(_, tokens)), _) => sized(tokens, WindowSource::Session),
        (None, Some(tokens)) if entry.window_overridden => sized(tokens, WindowSource::Override),
        (None, Some(tokens)) => sized(tokens, WindowSource::Table),
        (None, None) => sized(ASSUMED, WindowSource::Assumed),
    };

    let prompts = outline.requests.iter().filter(|request| *request.model == *model);
    let peak = prompts.map(|request| request.prompt).max().unwrap_or(0);
    let larger_than = |tokens: u64| {
        let usual = USUAL_SIZES.into_iter().filter(move |&size| size >= tokens);
        usual
            .chain([tokens.next_multiple_of(1_000_000)])
            .map(|size| sized(size, WindowSource::Evidence))
    };
    // Codex reports 95% of its window, which a prompt can pass without the figure being wrong.
    if peak > expected.tokens + expected.tokens / 18 * u64::from(reported.is_some()) {
        // Of the windows above 200K, only 1M is offered for the same model.
        return larger_than(peak)
            .find(|window| window.tokens >= 1_000_000 || entry.window.is_none())
            .unwrap_or(expected);
    }
    let is_guess = matches!(expected.source, WindowSource::Table | WindowSource::Assumed);
    if is_guess
        && compacted_by_itself_near(outline, model, peak)
        && expected.compacts_at.is_some_and(|at| peak < at / 2)
        && let Some(smaller) =
            larger_than(peak).find(|window| window.compacts_at >= Some(peak / 10 * 9))
        && smaller.compacts_at <= Some(peak / 2 * 3)
    {
        return smaller;
    }
    expected
}

/// Whether the largest prompts of the session are the ones that set off a compaction.
fn compacted_by_itself_near(outline: &Outline, model: &str, peak: u64) -> bool {
    let automatic =
        outline.compactions.iter().filter(|compaction| compaction.automatic == Some(true));
    let mut last_requests =
        automatic.filter_map(|compaction| outline.requests.get(compaction.after.checked_sub(1)?));
    last_requests.any(|request| *request.model == *model && request.prompt >= peak / 5 * 4)
}
