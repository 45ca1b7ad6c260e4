//! Follows each fact from where it was said, through every compaction, to where it is now.

use std::sync::Arc;

use ctxpane_agents::{Entry, Moment};
use ctxpane_context::{BlockId, Session};
use ctxpane_facts::Classifier;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::relations::Relations;
use crate::stretches::{Stretch, Stretches};
use crate::{
    Choices, Fact, FactId, Forecast, Loads, Notes, Origin, Review, Said, Speaker, Summary, Verdict,
    Whereabouts,
};

/// Start a new one when the transcript has been replaced.
#[derive(Default)]
pub struct Chronicle {
    stretches: Stretches,
    relations: Relations,
}

#[derive(Clone, Debug, Default)]
pub struct Account {
    /// The most important first.
    pub facts: Vec<Fact>,
    /// Oldest first.
    pub reviews: Vec<Review>,
}

/// Judging every summary costs more than all the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Preview,
    WithReviews,
}

/// The stretches in which a fact's own words were in the box.
#[derive(Clone, Copy)]
struct Span {
    first: usize,
    last: usize,
}

impl Chronicle {
    pub fn account(
        &mut self,
        session: &Session,
        forecast: &Forecast,
        choices: &Choices,
        notes: &mut Notes,
        depth: Depth,
    ) -> Account {
        let stretches = self.stretches.leading_to(forecast.moment, session);
        let mut gathered = gather(&stretches);
        add_own(&mut gathered, choices, &stretches, session, forecast.moment);
        let (mut facts, spans): (Vec<Fact>, Vec<Span>) = gathered.into_iter().unzip();
        let chosen: HashMap<FactId, _> =
            choices.0.iter().map(|choice| (choice.fact, choice)).collect();
        for fact in &mut facts {
            if let Some(choice) = chosen.get(&fact.said.id) {
                (fact.is_dismissed, fact.wording) = (choice.is_dismissed, choice.wording.clone());
            }
        }
        let echoes = self.relations.link(&mut facts);
        let is_listed = |((fact, _), is_echo): &((Fact, Span), bool)| {
            !is_echo || chosen.contains_key(&fact.said.id)
        };
        let (mut facts, spans): (Vec<Fact>, Vec<Span>) = facts
            .into_iter()
            .zip(spans)
            .zip(echoes)
            .filter(is_listed)
            .map(|(listed, _)| listed)
            .unzip();

        let summaries: Vec<Arc<Summary>> =
            stretches.iter().skip(1).map(|stretch| stretch.summary()).collect();
        let reviews = if depth == Depth::WithReviews {
            review(&stretches, &summaries, &facts, &spans)
        } else {
            Vec::new()
        };
        let in_summary = held_by_last(&summaries, &facts, &spans);
        notes.look_up(&mut facts);
        for (place, (fact, span)) in facts.iter_mut().zip(&spans).enumerate() {
            let is_in_box = span.last + 1 == stretches.len();
            fact.stays =
                is_in_box && fact.origin.place.is_some_and(|(_, block)| forecast.keeps(block));
            fact.whereabouts = match &fact.file {
                Some(file) if file.loads == Loads::Always => Whereabouts::Reloaded,
                Some(_) => Whereabouts::File,
                None if is_in_box => Whereabouts::Chat,
                None if in_summary[place] => Whereabouts::Summary,
                None => Whereabouts::Gone,
            };
        }
        Account::ranked(facts, reviews)
    }
}

fn new_fact(said: Arc<Said>, origin: Origin) -> Fact {
    Fact {
        said,
        origin,
        wording: None,
        is_dismissed: false,
        is_added: false,
        whereabouts: Whereabouts::Chat,
        stays: false,
        file: None,
        conflict: None,
        replaces: None,
        replaced_by: None,
    }
}

/// In the order said. Words that were said again count from the last time.
fn gather(stretches: &[Arc<Stretch>]) -> Vec<(Fact, Span)> {
    let (mut gathered, mut latest) =
        (Vec::<Option<(Fact, Span)>>::new(), HashMap::<FactId, usize>::default());
    for (index, stretch) in stretches.iter().enumerate() {
        let carried: HashSet<usize> = index
            .checked_sub(1)
            .map(|earlier| stretch.carried_from(&stretches[earlier]))
            .unwrap_or_default();
        for (place, (Entry { record, since, response_to, line }, heard)) in
            stretch.speech.iter().enumerate()
        {
            for (piece, said) in &heard.facts {
                let shown = stretch.moment.map(|moment| (moment, BlockId::Piece(*record, *piece)));
                let earlier = latest.get(&said.id).map(|&earlier| &mut gathered[earlier]);
                match earlier {
                    Some(Some((fact, span))) if carried.contains(&place) => {
                        (fact.origin.place, span.last) = (shown, index)
                    }
                    earlier => {
                        earlier.map(Option::take);
                        let origin = Origin {
                            request: response_to.unwrap_or(*since) as usize + 1,
                            place: shown,
                            line: *line,
                        };
                        latest.insert(said.id, gathered.len());
                        gathered.push(Some((
                            new_fact(said.clone(), origin),
                            Span { first: index, last: index },
                        )));
                    }
                }
            }
        }
    }
    gathered.into_iter().flatten().collect()
}

fn add_own(
    gathered: &mut Vec<(Fact, Span)>,
    choices: &Choices,
    stretches: &[Arc<Stretch>],
    session: &Session,
    moment: Moment,
) {
    let compactions = &session.outline().compactions;
    for (id, (text, request)) in
        choices.0.iter().filter_map(|choice| Some((choice.fact, choice.added.as_ref()?)))
    {
        if moment != Moment::Now && *request > session.requests_by(moment) {
            continue;
        }
        let index = stretches
            .iter()
            .position(|stretch| {
                stretch.compaction.is_none_or(|index| *request <= compactions[index].after)
            })
            .unwrap_or(0);
        let said = Said {
            id,
            ..Said::new(text, Classifier::BUILT_IN.kind_of(text), Speaker::User, 0..text.len())
        };
        let fact = Fact {
            is_added: true,
            ..new_fact(Arc::new(said), Origin { request: *request, ..Origin::default() })
        };
        gathered.retain(|(found, _)| found.said.id != id);
        let place = gathered.partition_point(|(found, _)| found.origin.request <= *request);
        gathered.insert(place, (fact, Span { first: index, last: index }));
    }
}

/// Whether the last summary has each fact, or may have one that was in the box just before it.
fn held_by_last(summaries: &[Arc<Summary>], facts: &[Fact], spans: &[Span]) -> Vec<bool> {
    let holds = |(fact, span): (&Fact, &Span)| {
        summaries.last().filter(|_| span.last < summaries.len()).is_some_and(|last| {
            match last.review(0, fact, false).verdict {
                Verdict::Unknown => span.last + 1 == summaries.len() || last.text().is_none(),
                verdict => verdict == Verdict::Kept,
            }
        })
    };
    facts.par_iter().zip(spans).with_min_len(32).map(holds).collect()
}

/// A fact that one summary has lost is not asked after in the next.
fn review(
    stretches: &[Arc<Stretch>],
    summaries: &[Arc<Summary>],
    facts: &[Fact],
    spans: &[Span],
) -> Vec<Review> {
    let follow = |(place, (fact, span)): (usize, (&Fact, &Span))| {
        let mut trail = Vec::new();
        for (index, summary) in summaries.iter().enumerate().skip(span.first) {
            trail.push((index, summary.review(place, fact, index < span.last)));
            if trail[trail.len() - 1].1.verdict == Verdict::Lost {
                break;
            }
        }
        trail
    };
    // Indexed here on all cores, as a fact that had to wait for its summary would hold up a thread.
    summaries
        .par_iter()
        .skip(spans.iter().map(|span| span.first).min().unwrap_or(usize::MAX))
        .for_each(|summary| _ = summary.passage());
    let trails: Vec<_> =
        facts.par_iter().zip(spans).enumerate().with_min_len(32).map(follow).collect();
    let mut reviews: Vec<Review> = stretches
        .iter()
        .zip(summaries)
        .map(|(stretch, summary)| Review {
            compaction: stretch.compaction,
            summary: summary.clone(),
            facts: Vec::new(),
        })
        .collect();
    trails.into_iter().flatten().for_each(|(index, reviewed)| reviews[index].facts.push(reviewed));
    reviews
}

impl Account {
    fn ranked(facts: Vec<Fact>, mut reviews: Vec<Review>) -> Self {
        let count = facts.len() as f32;
        let mut ranked: Vec<(usize, Fact)> = facts.into_iter().enumerate().collect();
        let importance =
            |(place, fact): &(usize, Fact)| fact.importance(1.0 - *place as f32 / count);
        ranked.sort_by(|a, b| importance(b).total_cmp(&importance(a)));
        let places: HashMap<usize, usize> =
            ranked.iter().map(|&(place, _)| place).zip(0..).collect();
        for review in &mut reviews {
            review.facts.iter_mut().for_each(|reviewed| reviewed.fact = places[&reviewed.fact]);
            review.sort();
        }
        Self { facts: ranked.into_iter().map(|(_, fact)| fact).collect(), reviews }
    }

    pub fn at_risk(&self) -> impl Iterator<Item = &Fact> + Clone {
        self.facts.iter().filter(|fact| fact.is_at_risk())
    }

    /// What a summary that was written after so many requests, and never used, would have kept.
    pub fn rehearse(&self, summary: Arc<Summary>, requests: usize) -> Review {
        let in_box = self.facts.iter().enumerate().filter(|(_, fact)| {
            fact.whereabouts != Whereabouts::Gone && fact.origin.request <= requests
        });
        let facts = in_box.map(|(place, fact)| summary.review(place, fact, fact.stays)).collect();
        let mut review = Review { compaction: None, summary, facts };
        review.sort();
        review
    }
}
