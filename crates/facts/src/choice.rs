//! A short reply that picks one of the ways that the agent has just offered.

use std::ops::Range;

use crate::Gist;
use crate::reading::message::read;
use crate::reading::words::{Shape, words};

/// A longer reply says what it means by itself.
const MOST_WORDS: usize = 6;

/// Bytes of the agent's message.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    pub question: Range<usize>,
    /// The listed option, where the reply gives only its number or letter.
    pub option: Option<Range<usize>>,
}

pub fn choice(offer: &str, reply: &str) -> Option<Choice> {
    const ALTERNATIVES: &str = "or which 중 중에 중에서 어느 어떤 아니면 또는";
    const AROUND_A_LABEL: &str = "option go with lets let's do use take the please yes yeah ok 번 번으로 번이요 안 안으로 로 으로 가자 하자 해줘 진행 진행해줘 응 네 옵션";
    let said: Vec<_> = words(reply.get(..reply.len().min(200))?, true);
    if reply.len() > 200
        || said.len() > MOST_WORDS
        || reply.contains('?')
        || !offer[offer.floor_char_boundary(offer.len().saturating_sub(200))..].contains('?')
    {
        return None;
    }
    let asked = read(offer).into_iter().rfind(|sentence| sentence.is_question)?.words;
    let question = asked[0].start..asked[asked.len() - 1].end();
    let mut labels =
        said.iter().filter(|word| word.shape != Shape::Mark && !word.is_in(AROUND_A_LABEL));
    match (labels.next(), labels.next()) {
        _ if !asked.iter().any(|word| word.is_in(ALTERNATIVES)) => None,
        (Some(label), None) if label.text.len() == 1 => {
            Some(Choice { question, option: Some(listed(offer, label.text)?) })
        }
        _ => Gist::of(reply)
            .is_part_of(&Gist::of(&offer[question.clone()]))
            .then_some(Choice { question, option: None }),
    }
}

/// The last line that begins as "2." or "**Option B:**" does, without that label.
fn listed(offer: &str, label: &str) -> Option<Range<usize>> {
    let option = |line: &str| {
        let all = words(line, false);
        let at = all.iter().position(|word| !word.is_in("# - ( option 옵션 방법"))?;
        let is_label =
            all[at].text.eq_ignore_ascii_case(label) && all.get(at + 1)?.is_in(". ) : - — 안 번");
        let first =
            all[at + 2..].iter().find(|word| word.shape != Shape::Mark).filter(|_| is_label)?;
        let start = line.as_ptr().addr() - offer.as_ptr().addr();
        Some(start + first.start..start + all.last()?.end())
    };
    offer.lines().rev().filter(|line| line.len() < 1_000).find_map(option)
}
