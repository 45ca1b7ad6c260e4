//! A text in its plainest spelling, with a way back to the original bytes.

use std::borrow::Cow;
use std::ops::{Deref, Range};

use unicode_normalization::char::compose;

use crate::around::{Around, is_quote, seek};

/// Without colours, JSON and percent escapes, full-width forms or decomposed Hangul.
pub(crate) struct Folded<'a> {
    text: Cow<'a, str>,
    original: &'a str,
    changes: Vec<Change>,
}

struct Change {
    folded: Range<usize>,
    original_end: usize,
}

impl Deref for Folded<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl<'a> Folded<'a> {
    pub fn new(original: &'a str) -> Self {
        // No syllable of composed Hangul needs a look.
        let may_change = |byte: u8| {
            (byte == 0x1b)
                | (byte == b'\\')
                | (byte == b'%')
                | (byte >= 0xc2) & (byte.wrapping_sub(0xea) > 3)
        };
        let (mut text, mut changes) = (String::new(), Vec::<Change>::new());
        let (mut copied, mut from, mut backslashes) = (0, 0, Backslashes::default());
        // In a form's field, a plus is a space. Escaped Hangul shows that this is one.
        let mut field_end = 0;
        let next_change = |from: usize, field_end: usize| {
            let in_field = (from..field_end)
                .find(|&at| original.byte(at) == b'+' || may_change(original.byte(at)));
            in_field.or_else(|| seek(original, from.max(field_end), may_change))
        };
        while let Some(at) = next_change(from, field_end) {
            let rest = &original[at..];
            let (length, written) = match original.byte(at) {
                0x1b => (colour(rest), Some(NOTHING)),
                b'\\' => backslashes.read(original, at),
                b'+' => (1, Some(' ')),
                b'%' => {
                    let (length, character) = percent(rest).unzip();
                    if at >= field_end && length > Some(3) {
                        field_end = original
                            .run(at, usize::MAX, |byte| byte.is_ascii_graphic() && byte != b'&');
                    }
                    (length.unwrap_or(1), character)
                }
                _ => {
                    let character = rest.chars().next().unwrap_or_default();
                    let is_changed = plain(character) != character || joins(character);
                    (character.len_utf8(), is_changed.then_some(character))
                }
            };
            from = at + length;
            let Some(mut character) = written.map(plain) else { continue };
            text.reserve(if copied == 0 { original.len() } else { 0 });
            text.push_str(&original[copied..at]);
            let last =
                text.chars().next_back().filter(|_| character != NOTHING && joins(character));
            if let Some(whole) = last.and_then(|last| compose(last, character)) {
                text.pop();
                while changes.pop_if(|change| change.folded.end > text.len()).is_some() {}
                character = whole;
            }
            let start = text.len();
            if character != NOTHING {
                text.push(character);
            }
            changes.push(Change { folded: start..text.len(), original_end: from });
            copied = from;
        }
        let text = if copied == 0 { original.into() } else { (text + &original[copied..]).into() };
        Self { text, original, changes }
    }

    /// Colours right before and after the range are left outside it.
    pub fn original(&self, Range { start, end }: Range<usize>) -> Range<usize> {
        let after = |changes: usize, at: usize| match changes.checked_sub(1) {
            Some(last) => self.changes[last].original_end + at - self.changes[last].folded.end,
            None => at,
        };
        after(self.changes.partition_point(|change| change.folded.end <= start), start)
            ..after(self.changes.partition_point(|change| change.folded.start < end), end)
    }

    /// How the ASCII character at this place was written.
    pub fn spelling(&self, at: usize) -> &str {
        self.original.get(self.original(at..at + 1)).unwrap_or_default()
    }

    pub fn is_percent_escaped(&self, at: usize) -> bool {
        self.spelling(at).starts_with('%')
    }
}

/// Stands for a character that is dropped.
const NOTHING: char = '\u{200b}';

fn plain(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0).unwrap_or(character),
        '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        '\u{2010}'..='\u{2013}' | '\u{2212}' => '-',
        '‘' | '’' => '\'',
        '“' | '”' | '「' | '」' | '『' | '』' => '"',
        '\u{ad}' | '\u{200c}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => NOTHING,
        _ => character,
    }
}

/// It belongs to the character before it, or is not seen at all.
fn joins(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{1161}'..='\u{11c2}' | NOTHING)
}

fn colour(text: &str) -> usize {
    if text.byte(1) != b'[' {
        return 1;
    }
    let end = text.run(2, 40, |byte| matches!(byte, b'0'..=b'?'));
    end + usize::from(text.byte(end).is_ascii_alphabetic())
}

fn hexadecimal(text: &str, digits: Range<usize>) -> Option<u32> {
    text.get(digits)?.chars().try_fold(0, |value, digit| Some(value * 16 + digit.to_digit(16)?))
}

fn percent(text: &str) -> Option<(usize, char)> {
    let byte = |nth: usize| {
        hexadecimal(text, 3 * nth + 1..3 * nth + 3).filter(|_| text.byte(3 * nth) == b'%')
    };
    let length = (byte(0)? as u8).leading_ones().max(1) as usize;
    let bytes: [u8; 4] = std::array::from_fn(|nth| byte(nth).unwrap_or(0) as u8);
    let character = str::from_utf8(bytes.get(..length)?).ok()?.chars().next()?;
    // No encoder escapes a letter or a digit.
    (!character.is_ascii_alphanumeric()).then_some((3 * length, character))
}

/// Tells the escapes in a string from the backslashes in a path or a password.
#[derive(Default)]
struct Backslashes {
    seen: usize,
    follows_quote: bool,
    /// How many of them part the folders of the Windows path that is being read.
    in_path: usize,
}

impl Backslashes {
    /// A whole run is read at once, as each level of quoting doubles it.
    fn read(&mut self, text: &str, at: usize) -> (usize, Option<char>) {
        let passed = &text.as_bytes()[self.seen..at];
        let line_start = memchr::memrchr(b'\n', passed);
        let has_quote =
            || memchr::memchr3(b'"', b'\'', b'`', &passed[line_start.unwrap_or(0)..]).is_some();
        self.follows_quote = self.follows_quote && line_start.is_none() || has_quote();
        if passed.iter().any(|&byte| byte <= b' ' || is_quote(byte)) {
            self.in_path = 0;
        }
        self.seen = at;
        let end = text.run(at, usize::MAX, |byte| byte == b'\\');
        let (run, before) = (end - at, &text[..at]);
        let follows_drive = matches!(before.as_bytes(), [.., b'A'..=b'Z' | b'a'..=b'z', b':'])
            && text.starts_word(at - 2);
        if follows_drive || before.ends_with("\\Users") {
            self.in_path = run;
        }
        let unit = hexadecimal(text, end + 1..end + 5).and_then(char::from_u32);
        match text.byte(end) {
            byte @ (b'"' | b'\'' | b'/') => (run + 1, Some(byte.into())),
            b'u' if unit == Some('\x1b') => (run + 4 + colour(&text[end + 4..]), Some(NOTHING)),
            b'u' if unit.is_some() => (run + 5, unit),
            _ if run == self.in_path || !self.follows_quote => (run, (run > 1).then_some('\\')),
            b'n' => (run + 1, Some('\n')),
            b'r' => (run + 1, Some('\r')),
            b't' => (run + 1, Some('\t')),
            _ => (run, (run > 1).then_some('\\')),
        }
    }
}
