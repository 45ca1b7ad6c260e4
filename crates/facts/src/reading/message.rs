//! A whole message to its sentences, each with the setting that it stands in.

use std::ops::Range;

use super::cues::{Cue, Cues};
use super::prose::{self, Form, Line};
use super::sentences::sentences;
use super::words::{Shape, Word, words};

/// No one states a fact in a longer line, and one of minified code can be megabytes.
const LONGEST_LINE: usize = 8_000;

pub struct Sentence<'a> {
    /// Their places are in the message.
    pub words: Vec<Word<'a>>,
    pub cues: Cues,
    pub is_question: bool,
    /// It stands next to what a program printed.
    pub is_pasted: bool,
    /// Its message has many lines.
    pub is_in_document: bool,
    /// It comes after a bare "Found the cause."
    pub follows_finding: bool,
    /// The line that forbids it, for an item under "Never do these:".
    pub forbidden_by: Option<Range<usize>>,
    /// What is true of its surroundings, as pairs of a trait and its value.
    pub setting: Vec<[u8; 2]>,
}

fn step(count: usize, steps: &[usize]) -> u8 {
    steps.partition_point(|&most| most < count) as u8
}

fn setting_of(text: &str, line: &Line) -> Vec<[u8; 2]> {
    let mut setting = vec![[0, line.form as u8], [1, u8::from(line.follows_output)]];
    if let Some(lead) = line.lead.clone().filter(|lead| lead.len() < 200) {
        let cues = Cues::of(&words(&text[lead], true));
        setting.extend(
            cues.classes()
                .chain([u8::MAX])
                .map(|class| [2 + u8::from(line.form == Form::Plain), class]),
        );
    }
    setting
}

pub fn read(text: &str) -> Vec<Sentence<'_>> {
    let (lines, mut found) = (prose::lines(text), Vec::new());
    for line in
        lines.iter().filter(|line| line.words.len() <= LONGEST_LINE && line.form != Form::Heading)
    {
        let (setting, mut all) = (setting_of(text, line), words(&text[line.words.clone()], true));
        let forbids = |lead: &Range<usize>| {
            line.form != Form::Plain
                && lead.len() < 200
                && Cues::forbids_list(&words(&text[lead.clone()], true))
        };
        let forbidden_by = line.lead.clone().filter(forbids);
        all.iter_mut().for_each(|word| word.start += line.words.start);
        for words in sentences(&all).into_iter().map(|range| all[range].to_vec()) {
            let is_question = words
                .iter()
                .rev()
                .take_while(|word| word.shape == Shape::Mark)
                .any(|word| word.text == "?");
            let follows_finding = found.last().is_some_and(|last: &Sentence<'_>| {
                last.cues.has(Cue::Diagnosis) && last.words.len() <= 6
            });
            found.push(Sentence {
                follows_finding,
                forbidden_by: forbidden_by.clone(),
                cues: Cues::of(&words),
                words,
                is_question,
                is_pasted: line.follows_output,
                is_in_document: lines.len() > 12,
                setting: setting.clone(),
            });
        }
    }
    let length: usize = found.iter().map(|sentence| sentence.words.len()).sum();
    let whole = [
        [4, step(lines.len(), &[1, 3, 8])],
        [5, step(length, &[6, 12, 20, 35, 70, 150])],
        [6, step(found.len(), &[1, 2, 4, 10])],
        [7, u8::from(found.iter().any(|sentence| sentence.is_question))],
    ];
    let neighbours: Vec<(Cues, bool)> =
        found.iter().map(|sentence| (sentence.cues, sentence.is_question)).collect();
    for (at, sentence) in found.iter_mut().enumerate() {
        sentence.setting.extend(whole);
        for (side, neighbour) in [(8, at.checked_sub(1)), (9, Some(at + 1))] {
            match neighbour.and_then(|at| neighbours.get(at)) {
                Some(&(cues, is_question)) => sentence.setting.extend(
                    cues.classes().chain(is_question.then_some(u8::MAX)).map(|class| [side, class]),
                ),
                None => sentence.setting.push([side, u8::MAX - 1]),
            }
        }
    }
    found
}
