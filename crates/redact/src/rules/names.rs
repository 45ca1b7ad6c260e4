//! People's names, where a field, a title or a record marks them.

use std::ops::Range;

use super::korean_names::{self, Evidence};
use super::{Anchored, Found, network};
use crate::Kind;
use crate::around::{Around, is_hangul, is_quote, is_url_safe};
use crate::fold::Folded;

const GIVEN_NAMES: &str = "aaron adam ahmed aisha alan alex alexander ali alice amanda amy ana andrea andrew angela anna anne anthony \
    ashley barbara ben benjamin betty bob brian carlos carol catherine charles charlotte chen chloe chris christopher claire daniel david \
    deborah diana diego donald dorothy edward elena elizabeth emily emma eric ethan fatima frank gary george grace hannah harry helen \
    henry hiroshi ian isabella ivan jack jacob james jane jason jennifer jessica john jonathan jose joseph joshua juan julia karen kate \
    kenneth kevin laura liam linda lisa lucas luis marco marcus margaret maria mark martin mary matthew maya melissa mia michael \
    michelle mike mohammed nancy natalie nicholas nicole nina noah olga oliver olivia omar patricia patrick paul peter priya rachel raj \
    rebecca richard robert ryan samuel sandra sara sarah scott sofia sophia sophie stephanie stephen steven susan thomas tim timothy \
    tom victor victoria wei william yuki amir arjun greg dan dave jeff josh matt nick rob sam steve rajesh sanjay kenji";
const FAMILY_NAMES: &str = "kim lee park choi jung jeong kang cho yoon jang lim han seo shin kwon hwang ahn ryu jeon hong smith johnson \
    williams jones miller davis wilson taylor anderson thompson garcia martinez rodriguez lopez hernandez gonzalez silva santos nguyen \
    tran wang zhang liu chen huang patel singh kumar sharma khan sato suzuki tanaka schmidt rossi novak ivanov cohen murphy";

const NOT_NAMES: &str = "The Team All Inc Ltd Unknown None Bot Test User Name Customer Project Authors Developers Key Packaging \
    Engineering Support Maintainers Security Group Service Error Admin";

/// The name that starts here.
pub(super) fn at(text: &str, start: usize, evidence: Evidence) -> Found {
    let hangul = korean_names::word_at(text, start);
    if !hangul.is_empty() {
        let goes_on = text.byte(start + hangul.len()) == b' '
            && !korean_names::word_at(text, start + hangul.len() + 1).is_empty();
        let evidence = if evidence == Evidence::Likely && goes_on && hangul.len() <= 9 {
            Evidence::Sentence
        } else {
            evidence
        };
        return korean_names::at(text, start..start + hangul.len(), evidence);
    }
    let end = latin_end(text, start)?;
    let words: Vec<_> = text[start..end].split([' ', '+']).collect();
    let is_known = is_given(words[0])
        || words.len() > 1
            && words.iter().any(|word| {
                word.is_among(FAMILY_NAMES) || !word.is_ascii() || word.starts_with("O'")
            })
        || words.len() == 3 && words[1].ends_with('.');
    // One capitalised word after a field's name is as a rule its type.
    let is_literal = is_quote(text.byte(end))
        || b">,=|\t".contains(&text.byte_before(start))
        || text[..start].ends_with("| ");
    let is_name = if evidence == Evidence::Certain {
        is_known || is_literal || words.len() > 1
    } else {
        is_known && words.len() > 1
    };
    is_name.then_some((Kind::Name, start..end))
}

/// The names in the same record as a person's number or address.
pub(super) fn beside(text: &str, found: &[(Kind, Range<usize>)]) -> Vec<(Kind, Range<usize>)> {
    const REACH: usize = 100;
    let details = found.iter().filter(|(kind, _)| kind.is_personal_detail());
    let record = |(_, detail): &(Kind, Range<usize>)| {
        text.ceil_char_boundary(detail.start.saturating_sub(REACH))
            ..text.floor_char_boundary(detail.end + REACH)
    };
    let mut records: Vec<_> = details.map(record).collect();
    records.sort_by_key(|record| record.start);
    records.dedup_by(|next, kept| {
        let overlaps = next.start <= kept.end;
        kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
        overlaps
    });
    records.into_iter().flat_map(|record| in_record(text, record)).collect()
}

fn may_start(byte: u8) -> bool {
    byte.is_ascii_uppercase() || !byte.is_ascii()
}

fn in_record(text: &str, record: Range<usize>) -> impl Iterator<Item = (Kind, Range<usize>)> {
    let cells = text[record.clone()].split([
        ',', ';', '|', '\t', '\n', '"', '\'', '/', '(', ')', '[', ']', '=', ':', '<', '>', '&',
    ]);
    let whole_cells = cells
        .map(str::trim)
        .filter(|cell| (6..40).contains(&cell.len()) && may_start(cell.byte(0)))
        .filter_map(|cell| {
            let cell = Range::from(text.substr_range(cell)?);
            let is_labelled = cell.len() > 6
                && text.byte(cell.start).is_ascii_uppercase()
                && text.before(cell.start, 10).mentions("name");
            let is_a_label = matches!(
                text.byte(text.run(cell.end, 2, |byte| byte == b' ' || is_quote(byte))),
                b':' | b'='
            );
            let evidence = if is_labelled && text[cell.clone()].contains(' ') {
                Evidence::Certain
            } else {
                Evidence::Likely
            };
            at(text, cell.start, evidence).filter(|(_, name)| *name == cell && !is_a_label)
        });
    // In a sentence, a name has to be plainer to see.
    let words = text[record].split([' ', '(']).filter_map(|word| {
        (word.len() >= 3 && may_start(word.byte(0))).then_some(text.substr_range(word)?.start)
    });
    let in_sentences = words
        .filter(|&start| text.starts_word(start) && !text[..start].ends_with(is_hangul))
        .filter_map(|start| {
            let follows_role =
                ["자 ", "인 ", "주체 ", "명 "].iter().any(|role| text[..start].ends_with(role));
            let is_introduced =
                follows_role || text.byte(start + korean_names::word_at(text, start).len()) == b'(';
            at(text, start, if is_introduced { Evidence::Likely } else { Evidence::Sentence })
        });
    whole_cells.chain(in_sentences)
}

/// An accent or a hyphen is seldom in a capitalised word that is no name.
fn is_given(word: &str) -> bool {
    !word.is_ascii() || word.split('-').next().is_some_and(|first| first.is_among(GIVEN_NAMES))
}

fn is_capitalised(word: &str) -> bool {
    let is_initial = word.len() == 2 && word.ends_with('.');
    let has_one_hump = word
        .char_indices()
        .skip(4)
        .all(|(at, c)| !c.is_uppercase() || word.byte_before(at) == b'-');
    let is_name =
        word.chars().nth(1).is_some_and(|c| c.is_lowercase() || c == '\'') && has_one_hump;
    word.starts_with(char::is_uppercase) && (is_initial || is_name) && !word.is_among(NOT_NAMES)
}

fn is_in_latin_name(character: char) -> bool {
    character.is_alphabetic() && character < '\u{250}' || character == '-'
}

/// Of up to three capitalised words.
fn latin_end(text: &str, start: usize) -> Option<usize> {
    let word = |from: usize| {
        let rest = text[from..].starts_with(char::is_uppercase).then(|| text.after(from, 32))?;
        let apostrophe =
            if rest.get(1..2) == Some("'") && rest.byte(2).is_ascii_uppercase() { 2 } else { 0 };
        let length = apostrophe
            + rest[apostrophe..].find(|c| !is_in_latin_name(c)).unwrap_or(rest.len() - apostrophe);
        let length = length + usize::from(length == 1 && rest.byte(1) == b'.');
        let is_code = is_url_safe(rest.byte(length))
            || b"(<[".contains(&rest.byte(length))
                && from == start
                && rest.byte(length + 1) != b'/';
        (is_capitalised(&rest[..length]) && !is_code).then_some(from + length)
    };
    std::iter::successors(word(start), |&end| {
        matches!(text.byte(end), b' ' | b'+').then(|| word(end + 1))?
    })
    .take(3)
    .last()
}

pub(super) const RULES: &[Anchored] = &[
    (
        "my name is |her name is |his name is |Mr. |Mrs. |Ms. |Dr. |Prof. |Mr |Mrs |Dear |Attn: |Regards,\n|Regards,\r\n|Sincerely,\n|Sincerely,\r\n",
        introduced,
    ),
    (
        "I am |I'm |this is |named |contact |customer |patient |employee |thanks,\n|cc |ask |Hi |Hello |by |colleague |thanks, |cn=",
        |text, cue| {
            (text.starts_word(cue.start) && text.byte(cue.end).is_ascii_uppercase())
                .then(|| at(text, cue.end, Evidence::Likely))?
        },
    ),
    ("@", before_address),
];

fn introduced(text: &Folded<'_>, cue: Range<usize>) -> Found {
    let is_title = cue.len() > 5
        || text.byte(cue.start).is_ascii_uppercase()
            && text.byte(cue.start + 1).is_ascii_lowercase();
    let end = (is_title && text.starts_word(cue.start)).then(|| latin_end(text, cue.end))??;
    Some((Kind::Name, cue.end..end))
}

/// As in `Given Family <address>` and `Given Family at address`.
fn before_address(text: &Folded<'_>, sign: Range<usize>) -> Found {
    let (_, address) = network::email(text, sign)?;
    let before = text.before(address.start, 64);
    let before = ["\" <", " <", " (", " at "].iter().find_map(|link| before.strip_suffix(link))?;
    let is_word = |word: &&str| {
        is_capitalised(word) && word.trim_end_matches('.').chars().all(is_in_latin_name)
    };
    let words: Vec<_> = before.rsplit([' ', '"']).take(3).take_while(is_word).collect();
    // The first of three may only be starting the sentence.
    let has_three = words.get(2).is_some_and(|word| is_given(word) || words[1].ends_with('.'));
    let first = words.get(if has_three { 2 } else { 1 })?;
    Some((Kind::Name, text.substr_range(first)?.start..text.substr_range(before)?.end))
}
