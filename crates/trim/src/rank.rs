//! How much each line explains a failure, given the lines around it.

use foldhash::HashMap;

use crate::signal::{Alarm, Part, Step};
use crate::study::Entry;

/// What a line is worth for no more than coming right before its step fails.
const LEAD_IN: f32 = 0.5;
/// Of two reasons to keep a line, the weaker adds this share of itself.
const SECOND_REASON: f32 = 0.18;
const VERDICT: f32 = 0.6;
const FAILED_COMMAND: f32 = 0.3;

pub(crate) fn weigh(entries: &[Entry]) -> Vec<f32> {
    let places = places(entries);
    let own: Vec<f32> =
        own_worth(entries).zip(&places).map(|(own, place)| own * place.weight).collect();
    let (below, above) = (spread_down(entries, &own), spread_up(entries, &own));
    let mut worth: Vec<f32> = entries
        .iter()
        .enumerate()
        .map(|(at, entry)| {
            let lead_in = LEAD_IN * places[at].nearness;
            let near = below[at].max(above[at]);
            let borrowed = near.max(lead_in) + SECOND_REASON * near.min(lead_in);
            let borrowed =
                if entry.signal.alarm == Alarm::Success { 0.3 * borrowed } else { borrowed };
            let worth = own[at].max(borrowed) + SECOND_REASON * own[at].min(borrowed);
            match entry.signal.step {
                Step::Failed => worth.max(VERDICT * places[at].weight),
                Step::Begins if places[at].has_failed => worth.max(FAILED_COMMAND),
                _ => worth,
            }
        })
        .collect();
    // The exit status is always worth its line.
    if let Some(last) = entries.iter().rposition(|entry| entry.signal.step == Step::Failed) {
        worth[last] = worth[last].max(4.0);
    }
    worth
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// What a sign of failure counts for here.
    weight: f32,
    /// 1 right before a step fails, and less further up.
    nearness: f32,
    has_failed: bool,
}

/// Goes backwards, as a step's last line says how the step ended.
fn places(entries: &[Entry]) -> Vec<Place> {
    let has_verdict = entries.iter().any(|entry| entry.signal.step == Step::Failed);
    let mut places = vec![Place::default(); entries.len()];
    let (mut outcome, mut distance) = (if has_verdict { Step::Within } else { Step::Failed }, 0.0);
    let (mut nearness, mut is_cleanup) = (if has_verdict { 0.0 } else { 1.0 }, has_verdict);
    for (place, entry) in places.iter_mut().zip(entries).rev() {
        match entry.signal.step {
            Step::Failed => {
                (outcome, distance, nearness, is_cleanup) = (Step::Failed, 0.0, 1.0, false)
            }
            Step::Passed if has_verdict => (outcome, nearness) = (Step::Passed, 0.0),
            _ => {}
        }
        let weight = match outcome {
            Step::Failed => 0.6 + 0.4 / (1.0 + distance / 300.0),
            Step::Passed => 0.1,
            _ if is_cleanup => 0.3,
            _ => 0.18,
        };
        *place = Place { weight, nearness, has_failed: has_verdict && outcome == Step::Failed };
        (distance, nearness) = (distance + 1.0, nearness * 0.93);
        if entry.signal.step == Step::Begins && has_verdict {
            (outcome, nearness) = (Step::Within, 0.0);
        } else if entry.follows_hole {
            (distance, nearness) = (distance + 1_000.0, 0.0);
        }
    }
    places
}

/// A complaint that a log makes again and again is seldom what ended the run.
fn own_worth(entries: &[Entry]) -> impl Iterator<Item = f32> {
    let mut called = 0.0;
    let (mut shapes, mut identities) =
        (HashMap::<u64, f32>::default(), HashMap::<u64, f32>::default());
    entries.iter().map(move |entry| {
        let signal = entry.signal;
        let alarm = match signal.alarm {
            Alarm::Crash => 1.6,
            Alarm::Error => 1.5,
            Alarm::Symptom => 0.36,
            Alarm::Hint => 0.15,
            Alarm::Warning => 0.1,
            Alarm::None => 0.0,
            Alarm::Success => return 0.0,
        };
        let is_located = signal.has_location && !signal.part.is_frame();
        let worth = alarm + if is_located { 0.25 } else { 0.0 };
        if worth == 0.0 {
            return 0.0;
        }
        let earlier = shapes.entry(entry.shape).and_modify(|times| *times += 1.0).or_default();
        let again = identities.entry(entry.identity).and_modify(|times| *times += 1.0).or_default();
        called += f32::from(signal.is_roll_call);
        let worth = if signal.is_roll_call { worth / (1.0 + (called - 1.0) / 8.0) } else { worth };
        let commonness = (entry.alike as f32 / 120.0).min(1.0);
        worth / (1.0 + *earlier / 20.0) / (1.0 + *again * 0.45) / (1.0 + commonness)
    })
}

/// What follows an error belongs to it: for long if it is a trace or indented.
fn spread_down(entries: &[Entry], own: &[f32]) -> Vec<f32> {
    let (mut carried, mut head, mut was_in_trace, mut number) = (0.0_f32, 0.0_f32, false, 0);
    let spread = |(entry, &own): (&Entry, &f32)| {
        let signal = entry.signal;
        carried *= match signal.part {
            _ if entry.follows_hole || signal.step == Step::Begins => 0.0,
            _ if signal.alarm == Alarm::Success => 0.5,
            Part::Frame | Part::LibraryFrame => 0.985,
            Part::Indented | Part::Cause => 0.95,
            Part::Start if entry.has_clock => 0.6,
            Part::Start => 0.88,
        };
        if std::mem::replace(&mut number, entry.number) + 1 != entry.number {
            carried *= 0.95;
        }
        // However long the trace, its causes and Python's closing line matter as much as its start.
        let closes_trace = was_in_trace && signal.part == Part::Start && entry.is_failure();
        if signal.part == Part::Cause || closes_trace && !entry.has_clock {
            carried = carried.max(head);
        }
        let borrowed = if signal.part == Part::LibraryFrame { 0.85 * carried } else { carried };
        carried =
            if signal.step == Step::Within { carried.max(own) } else { carried.max(own) * 0.5 };
        was_in_trace = signal.part.is_frame() || was_in_trace && signal.part == Part::Indented;
        head = if was_in_trace { head } else { carried };
        borrowed
    };
    entries.iter().zip(own).map(spread).collect()
}

/// A test's name comes right before its error, and Python's whole trace does.
fn spread_up(entries: &[Entry], own: &[f32]) -> Vec<f32> {
    let (mut above, mut carried) = (vec![0.0; entries.len()], 0.0_f32);
    for (at, entry) in entries.iter().enumerate().rev() {
        carried *= match entry.signal.part {
            Part::Frame | Part::LibraryFrame => 0.9,
            Part::Indented => 0.7,
            Part::Start | Part::Cause => 0.6,
        };
        above[at] = carried;
        carried = if entry.follows_hole { 0.0 } else { carried.max(own[at]) };
    }
    above
}
