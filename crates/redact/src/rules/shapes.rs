//! What a value looks like, whatever stands around it.

use crate::around::{Around, is_alphanumeric, is_base64, is_digit, is_letter, is_url_safe};

pub(super) const TECHNICAL: &str = "sha md5 base64 base32 argon pbkdf bcrypt scrypt aes rsa utf oauth hs256 rs256 ed25519 x509 pkcs ipv tls ssl http";

/// A reference to a secret, or something that is written where one would go.
pub(super) fn is_stand_in(value: &str) -> bool {
    let is_name = |name: &str| {
        name.bytes().all(|byte| is_url_safe(byte) || b".:".contains(&byte))
            && (reads_as_words(name) || name.len() <= 3 || !name.contains(char::is_lowercase))
    };
    let is_reference = match value.as_bytes() {
        []
        | [b'$' | b'#' | b'%', b'{' | b'(', ..]
        | [b'{', b'{' | b'%', ..]
        | [b'<', b'%' | b'<', ..] => true,
        [b'<' | b'[' | b'{' | b'(' | b'%' | b'@', .., b'>' | b']' | b'}' | b')' | b'%' | b'@'] => {
            true
        }
        [b'$' | b'%' | b'!' | b'@' | b':' | b'<' | b'[' | b'{' | b'(', ..] => is_name(&value[1..]),
        _ => value.starts_with("ENC(") || value.starts_with("arn:") || value.starts_with("vault:"),
    };
    is_reference
        || value.starts_with("%s")
        || value.contains("${")
        || value.contains("://")
        || is_dummy(value)
}

pub(super) fn is_dummy(value: &str) -> bool {
    let is_filler =
        |c: char| matches!(c, '*' | 'x' | 'X' | '.' | '•' | '●' | '…' | '-' | '_' | '#' | '?');
    value.chars().all(is_filler)
        || value.mentions("xxxxxx aaaaaaaaaaaa **** ... example placeholder changeme change_me change-me redacted dummy your_ your- _here -here")
        || value.get(..4).is_some_and(|start| start.is_among("your")) && reads_as_words(value)
}

pub(super) fn is_path(value: &str) -> bool {
    let is_rooted = ["/", "./", "../", "~/"].iter().any(|start| value.starts_with(start))
        || value.get(1..3) == Some(":\\");
    let is_file = value.rsplit_once('.').is_some_and(|(_, ending)| {
        ending.is_among("pem key json txt yml yaml env p12 jks gpg enc")
    });
    is_file
        || is_rooted
            && (value.len() < 20 || reads_as_words(value) || value.contains(['.', '-', '_']))
}

pub(super) fn is_identifier(value: &str) -> bool {
    value.bytes().all(|byte| is_url_safe(byte) || byte == b'.')
        && value.bytes().filter(u8::is_ascii_digit).count() < 2
}

pub(super) fn is_constant(value: &str) -> bool {
    value.contains('_') && value.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
}

/// A variable, a call, a type or a plain word.
pub(super) fn is_code(value: &str) -> bool {
    let value = value
        .trim_start_matches(['&', '*', '!', '(', '[', '{', '_', '|'])
        .trim_end_matches(['!', '?', ':']);
    let end = value.run(0, usize::MAX, |byte| is_url_safe(byte) || b".:".contains(&byte));
    let (name, is_applied) =
        (&value[..end], b"([<>?".contains(&value.byte(end)) || value[end..].starts_with("!("));
    let has_parts = name.contains(['.', '_'])
        || (1..name.len()).any(|at| {
            name.has_seam(at) && is_letter(name.byte(at)) && is_letter(name.byte_before(at))
        });
    let digits = name.bytes().filter(u8::is_ascii_digit).count();
    let is_name = is_letter(name.byte(0))
        && (reads_as_words(name)
            || name.len() < 6
            || digits == 0 && !name.contains(char::is_uppercase));
    let is_closed = value.ends_with([')', ']', '>', '(', '[']) || name.contains('.');
    is_name
        && if is_applied {
            is_closed || value.bytes().all(|byte| !is_digit(byte))
        } else {
            end == value.len()
                && (digits == 0
                    || has_parts
                        && (digits < 2
                            && is_letter(name.byte(name.len().saturating_sub(2)))
                            && name.contains('.')
                            || name.mentions(TECHNICAL)))
        }
}

pub(super) fn has_symbol(value: &str) -> bool {
    value.contains(['!', '@', '#', '$', '%', '^', '&', '*', '~', '?'])
}

/// Nobody would write this in a sentence as anything but a password.
pub(super) fn is_like_password(value: &str) -> bool {
    let inner = value.trim_matches(|c: char| !c.is_ascii_alphanumeric());
    let is_mixed =
        value.bytes().any(is_letter) && (value.bytes().any(is_digit) || has_symbol(inner));
    let is_address = value.split_once('@').is_some_and(|(_, domain)| domain.contains('.'));
    let is_measure = value
        .trim_start_matches(|c: char| c.is_ascii_digit() || c == '-')
        .is_among("ms s sec min bit bits byte bytes chars days px");
    let is_technical = !has_symbol(value)
        && (value.len() < 16 && value.mentions(TECHNICAL)
            || value.contains(['.', '/', ':', '=']) && !is_random(value));
    (6..=128).contains(&value.len())
        && value.is_ascii()
        && is_mixed
        && !value.contains([' ', '(', '[', '{', '<'])
        && !is_address
        && !is_measure
        && !is_technical
        && !is_code(value)
}

pub(super) fn is_random(value: &str) -> bool {
    let is_mixed = value.bytes().any(is_letter)
        && (value.bytes().any(is_digit)
            || value.contains(char::is_uppercase) && value.contains(char::is_lowercase));
    let is_in_token = |byte| is_url_safe(byte) || is_base64(byte) || b".~:|".contains(&byte);
    let is_pair = value
        .split_once(':')
        .is_some_and(|(name, _)| name.len() > 3 && name.bytes().all(is_letter));
    !is_pair
        && value.len() >= 16
        && is_mixed
        && value.bytes().all(is_in_token)
        && !reads_as_words(value)
        && !is_path(value)
        && longest_piece(value) >= 8
}

fn longest_piece(value: &str) -> usize {
    value
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|piece| piece.bytes().any(is_letter))
        .map(str::len)
        .max()
        .unwrap_or(0)
}

/// A commit, a checksum or a UUID.
pub(super) fn is_hash(value: &str) -> bool {
    matches!(value.len(), 7 | 8 | 36 | 40 | 64)
        && value.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

/// Most of it can be pronounced, as names can and random strings cannot.
pub(super) fn reads_as_words(value: &str) -> bool {
    let is_vowel = |byte: &u8| b"aeiouy".contains(&byte.to_ascii_lowercase());
    let (mut start, mut spoken) = (0, 0);
    for end in (1..=value.len()).filter(|&end| value.has_seam(end)) {
        let part = &value.as_bytes()[start..end];
        let vowels = part.iter().filter(|byte| is_vowel(byte)).count();
        let is_hexadecimal = part.iter().all(u8::is_ascii_hexdigit)
            && (is_digit(value.byte(end)) || is_digit(value.byte_before(start)));
        let is_word = part.len() >= 3
            && vowels * 6 >= part.len()
            && !is_hexadecimal
            && !part.split(is_vowel).any(|consonants| consonants.len() > 4);
        let is_between_marks =
            !is_alphanumeric(value.byte_before(start)) && !is_alphanumeric(value.byte(end));
        spoken += if is_word || part.len() <= 3 && is_between_marks { part.len() } else { 0 };
        start = end;
    }
    let marks = value.bytes().filter(|&byte| !is_alphanumeric(byte)).count();
    let is_scrambled = (1..value.len()).filter(|&at| value.has_seam(at)).count() * 5
        > value.len() * 2 + marks * 10;
    let vowels = value.bytes().filter(is_vowel).count();
    let is_unspeakable = marks == 0
        && value.len() >= 24
        && vowels * 10 < value.len() * 3
        && spoken * 10 < value.len() * 9;
    spoken * 10 >= (value.len() - marks) * 7 && !is_scrambled && !is_unspeakable
}

/// It would not turn up again by chance, or as a word.
pub(crate) fn is_distinctive(value: &str) -> bool {
    value.len() <= 128
        && is_like_password(value)
        && (value.len() >= 8 || has_symbol(value) || value.bytes().all(is_alphanumeric))
        && !value.contains(['-', '_', '.']) | !reads_as_words(value)
}

pub(super) fn is_passport(value: &str) -> bool {
    let digits = value.bytes().filter(u8::is_ascii_digit).count();
    (8..=9).contains(&value.len())
        && digits >= 7
        && value.bytes().all(is_alphanumeric)
        && (digits < value.len() || digits == 9)
}
