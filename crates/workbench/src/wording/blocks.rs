use ctxpane_agents::{Call, Outcome};
use ctxpane_context::Measure;
use ctxpane_language::{Language, say};
use ctxpane_text::one_line;

use super::file_name;
use crate::{Action, Block, Category, Kind, Shape};

/// A result shorter than this is not described by its length.
const MANY_LINES: usize = 100;

pub fn category(language: Language, category: Category) -> String {
    let key = match category {
        Category::System => "category-system",
        Category::Tools => "category-tools",
        Category::Instructions => "category-instructions",
        Category::Skills => "category-skills",
        Category::Unattributed => "category-unattributed",
        Category::Summary => "category-summary",
        Category::User => "category-user",
        Category::Agent => "category-agent",
        Category::Results => "category-results",
    };
    say!(language, key)
}

/// A block's name, with its size in lines, tools or pixels and how its tool call ended.
pub fn label(language: Language, block: &Block) -> String {
    let details = block.measure.iter().flat_map(|measure| details(language, measure));
    [name(language, block)].into_iter().chain(details).collect::<Vec<_>>().join(" · ")
}

/// The label, then ever shorter stand-ins for where it does not fit.
pub fn labels(language: Language, block: &Block) -> Vec<String> {
    let name = name(language, block);
    let brief = match (block.kind(), block.call.as_deref().map(subject)) {
        (Some(Kind::Result { .. }), Some(subject)) if !subject.is_empty() => one_line(subject, 80),
        (Some(Kind::Call(call)), _) => one_line(&call.tool, 80),
        (Some(Kind::SystemPrompt | Kind::SkillListing | Kind::Summary), _) => {
            category(language, block.category)
        }
        _ => name.clone(),
    };
    let stem = super::path_of(block).and(brief.rsplit_once('.')).map(|(stem, _)| stem.to_owned());
    [label(language, block), name, brief]
        .into_iter()
        .chain(stem.filter(|stem| !stem.is_empty()))
        .collect()
}

fn name(language: Language, block: &Block) -> String {
    let Some(measure) = &block.measure else { return category(language, block.category) };
    let opening = match &measure.shape {
        Shape::Text { opening, .. } if !opening.is_empty() => Some(opening.clone()),
        _ => None,
    };
    let name = match &measure.kind {
        Kind::SystemPrompt => say!(language, "block-system-prompt"),
        Kind::Reminder(name) => {
            say!(language, "block-reminder", name = name.replace(['_', '-'], " "))
        }
        Kind::Tools { server } => {
            server.clone().unwrap_or_else(|| say!(language, "block-built-in-tools"))
        }
        Kind::DeferredTools => say!(language, "block-deferred-tools"),
        Kind::Instructions { path } | Kind::File { path } => file_name(path).to_owned(),
        Kind::SkillListing => say!(language, "block-skill-listing"),
        Kind::AgentListing => say!(language, "block-agent-listing"),
        Kind::Skill { name } => say!(language, "block-skill", name = name.as_str()),
        Kind::Prompt => opening.unwrap_or_else(|| category(language, Category::User)),
        Kind::Command { name } => name.clone(),
        Kind::Reply => opening.unwrap_or_else(|| category(language, Category::Agent)),
        Kind::Thinking => say!(language, "block-thinking"),
        Kind::Call(own) => say!(language, "block-call", call = call(own)),
        Kind::Result { .. } => {
            block.call.as_deref().map_or_else(|| say!(language, "block-result"), call)
        }
        Kind::Summary => say!(language, "block-summary"),
    };
    one_line(&name, 80)
}

fn details(language: Language, measure: &Measure) -> impl Iterator<Item = String> + use<> {
    let outcome = match measure.kind {
        Kind::Result { outcome: Outcome::Cleared, .. } => Some(say!(language, "block-cleared")),
        Kind::Result { outcome: Outcome::Failed, .. } => Some(say!(language, "block-failed")),
        _ => None,
    };
    let size = match measure.shape {
        Shape::Text { lines: lines @ MANY_LINES.., .. }
            if matches!(measure.kind, Kind::Result { .. } | Kind::File { .. }) =>
        {
            Some(say!(language, "lines", count = lines))
        }
        Shape::Definitions { tools } => Some(say!(language, "tools", count = tools)),
        Shape::Image(Some((width, height))) => {
            Some(format!("{} {width}×{height}", say!(language, "block-image")))
        }
        Shape::Image(None) => Some(say!(language, "block-image")),
        _ => None,
    };
    outcome.into_iter().chain(size)
}

fn subject(call: &Call) -> &str {
    match &call.action {
        Action::Read { path, .. } => file_name(path),
        Action::Edit { paths } => paths.first().map_or("", |path| file_name(path)),
        Action::Search { query: text }
        | Action::Run { program: text }
        | Action::Delegate { task: text }
        | Action::Skill { name: text } => text,
        Action::Other => "",
    }
}

pub(super) fn call(call: &Call) -> String {
    let server = call.server.as_ref().map(|server| format!("{server}: ")).unwrap_or_default();
    one_line(&format!("{server}{} {}", call.tool, subject(call)), 80)
}

/// What to say in place of the text, for a block that has none.
pub fn explanation(language: Language, block: &Block) -> Option<String> {
    let key = match block.measure.as_deref().map(|measure| (&measure.kind, &measure.shape)) {
        None => "explain-unattributed",
        Some((Kind::Thinking, Shape::Hidden)) => "explain-thinking",
        Some((Kind::Summary, Shape::Hidden)) => "explain-sealed-summary",
        Some((_, Shape::Hidden)) => "explain-hidden",
        Some((_, Shape::Image(_))) => "explain-image",
        Some(_) => return None,
    };
    Some(say!(language, key))
}
