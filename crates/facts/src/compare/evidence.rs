//! How far one sentence restates a fact. Calling a lost fact kept is the worst error.

use serde::Serialize;

use super::gist::{Gist, Part, Term};
use super::passage::Sentence;
use super::quantity::Quantity;
use crate::Kind;
use crate::reading::cues::{Cue, Cues};

/// Between these two, in log-odds, the verdict is unknown.
const KEPT_ABOVE: f32 = 0.7;
const LOST_BELOW: f32 = -1.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Kept,
    Lost,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Figures {
    None,
    Same,
    Missing,
    Changed,
}

#[derive(Debug)]
pub(super) struct Evidence {
    kind: Kind,
    /// The weight of the fact's terms that the sentence has, and their share of all.
    found: f32,
    share: f32,
    /// The same weight, less for each term that the passage has in other sentences too.
    rare: f32,
    /// The share of what is found that one denies and the other asserts.
    flipped: f32,
    lacks_name: bool,
    figures: Figures,
    /// The share of the fact that could not be recognised in the other language.
    opaque: f32,
    is_denial: bool,
    own: Cues,
    /// Of the parts in which terms were found, and of the sentence with its heading.
    near: Cues,
    around: Cues,
    has_other_name: bool,
    lacks_term: bool,
    /// It has the opposite of one of the fact's words, or says that something no longer holds.
    is_opposed: bool,
    /// A word that the fact lacks stands in the very place of one of its own.
    has_stand_in: bool,
}

impl Evidence {
    pub fn none(fact: &Gist, kind: Kind, is_foreign: bool) -> Self {
        let total: f32 = fact.terms().map(|(term, _)| term.weight).sum();
        let opaque: f32 = fact
            .terms()
            .filter(|(term, _)| is_foreign && !term.is_translatable)
            .map(|(term, _)| term.weight)
            .sum();
        Self {
            kind,
            found: 0.0,
            rare: 0.0,
            share: 0.0,
            flipped: 0.0,
            lacks_name: false,
            figures: if fact.quantities().next().is_some() {
                Figures::Missing
            } else {
                Figures::None
            },
            // A fact of one word can be restated without it.
            opaque: if total > 1.0 || fact.quantities().next().is_some() {
                opaque / total.max(1.0)
            } else {
                1.0
            },
            is_denial: fact.parts.iter().any(|part| part.is_denied),
            own: fact.cues(),
            near: Cues::default(),
            around: Cues::default(),
            has_other_name: false,
            lacks_term: false,
            is_opposed: false,
            has_stand_in: false,
        }
    }

    pub fn new(
        fact: &Gist,
        kind: Kind,
        sentence: &Sentence,
        neighbours: &[&Gist],
        rarities: &[f32],
        is_foreign: bool,
    ) -> Self {
        let (mut evidence, gist) = (Self::none(fact, kind, is_foreign), &sentence.gist);
        let (mut total, mut flipped) = (0.0, 0.0);
        let has_both = kind == Kind::Decision && fact.terms().any(|(_, part)| !part.is_denied);
        let holds = |part: &Part, term: &Term| part.terms.iter().any(|own| term.meets(own));
        for ((term, part), rarity) in fact.terms().zip(rarities) {
            let places = || gist.parts.iter().filter(|own| holds(own, term));
            // What was passed over for the sake of a choice need not be named again.
            total += term.weight
                * if part.is_denied && has_both && places().next().is_none() { 0.3 } else { 1.0 };
            if places().next().is_some() {
                let closeness =
                    gist.terms().map(|(own, _)| term.closeness(own)).fold(0.0, f32::max);
                evidence.found += term.weight * closeness;
                evidence.rare += term.weight * closeness * rarity;
                places().for_each(|own| evidence.near.0 |= own.cues.0);
                flipped += if places().any(|own| own.is_denied == part.is_denied) {
                    0.0
                } else {
                    term.weight * closeness
                };
            } else if neighbours.iter().flat_map(|other| &other.parts).any(|own| holds(own, term)) {
                (evidence.found, evidence.lacks_term) = (evidence.found + term.weight * 0.3, true);
            } else {
                evidence.lacks_term = true;
                evidence.lacks_name |= term.is_name && !part.is_denied;
            }
        }
        let is_about_fact = |part: &&Part| fact.terms().any(|(term, _)| holds(part, term));
        // Of several figures in a sentence, only those beside the fact's own words are its own.
        let has_own =
            gist.parts.iter().filter(is_about_fact).any(|part| !part.quantities.is_empty());
        let stated = || {
            gist.parts
                .iter()
                .filter(|part| {
                    !has_own || is_about_fact(part) || part.terms.is_empty() && !part.is_denied
                })
                .flat_map(|part| &part.quantities)
        };
        let missing = || fact.quantities().filter(|wanted| !stated().any(|own| wanted.equals(own)));
        let is_rival = |own| {
            !fact.quantities().any(|wanted| wanted.equals(own))
                && missing().any(|wanted| wanted.is_like(own))
        };
        Self {
            share: evidence.found / total.max(0.01),
            flipped: flipped / evidence.found.max(0.01),
            figures: match evidence.figures {
                Figures::None => Figures::None,
                _ if missing().next().is_none() && !has_swapped_figures(fact, gist) => {
                    Figures::Same
                }
                _ if stated().any(is_rival) => Figures::Changed,
                _ => Figures::Missing,
            },
            is_opposed: fact
                .sides()
                .oppose(gist.parts.iter().filter(is_about_fact).map(|part| part.sides).collect())
                || !evidence.is_account()
                    && !evidence.own.has_any(&[Cue::Revocation, Cue::Retraction])
                    && evidence.near.has(Cue::Revocation)
                    && !(kind == Kind::Decision && evidence.is_denial),
            has_stand_in: evidence.lacks_term && has_stand_in(fact, kind, gist),
            around: Cues(gist.cues().0 | sentence.heading.0),
            has_other_name: gist.terms().any(|(own, part)| {
                own.is_name && !part.is_denied && !fact.terms().any(|(term, _)| term.meets(own))
            }),
            ..evidence
        }
    }

    /// Which of several sentences to go by.
    pub fn rank(&self) -> f32 {
        let verdict = self.verdict();
        let bonus = |applies: bool, worth: f32| if applies { worth } else { 0.0 };
        self.share
            + bonus(self.figures == Figures::Same, 0.4)
            + bonus(verdict == Verdict::Kept, 2.0)
            + bonus(verdict == Verdict::Unknown, 0.3)
    }

    /// Whether the sentence is worth showing beside the fact.
    pub fn is_near(&self) -> bool {
        self.share >= 0.4 || self.verdict() != Verdict::Lost && self.rare >= 0.5
    }

    pub fn is_close(&self) -> bool {
        !self.lacks_term && self.share >= 0.7 && self.verdict() == Verdict::Kept
    }

    /// Whether the sentence has a cue that the fact lacks.
    fn adds(&self, cue: Cue) -> bool {
        self.near.has(cue) && !self.own.has(cue)
    }

    fn is_permitted(&self) -> bool {
        self.adds(Cue::Permission)
            && !self.adds(Cue::Negation)
            && !self.near.has(Cue::Restraint)
            && !(self.is_denial && self.near.has(Cue::Negation))
    }

    /// A cause, a dead end and a to-do are told in many ways, with and without a negation.
    fn is_account(&self) -> bool {
        !self.kind.settles()
    }

    /// Whether the sentence says the same sort of thing, and does not just name the topic.
    fn is_same_sort(&self) -> bool {
        match self.kind {
            Kind::Todo => self.around.has(Cue::Deferral),
            Kind::Cause => self.around.has(Cue::Cause),
            Kind::DeadEnd => self.around.has(Cue::Failure) || self.near.has(Cue::Negation),
            Kind::Rule => {
                self.near.has_any(&[Cue::Negation, Cue::Restraint, Cue::Standing, Cue::Obligation])
                    || self.around.has_any(&[Cue::Convention, Cue::Preference, Cue::Choice])
            }
            Kind::Decision => {
                self.near.has_any(&[Cue::Choice, Cue::Restraint])
                    || self.is_denial && self.around.has(Cue::Negation)
            }
            Kind::Value => false,
        }
    }

    /// Log-odds of a restatement. The weights began as a regression on `assets/facts/examples`.
    fn points(&self) -> f32 {
        let is_limited = self.near.has(Cue::Negation) || self.near.has(Cue::Restraint);
        let is_whole = self.share > 0.85;
        let signs = [
            (is_whole && self.found >= 1.6, 2.0),
            (self.figures == Figures::Same, 1.9),
            (self.figures == Figures::Missing, -0.9),
            (self.figures == Figures::Changed, -3.0),
            (self.lacks_name, -0.3),
            (self.is_account(), -1.2),
            (self.kind == Kind::Rule, if self.is_same_sort() { -0.4 } else { -1.0 }),
            (self.is_same_sort(), if self.is_account() { 2.3 } else { 1.2 }),
            (self.is_denial && is_limited, 0.6),
            (
                self.around.has(Cue::Mention) && !self.own.has(Cue::Mention),
                if self.adds(Cue::Mention) { -3.0 } else { -1.5 },
            ),
            (self.is_permitted(), -2.1),
            (self.adds(Cue::Unsettled), if self.kind == Kind::Cause { -2.5 } else { -1.0 }),
            (self.adds(Cue::Completion) && self.kind == Kind::Todo, -1.5),
            // A list of what was done names topics, and says nothing of them.
            (
                self.around.has(Cue::Completion)
                    && !self.is_same_sort()
                    && self.figures != Figures::Same
                    && !is_whole,
                -2.5,
            ),
        ];
        let flipped = if self.is_account() { 0.0 } else { self.flipped };
        -1.9 + 1.5 * self.rare.min(2.5) - flipped
            + signs.iter().filter(|(applies, _)| *applies).map(|(_, worth)| worth).sum::<f32>()
    }

    pub fn verdict(&self) -> Verdict {
        let is_flipped =
            self.flipped > 0.5 && (!self.is_account() || self.share > 0.7 && self.flipped > 0.7);
        let is_reversed = is_flipped
            && self.share > 0.7
            && !self.near.has(Cue::Restraint)
            && !(self.own.has(Cue::Restraint) && !self.is_denial);
        let lacks_figure = self.figures == Figures::Changed
            || self.figures == Figures::Missing && !self.is_account();
        // Where one word makes the choice, the rest can match with another in its place.
        let lacks_choice = !self.is_account()
            && self.figures == Figures::None
            && self.lacks_name
            && self.has_other_name;
        let is_limit = self.own.has(Cue::Negation) || self.own.has(Cue::Restraint);
        let drops_limit = self.is_permitted()
            || is_limit
                && !self.is_account()
                && self.figures == Figures::None
                && !self.is_same_sort();
        let least_share = match self.figures {
            Figures::Same => 0.1,
            _ if self.is_account() => 0.2,
            _ if self.lacks_name => 0.5,
            _ => 0.33,
        };
        let may_be_kept = !self.is_opposed
            && !(self.has_stand_in && self.share >= 0.65)
            && !is_flipped
            && !lacks_figure
            && !lacks_choice
            && !drops_limit
            && self.share >= least_share;
        match self.points() {
            _ if is_reversed
                || self.is_opposed && self.share > 0.6
                || self.figures == Figures::Changed && self.share > 0.7
                || lacks_figure && self.kind == Kind::Value =>
            {
                Verdict::Lost
            }
            points if points > KEPT_ABOVE && may_be_kept => Verdict::Kept,
            points if points + 2.0 * self.opaque > LOST_BELOW => Verdict::Unknown,
            _ => Verdict::Lost,
        }
    }
}

/// Whether one of the fact's figures comes after the word that another of them came after.
fn has_swapped_figures(fact: &Gist, sentence: &Gist) -> bool {
    let is_misplaced = |(figure, label): (&Quantity, &Term)| {
        let mut stated = sentence.labelled().filter(|(own, _)| figure.equals(own));
        stated.any(|(_, own)| {
            !own.meets(label)
                && fact.labelled().any(|(other, its)| !other.equals(figure) && own.meets(its))
        })
    };
    fact.labelled().any(is_misplaced)
}

/// As "access token" has for "refresh token". Where a figure is the point, another verb is none.
fn has_stand_in(fact: &Gist, kind: Kind, sentence: &Gist) -> bool {
    let is_figure = kind == Kind::Value && fact.quantities().next().is_some();
    let is_in = |term: &Term, gist: &Gist| gist.terms().any(|(own, _)| own.closeness(term) > 0.7);
    let pairs = |gist: &'_ Gist, other: &Gist| -> Vec<Term> {
        let pairs = gist.parts.iter().flat_map(|part| part.terms.array_windows());
        pairs
            .filter(|[first, second]| !is_in(first, other) && is_in(second, other))
            .filter(|[_, second]| !(is_figure && second.follows_article))
            .map(|[_, second]| second.clone())
            .collect()
    };
    let (own, others) = (pairs(fact, sentence), pairs(sentence, fact));
    own.iter().any(|term| others.iter().any(|other| term.meets(other)))
}
