//! A summary or a file, indexed so that the sentence nearest to a fact is found at once.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::evidence::{Evidence, Verdict};
use super::gist::Gist;
use crate::Kind;
use crate::reading::cues::{Cue, Cues};
use crate::reading::sentences::sentences;
use crate::reading::words::words;

/// Longer lines are data, and not something that a person or a summary says.
const LONGEST_LINE: usize = 20_000;
/// How many sentences that share words with a fact are weighed against it.
const CANDIDATES: usize = 5;

#[derive(Debug, Default)]
pub struct Passage {
    sentences: Vec<Sentence>,
    /// The sentences that hold each key, in order.
    postings: HashMap<u64, Vec<u32>>,
    /// Each line, field, sentence and quotation by its spelling, with the sentence that it starts in.
    spellings: HashMap<u64, u32>,
    korean_share: f32,
}

#[derive(Debug)]
pub(super) struct Sentence {
    pub gist: Gist,
    /// Those of the heading that it stands under, such as "Pending tasks:".
    pub heading: Cues,
    range: Range<usize>,
    line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The bytes of the nearest sentence and its line from 1, if any is near.
    pub nearest: Option<(Range<usize>, usize)>,
    /// It is kept, and in much the same words.
    pub is_close: bool,
}

impl Passage {
    pub fn new(text: &str) -> Self {
        let (mut passage, mut offset, mut heading) = (Self::default(), 0, Cues::default());
        let mut is_forbidden = false;
        for (whole, line) in text.split_inclusive('\n').zip(1..) {
            let start = offset;
            offset += whole.len();
            let is_struck_out = whole.matches("~~").count() == 2;
            let all = if whole.len() <= LONGEST_LINE && !is_struck_out {
                words(whole, false)
            } else {
                Vec::new()
            };
            let is_numbered =
                all.len() > 2 && all[0].text.parse::<u8>().is_ok() && all[1].is_in(". )");
            let words = &all[if is_numbered { 2 } else { 0 }..];
            let is_heading = whole.starts_with('#')
                || words.last().is_some_and(|last| last.text == ":")
                    && (is_numbered || words.len() < 7);
            if is_heading {
                (heading, is_forbidden) = (Cues::of(words), Cues::forbids_list(words));
            } else if is_numbered && !whole.starts_with(' ') && whole.contains(':') {
                (heading, is_forbidden) = (Cues::default(), false);
            }
            let cues = Cues::of(words);
            let is_item = is_forbidden
                && !is_heading
                && (is_numbered || whole.trim_start().starts_with(['-', '*']))
                && !cues.has(Cue::Negation);
            let is_plain = !is_item && !words.is_empty() && !cues.has(Cue::Revocation);
            if is_plain {
                passage.note_spellings(whole);
            }
            for own in sentences(words).into_iter().map(|range| &words[range]) {
                if is_plain {
                    passage
                        .spellings
                        .entry(spelling(&whole[own[0].start..own[own.len() - 1].end()]))
                        .or_insert(passage.sentences.len() as u32);
                }
                passage.add(Sentence {
                    gist: if is_item {
                        Gist::of_words(own).forbidden()
                    } else {
                        Gist::of_words(own)
                    },
                    heading,
                    range: start + own[0].start..start + own[own.len() - 1].end(),
                    line,
                });
            }
        }
        let korean = passage.sentences.iter().filter(|sentence| sentence.gist.is_korean).count();
        Self { korean_share: korean as f32 / passage.sentences.len().max(1) as f32, ..passage }
    }

    /// A line counts from its start, and from after each label such as "Decision:".
    fn note_spellings(&mut self, line: &str) {
        const MOST_LABELS: usize = 4;
        let line = &line[..line.floor_char_boundary(LONGEST_LINE)];
        let fields = line.match_indices([':', '—']).take(MOST_LABELS).map(|(at, _)| &line[at..]);
        for part in
            [line].into_iter().chain(fields).chain(line.split(['"', '“', '”']).skip(1).step_by(2))
        {
            self.spellings.entry(spelling(part)).or_insert(self.sentences.len() as u32);
        }
    }

    /// Where it has these very words, standing by themselves.
    pub fn quotation(&self, words: &str) -> Option<Judgement> {
        let sentence = self.sentences.get(
            *self
                .spellings
                .get(&spelling(words))
                .filter(|_| words.contains(char::is_alphanumeric))? as usize,
        )?;
        Some(Judgement {
            verdict: Verdict::Kept,
            nearest: Some((sentence.range.clone(), sentence.line)),
            is_close: true,
        })
    }

    fn add(&mut self, sentence: Sentence) {
        let place = self.sentences.len() as u32;
        for (term, _) in sentence.gist.terms() {
            for key in term.keys.iter().copied().chain(term.sound.map(|(own, _)| own)) {
                let places = self.postings.entry(key).or_default();
                places.extend((places.last() != Some(&place)).then_some(place));
            }
        }
        self.sentences.push(sentence);
    }

    /// The sentences to weigh, and for each of the fact's terms how rare it is here, up to 1.
    fn candidates(&self, fact: &Gist) -> (Vec<usize>, Vec<f32>) {
        /// A word that is all over a long file points nowhere.
        const COMMONEST: usize = 2_000;
        let mut shared: HashMap<u32, (f32, usize)> = HashMap::default();
        let mut rarities = Vec::new();
        for ((term, _), number) in fact.terms().zip(1..) {
            let mut holders = 0.0_f32;
            let keys = term.keys.iter().copied().chain(term.sound.map(|(_, other)| other));
            for &place in keys
                .filter_map(|key| self.postings.get(&key))
                .flat_map(|places| places.iter().rev().take(COMMONEST))
            {
                let (weight, counted) = shared.entry(place).or_default();
                if std::mem::replace(counted, number) != number {
                    (*weight, holders) = (*weight + term.weight, holders + 1.0);
                }
            }
            rarities.push(holders.max(1.0).powf(-0.5));
        }
        let holds_figure = |place: u32| {
            self.sentences[place as usize]
                .gist
                .quantities()
                .any(|own| fact.quantities().any(|wanted| wanted.equals(own)))
        };
        if fact.quantities().next().is_some() {
            (0..self.sentences.len() as u32)
                .filter(|&place| holds_figure(place))
                .for_each(|place| shared.entry(place).or_default().0 += 1.5);
        }
        let mut places: Vec<(u32, f32)> =
            shared.into_iter().map(|(place, (weight, _))| (place, weight)).collect();
        // A sentence with less than half of what the best one has seldom turns out nearer.
        let most = places.iter().map(|&(_, weight)| weight).fold(0.0, f32::max);
        places.retain(|&(_, weight)| weight >= most * 0.5);
        places.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
        (places.into_iter().take(CANDIDATES).map(|(place, _)| place as usize).collect(), rarities)
    }

    pub fn judge(&self, fact: &Gist, kind: Kind) -> Judgement {
        let is_foreign = fact.is_korean != (self.korean_share > 0.5);
        let (candidates, rarities) = self.candidates(fact);
        let weigh = |place: usize| {
            let sentence = &self.sentences[place];
            let around = self.sentences[place.saturating_sub(1)..].iter().take(3);
            let neighbours: Vec<&Gist> = around
                .filter(|other| other.line == sentence.line)
                .map(|other| &other.gist)
                .collect();
            (Evidence::new(fact, kind, sentence, &neighbours, &rarities, is_foreign), sentence)
        };
        let best =
            candidates.into_iter().map(weigh).max_by(|a, b| a.0.rank().total_cmp(&b.0.rank()));
        match best {
            Some((evidence, sentence)) => Judgement {
                verdict: evidence.verdict(),
                is_close: evidence.is_close(),
                nearest: evidence.is_near().then(|| (sentence.range.clone(), sentence.line)),
            },
            None => Judgement {
                verdict: Evidence::none(fact, kind, is_foreign).verdict(),
                nearest: None,
                is_close: false,
            },
        }
    }
}

/// Its letters and digits in lower case, with the marks that make a number what it is.
fn spelling(text: &str) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '$');
    let following = text.chars().skip(1).chain([' ']);
    for (c, next) in text.chars().zip(following) {
        if c.is_alphanumeric()
            || "<>+#$€£".contains(c)
            || matches!(c, '.' | '-' | '/') && next.is_ascii_digit()
        {
            c.to_lowercase().for_each(|c| hasher.write_u32(c.into()));
        }
    }
    hasher.finish()
}
