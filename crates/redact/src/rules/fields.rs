//! From a label to the value that it introduces.

use std::ops::Range;

use super::judge::{Link, judge};
use super::korean_names::Evidence;
use super::labels::{Field, Label};
use super::value::{Value, bare_end, quoted};
use super::{Found, addresses, names, shapes};
use crate::Kind;
use crate::around::{
    Around, REACH, is_alphanumeric, is_hangul, is_letter, is_line_end, is_quote, is_url_safe,
};
use crate::fold::Folded;

pub(super) fn value_of(text: &Folded<'_>, label: &Label) -> Found {
    let assigned = assigned(text, label);
    match label.field {
        Field::Number => None,
        Field::Person | Field::Name => match assigned {
            Some(start) => {
                names::at(text, start + usize::from(is_quote(text.byte(start))), label.evidence())
            }
            None => {
                let start = Some(past_particle(text, label.range.end)).filter(|&start| {
                    start > label.range.end && !text[label.range.end..].starts_with(['을', '를'])
                })?;
                let is_role = text[label.range.clone()]
                    .is_among("applicant beneficiary passenger recipient patient");
                let is_person = label.field == Field::Person;
                names::at(
                    text,
                    start,
                    if is_role {
                        Evidence::Certain
                    } else if is_person {
                        Evidence::Likely
                    } else {
                        Evidence::Sentence
                    },
                )
            }
        },
        Field::Address => {
            let start = assigned?;
            addresses::in_field(
                text,
                if is_quote(text.byte(start)) {
                    quoted(text, start, REACH)
                } else {
                    start..start + text.after(start, REACH).len()
                },
            )
        }
        Field::Passport => passport(text, label),
        Field::Cookie => cookie(text, assigned?),
        Field::Authorization => credentials(text, assigned?),
        _ => {
            let judged = |start: usize, link: Link| {
                let kind = judge(text, label, &Value::at(text, start)?, link)?;
                Some((kind, Value::within(text, start, usize::MAX)?.range))
            };
            let direct = match assigned {
                Some(start) => judged(start, Link::Assigned).or_else(|| {
                    judged(
                        after_type(text, start).or_else(|| unwrapped(text, start))?,
                        Link::Assigned,
                    )
                }),
                None => in_prose(text, label).find_map(|(start, link)| judged(start, link)),
            };
            direct
                .or_else(|| further_on(text, label).find_map(|start| judged(start, Link::Distant)))
        }
    }
}

/// Where the value starts, if the label is followed by a sign or a structure that assigns one.
fn assigned(text: &str, label: &Label) -> Option<usize> {
    let closed = text.run(label.range.end, 3, |byte| is_quote(byte) || matches!(byte, b']' | b'*'));
    let sign = text.past_spaces(closed);
    let rest = &text.as_bytes()[sign..];
    let length = match rest {
        [b':', b':', ..] | [b':', b'/', b'/', ..] => return None,
        [b'=', b'=', b'=', ..] => 3,
        [b'=', b'>' | b'=', ..] | [b':' | b'!' | b'?', b'=', ..] => 2,
        [b'=' | b':', ..] => 1,
        [b'(', quote, ..] if is_quote(*quote) && text[label.range.clone()].mentions("set with") => {
            1
        }
        _ => {
            let is_option = text[label.range.clone()].starts_with("--")
                && sign > closed
                && text.byte(sign) != b'-';
            let is_instruction = ["ENV ", "ARG ", "setenv ", "setx "]
                .iter()
                .any(|word| text[..label.range.start].ends_with(word));
            return if is_option || is_instruction {
                Some(sign)
            } else {
                paired(text, label, closed)
            };
        }
    };
    let start =
        text.past_spaces(text.run(sign + length, 2, |byte| {
            byte == b'*' && text.byte_before(label.range.start) == b'*'
        }));
    if label.is_setting(text) && start > sign + length {
        return None;
    }
    let header_end = text.run(start, 2, |byte| matches!(byte, b'|' | b'>' | b'-'));
    if !is_line_end(text.byte(header_end)) {
        return Some(start);
    }
    // In YAML and in formatted code, a long value goes on the next line.
    let line = text.run(header_end, 2, is_line_end);
    let value = text.past_spaces(line);
    let is_deeper = value - line > text.before(label.range.start, 80).past_spaces(0);
    let is_alone = !text.after(value, REACH).trim_end().contains([' ', ':']);
    (is_deeper && is_alone).then_some(value)
}

/// As in `name: DB_PASSWORD` above `value: …`, and in `define('DB_PASSWORD', '…')`.
fn paired(text: &str, label: &Label, closed: usize) -> Option<usize> {
    let next =
        text.run(closed, 80, |byte| byte.is_ascii_whitespace() || matches!(byte, b',' | b'>'));
    let word = next + usize::from(is_quote(text.byte(next)));
    let word_end = text.run(word, 16, is_letter);
    if text[word..word_end].is_among("value ParameterValue") {
        let sign = text.past_spaces(text.run(word_end, 1, is_quote));
        return matches!(text.byte(sign), b':' | b'=').then(|| text.past_spaces(sign + 1));
    }
    let before = text.before(label.range.start, 24);
    if before.ends_with("form-data; name=\"") {
        return Some(next);
    }
    if before.ends_with("variable \"") {
        let block = text[closed..text.floor_char_boundary(closed + REACH)].split('}').next()?;
        let sign = text.past_spaces(closed + block.find("default")? + "default".len());
        return (text.byte(sign) == b'=').then(|| text.past_spaces(sign + 1));
    }
    let is_tag =
        before.trim_end_matches(|c: char| c.is_ascii_lowercase() || c == ':').ends_with('<');
    if is_tag && matches!(text.byte(closed), b' ' | b'>') {
        return text.after(closed, REACH).find('>').map(|tag_end| closed + tag_end + 1);
    }
    let is_first_argument = label.is_quoted(text)
        && text.byte_before(label.range.start - 1) == b'('
        && text.byte(closed) == b',';
    let sets = before.mentions("define( set .put( header(");
    (is_first_argument && sets && is_quote(text.byte(next))).then_some(next)
}

/// As in `password: str = "…"`.
fn after_type(text: &str, start: usize) -> Option<usize> {
    let end = text.run(start, 24, |byte| is_letter(byte) || b"&?[]' ".contains(&byte));
    let value = text.get(end..)?.starts_with("= ").then_some(end + 2)?;
    is_quote(text.byte(value)).then_some(value)
}

/// As in `Some("…")` and `['…']`.
fn unwrapped(text: &str, start: usize) -> Option<usize> {
    let open = text.run(start, 24, |byte| is_letter(byte) || b":. ".contains(&byte));
    let wrapper = text[start..open].rsplit([':', '.', ' ']).next()?;
    let is_wrapper = open == start
        || wrapper.is_among("Some Optional of from new String SecretStr SecretString Secret");
    (is_wrapper && b"([".contains(&text.byte(open)) && is_quote(text.byte(open + 1)))
        .then_some(open + 1)
}

/// The next name of a list, or the password that one was changed to.
pub(super) fn following(text: &Folded<'_>, kind: Kind, end: usize) -> Found {
    let after = |links: &[&str]| {
        links.iter().find(|link| text[end..].starts_with(**link)).map(|link| end + link.len())
    };
    match kind {
        Kind::Name => names::at(text, after(&[", ", ",", "·", " / ", "/"])?, Evidence::Likely),
        Kind::Password => {
            let range =
                Value::at(text, after(&["에서 ", " to ", " (not ", " or ", " -> ", " → "])?)?.range;
            shapes::is_like_password(&text[range.clone()]).then_some((kind, range))
        }
        _ => None,
    }
}

fn past_particle(text: &str, at: usize) -> usize {
    text.past_spaces(
        at + text[at..]
            .chars()
            .take(2)
            .take_while(|&c| is_hangul(c))
            .map(char::len_utf8)
            .sum::<usize>(),
    )
}

/// The few words after a label in a sentence.
fn in_prose<'a>(text: &'a str, label: &Label) -> impl Iterator<Item = (usize, Link)> + 'a {
    const WORDS: usize = 6;
    let closed = text.run(label.range.end, 2, |byte| is_quote(byte) || byte == b'*');
    let first = past_particle(text, closed);
    let is_sentence = first > closed || !text.byte(label.range.start).is_ascii();
    let most = if !is_sentence || label.is_doubtful { 0 } else { WORDS };
    let next = move |&(start, _): &(usize, Link)| {
        let end = text.run(start, 40, |byte| !byte.is_ascii_whitespace());
        let word = &text[start..end];
        let leads_on =
            word.is_among("is was to be as now | -> →") || word.ends_with([':', '=', '은', '는']);
        let ends_sentence =
            word.is_ascii() && word.ends_with(['.', '?', '!', ';']) || text.byte(end) != b' ';
        (!ends_sentence)
            .then(|| (text.past_spaces(end), if leads_on { Link::Said } else { Link::Nearby }))
    };
    std::iter::successors(Some((first, Link::Said)), next).take(most)
}

/// Whatever is quoted or bracketed in the rest of the statement, and a value alone on the next line.
fn further_on<'a>(text: &'a str, label: &Label) -> impl Iterator<Item = usize> + 'a {
    const BYTES: usize = 72;
    let start = label.range.end + usize::from(label.is_quoted(text));
    let is_wanted =
        matches!(label.field, Field::Password | Field::Secret | Field::Token) && !label.is_doubtful;
    let rest = if is_wanted { text.after(start, BYTES) } else { "" };
    let goes_on = |at: usize| is_quote(text.byte(at)) || text[at..].starts_with("default");
    let (mut is_inside, mut is_over) = (false, false);
    let opens = move |&at: &usize| {
        let byte = text.byte(at);
        is_inside ^= is_quote(byte);
        // Another field begins.
        is_over |= !is_inside
            && (byte == b';'
                || byte == b',' && !goes_on(text.past_spaces(at + 1))
                || byte == b':' && is_quote(text.byte_before(at)) && at > start);
        !is_over
            && if is_quote(byte) {
                is_inside
            } else {
                !is_inside && text.byte_before(at) == b'(' && byte.is_ascii()
            }
    };
    let next = text.run(start + rest.len(), 24, |byte| byte.is_ascii_whitespace());
    let is_alone = is_wanted
        && rest.len() < 24
        && next > start + rest.len()
        && !text.after(next, REACH).trim_end().contains([' ', '=', ':']);
    (start..start + rest.len())
        .filter(opens)
        .chain(is_alone.then_some(next))
        .chain(is_wanted.then(|| before_label(text, label)).flatten())
}

/// As in `use … as the password` and `…가 비번`.
fn before_label(text: &str, label: &Label) -> Option<usize> {
    let before = text.before(label.range.start, 96);
    let links = [
        " as the ",
        " as your ",
        " as a ",
        " is the ",
        " is my ",
        " for the ",
        "가 ",
        "이 ",
        " 이게 ",
        " 이거 ",
    ];
    let value = links.iter().find_map(|link| before.strip_suffix(link))?.rsplit(' ').next()?;
    Some(text.substr_range(value)?.start)
}

/// On either side of its label.
fn passport(text: &str, label: &Label) -> Found {
    let sides = [text.after(label.range.end, 48), text.before(label.range.start, 24)];
    let mut words =
        sides.into_iter().flat_map(|side| side.split(|c: char| !c.is_ascii_alphanumeric()));
    let range = Range::from(text.substr_range(words.find(|word| shapes::is_passport(word))?)?);
    (text.starts_word(range.start) && !is_alphanumeric(text.byte(range.end)))
        .then_some((Kind::Passport, range))
}

fn credentials(text: &Folded<'_>, start: usize) -> Found {
    let start = start + usize::from(is_quote(text.byte(start)));
    let scheme_end = text.run(start, 12, is_letter);
    let has_scheme = text.byte(scheme_end) == b' '
        && text[start..scheme_end]
            .is_among("bearer basic token bot apikey key kakaoak ntlm negotiate ssws");
    let start = if has_scheme { text.past_spaces(scheme_end) } else { start };
    let value = &text[Value::at(text, start).filter(|value| !value.is_quoted)?.range];
    let is_secret = shapes::is_random(value)
        || has_scheme
            && value.len() >= 8
            && !value.bytes().all(|byte| byte.is_ascii_lowercase())
            && !shapes::is_code(value);
    (is_secret && !shapes::is_stand_in(value))
        .then(|| (Kind::Token, start..bare_end(text, start, usize::MAX)))
}

/// From the first value that could open a session to the last.
fn cookie(text: &str, start: usize) -> Found {
    const LONGEST: usize = 16 << 10;
    let start = start + usize::from(is_quote(text.byte(start)));
    if text.byte(text.run(start, 64, |byte| is_url_safe(byte) || byte == b'.')) != b'=' {
        return None;
    }
    let mut sessions = text
        [start..text.run(start, LONGEST, |byte| matches!(byte, b' '..=b'~') && !is_quote(byte))]
        .split(';')
        .filter_map(|pair| pair.split_once('=')?.1.split(' ').next())
        .filter(|value| {
            value.len() >= 12 && !shapes::reads_as_words(value) && !shapes::is_stand_in(value)
        })
        .filter_map(|value| text.substr_range(value));
    let first = sessions.next()?;
    Some((Kind::Token, first.start..sessions.next_back().map_or(first.end, |last| last.end)))
}
