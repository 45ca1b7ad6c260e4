//! How long until the agent compacts by itself.

use ctxpane_agents::Request;
use serde::Serialize;

const RECENT_TURNS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Headroom {
    pub tokens: u64,
    /// At the pace of the last few turns. `None` until the box has been seen to grow.
    pub turns: Option<u64>,
    pub requests: Option<u64>,
}

impl Headroom {
    /// `requests` ends with the one that the box of `total` tokens belongs to.
    pub fn new(compacts_at: u64, total: u64, requests: &[Request]) -> Self {
        let tokens = compacts_at.saturating_sub(total);
        let (growth, turns, steps) = recent_growth(requests);
        let at_that_pace = |count: u64| tokens.saturating_mul(count).checked_div(growth);
        Self { tokens, turns: at_that_pace(turns), requests: at_that_pace(steps) }
    }
}

/// By how many tokens the box grew lately, over how many turns and requests.
fn recent_growth(requests: &[Request]) -> (u64, u64, u64) {
    let last_turn = requests.last().map_or(0, |request| request.turn);
    let recent = |pair: &&[Request; 2]| pair[1].turn + RECENT_TURNS > last_turn;
    let (mut growth, mut first_turn, mut steps) = (0, last_turn, 0);
    for [before, after] in requests.array_windows().rev().take_while(recent) {
        // A fall is a compaction, which says nothing about the pace.
        growth += after.prompt.saturating_sub(before.prompt);
        first_turn = after.turn.min(first_turn);
        steps += 1;
    }
    (growth, u64::from(last_turn - first_turn + 1), steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turns_left(prompts: &[(u32, u64)]) -> Option<u64> {
        let request = |&(turn, prompt): &(u32, u64)| Request { turn, prompt, ..Request::default() };
        let requests: Vec<Request> = prompts.iter().map(request).collect();
        Headroom::new(100_000, requests.last().unwrap().prompt, &requests).turns
    }

    #[test]
    fn the_pace_is_that_of_recent_turns_and_ignores_compactions() {
        assert_eq!(turns_left(&[(1, 20_000)]), None);
        assert_eq!(turns_left(&[(1, 20_000), (1, 30_000), (2, 40_000)]), Some(6));
        assert_eq!(turns_left(&[(1, 80_000), (1, 90_000), (2, 20_000), (2, 30_000)]), Some(7));
        let slow_after_a_burst: Vec<_> = [(1, 1_000)]
            .into_iter()
            .chain((1..=7).map(|n| (n, 50_000 + u64::from(n) * 1_000)))
            .collect();
        assert_eq!(turns_left(&slow_after_a_burst), Some(43));
    }
}
