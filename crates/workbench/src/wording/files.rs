//! Handoff files, their findings and their errors in words.

use ctxpane_language::figures::about;
use ctxpane_language::{Language, say};
use ctxpane_store::{Cause, LARGEST_MEGABYTES};
use ctxpane_text::one_line;

use crate::files::decisions::{self, Decision, Status};
use crate::files::{Document, DocumentError, Examined, FileKind, Flaw, Version};

fn short(words: &str) -> String {
    one_line(words, 80)
}

pub fn kind(language: Language, kind: FileKind) -> String {
    say!(language, &format!("kind-{}", kind.id()))
}

pub fn status(language: Language, status: Status) -> String {
    let key = match status {
        Status::Active => "status-active",
        Status::Proposed => "status-proposed",
        Status::Superseded => "status-superseded",
        Status::Dropped => "status-dropped",
    };
    say!(language, key)
}

/// What left the file in that state.
pub fn version(language: Language, version: &Version) -> String {
    match version.label.as_deref() {
        None => say!(language, "version-found"),
        Some(own @ ("save" | "create" | "undo" | "restore")) => {
            say!(language, &format!("version-{own}"))
        }
        Some(command) => short(command),
    }
}

/// How a file stands, in a few words.
pub fn summary(language: Language, own: FileKind, examined: &Examined) -> String {
    match &examined.document {
        Document::Features(list) => {
            say!(language, "summary-features", passing = list.passing(), total = list.items.len())
        }
        Document::Decisions(log) => say!(
            language,
            "summary-decisions",
            active = log.active().count(),
            total = log.entries.len()
        ),
        Document::Progress(log) => match log.newest().and_then(|entry| entry.date.as_deref()) {
            Some(date) => say!(language, "summary-progress", date = date),
            None => say!(language, "entries", count = log.entries.len()),
        },
        Document::Memory(index) if index.lost_lines > 0 => {
            say!(language, "summary-cut-off", count = index.lost_lines)
        }
        Document::Memory(index) => say!(language, "entries", count = index.entries.len()),
        Document::Invalid(DocumentError::InvalidJson { line, .. }) => {
            say!(language, "summary-invalid", line = *line)
        }
        Document::Invalid(error) => document_error(language, error),
        Document::Plain => format!("{} · {}", kind(language, own), about(examined.tokens)),
    }
}

/// A word for the kind of flaw, and a sentence about this one.
pub fn flaw(language: Language, flaw: &Flaw) -> (String, String) {
    let (tag, sentence) = match flaw {
        Flaw::DuplicateId { id, first_line } => (
            "tag-duplicate",
            say!(language, "flaw-duplicate-id", id = short(id), line = *first_line),
        ),
        Flaw::NoVerification { id } => {
            ("tag-no-steps", say!(language, "flaw-no-verification", id = short(id)))
        }
        Flaw::StaleTotal { key, stored, actual } => (
            "tag-stale",
            say!(
                language,
                "flaw-stale-total",
                key = short(key),
                stored = short(stored),
                actual = actual.as_str()
            ),
        ),
        Flaw::Conflict { title, other, other_line } => (
            "tag-conflict",
            say!(
                language,
                "flaw-conflict",
                title = short(title),
                other = short(other),
                line = *other_line
            ),
        ),
        Flaw::Disagrees { id, passes: true } => {
            ("tag-disagrees", say!(language, "flaw-notes-say-failing", id = short(id)))
        }
        Flaw::Disagrees { id, passes: false } => {
            ("tag-disagrees", say!(language, "flaw-notes-say-done", id = short(id)))
        }
        Flaw::RepeatsVerdicts { count } => {
            ("tag-repeats", say!(language, "flaw-repeats-verdicts", count = *count))
        }
        Flaw::RepeatsReason { id } => {
            ("tag-repeats", say!(language, "flaw-repeats-reason", id = short(id)))
        }
        Flaw::PastCutOff { lines } => {
            ("tag-cut-off", say!(language, "flaw-past-cut-off", count = *lines))
        }
        Flaw::DeadLink { target } => {
            ("tag-dead-link", say!(language, "flaw-dead-link", target = short(target)))
        }
        Flaw::UnlistedTopic { file } => {
            ("tag-unlisted", say!(language, "flaw-unlisted", file = short(file)))
        }
        Flaw::DuplicateEntry { target, first_line } => (
            "tag-duplicate",
            say!(language, "flaw-duplicate-entry", target = short(target), line = *first_line),
        ),
        Flaw::BodyInIndex { lines, characters } => {
            ("tag-body", say!(language, "flaw-body", lines = *lines, characters = *characters))
        }
    };
    (say!(language, tag), sentence)
}

/// What to tell an agent that still has the old decision in its window.
pub fn change_of_mind(language: Language, old: &Decision, new: &Decision) -> String {
    let sentence = match decisions::swap(old, new) {
        Some((old, new)) => say!(language, "tell-swap", old = old, new = new),
        None => say!(language, "tell-replace", old = old.title.as_str(), new = new.what.as_str()),
    };
    one_line(&crate::Workbench::without_secrets(&sentence, language), 600)
}

pub fn document_error(language: Language, error: &DocumentError) -> String {
    match error {
        DocumentError::InvalidJson { line, column, reason } => say!(
            language,
            "error-invalid-json",
            line = line.to_string(),
            column = *column,
            reason = short(reason)
        ),
        DocumentError::NoFeatureList => say!(language, "error-no-feature-list"),
        DocumentError::NoSuchEntry { name } => {
            say!(language, "error-no-such-entry", name = short(name))
        }
        DocumentError::Ambiguous { name, lines } => {
            let lines: Vec<String> = lines.iter().map(usize::to_string).collect();
            say!(
                language,
                "error-ambiguous-entry",
                name = short(name),
                lines = short(&lines.join(", "))
            )
        }
        DocumentError::EntryGone => say!(language, "error-entry-gone"),
        DocumentError::EmptyText => say!(language, "error-empty-text"),
        DocumentError::DuplicateId { id } => say!(language, "error-duplicate-id", id = short(id)),
        DocumentError::OtherGroup => say!(language, "error-other-group"),
        DocumentError::AlreadySuperseded => say!(language, "error-already-superseded"),
        DocumentError::NoColumn => say!(language, "error-no-column"),
        DocumentError::BadTopicName { name } => {
            say!(language, "error-bad-topic-name", name = short(name))
        }
        DocumentError::TopicExists { name } => {
            say!(language, "error-topic-exists", name = short(name))
        }
        DocumentError::NoBodyAt { line } => say!(language, "error-no-body", line = *line),
    }
}

pub(super) fn store_error(language: Language, error: &ctxpane_store::Error) -> String {
    let (path, cause) = match error {
        ctxpane_store::Error::File { path, cause } => (path, cause),
        ctxpane_store::Error::Database(cause) => {
            return say!(language, "error-database", reason = one_line(&cause.to_string(), 200));
        }
        ctxpane_store::Error::NewerDatabase => return say!(language, "error-newer-database"),
        ctxpane_store::Error::KeyLost { place: Some(path) } => {
            return say!(
                language,
                "error-key-file-lost",
                path = one_line(&path.to_string_lossy(), 500)
            );
        }
        ctxpane_store::Error::KeyLost { place: None } => return say!(language, "error-key-lost"),
        ctxpane_store::Error::Keychain(reason) => {
            return say!(language, "error-keychain", reason = one_line(reason, 200));
        }
        ctxpane_store::Error::Tampered => return say!(language, "error-tampered"),
        ctxpane_store::Error::NothingToUndo => return say!(language, "error-nothing-to-undo"),
    };
    let cause = match cause {
        Cause::Io(cause) if cause.kind() == std::io::ErrorKind::StorageFull => {
            say!(language, "error-disk-full")
        }
        Cause::Io(cause) => {
            say!(language, "error-file", reason = one_line(&cause.to_string(), 200))
        }
        Cause::Missing => say!(language, "error-missing"),
        Cause::NotAFile => say!(language, "error-not-a-file"),
        Cause::Binary => say!(language, "error-binary"),
        Cause::TooLarge => say!(language, "error-too-large", megabytes = LARGEST_MEGABYTES),
        Cause::Changed => say!(language, "error-changed"),
        Cause::ReadOnly => say!(language, "error-read-only"),
        Cause::DanglingLink => say!(language, "error-dangling-link"),
        Cause::HardLinked => say!(language, "error-hard-linked"),
        Cause::Damaged { encoding } => {
            say!(language, "error-damaged-encoding", encoding = *encoding)
        }
        Cause::Unwritable { character, encoding } => say!(
            language,
            "error-unwritable",
            character = short(&character.to_string()),
            encoding = *encoding
        ),
    };
    format!("{cause}: {}", one_line(&path.to_string_lossy(), 500))
}
