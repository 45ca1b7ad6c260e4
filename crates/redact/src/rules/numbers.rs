//! Phones, cards, accounts, and the numbers that states give to people and businesses.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::Found;
use crate::Kind;
use crate::around::{Around, is_alphanumeric, is_digit, seek};

const MOST_GROUPS: usize = 6;
const MOST_DIGITS: usize = 19;
const FEWEST_DIGITS: usize = 9;

/// A later label in this list counts for nothing more than an earlier one: the nearest decides.
const LABELS: [(&str, Option<Kind>); 7] = [
    (
        "주민|외국인|생년|rrn|jumin|resident|alien|foreigner|ssn|social security",
        Some(Kind::ResidentNumber),
    ),
    (
        "사업자|법인등록|법인번호|법인 등록|bizno|biz_no|bizreg|biz_reg|brn|business|corp_no|corpno|corpnum|biznum|biz_num|b_no|taxid|tax_id",
        Some(Kind::BusinessNumber),
    ),
    ("면허|driver|driving", Some(Kind::Licence)),
    ("카드|card", Some(Kind::Card)),
    (
        "전화|연락처|휴대폰|핸드폰|팩스|phone|mobile|tel:|tel=|tel |tel.|tel\"|telno|tel_|fax",
        Some(Kind::Phone),
    ),
    (
        "계좌|입금|송금|이체|은행|뱅크|카뱅|농협|수협|신협|금고|우체국|국민|신한|우리 |하나 |기업 |bank|acct|accountn|account_n|account n|account:|account=|account\"",
        Some(Kind::BankAccount),
    ),
    (
        "주문|송장|거래번호|바코드|order|invoice|barcode|isbn|time|size|bytes|seed|offset|_id|id\"|id=|id:|_at|at\"",
        None,
    ),
];

pub(super) fn search(text: &str, found: &mut Vec<(Kind, Range<usize>)>) {
    let mut from = 0;
    while let Some(start) = seek(text, from, is_digit) {
        // Nearly every number in a log ends too soon, as times and versions do.
        let is_in_number =
            |byte| is_digit(byte) || matches!(byte, b'-' | b' ' | b'.' | b'(' | b')' | b'*');
        let end = text.run(start, FEWEST_DIGITS, is_in_number);
        if end < start + FEWEST_DIGITS {
            from = end;
            continue;
        }
        let number = at(text, start, None);
        from = number
            .as_ref()
            .map_or_else(|| text.run(start, usize::MAX, is_alphanumeric), |(_, range)| range.end);
        found.extend(number);
    }
}

/// Groups of digits, and what stands between them.
struct Number<'a> {
    text: &'a str,
    range: Range<usize>,
    digits: &'a [u8],
    groups: &'a [usize],
    header: Option<&'a str>,
}

/// Under a `header`, that is the label.
pub(super) fn at(text: &str, start: usize, header: Option<&str>) -> Found {
    let (before, earlier) = (text.byte_before(start), text.byte(start.wrapping_sub(2)));
    let continues = matches!(before, b'.' | b'-') && is_digit(earlier);
    if continues || !text.starts_word(start) || !is_digit(text.byte(start)) {
        return None;
    }
    let (mut digits, mut groups, mut ends) = ([0; MOST_DIGITS], [0; MOST_GROUPS], [0; MOST_GROUPS]);
    let (mut count, mut length, mut next) = (0, 0, start);
    while count < MOST_GROUPS && is_digit(text.byte(next)) {
        let end = text.run(next, MOST_DIGITS + 1, is_digit);
        let Some(room) = digits.get_mut(length..length + end - next) else { break };
        room.copy_from_slice(&text.as_bytes()[next..end]);
        (groups[count], ends[count]) = (end - next, end);
        (count, length) = (count + 1, length + end - next);
        next = match text.as_bytes()[end..] {
            [b' ', b'-', b' ', ..] => end + 3,
            [b')', b' ' | b'-', ..] | [b' ', b'(', ..] => end + 2,
            [b'-' | b' ' | b'.' | b')', ..] => end + 1,
            _ => break,
        };
    }
    if groups[..count] == [6, 1] && text[ends[1]..].starts_with("******") && is_birth(&digits) {
        return Some((Kind::ResidentNumber, start..ends[1] + 6));
    }
    (1..=count).rev().find_map(|count| {
        let (end, length) = (ends[count - 1], groups[..count].iter().sum::<usize>());
        let goes_on = is_alphanumeric(text.byte(end))
            || matches!(text.byte(end), b'-' | b'.' | b':') && is_digit(text.byte(end + 1));
        let number = Number {
            text,
            range: start..end,
            digits: &digits[..length],
            groups: &groups[..count],
            header,
        };
        let kind = (length >= FEWEST_DIGITS && !goes_on).then(|| number.kind())??;
        let has_sign = kind == Kind::Phone
            && (before == b'+' || before == b'(' && text[start..end].contains(')'));
        Some((kind, start - usize::from(has_sign)..end))
    })
}

impl Number<'_> {
    fn kind(&self) -> Option<Kind> {
        let written = &self.text[self.range.clone()];
        let is_dated = matches!(self.groups, [4, 1 | 2, 1 | 2, ..])
            && matches!(self.digits, [b'1', b'9', ..] | [b'2', b'0', ..]);
        if is_dated || self.groups.len() == 2 && written.contains('.') {
            return None;
        }
        let is_hyphenated = self.groups.len() > 1 && !written.contains([' ', '.', ')']);
        if self.is_phone(written) {
            return Some(Kind::Phone);
        }
        let is_regular = self.groups.len() == 1
            || is_hyphenated
            || self.groups.iter().all(|&group| group >= 2) && !written.contains(['.', ')', '(']);
        if !is_regular || self.digits.len() > 16 && self.groups.len() == 1 && !is_card(self.digits)
        {
            return None;
        }
        let label = self.label();
        let is_labelled = |kind| label == Some(Some(kind));
        let is_excused = self.groups.len() == 1 && label == Some(None);
        let is_amount = self.text[self.range.end..].starts_with('원');
        Some(match (self.groups, self.digits.len()) {
            ([6, 7] | [13], _) if is_labelled(Kind::BusinessNumber) => Kind::BusinessNumber,
            ([6, 7] | [13], _)
                if is_labelled(Kind::ResidentNumber)
                    && (is_birth(self.digits) || is_hyphenated) =>
            {
                Kind::ResidentNumber
            }
            ([6, 7], _) if is_birth(self.digits) => Kind::ResidentNumber,
            ([13], _)
                if is_birth(self.digits)
                    && !is_excused
                    && !is_labelled(Kind::BankAccount)
                    && !could_be_milliseconds(self.digits) =>
            {
                Kind::ResidentNumber
            }
            ([3, 2, 4] | [9], _) if is_labelled(Kind::ResidentNumber) => Kind::ResidentNumber,
            ([3, 2, 4], _) if is_hyphenated && label.is_none() && self.digits[0] != b'9' => {
                Kind::ResidentNumber
            }
            ([4, 4, 4, 4] | [4, 4, 4, 4, 3] | [4, 6, 4 | 5] | [15 | 16], _)
                if is_labelled(Kind::Card) && self.digits[0] > b'1'
                    || is_card(self.digits) && !is_excused =>
            {
                Kind::Card
            }
            ([_], 13..) if is_labelled(Kind::Card) && is_card(self.digits) => Kind::Card,
            ([3, 2, 5] | [10], _)
                if is_labelled(Kind::BusinessNumber)
                    || is_hyphenated && is_business(self.digits) =>
            {
                Kind::BusinessNumber
            }
            ([2, 2, 6, 2], _) if is_hyphenated && (11..=28).contains(&pair(self.digits, 0)) => {
                Kind::Licence
            }
            ([2, 2, 6, 2] | [2, 6, 2] | [12], _) if is_labelled(Kind::Licence) => Kind::Licence,
            (_, 9..=12)
                if is_labelled(Kind::Phone)
                    && (self.digits[0] != b'1' || self.groups.len() > 1) =>
            {
                Kind::Phone
            }
            (_, 10..=16) if is_labelled(Kind::BankAccount) && !is_amount => Kind::BankAccount,
            (
                [3, 3, 6]
                | [4, 3, 6]
                | [4, 2, 7]
                | [6, 2, 6]
                | [3, 4, 4, 2]
                | [3, 6, 5]
                | [3, 6, 2, 3],
                _,
            ) if is_hyphenated
                && label.is_none()
                && self.text.byte_before(self.range.start) != b'-' =>
            {
                Kind::BankAccount
            }
            _ => return None,
        })
    }

    fn is_phone(&self, written: &str) -> bool {
        let Self { text, digits, groups, .. } = *self;
        let start = self.range.start;
        if text.byte_before(start) == b'+' && text.starts_word(start - 1) {
            let is_known = matches!(
                (digits, digits.len()),
                ([b'8', b'2', ..], 11..=13)
                    | ([b'1', b'2'..=b'9', ..], 11)
                    | (
                        [b'4', b'4' | b'9', ..] | [b'8', b'1' | b'6', ..] | [b'9', b'1', ..],
                        12 | 13
                    )
            );
            let is_grouped = groups.len() > 2
                && groups[0] <= 3
                && digits[0] != b'0'
                && (10..=15).contains(&digits.len())
                && !written.contains('.');
            if is_known || is_grouped {
                return true;
            }
        }
        let is_marked = written.contains(['-', ')']);
        match (digits, groups) {
            ([b'0', b'1', b'0', ..], [11] | [3, 8])
            | ([b'8', b'2', b'1', b'0', ..], [2, 2, 4, 4]) => true,
            ([b'0', b'1', b'0' | b'1' | b'6'..=b'9', ..], [3, 3 | 4, 4]) => true,
            ([b'0', b'2', ..], [2, 3 | 4, 4]) | ([b'0', b'5', b'0', ..], [4, 3 | 4, 4]) => true,
            (
                [b'0', b'3'..=b'6', b'1'..=b'5', ..] | [b'0', b'7' | b'8', b'0', ..],
                [3, 3 | 4, 4],
            ) => true,
            ([b'2'..=b'9', _, _, b'2'..=b'9', ..], [3, 3, 4]) => {
                is_marked && !written.contains('(')
            }
            _ => false,
        }
    }

    /// The nearest label before the number or, failing that, a bank's name right after it.
    fn label(&self) -> Option<Option<Kind>> {
        static WORDS: LazyLock<(AhoCorasick, Vec<Option<Kind>>)> = LazyLock::new(|| {
            let words = LABELS
                .iter()
                .flat_map(|&(words, kind)| words.split('|').map(move |word| (word, kind)));
            let (words, kinds): (Vec<_>, _) = words.unzip();
            (
                AhoCorasick::builder()
                    .ascii_case_insensitive(true)
                    .build(words)
                    .expect("a small table"),
                kinds,
            )
        });
        let (searcher, kinds) = &*WORDS;
        let before = self.header.unwrap_or_else(|| self.text.before(self.range.start, 48));
        // A label with a value of its own says nothing of the next.
        let is_unused = |end: usize| before[end..].bytes().filter(u8::is_ascii_digit).count() < 4;
        let nearest = searcher.find_iter(before).last().filter(|label| is_unused(label.end()));
        let following = || {
            searcher.find(self.text.after(self.range.end, 18)).filter(|bank| {
                (self.groups.len() > 1 || bank.start() <= 2)
                    && kinds[bank.pattern()] == Some(Kind::BankAccount)
            })
        };
        nearest.or_else(following).map(|label| kinds[label.pattern()])
    }
}

fn value(digit: &u8) -> u32 {
    u32::from(digit - b'0')
}

fn pair(digits: &[u8], at: usize) -> u32 {
    10 * value(&digits[at]) + value(&digits[at + 1])
}

/// Numbers issued since October 2020 have no check digit, so none is asked for.
fn is_birth(digits: &[u8]) -> bool {
    (1..=12).contains(&pair(digits, 2))
        && (1..=31).contains(&pair(digits, 4))
        && matches!(digits[6], b'1'..=b'8')
}

/// A time between 2014 and 2030, unless it is also the valid number of a child born before the check digit went.
fn could_be_milliseconds(digits: &[u8]) -> bool {
    let sum: u32 =
        digits[..12].iter().zip((2..=9).cycle()).map(|(digit, weight)| value(digit) * weight).sum();
    let is_valid = matches!(digits[6], b'3' | b'4') && (11 - sum % 11) % 10 == value(&digits[12]);
    (14..=19).contains(&pair(digits, 0)) && !is_valid
}

fn is_business(digits: &[u8]) -> bool {
    let sum: u32 = digits
        .iter()
        .zip([1, 3, 7, 1, 3, 7, 1, 3, 5, 1])
        .map(|(digit, weight)| value(digit) * weight)
        .sum();
    (sum + value(&digits[8]) * 5 / 10).is_multiple_of(10)
}

fn is_card(digits: &[u8]) -> bool {
    let doubled = |(nth, digit): (usize, &u8)| {
        if nth % 2 == 1 { value(digit) * 2 % 10 + value(digit) / 5 } else { value(digit) }
    };
    matches!(pair(digits, 0), 22..=27 | 34..=38 | 40..=55 | 60..=65 | 90..=99)
        && digits.iter().rev().enumerate().map(doubled).sum::<u32>().is_multiple_of(10)
}
