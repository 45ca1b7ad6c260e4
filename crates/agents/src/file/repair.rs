use memchr::memmem;

use super::abridge::is_escaped;

/// Makes a record parseable without moving any byte, and tells whether it was valid UTF-8.
///
/// Bytes that are not UTF-8 become `?`. Half a surrogate pair, which JavaScript agents write when
/// they cut a string inside an emoji, becomes U+FFFD.
pub(crate) fn repair(record: &mut [u8]) -> bool {
    let mut valid_to = 0;
    while let Err(error) = simdutf8::compat::from_utf8(&record[valid_to..]) {
        valid_to += error.valid_up_to() + 1;
        record[valid_to - 1] = b'?';
    }
    replace_lone_surrogates(record);
    valid_to == 0
}

fn replace_lone_surrogates(record: &mut [u8]) {
    const ESCAPE: usize = r"\ud83d".len();
    let finder = memmem::Finder::new(br"\u");
    let mut next = 0;
    while let Some(offset) = finder.find(&record[next..]) {
        let at = next + offset;
        next = at + 2;
        let Some(unit @ 0xd800..=0xdfff) = code_unit(record, at) else { continue };
        if is_escaped(record, at) {
            continue;
        }
        if unit < 0xdc00 && matches!(code_unit(record, at + ESCAPE), Some(0xdc00..=0xdfff)) {
            next = at + 2 * ESCAPE;
        } else {
            record[at + 2..at + ESCAPE].copy_from_slice(b"fffd");
        }
    }
}

fn code_unit(record: &[u8], at: usize) -> Option<u16> {
    let digits = record.get(at..at + 6)?.strip_prefix(br"\u")?;
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::repair;

    proptest! {
        #![proptest_config(ctxpane_fixtures::seeded())]

        #[test]
        fn escaped_utf16_reads_as_its_lossy_text(units in prop::collection::vec(prop_oneof![
            0xd7f0_u16..0xe010, Just(u16::from(b'\\')), Just(u16::from(b'u')), Just(0xd55c)
        ], 0..12)) {
            let escape = |unit: &u16| match *unit {
                0x5c => r"\\".to_owned(),
                0x75 => "ud800".to_owned(),
                unit => format!(r"\u{unit:04X}"),
            };
            let mut json = format!("\"{}\"", units.iter().map(escape).collect::<String>()).into_bytes();
            prop_assert!(repair(&mut json));
            let expected = String::from_utf16_lossy(&units).replace('u', "ud800");
            prop_assert_eq!(serde_json::from_slice::<String>(&json).unwrap(), expected);
        }

        #[test]
        fn any_bytes_become_utf8(mut bytes in prop::collection::vec(any::<u8>(), 0..64)) {
            let was_valid = str::from_utf8(&bytes).is_ok();
            prop_assert_eq!(repair(&mut bytes), was_valid);
            prop_assert!(str::from_utf8(&bytes).is_ok());
        }
    }
}
