//! Words that exclude each other, such as "at least" and "at most", from `assets/facts/opposites.txt`.

use std::sync::LazyLock;

use crate::reading::cues::Phrases;

const LIST: &str = include_str!("../../../../assets/facts/opposites.txt");

/// A bit for each side of each group.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sides(u64);

static PHRASES: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(LIST));

/// The bits of each group.
static GROUPS: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let names: Vec<_> =
        LIST.split("\n[").skip(1).map(|section| section.split(' ').next()).zip(0..).collect();
    names
        .chunk_by(|a, b| a.0 == b.0)
        .map(|sides| sides.iter().map(|(_, bit)| 1 << bit).sum())
        .collect()
});

impl Sides {
    pub fn in_outline(outline: &str) -> Self {
        Self(PHRASES.find(outline))
    }

    /// Whether, in some group, each takes a side and they share none.
    pub fn oppose(self, other: Self) -> bool {
        GROUPS.iter().any(|group| {
            self.0 & group != 0 && other.0 & group != 0 && self.0 & other.0 & group == 0
        })
    }
}

impl FromIterator<Self> for Sides {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().fold(0, |bits, sides| bits | sides.0))
    }
}
