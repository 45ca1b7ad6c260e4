//! Values that gave themselves away once, and may come again with nothing to mark them.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use foldhash::HashMap;

use crate::around::Around;
use crate::{Finding, Kind, rules};

/// Secrets have room of their own, so that a list of customers cannot crowd them out.
const MOST_VALUES: usize = 1_000;
const MOST_WITH_SECRETS: usize = 2_000;

/// A value is looked up by so many of its last bytes, as keys tend to start alike.
const ENDING: usize = 6;
/// Four bytes in a row at every third place are enough to see a part of any ending.
const STRIDE: usize = ENDING - 3;
const SLOTS: usize = 1 << 16;

#[derive(Clone, Default)]
pub struct Known {
    by_ending: HashMap<[u8; ENDING], Vec<(Kind, String)>>,
    /// Which slots the four-byte parts of the endings fall in.
    sieve: Vec<bool>,
    count: usize,
}

fn slot(bytes: &[u8; 4]) -> usize {
    (u32::from_le_bytes(*bytes).wrapping_mul(0x9e37_79b1) >> 16) as usize
}

impl Known {
    /// It only ever grows.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Passes over a value that could turn up by chance.
    pub fn learn<'a>(&mut self, values: impl IntoIterator<Item = (Kind, &'a str)>) {
        for (kind, value) in values {
            let Some(ending) = value.as_bytes().last_chunk() else { continue };
            let has_room =
                self.count < if kind.is_secret() { MOST_WITH_SECRETS } else { MOST_VALUES };
            let is_new = || {
                self.by_ending
                    .get(ending)
                    .is_none_or(|alike| alike.iter().all(|(_, known)| known != value))
            };
            if has_room && is_new() && is_distinctive(kind, value) {
                self.by_ending.entry(*ending).or_default().push((kind, value.to_owned()));
                self.sieve.resize(SLOTS, false);
                ending.array_windows().for_each(|part| self.sieve[slot(part)] = true);
                self.count += 1;
            }
        }
    }

    pub fn learn_from(&mut self, text: &str, findings: &[Finding]) {
        self.learn(findings.iter().map(|found| (found.kind, &text[found.range.clone()])));
    }

    pub(crate) fn recognise(&self, text: &str, found: &mut Vec<Finding>) {
        let bytes = text.as_bytes();
        let Some(sieve) = self.sieve.first_chunk::<SLOTS>() else { return };
        let may_be_part =
            |&at: &usize| bytes[at..].first_chunk().is_some_and(|part| sieve[slot(part)]);
        for at in (0..bytes.len()).step_by(STRIDE).filter(may_be_part) {
            for before in (at + 4..=at + ENDING).filter_map(|end| bytes.get(..end)) {
                let alike = before.last_chunk().and_then(|ending| self.by_ending.get(ending));
                for (kind, value) in alike
                    .into_iter()
                    .flatten()
                    .filter(|(_, value)| before.ends_with(value.as_bytes()))
                {
                    let range = before.len() - value.len()..before.len();
                    found.extend(
                        (kind.is_secret() || text.is_whole_part(&range)).then_some(Finding {
                            range,
                            kind: *kind,
                            term: None,
                        }),
                    );
                }
            }
        }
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
    const WORDS: &str =
        "assw ASSW pwd PWD ecret ECRET oken OKEN _key _KEY piKey pikey 비밀 비번 암호";
    static SIGNS: LazyLock<AhoCorasick> = LazyLock::new(|| {
        AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostFirst)
            .build(WORDS.split(' '))
            .expect("a small table")
    });
    let mut signs: Vec<usize> = SIGNS
        .find_iter(text)
        .map(|sign| sign.start())
        .chain(memchr::memchr_iter(b'@', text.as_bytes()))
        .collect();
    signs.sort_unstable();
    let (mut lines, mut end) = (String::new(), 0);
    for sign in signs {
        if sign >= end {
            let start = (sign - text.before(sign, AROUND_BYTES).len()).max(end);
            end = sign + text.after(sign, AROUND_BYTES).len();
            lines.extend([&text[start..end], "\n\n"]);
        }
    }
    crate::secrets(&lines)
        .into_iter()
        .map(|found| (found.kind, lines[found.range].to_owned()))
        .collect()
}
