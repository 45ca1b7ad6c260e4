//! Whether what follows a label is a secret, or code, a stand-in or an ordinary word.

use super::fields::Value;
use super::labels::{Field, Label};
use crate::Kind;
use crate::around::{
    Around, is_alphanumeric, is_base64, is_digit, is_hangul, is_letter, is_url_safe,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    /// By a sign, an option or a column.
    Assigned,
    /// Right after the label, or after a word such as "is".
    Said,
    /// A few words on.
    Nearby,
    /// Somewhere in the same statement.
    Distant,
}

const KEYWORDS: &str = "null nil none undefined true false yes no on off empty required optional string str text \
    varchar char bytes bool boolean int integer number any object unknown secret password passwd pass pwd pw token \
    hidden masked filtered redacted secure protected await new self this not invalid missing expired incorrect \
    function lambda value include omit same-origin n/a tbd todo";
const TECHNICAL: &str = "sha md5 base64 base32 argon pbkdf bcrypt scrypt aes rsa utf oauth hs256 rs256 ed25519 x509 pkcs ipv tls ssl http";

pub(super) fn judge(text: &str, label: &Label, value: &Value, link: Link) -> Option<Kind> {
    let written = &text[value.range.clone()];
    let has_digit = written.bytes().any(is_digit);
    if !value.is_quoted && is_placed_as_code(text, value) {
        return None;
    }
    let is_sure = link == Link::Assigned && !label.is_doubtful;
    let (kind, holds) = match label.field {
        Field::Password if link == Link::Distant => {
            (Kind::Password, is_like_password(written) && is_no_name(written))
        }
        _ if link == Link::Distant => {
            (Kind::Token, written.len() >= 24 && is_random(written) && !is_hash(written))
        }
        Field::Passport => (Kind::Passport, is_passport(written)),
        Field::Iban => {
            return (written.len() >= 15 && has_digit && written.bytes().all(is_alphanumeric))
                .then_some(Kind::BankAccount);
        }
        Field::Pin => {
            let is_amount = text[value.range.end..].starts_with(['건', '개', '회', '자']);
            (
                Kind::Password,
                link != Link::Nearby
                    && !label.is_doubtful
                    && !is_amount
                    && (3..=8).contains(&written.len())
                    && written.bytes().all(is_digit),
            )
        }
        Field::Key => {
            let is_in_query = matches!(text.byte_before(label.range.start), b'?' | b'&');
            let is_korean = !text.byte(label.range.start).is_ascii();
            let is_one_piece = written.bytes().all(is_base64) && !is_hash(written);
            let is_placed =
                is_in_query || is_korean && link == Link::Said || is_sure && is_one_piece;
            (Kind::Token, is_placed && written.len() >= 20 && is_random(written))
        }
        Field::Token => {
            let is_literal = value.is_quoted || label.is_setting(text);
            let is_short_one =
                is_sure && is_literal && written.len() >= 8 && is_like_password(written);
            (
                Kind::Token,
                is_short_one || is_random(written) && (link != Link::Nearby || !is_hash(written)),
            )
        }
        Field::Secret if !is_sure => (
            Kind::ApiKey,
            is_random(written) && (link != Link::Nearby || !is_hash(written))
                || link != Link::Nearby && has_symbol(written) && is_like_password(written),
        ),
        Field::Secret => {
            (Kind::ApiKey, written.len() >= 6 && is_assigned_secret(text, label, value))
        }
        _ if is_sure => (Kind::Password, is_assigned_secret(text, label, value)),
        _ => (
            Kind::Password,
            is_like_password(written) && (link != Link::Nearby || is_no_name(written))
                || link == Link::Said && is_said_password(text, label, value),
        ),
    };
    (holds && !is_stand_in(written)).then_some(kind)
}

/// A type in a declaration, a call, or a name at the end of a statement.
fn is_placed_as_code(text: &str, value: &Value) -> bool {
    let (written, rest) = (&text[value.range.clone()], text.after(value.range.end, 8).trim_end());
    let name = written.trim_start_matches(['&', '*']);
    let name = &name[..name.run(0, usize::MAX, |byte| is_url_safe(byte) || b".:".contains(&byte))];
    let is_applied = written.contains(['(', '[', '<'])
        && !has_symbol(&written[written.ceil_char_boundary(1)..])
        && (name.is_empty()
            || name.contains(['.', '_'])
            || written.ends_with(')')
            || name.ends_with("64")
            || name.ends_with("Key")
            || reads_as_words(name));
    let is_member = name.rsplit_once('.').is_some_and(|(_, last)| {
        last.len() > 5 && reads_as_words(last) && !last.ends_with(|c: char| c.is_ascii_digit())
    });
    let ends_statement = matches!(rest, "," | ";")
        && text.byte_before(value.range.start) == b' '
        && (name.contains('_') || name.len() <= 5);
    let is_type = name.is_among("SecretStr SecretString SecureString");
    is_applied
        || is_type
        || rest.starts_with(" = ")
        || name.len() == written.len()
            && (ends_statement || is_member && (!is_random(written) || written.ends_with("Key")))
}

fn is_assigned_secret(text: &str, label: &Label, value: &Value) -> bool {
    let written = &text[value.range.clone()];
    if written.len() < 3 || written.is_among(KEYWORDS) || is_path(written) {
        return false;
    }
    let is_own_name =
        is_identifier(written) && squeezed(&text[label.range.clone()]).contains(&squeezed(written));
    let names_a_secret =
        written.mentions("password passwd secret token apikey api_key 비밀번호 암호");
    if value.is_quoted {
        let is_sentence = written.contains(' ')
            && (names_a_secret
                || written.starts_with([' ', ',', ')', '+'])
                || written.ends_with(['.', ':', ' '])
                || written.starts_with(char::is_uppercase));
        let is_wording = written.contains(is_hangul) && !written.bytes().any(is_digit);
        return !is_sentence && !is_wording && !is_constant(written) && !is_own_name;
    }
    let rest = text.after(value.range.end, 40).trim_start();
    let is_in_code =
        rest.starts_with([',', ';', ')', '}', '=', '{', '+', '?', '"', '\'', '.', '|']);
    if is_code(written) {
        let is_word = written.bytes().all(is_url_safe) && !is_constant(written);
        let is_whole_line =
            (rest.is_empty() || rest.starts_with(['#', '<'])) && text.byte(label.range.end) != b' ';
        let is_type = written.starts_with(char::is_uppercase)
            && written.mentions("str secret key password option");
        let is_argument = text.byte(label.range.end) == b'='
            && (names_a_secret || is_own_name || written.contains('_'));
        return is_word
            && (label.is_setting(text)
                || is_whole_line
                    && !is_type
                    && !is_argument
                    && !text[label.range.clone()].contains("self."));
    }
    let is_count = written.bytes().all(is_digit)
        && (written.len() < 4 || is_in_code && label.field != Field::Password);
    written.bytes().any(is_alphanumeric) && !is_count
}

/// Too plain for [`is_like_password`], but the sentence leaves no doubt.
fn is_said_password(text: &str, label: &Label, value: &Value) -> bool {
    let (written, rest) = (&text[value.range.clone()], text.after(value.range.end, 24));
    let is_stated = ["입니다", "이에요", "예요", "이야", "야", "이고", "인데", "임"]
        .iter()
        .any(|ending| rest.trim_start().starts_with(ending));
    let is_counted = rest.starts_with(is_hangul) && !is_stated && !rest.starts_with(['로', '으']);
    let is_number =
        written.bytes().all(is_digit) && !is_counted && !rest.trim_start().starts_with("char");
    let is_literal = value.is_quoted
        && text.byte(value.range.end) != b'`'
        && (!written.contains(' ') || text[label.range.clone()].mentions("phrase"))
        && (text.before(value.range.start - 1, 4).mentions("is to 는")
            || text[label.range.clone()] == *"PASSWORD");
    written.len() >= 4
        && !written.is_among(KEYWORDS)
        && !written.mentions(TECHNICAL)
        && (is_number || is_literal || is_stated && written.bytes().all(is_alphanumeric))
}

/// It is not the name of an account, a file or a commit, as far as its shape tells.
fn is_no_name(value: &str) -> bool {
    let is_phrase = !value.contains('_')
        && value.matches('-').count() == 2
        && value
            .rsplit('-')
            .next()
            .is_some_and(|last| last.len() >= 2 && last.bytes().all(is_digit))
        && value.split('-').take(2).all(|word| word.len() >= 5 && word.bytes().all(is_letter));
    has_symbol(value)
        || is_phrase
        || value.bytes().all(is_alphanumeric) && !is_hash(value) && value.len() >= 8
}

fn squeezed(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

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
        || value.mentions("xxxxxx **** ... example placeholder changeme change_me change-me redacted dummy your_ your- _here -here")
        || value.get(..4).is_some_and(|start| start.is_among("your")) && reads_as_words(value)
}

fn is_path(value: &str) -> bool {
    let is_rooted = ["/", "./", "../", "~/"].iter().any(|start| value.starts_with(start))
        || value.get(1..3) == Some(":\\");
    let is_file = value.rsplit_once('.').is_some_and(|(_, ending)| {
        ending.is_among("pem key json txt yml yaml env p12 jks gpg enc")
    });
    is_file
        || is_rooted
            && (value.len() < 20 || reads_as_words(value) || value.contains(['.', '-', '_']))
}

fn is_identifier(value: &str) -> bool {
    value.bytes().all(|byte| is_url_safe(byte) || byte == b'.')
        && value.bytes().filter(u8::is_ascii_digit).count() < 2
}

fn is_constant(value: &str) -> bool {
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

fn has_symbol(value: &str) -> bool {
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
fn is_hash(value: &str) -> bool {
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
