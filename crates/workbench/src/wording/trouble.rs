use std::path::Path;

use ctxpane_agents::{Error as Cause, Problem};
use ctxpane_language::{Language, say};
use ctxpane_redact::BadTerm;
use ctxpane_text::one_line;

use crate::{Error, Flaw, Outline};

const LONGEST: usize = 500;

pub fn error(language: Language, error: &Error) -> String {
    let shown = |path: &Path| one_line(&path.to_string_lossy(), LONGEST);
    match error {
        Error::File { path, cause } => format!("{}: {}", file_cause(language, cause), shown(path)),
        Error::Binary { path } => format!("{}: {}", say!(language, "error-binary"), shown(path)),
        Error::NoSessionHere { folder } => {
            say!(language, "error-no-session-here", folder = shown(folder))
        }
        Error::UnknownSession { name } => {
            say!(language, "error-unknown-session", name = one_line(name, LONGEST))
        }
        Error::AmbiguousSession { name, ids } => {
            let (name, some) = (one_line(name, LONGEST), one_line(&ids.join(", "), LONGEST));
            say!(language, "error-ambiguous-session", name = name, count = ids.len(), ids = some)
        }
        Error::NoSuchRequest { asked, requests } => {
            say!(language, "error-no-such-request", asked = *asked, requests = *requests)
        }
        Error::UnknownSubagent { name } => {
            say!(language, "error-unknown-subagent", name = one_line(name, LONGEST))
        }
        Error::Document { path, cause } => {
            format!("{}: {}", super::files::document_error(language, cause), shown(path))
        }
        Error::Store(cause) => super::files::store_error(language, cause),
        Error::NoSuchVersion { asked, versions } => {
            say!(language, "error-no-such-version", asked = *asked, versions = *versions)
        }
        Error::NoSuchFact { name } => {
            say!(language, "error-no-such-fact", name = one_line(name, 80))
        }
        Error::NoSuchBlock { asked, blocks } => {
            say!(language, "error-no-such-block", asked = *asked, blocks = *blocks)
        }
        Error::NotLoaded { path, is_utf8 } => say!(
            language,
            if *is_utf8 { "error-past-limit" } else { "error-not-utf8" },
            path = shown(path)
        ),
        Error::LinkedOut { path } => say!(language, "error-linked-out", path = shown(path)),
        Error::EmptyFact => say!(language, "error-empty-fact"),
        Error::FactTooLong => {
            say!(language, "error-long-fact", most = crate::compaction::LONGEST_FACT)
        }
        Error::NoProject { folder } => say!(language, "error-no-project", folder = shown(folder)),
        Error::Rehearsal { agent, cause } => super::compaction::refusal(language, *agent, cause),
        Error::NothingToHandOff => say!(language, "error-nothing-to-hand-off"),
        Error::BadTerm(BadTerm::Empty { text }) => {
            say!(language, "error-empty-term", term = one_line(text, 80))
        }
        Error::BadTerm(BadTerm::Pattern { text, reason }) => {
            say!(
                language,
                "error-bad-pattern",
                term = one_line(text, 80),
                reason = one_line(reason, LONGEST)
            )
        }
        Error::NoSuchTerm { text } => {
            say!(language, "error-no-such-term", term = one_line(text, 80))
        }
        Error::Glossary { path, reason } => {
            say!(language, "error-glossary", reason = one_line(reason, LONGEST), path = shown(path))
        }
        Error::BudgetTooSmall => say!(language, "error-budget"),
        Error::NotCopied(cause) => {
            say!(language, "not-copied", error = self::error(language, cause))
        }
        Error::Interrupted => say!(language, "error-interrupted"),
        Error::Demo(cause) => say!(language, "error-demo", reason = cause.to_string()),
        Error::ModelTable { path, reason } => {
            say!(
                language,
                "error-model-table",
                reason = one_line(reason, LONGEST),
                path = shown(path)
            )
        }
    }
}

fn file_cause(language: Language, cause: &Cause) -> String {
    match cause {
        Cause::Missing => say!(language, "error-missing"),
        Cause::Empty => say!(language, "error-empty"),
        Cause::NotATranscript => say!(language, "error-not-a-transcript"),
        Cause::Damaged { line } => say!(language, "error-damaged", line = *line),
        Cause::TooLarge { megabytes } => say!(language, "error-too-large", megabytes = *megabytes),
        Cause::NoSession => say!(language, "error-no-session-in-database"),
        Cause::Database(_) | Cause::Io(_) => {
            say!(language, "error-unreadable", reason = one_line(&cause.to_string(), LONGEST))
        }
    }
}

/// A sentence for each way in which the transcript fell short.
pub fn problems(language: Language, outline: &Outline) -> Vec<String> {
    let sentence = |&Problem { ref flaw, count, first_line }: &Problem| {
        let what = match flaw {
            Flaw::Broken => say!(language, "problem-broken", count = count),
            Flaw::NotUtf8 => say!(language, "problem-not-utf8", count = count),
            Flaw::TooLong => say!(language, "problem-too-long", count = count),
            Flaw::UnknownKind(kind) => {
                say!(language, "problem-unknown", count = count, kind = kind.as_str())
            }
        };
        match first_line {
            Some(line) => say!(language, "problem-at", problem = what, line = line),
            None => what,
        }
    };
    outline.problems.iter().map(sentence).collect()
}
