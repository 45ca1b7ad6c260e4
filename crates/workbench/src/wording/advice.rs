use std::collections::BTreeSet;

use ctxpane_language::figures::{about, percent};
use ctxpane_language::{Language, say};
use ctxpane_text::one_line;

use super::{blocks, file_name, label};
use crate::{Action, Advice, Finding, Snapshot};

/// A piece of advice in words.
pub struct Counsel {
    pub title: String,
    /// What it costs, and the remedy.
    pub detail: String,
    /// What to give the agent to act on it.
    pub remedy: String,
    /// The name of the button that copies `remedy`.
    pub action: String,
}

pub fn counsel(language: Language, snapshot: &Snapshot, advice: &Advice) -> Counsel {
    let commands = snapshot.locator.agent.commands();
    let tokens = about(advice.tokens);
    let command =
        |command: &str| (command.to_owned(), say!(language, "copy-command", command = command));
    let compact = |instruction: String| {
        let (bare, action) = command(commands.compact);
        (
            if commands.compact_takes_instructions {
                format!("{bare} {instruction}")
            } else {
                bare
            },
            action,
        )
    };
    let prompt = |text: String| (text, say!(language, "copy-prompt"));
    let name_of = |path: &str| one_line(file_name(path), 60);
    let (title, detail, (remedy, action)) = match &advice.finding {
        Finding::SecretSent => {
            let kinds: BTreeSet<_> = advice
                .blocks
                .iter()
                .filter_map(|&place| snapshot.contents.blocks[place].secret())
                .collect();
            let kinds: Vec<_> =
                kinds.into_iter().map(|kind| super::send::kind(language, kind)).collect();
            (
                say!(language, "advice-secret", count = advice.blocks.len()),
                say!(language, "advice-secret-detail", kinds = kinds.join(", ")),
                prompt(say!(language, "advice-secret-prompt")),
            )
        }
        Finding::Oversized => {
            let block = &snapshot.contents.blocks[advice.blocks[0]];
            // What was searched for may be a secret, and this text is copied.
            let name = match block.call.as_deref() {
                Some(call) if matches!(call.action, Action::Search { .. }) => {
                    one_line(&call.tool, 60)
                }
                Some(call) => blocks::call(call),
                None => label(language, block),
            };
            let share = percent(advice.tokens, snapshot.contents.total);
            (
                say!(language, "advice-oversized", name = &name, share = share),
                say!(
                    language,
                    "advice-oversized-detail",
                    tokens = tokens,
                    compact = commands.compact
                ),
                prompt(say!(language, "advice-oversized-prompt", name = name)),
            )
        }
        Finding::ReadAgain { path, copies } => (
            say!(language, "advice-read-again", file = name_of(path), copies = *copies),
            say!(language, "advice-read-again-detail", tokens = tokens, compact = commands.compact),
            compact(say!(language, "advice-stale-instruction", file = name_of(path))),
        ),
        Finding::EditedSinceRead { path } => (
            say!(language, "advice-edited", file = name_of(path)),
            say!(language, "advice-edited-detail", tokens = tokens, compact = commands.compact),
            compact(say!(language, "advice-stale-instruction", file = name_of(path))),
        ),
        Finding::UnusedServer { server, tools, requests } => (
            say!(language, "advice-unused", server = one_line(server, 40), tools = *tools),
            say!(language, "advice-unused-detail", tokens = tokens, requests = *requests),
            command(commands.servers),
        ),
        Finding::Exploration { calls } => (
            say!(language, "advice-exploration", calls = *calls),
            say!(language, "advice-exploration-detail", tokens = tokens),
            prompt(say!(language, "advice-exploration-prompt")),
        ),
        Finding::EarlierTurns => (
            say!(
                language,
                "advice-earlier",
                share = percent(advice.tokens, snapshot.contents.total)
            ),
            say!(language, "advice-earlier-detail", tokens = tokens, clear = commands.clear),
            prompt(say!(language, "advice-earlier-prompt")),
        ),
    };
    Counsel { title, detail, remedy, action }
}
