//! Whether what follows a label is a secret, or code, a stand-in or an ordinary word.

use super::labels::{Field, Label};
use super::shapes::{
    TECHNICAL, has_symbol, is_code, is_constant, is_hash, is_identifier, is_like_password,
    is_passport, is_path, is_random, is_stand_in, reads_as_words,
};
use super::value::Value;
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
    let is_described = written.len() < 20 && written.contains('-') && written.mentions(TECHNICAL);
    written.bytes().any(is_alphanumeric) && !is_count && !is_described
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
