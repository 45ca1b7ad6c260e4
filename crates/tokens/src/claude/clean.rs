//! What the tokenizer does to text before it looks for words.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::characters::is_stable;

/// Composes the text (NFC), drops what costs nothing, and folds odd spaces and, if asked, curly quotes.
pub fn clean(text: &str, folds_quotes: bool) -> Cow<'_, str> {
    let is_kept = |c| is_stable(c) && fold(c, folds_quotes) == Some(c);
    let mut cleaned = String::new();
    let mut rest = text;
    while let Some(found) = find_other(rest, is_kept) {
        // The character before may be the base of a combining mark.
        let start = rest.floor_char_boundary(found.saturating_sub(1));
        let end = rest[found..].find(is_kept).map_or(rest.len(), |length| found + length);
        cleaned.push_str(&rest[..start]);
        cleaned.extend(rest[start..end].nfc().filter_map(|c| fold(c, folds_quotes)));
        rest = &rest[end..];
    }
    if rest.len() == text.len() { Cow::Borrowed(text) } else { Cow::Owned(cleaned + rest) }
}

/// The offset of the first character that is not kept. Printable ASCII is passed without decoding.
fn find_other(text: &str, is_kept: impl Fn(char) -> bool) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text.as_bytes()[at..].iter().position(|byte| !matches!(byte, b' '..=b'~'))?;
        let c = text[at..].chars().next()?;
        if !is_kept(c) {
            return Some(at);
        }
        at += c.len_utf8();
    }
}

fn fold(c: char, folds_quotes: bool) -> Option<char> {
    match c {
        '\t' | '\n' => Some(c),
        '\0'
        | '\u{A0}'
        | '\u{1680}'
        | '\u{2000}'..='\u{200A}'
        | '\u{2028}'
        | '\u{2029}'
        | '\u{202F}'
        | '\u{205F}' => Some(' '),
        // Controls and private use.
        '\u{1}'..='\u{1F}' | '\u{7F}'..='\u{9F}' | '\u{E000}'..='\u{F8FF}' => None,
        '‘' | '’' if folds_quotes => Some('\''),
        '“' | '”' if folds_quotes => Some('"'),
        _ => Some(c),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_text_is_not_copied() {
        assert!(matches!(clean("\tlet 이름 = \"café\";\n", true), Cow::Borrowed(_)));
    }

    #[test]
    fn text_is_composed_stripped_and_folded() {
        assert_eq!(
            clean("cafe\u{301}\r\n\u{1112}\u{1161}\u{11AB}\u{A0}\u{1B}[0m\u{E0B0}", false),
            "café\n한 [0m"
        );
        assert_eq!(clean("“it’s”", true), "\"it's\"");
        assert_eq!(clean("“it’s”", false), "“it’s”");
    }
}
