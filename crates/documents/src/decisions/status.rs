//! Which entries are in force, and which replaced which.

use std::collections::HashMap;

use super::read::ID;
use super::{Decision, Status};
use crate::markdown::Role;
use crate::{folded, pattern};

/// A note in brackets, such as `(superseded by D-4)` or `(D-2 대체)`.
const MARK: &str = r"(?i)\s*[(\[](?:(?:superseded|supersedes|replaced by|deprecated|대체됨|폐기)(?:“[^”]*”|[^)\]])*|(?:“[^”]*”|[^()\[\]])+ 대체됨?)[)\]]";

pub(super) fn without_marks(words: &str) -> String {
    pattern!(MARK).replace_all(words, "").into_owned()
}

fn status_of(words: &str) -> Option<Status> {
    let found = pattern!(
        r"(?<old>superseded|replaced by|대체됨|대체되|로 대체|被取代)",
        r"|(?<dropped>rejected|removed|deprecated|withdrawn|obsolete|reverted|dropped|cancell?ed|폐기|기각|철회|취소)",
        r"|(?<proposed>proposed|draft|pending|deferred|제안|보류|검토)",
        r"|accepted|approved|active|implemented|adopted|partial|채택|승인|유효|확정|일부|부분",
    )
    .captures(words)?;
    let named =
        [("old", Status::Superseded), ("dropped", Status::Dropped), ("proposed", Status::Proposed)];
    Some(
        named
            .into_iter()
            .find(|(name, _)| found.name(name).is_some())
            .map_or(Status::Active, |(_, status)| status),
    )
}

/// Finds entries by the ids and quoted titles in some words.
struct Directory(HashMap<String, Vec<usize>>);

impl Directory {
    fn key(name: &str) -> String {
        // ADR-007 is also written ADR-7 and ADR 7.
        pattern!(r"[-# ]+0*").replace_all(&folded(name).replace(['“', '”'], "\""), "").into_owned()
    }

    fn of(entries: &[Decision]) -> Self {
        let mut names: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, entry) in entries.iter().enumerate() {
            entry
                .id
                .iter()
                .chain([&entry.title])
                .for_each(|name| names.entry(Self::key(name)).or_default().push(index));
        }
        Self(names)
    }

    fn named_in(&self, words: &str, except: usize) -> Vec<usize> {
        let names = pattern!(r"“([^”]+)”|(?i:", ID, r")|\b[0-9]+\b").captures_iter(words);
        let others = |found: regex::Captures<'_>| {
            let named =
                self.0.get(&Self::key(found.get(1).unwrap_or(found.get_match()).as_str()))?;
            named
                .iter()
                .copied()
                .filter(|&index| index != except)
                .min_by_key(|index| index.abs_diff(except))
        };
        names.filter_map(others).collect()
    }
}

pub(super) fn settle(text: &str, entries: &mut [Decision]) {
    let directory = Directory::of(entries);
    let mut links = Vec::new();
    for (index, entry) in entries.iter_mut().enumerate() {
        let place = &entry.place;
        let field =
            |role| place.field(role).map(|value| folded(&crate::markdown::plain(&text[value])));
        let body = folded(&text[place.span.clone()]);
        let own_words = if matches!(place.form, super::Form::Heading) {
            body.lines().next().unwrap_or_default()
        } else {
            &body
        };
        // In running text these words are mostly about code, so they count only where they stand out.
        let standing_out = pattern!(MARK)
            .find_iter(own_words)
            .chain(pattern!(r"(?m)^[>\s]*\*\*(superseded|폐기|대체됨).*").find_iter(&body));
        let replaced_by = field(Role::SupersededBy).filter(|by| {
            by.contains(char::is_alphanumeric) && !["none", "n/a", "없음"].contains(&by.as_str())
        });
        let marks: Vec<String> = (replaced_by.map(|by| format!("superseded {by}")).into_iter())
            .chain(standing_out.map(|mark| crate::markdown::plain(mark.as_str())))
            .chain(field(Role::Status))
            .collect();
        let verdict = marks.iter().find_map(|mark| Some((status_of(mark)?, mark)));
        let is_struck = pattern!(r"^(?:[#|*+\-\s]|[0-9.:/]{6,})*~~").is_match(own_words)
            || text[..place.head.title.start].ends_with("~~")
            || text[place.head.title.clone()].starts_with("~~");
        match verdict {
            Some((status @ (Status::Superseded | Status::Dropped), mark)) => {
                entry.status = status;
                links.extend(directory.named_in(mark, index).first().map(|&new| (index, new)));
            }
            _ if is_struck => {
                entry.status = Status::Superseded;
                links.extend(own_words.split_once('→').and_then(|(_, after)| {
                    directory.named_in(after, index).first().map(|&new| (index, new))
                }));
            }
            Some((status, _)) => entry.status = status,
            None => {}
        }

        let claims = pattern!(r"(?:supersedes|replaces|取代)[*:\s]*((?:“[^”]*”|[^.;()\n])+)|((?:“[^”]*”|[a-z0-9-]+)\s*[을를]?) 대체(?:\)|한다|함|$)").captures_iter(&body);
        let claims = claims
            .filter_map(|found| {
                Some(crate::markdown::plain(found.get(1).or(found.get(2))?.as_str()))
            })
            .chain(field(Role::Supersedes));
        let whole = claims
            .filter(|claim| !pattern!("part|일부|부분").is_match(claim) || claim.starts_with('“'));
        if matches!(entry.status, Status::Active | Status::Superseded) {
            links.extend(
                whole.flat_map(|claim| directory.named_in(&claim, index)).map(|old| (old, index)),
            );
        }
    }
    for (old, new) in links {
        if entries[old].superseded_by.is_none() && entries[new].superseded_by != Some(old) {
            (entries[old].status, entries[old].superseded_by) = (Status::Superseded, Some(new));
            entries[new].supersedes.push(old);
        }
    }
}
