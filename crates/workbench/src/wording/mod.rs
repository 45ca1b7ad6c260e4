//! Figures and findings in words, the same in the window and the terminal.
//!
//! Whatever comes from a transcript leaves here as printable text on one line.

mod advice;
mod blocks;
pub mod compaction;
pub mod files;
mod origin;
pub mod send;
mod trouble;

use ctxpane_language::figures::{about, exact, percent, short};
use ctxpane_language::{Language, say};
use ctxpane_text::one_line;
use jiff::Timestamp;

pub use advice::{Counsel, counsel};
pub use blocks::{category, explanation, label, labels};
pub use origin::{arrival, first_request, path_of, request_details, source};
pub use trouble::{error, problems};

use crate::{Accuracy, Basis, Headroom, Moment, Snapshot, SubagentRun, Window, WindowSource};

/// The last part of a path, which may be another system's.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(path)
}

pub fn title(language: Language, title: Option<&str>) -> String {
    title.map_or_else(|| say!(language, "untitled"), str::to_owned)
}

/// Project, branch, agent and model.
pub fn whereabouts(snapshot: &Snapshot) -> String {
    let Snapshot { project, outline, locator, contents, .. } = snapshot;
    let project = project.as_ref().map(crate::Project::name).unwrap_or_default();
    let parts = [
        &project,
        outline.branch.as_deref().unwrap_or_default(),
        locator.agent.name(),
        &contents.model,
    ];
    let parts = parts.into_iter().filter(|part| !part.is_empty()).map(|part| one_line(part, 40));
    parts.collect::<Vec<_>>().join(" · ")
}

pub fn window(language: Language, window: Window) -> String {
    let key = match window.source {
        WindowSource::Session => "window-session",
        WindowSource::Table => "window-table",
        WindowSource::Override => "window-override",
        WindowSource::Evidence => "window-evidence",
        WindowSource::Assumed => "window-assumed",
    };
    say!(language, key, size = short(window.tokens))
}

/// `149,669`, or `≈149,669` where any of it is our estimate.
pub fn total(snapshot: &Snapshot) -> String {
    let mark = if snapshot.contents.basis == Basis::Reported { "" } else { "≈" };
    format!("{mark}{}", exact(snapshot.contents.total))
}

/// Where the total comes from.
pub fn basis(language: Language, snapshot: &Snapshot) -> String {
    let Snapshot { contents, outline, .. } = snapshot;
    match (contents.basis, outline.requests.last()) {
        (Basis::Reported, _) => say!(language, "basis-reported"),
        (Basis::ReportedPlusNew, Some(last)) => {
            let new = about(contents.total.saturating_sub(last.prompt));
            say!(language, "basis-plus-new", reported = last.prompt, new = new)
        }
        (_, None) => say!(language, "basis-no-request"),
        _ if outline.just_compacted() => say!(language, "basis-compacted"),
        _ => say!(language, "basis-estimated"),
    }
}

/// How the figures were come by, and what a reader must know before trusting them.
pub fn notes(language: Language, snapshot: &Snapshot) -> Vec<String> {
    const WHOLE: u64 = 1_000_000;
    let contents = &snapshot.contents;
    let shrunk =
        contents.scaled.map(|factor| percent(((1.0 - factor) * WHOLE as f64).ceil() as u64, WHOLE));
    let scaled = shrunk.map(|share| say!(language, "caveat-scaled", share = share));
    let rough = (contents.accuracy == Accuracy::Rough).then(|| say!(language, "caveat-rough"));
    [window(language, snapshot.window), basis(language, snapshot)]
        .into_iter()
        .chain(scaled)
        .chain(rough)
        .collect()
}

pub fn moment(language: Language, snapshot: &Snapshot) -> String {
    let requests = snapshot.outline.requests.len();
    match snapshot.contents.moment {
        Moment::Request(index) => {
            say!(language, "moment-request", number = index + 1, requests = requests)
        }
        Moment::Now => say!(language, "moment-now", requests = requests),
    }
}

pub fn headroom(language: Language, headroom: Option<Headroom>) -> String {
    /// A forecast further out than this says nothing.
    const FURTHEST_TURNS: u64 = 100;
    match headroom {
        None => say!(language, "headroom-off"),
        Some(Headroom { tokens: 0, .. }) => say!(language, "headroom-due"),
        // An agent that works alone for long makes one turn fill the whole window.
        Some(Headroom { tokens, turns: Some(0), requests: Some(requests) }) => {
            say!(language, "headroom-requests", tokens = about(tokens), requests = requests.max(1))
        }
        Some(Headroom { tokens, turns: Some(turns @ ..FURTHEST_TURNS), .. }) => {
            say!(language, "headroom-turns", tokens = about(tokens), turns = turns)
        }
        Some(Headroom { tokens, .. }) => say!(language, "headroom-tokens", tokens = about(tokens)),
    }
}

/// How much a subagent read, and how much of that reached its parent.
pub fn subagent(language: Language, run: &SubagentRun) -> String {
    match (run.context.map(short), run.returned) {
        (None, _) => say!(language, "subagent-starting"),
        (Some(context), 0) => say!(language, "subagent-holds", context = context),
        (Some(context), returned) => {
            say!(language, "subagent-returned", context = context, returned = about(returned))
        }
    }
}

/// In the user's time zone.
pub fn time(time: Timestamp) -> String {
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M:%S").to_string()
}

pub fn age(language: Language, then: Timestamp, now: Timestamp) -> String {
    match now.duration_since(then).as_mins() {
        ..1 => say!(language, "age-now"),
        minutes @ 1..60 => say!(language, "age-minutes", count = minutes),
        minutes @ 60..1_440 => say!(language, "age-hours", count = minutes / 60),
        minutes => say!(language, "age-days", count = minutes / 1_440),
    }
}
