//! One pass finds the words and marks that can give a value away, and a small rule judges each.

mod addresses;
mod commands;
mod fields;
mod judge;
mod korean_names;
mod labels;
mod names;
mod network;
mod numbers;
mod private_key;
mod shapes;
mod tables;
mod value;
mod vendors;

use std::ops::Range;
use std::sync::LazyLock;

use ctxpane_text::Anchors;

pub(crate) use korean_names::typicality;
pub(crate) use private_key::before_open_key;
pub(crate) use shapes::is_distinctive;
pub(crate) use tables::Tables;

use crate::around::{is_hangul, seek};
use crate::fold::Folded;
use crate::{Finding, Kind};
use labels::Field;
use vendors::Vendor;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Secrets,
    Everything,
}

type Found = Option<(Kind, Range<usize>)>;
type Check = fn(&Folded<'_>, Range<usize>) -> Found;
/// Anchors in any letter case with `|` between them, and what to do at each.
type Anchored = (&'static str, Check);

#[derive(Clone, Copy)]
enum Rule {
    Check(Check),
    Vendor(&'static Vendor),
    Label(Field),
}

/// Each anchor's rule, and whether that can find a secret.
static TABLE: LazyLock<(Anchors, Vec<(Rule, bool)>)> = LazyLock::new(|| {
    let secret = [private_key::RULES, commands::RULES, vendors::RULES].map(|rules| (rules, true));
    let other = [network::RULES, names::RULES, addresses::RULES].map(|rules| (rules, false));
    let checks = secret.into_iter().chain(other).flat_map(|(rules, is_secret)| {
        rules.iter().map(move |&(anchors, check)| (anchors, (Rule::Check(check), is_secret)))
    });
    let rows = checks
        .chain(
            vendors::VENDORS.iter().map(|vendor| (vendor.prefixes, (Rule::Vendor(vendor), true))),
        )
        .chain(
            labels::WORDS.map(|(words, field)| (words, (Rule::Label(field), field.is_secret()))),
        );
    let (anchors, rules): (Vec<&str>, _) = rows
        .flat_map(|(anchors, rule)| anchors.split('|').map(move |anchor| (anchor, rule)))
        .unzip();
    (Anchors::new(anchors), rules)
});

/// The findings in no order, and the header of a table that is still open at the end.
pub(crate) fn search(text: &Folded<'_>, scope: Scope) -> (Vec<Finding>, Option<Range<usize>>) {
    let (anchors, rules) = &*TABLE;
    let (mut found, mut tables, mut secret) = (Vec::new(), Tables::default(), 0..0);
    for (place, anchor) in anchors.find(text) {
        let (rule, finds_secrets) = rules[place];
        // A vendor may still put its name to a value that a label has led to.
        let may_name_it = anchor.start == secret.start && matches!(rule, Rule::Vendor(_));
        let is_within_secret = secret.contains(&anchor.start) && !may_name_it;
        if is_within_secret || scope == Scope::Secrets && !finds_secrets {
            continue;
        }
        let finding = match rule {
            Rule::Check(check) => check(text, anchor),
            Rule::Vendor(vendor) => vendor.check(text, anchor),
            Rule::Label(field) => labels::read(text, anchor, field).and_then(|label| {
                if tables.read_labelled(text, &label, &mut found) {
                    None
                } else {
                    fields::value_of(text, &label)
                }
            }),
        };
        // The end of a password and its host look like an address.
        let finding =
            finding.filter(|(kind, range)| *kind != Kind::Email || !secret.contains(&range.start));
        let next = |(kind, range): &(Kind, Range<usize>)| fields::following(text, *kind, range.end);
        for (kind, range) in std::iter::successors(finding, next).take(20) {
            secret = if kind.is_secret() { range.clone() } else { secret };
            found.push((kind, range));
        }
    }
    if scope == Scope::Everything {
        numbers::search(text, &mut found);
        found.extend(hangul_words(text).filter_map(|word| {
            addresses::korean(text, &word)
                .or_else(|| korean_names::at(text, word, korean_names::Evidence::None))
        }));
        found.extend(names::beside(text, &found));
    }
    let found = found.into_iter().filter(|(kind, range)| {
        !range.is_empty() && (scope == Scope::Everything || kind.is_secret())
    });
    (found.map(|(kind, range)| Finding { range, kind, term: None }).collect(), tables.open_header)
}

fn hangul_words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = seek(text, from, |byte| matches!(byte, 0xea..=0xed))?;
        let end = text[start..].find(|c| !is_hangul(c)).map_or(text.len(), |length| start + length);
        from = end.max(start + 3);
        Some(start..end)
    })
    .filter(|word| word.len() >= 6)
}
