use std::borrow::Cow;

use memchr::memchr_iter;

/// Enough of a text to tell what kind it is, or for a title.
const KEPT_BYTES: usize = 512;
const LONGEST_ESCAPE: usize = r"\ud83d\ude00".len();

/// The same record with each long string cut to its start, for a reader that needs no more.
///
/// Most of a transcript is source code and logs, where a parser stops at every escaped newline.
/// Looking only for quotes is several times faster.
pub(crate) fn abridge(record: &str) -> Cow<'_, str> {
    let bytes = record.as_bytes();
    if bytes.len() < 4 * KEPT_BYTES {
        return Cow::Borrowed(record);
    }
    let mut quotes = memchr_iter(b'"', bytes).filter(|&at| !is_escaped(bytes, at));
    let (mut abridged, mut copied) = (String::with_capacity(4 * KEPT_BYTES), 0);
    while let (Some(open), Some(close)) = (quotes.next(), quotes.next()) {
        // A control character is damage, which the parser must get to see.
        if close - open > KEPT_BYTES && bytes[open..close].iter().copied().min() >= Some(b' ') {
            let is_clear = |&cut: &usize| {
                !bytes[cut - LONGEST_ESCAPE..cut].contains(&b'\\')
                    || bytes[cut..].starts_with(br"\n") && !is_escaped(bytes, cut)
            };
            if let Some(cut) = (open + KEPT_BYTES..close)
                .filter(|&cut| record.is_char_boundary(cut))
                .find(is_clear)
            {
                abridged.push_str(&record[copied..cut]);
                copied = close;
            }
        }
    }
    Cow::Owned(abridged + &record[copied..])
}

pub(super) fn is_escaped(bytes: &[u8], at: usize) -> bool {
    bytes[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ctxpane_fixtures::seeded())]

        #[test]
        fn every_string_keeps_its_start(texts in prop::collection::vec("[a-z한😀\"\\\\\n\u{1}]{0,1500}", 1..4)) {
            let record = serde_json::to_string(&texts).unwrap().replace('😀', r"\ud83d\ude00");
            let starts: Vec<String> = serde_json::from_str(&abridge(&record)).unwrap();
            prop_assert_eq!(starts.len(), texts.len());
            prop_assert!(texts.iter().zip(&starts).all(|(text, start)| text.starts_with(start)));
        }
    }

    #[test]
    fn a_long_string_is_cut_unless_it_is_damaged() {
        let record = format!("[\"{}\"]", "word ".repeat(1_000));
        assert!(abridge(&record).len() < 2 * KEPT_BYTES);
        let damaged = record.replace("word \"", "\0\0\"");
        assert_eq!(abridge(&damaged), damaged);
    }
}
