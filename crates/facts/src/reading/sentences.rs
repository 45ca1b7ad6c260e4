//! A line's words to sentences, and a sentence to clauses. Both are ranges of the words.

use std::ops::Range;

use super::words::{Shape, Word};

const ABBREVIATIONS: &str = "e.g i.e etc vs approx incl cf";
/// People leave out the full stop, but a Korean verb still says that the sentence is over.
const FINAL_ENDINGS: &str = "줘 줘요 주세요 하세요 마세요 니다 하자 가자 보자 쓰자 두자 말자 했어 었어 았어 거야 이야 거든 잖아 어요 아요 해요 네요 게요 예요 에요 했음 었음 았음 해봐 줄래 할게 더라 구나";
const REASON_ENDINGS: &str = "니까 어서 아서 해서 라서 돼서 워서 져서 려서 러서 여서 므로 때문에";
const LINKING_ENDINGS: &str = "는데 은데 인데 한데 건데 텐데 던데 지만";
const JOINING_ENDINGS: &str = "하고 두고 되 쓰고 하며";
const OPENING_WORDS: &str =
    "그리고 근데 그런데 하지만 대신 참고로 그래서 btw but because since although";
const WORDS_AFTER_COMMA: &str =
    "and so then also plus just which otherwise please can could now as";

pub fn sentences(words: &[Word<'_>]) -> Vec<Range<usize>> {
    split(words, |at| {
        let (word, next) = (words[at - 1], words[at]);
        let is_apart = next.start > word.end();
        let is_stop = word.is_in(". ! ? 。 …") && (at < 2 || !words[at - 2].is_in(ABBREVIATIONS));
        let is_after_verb =
            word.ends_in(FINAL_ENDINGS) && !next.is_in("싶어 싶은데 라고 하고 하면");
        let is_prohibition = word.text == "마" && at >= 2 && words[at - 2].text.ends_with('지');
        is_stop && (is_apart || next.shape == Shape::Hangul)
            || is_apart && next.shape != Shape::Mark && (is_after_verb || is_prohibition)
    })
}

pub fn clauses(words: &[Word<'_>]) -> Vec<Range<usize>> {
    split(words, |at| {
        let (word, next) = (words[at - 1], words[at]);
        let is_apart = next.start > word.end() && next.shape != Shape::Mark;
        let links = |word: Word<'_>| {
            word.ends_in(REASON_ENDINGS)
                || word.ends_in(LINKING_ENDINGS)
                || word.ends_in(JOINING_ENDINGS)
        };
        let follows_comma = || {
            at >= 2
                && (next.is_in(WORDS_AFTER_COMMA)
                    || words[at - 2].ends_in("고 며")
                    || links(words[at - 2]))
        };
        let has_room = at >= 2 && at + 2 <= words.len();
        let is_auxiliary =
            ["있", "싶", "나서", "나면", "보니"].iter().any(|verb| next.text.starts_with(verb))
                && word.text.ends_with('고');
        is_apart
            && has_room
            && !is_auxiliary
            && (word.is_in("; — –")
                || word.text == "-" && words[at - 2].end() < word.start
                || word.text == "," && follows_comma()
                || links(word)
                || next.is_in(OPENING_WORDS))
    })
}

/// Whether a clause only gives the reason for its neighbour.
pub fn is_reason(words: &[Word<'_>]) -> bool {
    let last = words.iter().rfind(|word| word.shape != Shape::Mark);
    words.first().is_some_and(|first| first.is_in("because since so as otherwise"))
        || last.is_some_and(|last| last.ends_in(REASON_ENDINGS))
}

/// Whether a whole sentence is only a reason, or breaks off at a "not that but".
pub fn is_afterthought(words: &[Word<'_>]) -> bool {
    let last = words.iter().rfind(|word| word.shape != Shape::Mark);
    clauses(words).len() == 1
        && last.is_some_and(|last| {
            last.ends_in(REASON_ENDINGS) || last.ends_in("서요 니까요 거든 거든요 말고")
        })
}

/// Nothing inside brackets is cut, unless they stay open for long.
fn split(words: &[Word<'_>], breaks_before: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    const LONGEST_ASIDE: usize = 30;
    let (mut parts, mut start, mut opened) = (Vec::new(), 0, None);
    for at in 1..words.len() {
        match words[at - 1].text {
            "(" => opened = Some(at),
            ")" => opened = None,
            _ => {}
        }
        if opened.is_none_or(|opened| at > opened + LONGEST_ASIDE) && breaks_before(at) {
            parts.push(std::mem::replace(&mut start, at)..at);
        }
    }
    parts.extend((start < words.len()).then_some(start..words.len()));
    parts
}
