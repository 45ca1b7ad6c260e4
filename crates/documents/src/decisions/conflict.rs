//! Whether two decisions appear to answer one question in two ways. A doubtful pair is left alone.

use std::collections::{BTreeMap, BTreeSet};

use super::Decision;
use crate::{folded, pattern};

/// A project normally has one of each group for a given purpose.
const RIVALS: [&str; 14] = [
    "sqlite duckdb postgres postgresql mysql mariadb mongodb dynamodb oracle",
    "npm pnpm yarn bun",
    "pip poetry uv pipenv conda",
    "react vue svelte angular",
    "django flask fastapi",
    "express fastify nestjs koa hono",
    "jest vitest mocha",
    "playwright cypress selenium",
    "rest graphql grpc trpc",
    "redux zustand mobx recoil jotai",
    "prisma drizzle typeorm sequelize",
    "webpack vite rollup",
    "maven gradle",
    "tabs spaces",
];
const FILLER: &str = "a an the we our it its is are be will should must to for of in on as at by with and or all only always from now use uses using adopt choose chose switch move migrate keep instead not no never do don't decision this that 한다 쓴다 사용 사용한다 채택 채택한다 결정 하기 한다고 전환 도입 쓰기 모든 항상 사용하지 쓰지 않는다 금지 대신";

/// What a decision picks and rules out, and the other words that say what it is about.
#[derive(Debug, Default)]
pub struct Claim {
    /// By folded name, each as it was written.
    chosen: BTreeMap<String, String>,
    banned: BTreeSet<String>,
    figures: BTreeSet<String>,
    subject: BTreeSet<String>,
}

impl Claim {
    pub fn of(title: &str, what: &str) -> Self {
        let first_sentence = pattern!(r"[.。]\s").split(what).next().unwrap_or_default();
        let mut claim = Self::default();
        for clause in [title, first_sentence].into_iter().flat_map(|words| {
            pattern!(r"[;,(]|\s[—–-]\s").split(&words[..words.floor_char_boundary(400)])
        }) {
            claim.read(clause);
        }
        claim.chosen.retain(|name, _| !claim.banned.contains(name));
        claim
            .subject
            .retain(|word| !claim.banned.contains(word) && !claim.chosen.contains_key(word));
        claim
    }

    fn read(&mut self, clause: &str) {
        for word in pattern!(
            r"[A-Za-z][A-Za-z0-9+#']*(?:\.[a-z]+)?|[0-9][0-9.]*\s?(?:[a-z%]+|[가-힣])?|[가-힣]+"
        )
        .find_iter(clause)
        {
            let (before, after, key) =
                (&clause[..word.start()], &clause[word.end()..], folded(word.as_str()));
            if key.starts_with(|c: char| c.is_ascii_digit()) {
                self.figures.insert(key.trim_end_matches('.').to_owned());
            } else if !key.is_ascii() {
                let stem = pattern!("(에서는|으로는|에서|으로|에는|은|는|을|를|이|가|의|에|로|도)$").replace(&key, "");
                if stem.chars().count() > 1 && !is_in(FILLER, &stem) && !is_in(FILLER, &key) {
                    self.subject.insert(stem.into_owned());
                }
            } else if is_in(FILLER, &key) {
            } else if pattern!(r"(?i)\b((don't|do not|never|not) (use|introduce|add)|no|not|never|drop|remove|avoid|ban|instead of|rather than|over|replace|(migrate|move|switch) from) `?$").is_match(before)
                || pattern!(r"^`?([은는을를도]? ?(금지|제거|폐기|대신|말고|(사용하|쓰|도입하)지 ?(않|말|마))| ?(→|->))").is_match(after)
            {
                self.banned.insert(key);
            } else if family(&key).is_some()
                || pattern!(r"(?i)\b(use|uses|using|adopt|choose|chose|(switch|move|migrate) to) `?$").is_match(before)
                || pattern!(r"^`?(을|를|로|으로|만)? ?(사용|쓴다|쓰기|채택|도입|전환|한다)").is_match(after)
            {
                self.chosen.insert(key.replace("postgresql", "postgres"), word.as_str().to_owned());
            } else {
                self.subject.insert(key.trim_end_matches('s').to_owned());
            }
        }
    }

    /// Whether it picks another of a kind that a project has one of, for whatever purpose.
    pub fn rivals(&self, other: &Self) -> bool {
        let is_rival = |own: &String| {
            other
                .chosen
                .keys()
                .any(|name| name != own && family(name).is_some() && family(name) == family(own))
        };
        self.chosen.keys().any(is_rival)
    }

    pub fn contradicts(&self, other: &Self) -> bool {
        let shared = self.subject.intersection(&other.subject).count();
        let (fewer, more) = (
            self.subject.len().min(other.subject.len()),
            self.subject.len().max(other.subject.len()),
        );
        let (is_near, is_same) =
            (shared * 2 > fewer || fewer == 0 && more <= 2, shared > 0 && shared * 4 >= more * 3);
        let picks_apart = !self.chosen.is_empty()
            && !other.chosen.is_empty()
            && self.chosen.keys().all(|name| !other.chosen.contains_key(name));
        let bans = |a: &Self, b: &Self| a.banned.iter().any(|name| b.chosen.contains_key(name));
        let figures_differ = !self.figures.is_empty()
            && !other.figures.is_empty()
            && self.figures.is_disjoint(&other.figures);
        (bans(self, other) || bans(other, self)) && (is_near || fewer == 0)
            || picks_apart && (is_same || is_near && self.rivals(other))
            || figures_differ
                && is_same
                && shared == fewer
                && self.chosen.keys().eq(other.chosen.keys())
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

fn family(name: &str) -> Option<usize> {
    RIVALS.iter().position(|rivals| is_in(rivals, name))
}

/// Each entry is paired with at most one earlier one.
pub(super) fn pairs<'a>(active: &[&'a Decision]) -> Vec<(&'a Decision, &'a Decision)> {
    /// Comparing every pair in a huge log would stall the editor.
    const REACH: usize = 300;
    let claims: Vec<Claim> =
        active.iter().map(|entry| Claim::of(&entry.title, &entry.what)).collect();
    let rival = |later: usize| {
        let earlier = (later.saturating_sub(REACH)..later)
            .rfind(|&earlier| claims[earlier].contradicts(&claims[later]))?;
        Some((active[earlier], active[later]))
    };
    (0..active.len()).filter_map(rival).collect()
}

/// The names of what one decision picked and what another picks instead, where each is plain.
pub fn swap(old: &Decision, new: &Decision) -> Option<(String, String)> {
    let (old, new) =
        (Claim::of(&old.title, &old.what).chosen, Claim::of(&new.title, &new.what).chosen);
    let only = |own: &BTreeMap<String, String>, other: &BTreeMap<String, String>| {
        let mut left = own.iter().filter(|(name, _)| !other.contains_key(*name));
        left.next()
            .filter(|_| left.next().is_none())
            .map(|(name, written)| (family(name), written.clone()))
    };
    let ((old_family, old), (new_family, new)) = only(&old, &new).zip(only(&new, &old))?;
    (old_family == new_family).then_some((old, new))
}

#[cfg(test)]
mod tests {
    use super::Claim;

    #[test]
    fn only_two_answers_to_one_question_conflict() {
        for (first, second, conflicts) in [
            ("Use SQLite for storage", "Use DuckDB for storage", true),
            ("Use SQLite", "Use DuckDB", true),
            ("저장소는 SQLite를 쓴다", "저장소는 DuckDB로 한다", true),
            ("Draw charts with Recharts; do not use D3", "Use D3 for charts", true),
            ("Redis는 사용하지 않는다", "캐시는 Redis를 사용한다", true),
            ("Access tokens last 30 minutes", "Access tokens last 12 hours", true),
            ("액세스 토큰 수명은 30분", "액세스 토큰 수명은 60분", true),
            ("Use SQLite for tests", "Use Postgres in production", false),
            ("Use Zod for form validation", "Use Zod for API validation", false),
            ("Access tokens last 30 minutes", "Refresh tokens last 14 days", false),
            ("Use pnpm", "Use Vitest", false),
            ("Use DuckDB instead of SQLite", "Keep DuckDB files out of Git", false),
        ] {
            assert_eq!(
                Claim::of(first, "").contradicts(&Claim::of(second, "")),
                conflicts,
                "{first} / {second}"
            );
        }
    }
}
