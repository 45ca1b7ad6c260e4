//! Which earlier fact a later one replaces, or merely repeats.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::{Fact, FactId, Kind, Said, Speaker};

/// How many of the latest facts on each of its topics a fact is compared with.
const REACH: usize = 6;

#[derive(Clone, Copy)]
enum Relation {
    Replaces(FactId),
    /// The agent only says again what is already listed.
    Echoes(FactId),
}

/// By a fact's id and request, so that a live session compares only what is new.
#[derive(Default)]
pub(crate) struct Relations(HashMap<(FactId, usize), Option<Relation>>);

fn relation(later: &Said, earlier: &Said, is_next: bool) -> Option<Relation> {
    // An agent cannot overrule its user.
    let may_replace = later.kind.settles()
        && earlier.kind.settles()
        && (later.speaker == Speaker::User || earlier.speaker == Speaker::Agent);
    let replaces = || {
        later.question.is_some()
            && later.question == earlier.question
            && later.option.is_none()
            && later.kind != Kind::Rule
            || later.gist.revises(&earlier.gist, later.retracts)
            || is_next && later.retracts && later.gist.amends(&earlier.gist)
            || later.gist.names_something()
                && earlier.gist.names_something()
                && (later.claim().contradicts(earlier.claim())
                    || later.retracts
                        && later.gist.is_bare()
                        && later.claim().rivals(earlier.claim()))
    };
    match later.speaker {
        _ if may_replace && replaces() => Some(Relation::Replaces(earlier.id)),
        Speaker::Agent
            if later.gist.is_part_of(&earlier.gist)
                || earlier.speaker == Speaker::User
                    && earlier.gist.stands_alone(2)
                    && earlier.gist.is_part_of(&later.gist) =>
        {
            Some(Relation::Echoes(earlier.id))
        }
        _ => None,
    }
}

/// With the nearest earlier fact that it has one to. `by_topic` lists the places of each topic in order.
fn nearest_relation(
    facts: &[Fact],
    place: usize,
    by_topic: &HashMap<u64, Vec<usize>>,
) -> Option<Relation> {
    const ADJACENT: usize = 3;
    let Fact { said, origin, .. } = &facts[place];
    let latest = |topic| {
        let places = &by_topic[&topic];
        places[..places.partition_point(|&other| other < place)].iter().rev().take(REACH)
    };
    let adjacent = place.saturating_sub(if said.retracts { REACH } else { ADJACENT })..place;
    let mut earlier: Vec<usize> =
        said.gist.topics().flat_map(latest).copied().chain(adjacent.clone()).collect();
    earlier.sort_unstable_by(|a, b| b.cmp(a));
    earlier.dedup();
    let last_of_user = adjacent.rev().find(|&other| facts[other].said.speaker == Speaker::User);
    // Two things said in one breath are both meant.
    let is_apart = |&other: &usize| facts[other].origin.place != origin.place || said.retracts;
    earlier
        .into_iter()
        .filter(is_apart)
        .take(2 * REACH)
        .find_map(|other| relation(said, &facts[other].said, Some(other) == last_of_user))
}

impl Relations {
    /// `facts` are in the order said. Returns, for each, whether it is only an echo.
    pub fn link(&mut self, facts: &mut [Fact]) -> Vec<bool> {
        let key = |fact: &Fact| (fact.said.id, fact.origin.request);
        let new: Vec<usize> =
            (0..facts.len()).filter(|&place| !self.0.contains_key(&key(&facts[place]))).collect();
        let mut by_topic: HashMap<u64, Vec<usize>> = HashMap::default();
        for (place, fact) in facts.iter().enumerate().filter(|_| !new.is_empty()) {
            fact.said
                .gist
                .topics()
                .for_each(|topic| by_topic.entry(topic).or_default().push(place));
        }
        let find = |place: usize| (key(&facts[place]), nearest_relation(facts, place, &by_topic));
        self.0.extend(new.into_par_iter().with_min_len(16).map(find).collect::<Vec<_>>());

        let (mut places, mut echoes) =
            (HashMap::<FactId, usize>::default(), vec![false; facts.len()]);
        for place in 0..facts.len() {
            match self.0[&key(&facts[place])] {
                Some(Relation::Replaces(id))
                    if let Some(&other) = places.get(&id)
                        && !facts[place].is_dismissed =>
                {
                    facts[place].replaces = Some(facts[other].said.clone());
                    facts[other].replaced_by = Some(facts[place].said.clone());
                }
                Some(Relation::Echoes(id)) if let Some(&other) = places.get(&id) => {
                    // What replaces the echo replaces the fact.
                    echoes[place] = true;
                    places.insert(facts[place].said.id, other);
                    continue;
                }
                _ => {}
            }
            places.insert(facts[place].said.id, place);
        }
        echoes
    }
}
