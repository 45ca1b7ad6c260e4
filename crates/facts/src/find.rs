//! Finds the statements in a message that will still matter when the present step is done.

use std::ops::Range;

use serde::Serialize;

use crate::grammar;
use crate::reading::cues::{Cue, Cues};
use crate::reading::features::{OUTPUTS, WEIGHT_STEP, features, scale};
use crate::reading::message::{Sentence, read};
use crate::reading::sentences::{clauses, is_afterthought, is_reason};
use crate::reading::words::{Shape, Word};

/// A sentence longer than this is shown by the clauses that matter.
const LONG_SENTENCE: usize = 160;

/// In the order of the classifier's outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Rule,
    Decision,
    Value,
    Cause,
    DeadEnd,
    Todo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Speaker {
    User,
    Agent,
}

/// Its ranges are bytes of the message.
#[derive(Clone, Debug)]
pub struct Statement {
    pub words: Range<usize>,
    /// The words without their reason, which a restatement is free to leave out.
    pub core: Range<usize>,
    pub reason: Option<Range<usize>>,
    pub sentence: Range<usize>,
    /// The line that introduces its list, without which it would mean the opposite.
    pub lead: Option<Range<usize>>,
    pub kind: Kind,
    /// From 0 to 1.
    pub confidence: f32,
}

#[derive(Clone, Copy)]
pub struct Classifier<'a>(pub &'a [u8]);

impl Kind {
    pub const ALL: [Self; 6] =
        [Self::Rule, Self::Decision, Self::Value, Self::Cause, Self::DeadEnd, Self::Todo];

    /// Whether it says how things are to be, and so can be contradicted or replaced.
    pub fn settles(self) -> bool {
        matches!(self, Self::Rule | Self::Decision | Self::Value)
    }
}

impl Speaker {
    /// An agent says far more than its user, so it must be surer of being worth a line.
    fn threshold(self) -> f32 {
        if self == Self::User { 0.4 } else { 0.6 }
    }
}

impl Classifier<'_> {
    pub const BUILT_IN: Classifier<'static> =
        Classifier(include_bytes!(concat!(env!("OUT_DIR"), "/weights")));

    pub fn statements(self, text: &str, speaker: Speaker) -> Vec<Statement> {
        let mut found: Vec<Statement> = Vec::new();
        for sentence in read(text) {
            let words = &sentence.words;
            if speaker == Speaker::User
                && sentence.forbidden_by.is_some()
                && !sentence.cues.has(Cue::Negation)
            {
                let (all, lead) = (span(words), sentence.forbidden_by.clone());
                found.push(Statement {
                    words: all.clone(),
                    core: all.clone(),
                    reason: None,
                    sentence: all,
                    lead,
                    kind: Kind::Rule,
                    confidence: 0.9,
                });
                continue;
            }
            // Korean often gives the reason afterwards, as a sentence that trails off.
            if speaker == Speaker::User && is_afterthought(words) {
                let last = found.last_mut().filter(|last| {
                    last.reason.is_none() && text[last.sentence.end..words[0].start].len() <= 2
                });
                last.into_iter().for_each(|last| last.reason = Some(span(words)));
            } else if speaker == Speaker::User || grammar::may_conclude(&sentence) {
                found.extend(self.in_sentence(&sentence, speaker));
            }
        }
        found
    }

    /// The kind of a text that is known to be a fact.
    pub fn kind_of(self, text: &str) -> Kind {
        read(text)
            .first()
            .map_or(Kind::Value, |sentence| self.judge(&sentence.words, sentence, Speaker::User).1)
    }

    fn judge(self, part: &[Word<'_>], sentence: &Sentence<'_>, speaker: Speaker) -> (f32, Kind) {
        let (features, rows) =
            (features(part, sentence, speaker == Speaker::Agent), self.0.as_chunks::<OUTPUTS>().0);
        let mut sums = [0_i32; OUTPUTS];
        for row in features.iter().map(|&bucket| rows[bucket as usize]) {
            sums.iter_mut()
                .zip(row)
                .for_each(|(sum, weight)| *sum += i32::from(weight.cast_signed()));
        }
        let kind =
            Kind::ALL.into_iter().max_by_key(|&kind| sums[kind as usize + 1]).unwrap_or(Kind::Rule);
        let (shift, kind) = grammar::weigh(part, sentence, kind, speaker);
        // Bounded, so that a plain construction can outweigh it.
        let odds = (sums[0] as f32 * WEIGHT_STEP * scale(&features)).clamp(-3.0, 4.5) + shift;
        (1.0 / (1.0 + (-odds).exp()), kind)
    }

    fn in_sentence(self, setting: &Sentence<'_>, speaker: Speaker) -> Vec<Statement> {
        let (sentence, threshold) = (&setting.words[..], speaker.threshold());
        let is_introduction = sentence.last().is_some_and(|last| last.text == ":")
            && (sentence.len() < 7 || Cues::forbids_list(sentence));
        if is_introduction || sentence.iter().filter(|word| word.shape != Shape::Mark).count() < 2 {
            return Vec::new();
        }
        let (whole, kind) = self.judge(sentence, setting, speaker);
        // Only a user packs a fact into one clause of a sentence that is about something else.
        if speaker == Speaker::Agent && whole < threshold {
            return Vec::new();
        }
        let clauses: Vec<&[Word<'_>]> =
            clauses(sentence).into_iter().map(|range| &sentence[range]).collect();
        let all = span(sentence);
        if clauses.len() == 1 {
            return Vec::from_iter((whole >= threshold).then(|| Statement {
                words: all.clone(),
                core: span(main_part(sentence, kind)),
                sentence: all,
                lead: None,
                reason: None,
                kind,
                confidence: whole,
            }));
        }
        let judged: Vec<(f32, Kind)> =
            clauses.iter().map(|clause| self.judge(clause, setting, speaker)).collect();
        let main = judged
            .iter()
            .zip(&clauses)
            .filter(|(_, clause)| kind == Kind::Cause && whole >= threshold || !is_reason(clause));
        let best = main.map(|(&(confidence, _), _)| confidence).fold(0.0, f32::max);
        let confidence = whole.max(whole + 0.66 * (best - whole));
        if confidence < threshold || best < 0.2 && !matches!(kind, Kind::Cause | Kind::DeadEnd) {
            return Vec::new();
        }
        // A cause needs its effect, and a dead end its outcome.
        let least = if matches!(kind, Kind::Cause | Kind::DeadEnd) && whole >= threshold {
            0.15
        } else {
            0.4_f32
        }
        .min(best);
        let matters = |&at: &usize| judged[at].0 >= least;
        let explains =
            |at: usize| is_reason(clauses[at]) && !matches!(kind, Kind::Cause | Kind::DeadEnd);
        let mut places: Vec<usize> =
            (0..clauses.len()).filter(|at| matters(at) && !explains(*at)).collect();
        if places.is_empty() {
            // A reason does not stand without the clause that it explains.
            let explained = (0..clauses.len()).filter(matters).map(|at| {
                if clauses[at][0].shape == Shape::Hangul || at == 0 {
                    (at + 1).min(clauses.len() - 1)
                } else {
                    at - 1
                }
            });
            places.extend(explained.take(1).filter(|_| whole >= threshold));
        }
        let is_long = sentence.iter().map(|word| word.text.chars().count() + 1).sum::<usize>()
            > LONG_SENTENCE;
        let statement = |run: &[usize]| {
            let (first, last) = (
                run[0]
                    - usize::from(
                        run[0] > 0 && clauses[run[0]][0].is_in("그걸로 이걸로 그거로 그렇게"),
                    ),
                run[run.len() - 1],
            );
            let core = span(clauses[first]).start..span(clauses[last]).end;
            let is_before = |&at: &usize| clauses[at][0].shape == Shape::Hangul || at == 0;
            let reason = first
                .checked_sub(1)
                .filter(is_before)
                .into_iter()
                .chain((last + 1 < clauses.len()).then_some(last + 1))
                .find(|&at| explains(at))
                .map(|at| span(clauses[at]));
            let words = match &reason {
                _ if !is_long && matches!(kind, Kind::Cause | Kind::DeadEnd) => all.clone(),
                Some(reason) if !is_long => core.start.min(reason.start)..core.end.max(reason.end),
                _ => core.clone(),
            };
            Statement {
                words,
                core,
                reason,
                sentence: all.clone(),
                lead: None,
                kind: if is_long { judged[first].1 } else { kind },
                confidence,
            }
        };
        places.chunk_by(|a, b| !is_long || a + 1 == *b).map(statement).collect()
    }
}

/// "Leave the cron job alone, finance reads its output" is a rule up to the comma.
fn main_part<'a, 'b>(words: &'a [Word<'b>], kind: Kind) -> &'a [Word<'b>] {
    let Some((main, rest)) =
        words.iter().position(|word| word.text == ",").map(|comma| words.split_at(comma))
    else {
        return words;
    };
    let limits = |part| {
        Cues::of(part).has_any(&[
            Cue::Negation,
            Cue::Restraint,
            Cue::Standing,
            Cue::Obligation,
            Cue::Choice,
        ])
    };
    let is_remark = rest.len() > 4
        && !limits(rest)
        && rest.iter().all(|word| matches!(word.shape, Shape::Latin | Shape::Mark))
        && rest[1..].iter().all(|word| word.text != ",");
    if kind == Kind::Rule && main.len() > 3 && limits(main) && is_remark { main } else { words }
}

/// Without the words that only lead in, and the mark that ends it.
fn span(words: &[Word<'_>]) -> Range<usize> {
    const LEAD_INS: &str = ", - oh ok okay yeah yes hmm ah also and but so btw plus then 아 음 오 그리고 근데 그럼 그래서 참 오케이";
    let start = words.iter().position(|word| !word.is_in(LEAD_INS)).unwrap_or(0);
    let end = words
        .iter()
        .rposition(|word| !word.is_in(". , ; : ! - — – 。"))
        .filter(|&end| end >= start)
        .unwrap_or(words.len() - 1);
    words[start].start..words[end].end()
}
