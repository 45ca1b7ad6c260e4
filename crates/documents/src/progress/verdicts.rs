//! Verdicts belong in the feature list and reasons in the notes. This finds where the two overlap.

use std::collections::BTreeMap;

use aho_corasick::AhoCorasick;

use super::Progress;
use crate::features::Features;
use crate::markdown::{self, Line, Role};
use crate::{Finding, Flaw, folded, pattern};

const FEWEST_LISTED: usize = 3;
const LONGEST_VERDICT: usize = 24;
const SHORTEST_TITLE: usize = 8;
const SHORTEST_REMARK: usize = 40;

/// Findings about the notes.
pub fn compare(notes: &str, log: &Progress, features: &Features) -> Vec<Finding> {
    let (mut names, mut owners) = (Vec::new(), Vec::new());
    for (index, item) in features.items.iter().enumerate() {
        let id = folded(&item.id);
        let mut own = match id.contains(char::is_alphabetic) {
            true => vec![id],
            // A bare number could be anything.
            false => ["feature ", "feature #", "기능 ", "기능 #"]
                .map(|word| format!("{word}{id}"))
                .to_vec(),
        };
        own.extend(
            Some(folded(&item.title)).filter(|title| title.chars().count() >= SHORTEST_TITLE),
        );
        let remarks =
            item.remarks.iter().filter(|remark| remark.chars().count() >= SHORTEST_REMARK);
        for (name, is_remark) in own
            .into_iter()
            .map(|name| (name, false))
            .chain(remarks.map(|remark| (folded(remark), true)))
        {
            names.push(name);
            owners.push((index, is_remark));
        }
    }
    let Ok(names) =
        AhoCorasick::builder().match_kind(aho_corasick::MatchKind::LeftmostLongest).build(names)
    else {
        return Vec::new();
    };

    let (mut findings, mut listed, mut context) = (Vec::new(), Vec::new(), Role::Other);
    // For each feature, what was said last: how recent its entry is, the line, and the verdict.
    let mut latest: BTreeMap<usize, (usize, usize, bool)> = BTreeMap::new();
    for line in markdown::lines(notes).iter().filter(|line| line.is_prose() && !line.is_blank()) {
        let words = folded(line.text);
        // In a table, the verdict has a cell to itself, and a long cell only describes.
        let short_cells = line
            .cells()
            .into_iter()
            .map(|cell| folded(&notes[cell]))
            .filter(|cell| cell.chars().count() <= LONGEST_VERDICT);
        let row = short_cells.collect::<Vec<_>>().join(" | ");
        let label = Role::of(
            words.split([':', '：']).next().unwrap_or_default().trim_start_matches(['#', '-', ' ']),
        );
        let is_label_alone = line.heading().is_some()
            || words.trim_end_matches(['*', ':']).split([':', '：']).nth(1).is_none();
        let under = if label == Role::Other && (line.bullet().is_some() || line.indent() > 0) {
            context
        } else {
            label
        };
        context = if is_label_alone || label == Role::Other { under } else { Role::Other };
        for clause in pattern!(r"[;。]|\.\s|,\s| but |지만 ").split(&words) {
            for found in names.find_iter(clause) {
                let (before, after) = (&clause[..found.start()], &clause[found.end()..]);
                let (index, is_remark) = owners[found.pattern()];
                if is_remark {
                    findings.push(
                        Flaw::RepeatsReason { id: features.items[index].id.clone() }
                            .at(line.number),
                    );
                } else if !before.ends_with(is_in_name)
                    && !after.starts_with(is_in_name)
                    && let Some(passes) = verdict(
                        &if row.contains(&clause[found.range()]) {
                            row.clone()
                        } else {
                            format!("{before} {after}")
                        },
                        under,
                    )
                {
                    let said = (recency(log, line), line.number, passes);
                    latest
                        .entry(index)
                        .and_modify(|known| *known = said.max(*known))
                        .or_insert(said);
                    listed.extend(is_listing(line, &words, found.len()).then_some(line.number));
                }
            }
        }
    }
    for (index, (recency, line, said)) in latest {
        let item = &features.items[index];
        // That something once failed is history, not a verdict.
        if said != item.passes && (said || recency >= log.entries.len()) {
            findings.push(Flaw::Disagrees { id: item.id.clone(), passes: item.passes }.at(line));
        }
    }
    listed.dedup();
    if listed.len() >= FEWEST_LISTED {
        findings.push(Flaw::RepeatsVerdicts { count: listed.len() }.at(listed[0]));
    }
    findings
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}

/// From 1 for the oldest entry. What is outside all entries describes the present.
fn recency(log: &Progress, line: &Line<'_>) -> usize {
    let count = log.entries.len();
    log.entry_at(line.start)
        .map_or(count, |index| if log.is_newest_first { count - index } else { index + 1 })
}

fn verdict(words: &str, under: Role) -> Option<bool> {
    let is_undecided = pattern!(
        r"^\W*(after|before) |\b(next|will|should|must|until|once|when|if|plan|start(ed|ing)?|partial(ly)?|half)\b|다음|예정|하면|되면|완료 ?(후|조건|기준)|해야|일부|\?"
    );
    let fails = pattern!(
        r"(\bnot|n't|never|no longer)( yet)? (done|complete|pass|finish|implement|work)|\b(fail(s|ed|ing)?|broken|blocked|incomplete|in.progress|pending|todo|reverted)\b|passes\W+false|\[ \]|❌|실패|미완|미통과|진행 ?중|막힘|(완료|통과)\S{0,3} ?(못|안|않)"
    );
    let passes = pattern!(
        r"\b(done|completed?|pass(es|ed|ing)?|finished|implemented|verified|shipped)\b|\[x\]|✅|✓|완료|통과|끝냈"
    );
    match under {
        _ if under == Role::Next || is_undecided.is_match(words) => None,
        _ if fails.is_match(words) => {
            (!pattern!(r"fix|고쳤|수정|해결").is_match(words)).then_some(false)
        }
        _ => (under == Role::Done || passes.is_match(words)).then_some(true),
    }
}

/// A line that gives a verdict and no reason: a checkbox, a table row, or hardly more than the name.
fn is_listing(line: &Line<'_>, words: &str, name_bytes: usize) -> bool {
    !line.cells().is_empty()
        || pattern!(r"^\W*\[[ x]\]").is_match(words)
        || words.len() < name_bytes + 16
}
