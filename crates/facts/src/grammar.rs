//! What a few plain constructions show, whatever the classifier has made of the words around them.
//!
//! Its examples are invented, and it would otherwise trust their vocabulary too far.

use crate::reading::cues::Cue::*;
use crate::reading::cues::Cues;
use crate::reading::message::Sentence;
use crate::reading::words::{Shape, Word};
use crate::{Kind, Speaker};

/// Log-odds to add for a sentence or clause, and its kind if the construction settles that.
pub fn weigh(
    part: &[Word<'_>],
    sentence: &Sentence<'_>,
    kind: Kind,
    speaker: Speaker,
) -> (f32, Kind) {
    let cues = if part.len() == sentence.words.len() { sentence.cues } else { Cues::of(part) };
    let has_figure = part.iter().any(|word| word.shape == Shape::Number);
    match speaker {
        Speaker::User => of_user(part, cues, has_figure, sentence, kind),
        Speaker::Agent => (of_agent(part, cues, has_figure, kind), kind),
    }
}

fn of_user(
    part: &[Word<'_>],
    cues: Cues,
    has_figure: bool,
    sentence: &Sentence<'_>,
    kind: Kind,
) -> (f32, Kind) {
    let is_figure_set =
        has_figure && part.iter().any(|word| word.shape == Shape::Number && word.text.len() > 1);
    let kind = if kind == Kind::Decision && is_figure_set { Kind::Value } else { kind };
    let is_meant =
        !sentence.is_question && !sentence.is_pasted && !cues.has_any(&[Unsettled, Chatter]);
    let limits = cues.has_any(&[Negation, Restraint, Standing, Obligation, Convention, Edict]);
    let lasts = limits || cues.has_any(&[Choice, Settling, Postponing, Preference]);
    let is_marked = match kind {
        Kind::Rule => lasts,
        Kind::Decision => lasts || cues.has(Proposal),
        Kind::Value => has_figure || cues.has_any(&[Amount, Choice]),
        Kind::Cause => cues.has(Cause),
        Kind::DeadEnd => cues.has(Failure),
        Kind::Todo => cues.has(Deferral),
    };
    let is_request = part
        .iter()
        .rfind(|word| word.shape != Shape::Mark)
        .is_some_and(|last| last.ends_in("줘 줘요 주세요 줄래 봐 부탁해"))
        || cues.has(Task) && Cues::of(&part[..1]).has(Task) && part[0].shape == Shape::Latin;
    match () {
        () if is_meant && cues.has(Edict) => {
            (2.0, if kind == Kind::Value && has_figure { kind } else { Kind::Rule })
        }
        () if is_meant && cues.has_any(&[Settling, Postponing]) => (2.0, kind),
        () if is_request
            && !cues.has_any(&[Negation, Restraint, Edict, Choice, Obligation])
            && !(lasts && !cues.has(Task)) =>
        {
            (-2.0, kind)
        }
        () if part.len() <= 3 && sentence.is_in_document && !limits => (-2.0, kind),
        () if !is_marked => (-0.5, kind),
        () => (0.0, kind),
    }
}

/// An agent narrates and explains all the time, so a conclusion must say that it is one.
fn of_agent(part: &[Word<'_>], cues: Cues, has_figure: bool, kind: Kind) -> f32 {
    let is_marked = match kind {
        Kind::Rule => cues.has_any(&[Edict, Obligation]),
        Kind::Decision => cues.has_any(&[Choice, Settling]),
        Kind::Value => has_figure && cues.has_any(&[Choice, Completion]),
        Kind::Cause => cues.has(Diagnosis),
        Kind::DeadEnd => cues.has(Attempt),
        Kind::Todo => cues.has(Deferral),
    };
    let is_narration = part[0].is_in("i'm i’m i'll i’ll let now");
    match () {
        () if is_narration || cues.has(Unsettled) => -3.0,
        () if is_marked => 0.5,
        () => -1.5,
    }
}
