//! The names that say what a value is: `DB_PASSWORD`, `customerName`, `비밀번호`.

use std::ops::Range;

use super::korean_names::Evidence;
use crate::around::{Around, is_digit, is_hangul, is_letter, is_quote, is_url_safe};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Password,
    Secret,
    Token,
    /// Most keys are not secret.
    Key,
    Pin,
    Authorization,
    Cookie,
    Person,
    /// Most names are not people's.
    Name,
    Address,
    Passport,
    Iban,
    /// The rule for numbers looks for its own labels, except in the header of a table.
    Number,
}

pub(super) const WORDS: [(&str, Field); 13] = [
    (
        "password|passwd|passphrase|passcode|pass|pwd|pw|storepass|keypass|psk|비밀번호|비밀 번호|비번|암호|패스워드",
        Field::Password,
    ),
    (
        "secret|apikey|secretkey|accesskey|privatekey|appkey|servicekey|credential|credentials|시크릿|비밀키|인증키|서비스키",
        Field::Secret,
    ),
    (
        "token|bearer|auth|sessionid|jsessionid|phpsessid|session|jwt|sig|signature|pat|토큰",
        Field::Token,
    ),
    ("key|키", Field::Key),
    ("pin|cvv|cvc|otp|인증번호|인증 번호", Field::Pin),
    ("authorization", Field::Authorization),
    ("cookie", Field::Cookie),
    (
        "author|committer|assignee|reviewer|recipient|patient|reporter|caller|buyer|orderer|sender|receiver|holder|cardholder|passenger|applicant|beneficiary|surname|firstname|lastname|fullname|signed-off-by|authored-by\
         |이름|성명|성함|고객명|회원명|환자명|직원명|사원명|담당자|작성자|예금주|수령인|수취인|신청자|신청인|대표이사|임차인|임대인|운전자|탑승자|보증인|대리인|소유자|주문자|대표자|보호자|수신자|발신자|검토자|승인자|요청자|구매자|예약자|계약자|입금자|송금인|명의자|참석자|책임자|가입자|수령자|보낸 사람|보낸사람|받는 사람|받는 분|받는분",
        Field::Person,
    ),
    ("name|nm|customer|owner|contact|user|manager|고객|사용자|담당|수신|참조|발신", Field::Name),
    ("address|addr|street|주소|배송지|거주지", Field::Address),
    ("passport|여권", Field::Passport),
    ("iban", Field::Iban),
    ("phone|mobile|account|licen|rrn|ssn|bizno|전화|연락처|계좌|면허|사업자", Field::Number),
];

impl Field {
    pub fn is_secret(self) -> bool {
        (self as u8) <= Self::Cookie as u8
    }
}

pub(super) struct Label {
    pub field: Field,
    /// The whole name that the word is a part of.
    pub range: Range<usize>,
    /// The name may well be about something else, so its value has to speak for itself.
    pub is_doubtful: bool,
}

const SECRET_KEYS: &str = "api access secret private auth client app license licence encryption encrypt crypto signing \
    sign master service account subscription consumer admin session jwt hmac aes shared deploy rest write server storage \
    application webhook 인증 시크릿 액세스 비밀 서비스 암호화";
const OPEN_KEYS: &str = "public pub publishable primary foreign cache sort partition row idempotency map object s3 \
    gpg pgp host page next continuation cancellation unexpected restore csrf xsrf 공개 캐시";
const ACCOUNTS: &str =
    "db sql mysql pg redis smtp mail ftp ssh ldap proxy user admin root login auth key store";
const PEOPLE: &str = "customer cust full first last given family middle real legal holder cardholder recipient receiver \
    sender patient employee emp member mbr contact buyer orderer person student guardian depositor author maiden guest rcvr rcv recv passenger applicant owner payer ceo manager staff driver";
/// A name that ends so is of something about a secret, and not the secret.
const ABOUT: &str = "id ids name names file path dir url uri endpoint type kind ref arn env var count length len size \
    ttl limit expiry expires at time timeout policy regex pattern format label field header prefix version algorithm \
    method provider encoder error message hint placeholder usage fingerprint checksum sock store mode index";
const NEUTRAL: &str = "value val str string text plain raw data base b64 enc no num number prod dev test stage staging \
    live confirm confirmation hash line kr ko en";

pub(super) fn read(text: &str, word: Range<usize>, field: Field) -> Option<Label> {
    if !text.byte(word.start).is_ascii() {
        return korean(text, word, field);
    }
    // Long words also count at the end of a name such as `PGPASSWORD`.
    let may_be_joined = word.len() >= 5 && field.is_secret()
        || field == Field::Password && word.len() != 4 && is_joined_password(text, &word);
    let is_whole = if field == Field::Number {
        text.has_seam(word.start)
    } else {
        text.is_whole_part(&word) || may_be_joined && text.has_seam(word.end)
    };
    if !is_whole {
        return None;
    }
    let range = text.run_back(word.start, 64, |byte| is_url_safe(byte) || byte == b'.')
        ..text.run(word.end, 48, is_url_safe);
    // Nothing but a mark or a space can lead to a value.
    if matches!(text.byte(range.end), b'.' | b'/' | b';' | b'\\') {
        return None;
    }
    let qualifier = qualifier(text, word.start);
    let mut is_doubtful = false;
    for part in parts(text, word.end..range.end).filter(|_| field != Field::Number) {
        if part.is_among(ABOUT) && !(part.is_among("id") && text[word.clone()].is_among("session"))
        {
            return None;
        }
        is_doubtful |= !part.is_among(NEUTRAL);
    }
    let is_bare = range.start == word.start;
    let is_in_resource_name =
        text.byte_before(range.start) == b':' && text.before(range.start, 80).contains("arn:");
    if is_in_resource_name || text[range.clone()].is_among("PublicKeyToken") {
        return None;
    }
    let field = match field {
        Field::Key | Field::Token if qualifier.is_among(OPEN_KEYS) => return None,
        Field::Name if is_bare && text[range.clone()] == *"Customer" => Field::Person,
        Field::Person if qualifier.is_among("place") => return None,
        Field::Key if qualifier.is_among(SECRET_KEYS) => Field::Secret,
        Field::Key if !is_bare && text[word.clone()] == *"KEY" => Field::Token,
        Field::Token if text[word.clone()].is_among("session sessionid sig signature pat") => {
            Field::Key
        }
        // Test runners print this before a test's name.
        Field::Password
            if is_bare
                && ["PASS", "Pass"].contains(&&text[word.clone()])
                && text.byte(word.end) != b'=' =>
        {
            return None;
        }
        Field::Name if qualifier.is_among(PEOPLE) && text[word.clone()].is_among("name nm") => {
            Field::Person
        }
        field => field,
    };
    is_doubtful |= text[word.clone()].is_among("credential credentials auth")
        || text[word.clone()].is_among("pass")
            && (is_bare || text[word] != *"PASS" && !qualifier.is_among(ACCOUNTS));
    Some(Label { field, range, is_doubtful })
}

fn is_joined_password(text: &str, word: &Range<usize>) -> bool {
    text[text.run_back(word.start, 8, is_letter)..word.start].is_among("db user admin root login")
}

fn korean(text: &str, word: Range<usize>, field: Field) -> Option<Label> {
    let rest = &text[word.end..];
    let end = word.end
        + ["번호", "명", " 번호", " 값", "값", " 정보"]
            .iter()
            .find(|more| rest.starts_with(**more))
            .map_or(0, |more| more.len());
    let attached = text[end..]
        .chars()
        .take(4)
        .take_while(|&c| is_hangul(c))
        .map(char::len_utf8)
        .sum::<usize>();
    let is_particle = attached == 0
        || field == Field::Number
        || text[end..end + attached].is_among("은 는 이 가 을 를 도 로 으로 인 란");
    let previous = text.before(word.start, 24).trim_end();
    let field = match field {
        Field::Key
            if SECRET_KEYS.split(' ').any(|name| previous.to_ascii_lowercase().ends_with(name)) =>
        {
            Field::Secret
        }
        Field::Key if text[..word.start].ends_with(is_hangul) => return None,
        field => field,
    };
    is_particle.then_some(Label { field, range: word.start..end, is_doubtful: false })
}

/// The word or the part of a name before this place.
fn qualifier(text: &str, at: usize) -> &str {
    let end = text.run_back(at, 1, |byte| matches!(byte, b'_' | b'-' | b'.' | b' '));
    let start = text.run_back(end, 20, |byte| is_letter(byte) || is_digit(byte));
    parts(text, start..end).last().unwrap_or_default()
}

fn parts(text: &str, Range { mut start, end }: Range<usize>) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = (start..end).find(|&at| is_letter(text.byte(at)))?;
        start = (first + 1..end)
            .find(|&at| text.has_seam(at) && !is_digit(text.byte(at)))
            .unwrap_or(end);
        Some(&text[first..start])
    })
}

impl Label {
    pub fn evidence(&self) -> Evidence {
        match self.field {
            _ if self.is_doubtful => Evidence::Sentence,
            Field::Person => Evidence::Certain,
            _ => Evidence::Likely,
        }
    }

    /// As in an environment file, where whatever follows is a value and never code.
    pub fn is_setting(&self, text: &str) -> bool {
        let name = &text[self.range.clone()];
        let is_in_query = matches!(text.byte_before(self.range.start), b'?' | b'&' | b';');
        let is_tight = text.byte(self.range.end) == b'=' && text.byte(self.range.end + 1) != b' ';
        name.starts_with('-')
            || is_tight
                && (is_in_query
                    || name.matches('.').count() > 1
                    || !name.contains(char::is_lowercase))
    }

    pub fn is_quoted(&self, text: &str) -> bool {
        is_quote(text.byte_before(self.range.start)) && is_quote(text.byte(self.range.end))
    }
}
