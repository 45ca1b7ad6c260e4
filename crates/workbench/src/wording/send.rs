use std::collections::BTreeSet;

use ctxpane_language::figures::{exact, short};
use ctxpane_language::{Language, say};
use ctxpane_text::one_line;

use crate::send::{Entry, Kind, Matching, Owner, Placeholder, Term};

/// `≈412K → ≈338 tokens`
pub fn saving(language: Language, tokens: [(u64, bool); 2]) -> String {
    let [before, after] = tokens.map(|(count, is_exact)| {
        format!(
            "{}{}",
            if is_exact { "" } else { "≈" },
            if count < 10_000 { exact(count) } else { short(count) }
        )
    });
    say!(language, "saving", before = before, after = after)
}

pub fn kind(language: Language, kind: Kind) -> String {
    say!(language, &format!("sensitive-{}", kind.id().replace('_', "-")))
}

pub fn becomes(term: &Term) -> String {
    term.phrase.as_ref().map_or_else(|| any_placeholder(term.kind), |phrase| one_line(phrase, 200))
}

pub fn any_placeholder(kind: Kind) -> String {
    format!("[{}_n]", kind.label())
}

pub fn matching(language: Language, matching: Matching) -> String {
    say!(language, ["matching-words", "matching-pattern", "matching-figure"][matching as usize])
}

pub fn owner(language: Language, owner: Owner) -> String {
    say!(language, if owner == Owner::User { "owner-user" } else { "owner-project" })
}

/// How a term is matched, and where it holds.
pub fn reach(language: Language, entry: &Entry) -> String {
    format!("{} · {}", matching(language, entry.term.matching), owner(language, entry.owner))
}

/// `None` if there is none.
pub fn unknown(language: Language, placeholders: &BTreeSet<Placeholder>) -> Option<String> {
    const MOST_NAMED: usize = 20;
    let names: Vec<_> = placeholders.iter().take(MOST_NAMED).map(ToString::to_string).collect();
    (!names.is_empty()).then(|| {
        say!(language, "restore-unknown", count = placeholders.len(), names = names.join(", "))
    })
}
