//! Splits clean text into runs of one class and writes the markers around them.

use super::characters::class_of;
use super::format::class::{DIGIT, LETTER, NUMERAL, PLAIN, PUNCTUATION, SELECTOR, SPACE, SYMBOL};
use super::format::{ALL_CAPITALS, CAPITALISED, WORD_END, WORD_START};

const CONTRACTIONS: [&str; 7] = ["d", "ll", "m", "re", "s", "t", "ve"];
const FEWEST_CAPITALS: usize = 4;

/// Calls `emit` with each marked run. No piece reaches from one into the next.
pub fn for_each_run(text: &str, marks_all_capitals: bool, mut emit: impl FnMut(&[u8])) {
    let mut marked = Vec::with_capacity(64);
    let mut previous = Run::NONE;
    let mut run = Run::first_of(text);
    let mut rest = &text[run.text.len()..];
    let mut after_word_end = false;
    // A lone space after a word's end is implied if a word's start follows.
    let mut holds_space = false;
    let mut in_contraction = false;

    while !run.text.is_empty() {
        let next = Run::first_of(rest);
        rest = &rest[next.text.len()..];

        let is_apostrophe = run.text == "'" && next.class == LETTER;
        let (starts_word, ends_word) = match run.class {
            LETTER => (!in_contraction, true),
            SPACE | DIGIT => (false, false),
            _ => (
                is_sign(run.class) && previous.text.ends_with(' ') && !is_apostrophe,
                run.ends_in_sign() && next.text.starts_with(' ') && !next.text.starts_with("  "),
            ),
        };
        if holds_space && !starts_word {
            emit(b" ");
        }
        holds_space = after_word_end && run.text == " ";
        after_word_end = ends_word;
        in_contraction =
            is_apostrophe && CONTRACTIONS.contains(&next.text) && !previous.ends_in_sign();

        if !holds_space {
            let case =
                if run.class == LETTER { case_marker(run.text, marks_all_capitals) } else { None };
            write(&mut marked, run.text, case, starts_word, ends_word);
            // A few pieces, such as `'s` and `².`, span two runs.
            let joins_next = in_contraction || next.class == PUNCTUATION && run.ends_in_sign();
            if !joins_next {
                emit(&marked);
                marked.clear();
            }
        }
        (previous, run) = (run, next);
    }
    if holds_space {
        emit(b" ");
    }
}

fn write(marked: &mut Vec<u8>, text: &str, case: Option<u8>, starts_word: bool, ends_word: bool) {
    if let Some(marker) = case {
        marked.push(marker);
    }
    if starts_word {
        marked.push(WORD_START);
    }
    if case.is_none() {
        marked.extend_from_slice(text.as_bytes());
    } else if text.is_ascii() {
        marked.extend(text.bytes().map(|byte| byte.to_ascii_lowercase()));
    } else {
        text.chars()
            .for_each(|c| marked.extend_from_slice(lower(c).encode_utf8(&mut [0; 4]).as_bytes()));
    }
    if ends_word {
        marked.push(WORD_END);
    }
}

/// The marker that stands for a word's capitals. Words such as `WiFi` and `API` have none.
fn case_marker(word: &str, marks_all_capitals: bool) -> Option<u8> {
    let mut capitals = word.chars().map(|c| lower(c) != c);
    if !capitals.next()? {
        None
    } else if !capitals.clone().any(|is_capital| is_capital) {
        Some(CAPITALISED)
    } else {
        let is_shouted =
            capitals.all(|is_capital| is_capital) && word.chars().count() >= FEWEST_CAPITALS;
        (marks_all_capitals && is_shouted).then_some(ALL_CAPITALS)
    }
}

fn lower(c: char) -> char {
    match c {
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        // The tokenizer leaves these capitals alone.
        'İ' | 'ẞ' | 'ϴ' => c,
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

/// Signs are marked like words, but only on a side that touches a space.
fn is_sign(class: u8) -> bool {
    matches!(class, PUNCTUATION | SYMBOL | NUMERAL | SELECTOR)
}

#[derive(Clone, Copy)]
struct Run<'a> {
    text: &'a str,
    class: u8,
}

impl<'a> Run<'a> {
    const NONE: Self = Self { text: "", class: SPACE };

    #[inline]
    fn first_of(text: &'a str) -> Self {
        let Some(class) = text.chars().next().map(class_of) else { return Self::NONE };
        let takes_selectors = matches!(class, PLAIN | SYMBOL | NUMERAL);
        let is_other = |c| class_of(c) != class && !(takes_selectors && class_of(c) == SELECTOR);
        Self { text: &text[..text.find(is_other).unwrap_or(text.len())], class }
    }

    fn ends_in_sign(self) -> bool {
        is_sign(self.class)
            || self.class == PLAIN && self.text.ends_with(|c| class_of(c) == SELECTOR)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs(text: &str, marks_all_capitals: bool) -> String {
        let mut runs = Vec::new();
        for_each_run(text, marks_all_capitals, |run| {
            runs.push(String::from_utf8(run.to_vec()).unwrap());
        });
        let markers = [(WORD_START, "<"), (WORD_END, ">"), (CAPITALISED, "^"), (ALL_CAPITALS, "!")];
        markers
            .iter()
            .fold(runs.join("|"), |shown, &(marker, sign)| shown.replace(char::from(marker), sign))
    }

    #[test]
    fn a_lone_space_between_marked_runs_is_implied() {
        assert_eq!(runs("one two  three 4 ", false), "<one>|<two>|  |<three>| |4| ");
        assert_eq!(runs("a = b=c, d", false), "<a>|<=>|<b>|=|<c>|,>|<d>");
    }

    #[test]
    fn capitals_become_markers() {
        assert_eq!(runs("Éclair WiFi API JSON", true), "^<éclair>|<WiFi>|<API>|!<json>");
        assert_eq!(runs("JSON", false), "<JSON>");
    }

    #[test]
    fn hangul_and_han_take_no_markers() {
        assert_eq!(runs("토큰 数 token을", false), "토큰| |数| |<token>|을");
    }

    #[test]
    fn an_apostrophe_opens_a_contraction() {
        assert_eq!(runs("it's a 'tap", false), "<it>|'s>|<a>| |'|<tap>");
    }
}
