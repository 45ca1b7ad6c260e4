//! Words to stems, and stems to the meanings that the lists in `assets/facts` give them.

use std::borrow::Cow;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use rust_stemmers::{Algorithm, Stemmer};

use crate::reading::words::entries;

const SYNONYMS: &str = include_str!("../../../../assets/facts/synonyms.txt");
const NEAR_SYNONYMS: &str = include_str!("../../../../assets/facts/near-synonyms.txt");
/// Meanings from this number up are lines of the looser list.
pub const FIRST_LOOSE: u16 = 1 << 15;
const EMPTY_WORDS: &str = include_str!("../../../../assets/facts/empty-words.txt");

/// What follows a Korean noun. A noun made into a verb goes on with one of [`VERB_STARTS`].
const PARTICLES: &str = "에서부터 에서는 에서만 에서도 으로는 으로만 으로도 에게는 한테는 까지는 까지만 부터는 이라서 이니까 이라고 입니다 이에요 이었어 에서 으로 에게 한테 까지 부터 보다 처럼 마다 이랑 이나 이고 이며 이다 이야 이라 인데 예요 에는 에도 에만 로는 로만 라서 라고 니까 였어 은 는 이 가 을 를 의 에 엔 로 와 과 도 만 랑 들 야 임 인 다 요";
const VERB_STARTS: &str = "하한할함합해했되된될됨됩돼됐시";

pub struct Lexicon {
    /// Of Korean nouns and English stems, and of Korean verb stems.
    meanings: [HashMap<Cow<'static, str>, Vec<u16>>; 2],
    empty: HashSet<&'static str>,
    stemmer: Stemmer,
}

/// A stem, with the lines of the list that it stands on.
pub struct Root<'a> {
    pub stem: Cow<'a, str>,
    pub meanings: &'static [u16],
}

pub static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let lines = |list: &'static str| list.lines().filter(|line| !line.starts_with('#'));
    let stemmer = Stemmer::create(Algorithm::English);
    let mut meanings: [HashMap<Cow<'_, str>, Vec<u16>>; 2] = Default::default();
    for (line, meaning) in lines(SYNONYMS).zip(0..).chain(lines(NEAR_SYNONYMS).zip(FIRST_LOOSE..)) {
        for word in line.split_whitespace() {
            let stem = if word.is_ascii() {
                stemmer.stem(word)
            } else {
                word.trim_end_matches('-').into()
            };
            let own = meanings[usize::from(word.ends_with('-'))].entry(stem).or_default();
            own.extend((own.last() != Some(&meaning)).then_some(meaning));
        }
    }
    Lexicon {
        meanings,
        empty: lines(EMPTY_WORDS).flat_map(str::split_whitespace).collect(),
        stemmer,
    }
});

fn without_particles(word: &str) -> &str {
    let particle = entries(PARTICLES)
        .find(|particle| word.len() > particle.len() && word.as_bytes().ends_with(particle));
    let bare = &word[..word.len() - particle.map_or(0, <[u8]>::len)];
    bare.strip_suffix('들').unwrap_or(bare)
}

impl Lexicon {
    fn meanings(&'static self, stem: &str) -> &'static [u16] {
        self.meanings[0].get(stem).map_or(&[], Vec::as_slice)
    }

    /// `word` is in lower case.
    pub fn english<'a>(&'static self, word: &'a str) -> Option<Root<'a>> {
        let stem =
            (word.len() > 1 && !self.empty.contains(word)).then(|| self.stemmer.stem(word))?;
        Some(Root { meanings: self.meanings(&stem), stem })
    }

    /// Several for a compound, and none for a word that carries no topic.
    pub fn korean<'a>(&'static self, word: &'a str) -> Vec<Root<'a>> {
        let (mut roots, mut rest) = (Vec::new(), word);
        let is_empty =
            |word: &str| self.empty.contains(word) || self.empty.contains(without_particles(word));
        while !rest.is_empty() && !is_empty(rest) {
            let is_first = roots.is_empty();
            let verb_at = rest
                .char_indices()
                .find(|&(at, c)| VERB_STARTS.contains(c) && (at >= 6 || at == 0 && !is_first));
            let bare = verb_at.map_or_else(|| without_particles(rest), |(at, _)| &rest[..at]);
            let Some((stem, meanings, is_verb)) = self.known_start(rest, bare, is_first) else {
                roots.extend(
                    (bare.len() >= 6
                        && !entries(PARTICLES).any(|particle| particle == bare.as_bytes())
                        || is_first && bare.len() < rest.len())
                    .then(|| Root { stem: bare.into(), meanings: &[] }),
                );
                break;
            };
            roots.push(Root { stem: stem.into(), meanings });
            rest = if is_verb || stem.len() >= bare.len() { "" } else { &rest[stem.len()..] };
        }
        roots.retain(|root| !self.empty.contains(&*root.stem));
        roots
    }

    /// The longest listed noun or verb stem that `word` starts with.
    fn known_start<'a>(
        &'static self,
        word: &'a str,
        bare: &str,
        may_be_verb: bool,
    ) -> Option<(&'a str, &'static [u16], bool)> {
        const LONGEST_ENTRY: usize = 24;
        let ends =
            (3..=word.len().min(LONGEST_ENTRY)).rev().filter(|&end| word.is_char_boundary(end));
        ends.map(|end| &word[..end]).find_map(|start| {
            // One syllable starts too many words to be taken for a part of them.
            let noun = (start.len() > 3 || start == bare).then(|| self.meanings(start));
            let is_inflected = start.len() > 3
                || word[3..].chars().next().is_none_or(|next| {
                    "고는지기게어아었았을은음면자다으더도서야니며던네습".contains(next)
                });
            let verb = || {
                (may_be_verb && is_inflected)
                    .then(|| self.meanings[1].get(start).map_or(&[][..], Vec::as_slice))
            };
            let listed = |meanings: &&[u16]| !meanings.is_empty();
            noun.filter(listed)
                .map(|meanings| (start, meanings, false))
                .or_else(|| Some((start, verb().filter(listed)?, true)))
        })
    }
}
