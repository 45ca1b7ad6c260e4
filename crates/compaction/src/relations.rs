//! Which earlier fact a later one replaces, or merely repeats.

use foldhash::HashMap;

use crate::{Fact, FactId, Kind, Said, Speaker};

/// How many of the latest facts on each of its topics a fact is compared with.
const REACH: usize = 12;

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
    let settles = |said: &Said| matches!(said.kind, Kind::Rule | Kind::Decision | Kind::Value);
    // An agent cannot overrule its user.
    let may_replace = settles(later)
        && settles(earlier)
        && (later.speaker == Speaker::User || earlier.speaker == Speaker::Agent);
    let replaces = || {
        later.question.is_some() && later.question == earlier.question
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

impl Relations {
    /// `facts` are in the order said. Returns, for each, whether it is only an echo.
    pub fn link(&mut self, facts: &mut [Fact]) -> Vec<bool> {
        const ADJACENT: usize = 3;
        let mut by_topic: HashMap<u64, Vec<usize>> = HashMap::default();
        let (mut places, mut echoes) =
            (HashMap::<FactId, usize>::default(), vec![false; facts.len()]);
        for place in 0..facts.len() {
            let (said, request) = (facts[place].said.clone(), facts[place].origin.request);
            let found = *self.0.entry((said.id, request)).or_insert_with(|| {
                let on_topic = said
                    .gist
                    .topics()
                    .filter_map(|topic| by_topic.get(&topic))
                    .flat_map(|places| places.iter().rev().take(REACH));
                let mut earlier: Vec<usize> = on_topic
                    .copied()
                    .chain(
                        place.saturating_sub(if said.retracts { REACH } else { ADJACENT })..place,
                    )
                    .collect();
                earlier.sort_unstable_by(|a, b| b.cmp(a));
                earlier.dedup();
                let is_open = |&other: &usize| facts[other].replaced_by.is_none() && !echoes[other];
                let last_of_user =
                    facts[..place].iter().rposition(|fact| fact.said.speaker == Speaker::User);
                // Two things said in one breath are both meant.
                let is_apart = |&other: &usize| {
                    facts[other].origin.place != facts[place].origin.place || said.retracts
                };
                earlier.into_iter().filter(is_open).filter(is_apart).take(2 * REACH).find_map(
                    |other| relation(&said, &facts[other].said, Some(other) == last_of_user),
                )
            });
            match found {
                Some(Relation::Replaces(id))
                    if let Some(&other) = places.get(&id)
                        && !facts[place].is_dismissed =>
                {
                    facts[place].replaces = Some(facts[other].said.clone());
                    facts[other].replaced_by = Some(said.clone());
                }
                Some(Relation::Echoes(id)) => echoes[place] = places.contains_key(&id),
                _ => {}
            }
            places.insert(said.id, place);
            said.gist.topics().for_each(|topic| by_topic.entry(topic).or_default().push(place));
        }
        echoes
    }
}
