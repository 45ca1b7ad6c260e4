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
    match speaker {
        Speaker::User => of_user(part, cues, sentence, kind),
        Speaker::Agent => of_agent(cues, sentence, kind),
    }
}

fn is_request(part: &[Word<'_>]) -> bool {
    let last = part.iter().rfind(|word| word.shape != Shape::Mark);
    last.is_some_and(|last| last.ends_in("줘 줘요 주세요 줄래 봐 부탁해"))
        || part[0].shape == Shape::Latin && Cues::of(&part[..1]).has(Task)
}

/// "No emojis", and not "no thanks" or "no that one".
fn is_ban(part: &[Word<'_>]) -> bool {
    const REPLIES: &str = "i it its it's that thats that's this the a we you just not no wait idea need problem worries luck change changes way thanks go do keep use leave please rush errors output";
    matches!(part, [no, what, ..] if no.is_in("no") && what.shape != Shape::Mark && !what.is_in(REPLIES) && part.len() <= 6)
}

fn of_user(part: &[Word<'_>], cues: Cues, sentence: &Sentence<'_>, kind: Kind) -> (f32, Kind) {
    let has = |shape| part.iter().any(|word| word.shape == shape);
    let sets_figure = part.iter().any(|word| word.shape == Shape::Number && word.text.len() > 1);
    let kind = if kind == Kind::Decision && sets_figure { Kind::Value } else { kind };
    let is_meant =
        !sentence.is_question && !sentence.is_pasted && !cues.has_any(&[Unsettled, Chatter]);
    let binds = cues.has_any(&[Restraint, Standing, Obligation, Convention]);
    let lasts = binds || cues.has_any(&[Negation, Choice, Preference]);
    let is_marked = match kind {
        Kind::Rule => lasts,
        Kind::Decision => lasts || cues.has(Proposal),
        Kind::Value => {
            has(Shape::Number)
                || cues.has_any(&[Amount, Choice])
                || has(Shape::Code) && part.len() <= 8
        }
        Kind::Cause => cues.has(Cause),
        Kind::DeadEnd => cues.has(Failure),
        Kind::Todo => cues.has(Deferral),
    };
    let is_correction = cues.has(Retraction)
        && has(Shape::Number)
        && part.len() <= 7
        && part[0].is_in("actually no wait sorry 아니 아니다 아냐");
    match () {
        () if is_meant && (cues.has(Edict) || is_ban(part)) => {
            (3.0, if kind == Kind::Value && has(Shape::Number) { kind } else { Kind::Rule })
        }
        () if is_meant && cues.has_any(&[Settling, Postponing]) => (2.0, kind),
        () if is_meant && is_correction => (4.0, Kind::Value),
        () if part[0].text == "." || part[part.len() - 1].text == "?" && !cues.has(Settling) => {
            (-4.0, kind)
        }
        () if is_request(part) && !binds => (if cues.has(Task) { -4.0 } else { -2.0 }, kind),
        () if part.len() <= 3 && sentence.is_in_document && !lasts => (-5.0, kind),
        () if cues.has(Report) && kind.settles() && !binds && !cues.has(Choice) => (-2.0, kind),
        // What "this" was is not in the sentence.
        () if part[0].is_in("this that")
            && !cues.has_any(&[Convention, Choice, Cause, Standing])
            && !part.get(1).is_some_and(|next| next.is_in("is repo project")) =>
        {
            (-2.0, kind)
        }
        () if !is_marked => (-0.8, kind),
        () => (0.0, kind),
    }
}

/// Whether an agent's sentence has any sign of a conclusion. Few do, and the rest are not weighed.
pub fn may_conclude(sentence: &Sentence<'_>) -> bool {
    sentence.follows_finding
        || sentence.cues.has_any(&[
            Edict, Resolve, Diagnosis, Attempt, Open, Cause, Report, Failure, Deferral, Choice,
            Amount,
        ])
        || explains(&sentence.words)
}

fn explains(words: &[Word<'_>]) -> bool {
    words.iter().any(|word| {
        word.ends_in("어서 라서 해서 되어 어긋남 어긋납니다") || word.is_in("so while since")
    })
}

/// An agent narrates and explains all the time, so a conclusion must say that it is one.
fn of_agent(cues: Cues, sentence: &Sentence<'_>, kind: Kind) -> (f32, Kind) {
    let words = &sentence.words;
    let is_narration = words[0].is_in("i'll i’ll i'd i’d let now next that this")
        || words.iter().any(|word| word.ends_in("겠습니다 겠다 게요") || word.is_in("i'm i’m"));
    let says_so = match kind {
        Kind::Rule => cues.has(Edict),
        Kind::Decision | Kind::Value => cues.has(Resolve),
        Kind::Cause => cues.has(Diagnosis),
        Kind::DeadEnd => cues.has(Attempt) && cues.has_any(&[Negation, Failure]),
        Kind::Todo => cues.has(Open),
    };
    let hints = match kind {
        Kind::Decision => cues.has(Choice),
        Kind::Value => cues.has(Amount) && words.iter().any(|word| word.shape == Shape::Number),
        Kind::DeadEnd => cues.has_any(&[Failure, Report]),
        Kind::Todo => cues.has(Deferral),
        Kind::Rule | Kind::Cause => false,
    };
    let leads_on = words[words.len() - 1].text == ":" && !cues.has(Diagnosis);
    match () {
        () if is_narration
            || sentence.forbidden_by.is_some()
            || leads_on
            || sentence.is_question
            || cues.has(Unsettled) =>
        {
            (-8.0, kind)
        }
        () if sentence.follows_finding => (4.0, Kind::Cause),
        () if says_so => (1.0, kind),
        () if cues.has(Diagnosis) => (0.0, Kind::Cause),
        () if kind == Kind::Cause => {
            (if words.iter().any(|word| word.is_in("so while since")) { -1.5 } else { 0.0 }, kind)
        }
        () if hints => (-1.5, kind),
        () => (-5.0, kind),
    }
}
