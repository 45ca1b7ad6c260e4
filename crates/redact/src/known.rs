//! Values that gave themselves away once, and may come again with nothing to mark them.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use foldhash::HashMap;
use regex::bytes::Regex;

use crate::around::Around;
use crate::{Finding, Kind, rules};

/// Secrets have room of their own, so that a list of customers cannot crowd them out.
const MOST_VALUES: usize = 1_000;
const MOST_WITH_SECRETS: usize = 2_000;

#[derive(Clone, Default)]
pub struct Known {
    kinds: HashMap<String, Kind>,
    searcher: Option<AhoCorasick>,
}

impl Known {
    /// It only ever grows.
    pub fn count(&self) -> usize {
        self.kinds.len()
    }

    /// Passes over a value that could turn up by chance.
    pub fn learn<'a>(&mut self, values: impl IntoIterator<Item = (Kind, &'a str)>) {
        let before = self.kinds.len();
        for (kind, value) in values {
            let has_room =
                self.kinds.len() < if kind.is_secret() { MOST_WITH_SECRETS } else { MOST_VALUES };
            if has_room && !self.kinds.contains_key(value) && is_distinctive(kind, value) {
                self.kinds.insert(value.to_owned(), kind);
            }
        }
        if self.kinds.len() > before {
            let searcher = AhoCorasick::builder()
                .match_kind(MatchKind::LeftmostLongest)
                .build(self.kinds.keys());
            self.searcher = Some(searcher.expect("a bounded set of short values"));
        }
    }

    pub fn learn_from(&mut self, text: &str, findings: &[Finding]) {
        self.learn(findings.iter().map(|found| (found.kind, &text[found.range.clone()])));
    }

    pub(crate) fn recognise(&self, text: &str) -> impl Iterator<Item = Finding> {
        let places = self.searcher.iter().flat_map(move |searcher| searcher.find_iter(text));
        places.map(|place| place.range()).filter_map(|range| {
            let kind = self.kinds[&text[range.clone()]];
            (kind.is_secret() || text.is_whole_part(&range)).then_some(Finding {
                range,
                kind,
                term: None,
            })
        })
    }
}

fn is_distinctive(kind: Kind, value: &str) -> bool {
    match kind {
        Kind::Name => {
            value.contains(' ') || value.len() >= 9 && rules::typicality(value) >= Some(3)
        }
        Kind::UserName => value.len() >= 6 && !value.bytes().all(|byte| byte.is_ascii_alphabetic()),
        Kind::Passport | Kind::BankAccount | Kind::BusinessNumber | Kind::Licence => true,
        _ => kind.is_secret() && rules::is_distinctive(value),
    }
}

/// The secrets on lines that plainly name one, for text that is too long to search in full.
pub fn skim(text: &str) -> Vec<(Kind, String)> {
    const AROUND_BYTES: usize = 160;
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("(?i-u:assw|pwd|ecret|oken|_key|pikey)|@|비밀|비번|암호")
            .expect("a valid pattern")
    });
    let (mut lines, mut from) = (String::new(), 0);
    while let Some(sign) = SIGNS.find_at(text.as_bytes(), from) {
        let start = (sign.start() - text.before(sign.start(), AROUND_BYTES).len()).max(from);
        from = sign.end() + text.after(sign.end(), AROUND_BYTES).len();
        lines.extend([&text[start..from], "\n\n"]);
    }
    crate::secrets(&lines)
        .into_iter()
        .map(|found| (found.kind, lines[found.range].to_owned()))
        .collect()
}
