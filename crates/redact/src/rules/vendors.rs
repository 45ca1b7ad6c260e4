//! Keys that say by their start whose they are.

use std::ops::Range;

use super::{Anchored, Found, shapes};
use crate::Kind;
use crate::around::{Around, REACH, is_alphanumeric, is_base64, is_digit, is_url_safe};
use crate::fold::Folded;

pub(super) struct Vendor {
    /// In their own letter case, with `|` between them.
    pub prefixes: &'static str,
    alphabet: fn(u8) -> bool,
    shortest: usize,
}

const fn vendor(prefixes: &'static str, alphabet: fn(u8) -> bool, shortest: usize) -> Vendor {
    Vendor { prefixes, alphabet, shortest }
}

fn is_dotted(byte: u8) -> bool {
    is_url_safe(byte) || byte == b'.'
}

fn is_any_base64(byte: u8) -> bool {
    is_url_safe(byte) || is_base64(byte)
}

pub(super) static VENDORS: [Vendor; 9] = [
    vendor("AKIA|ASIA|ABIA|ACCA", |byte| byte.is_ascii_uppercase() || is_digit(byte), 16),
    vendor(
        "ghp_|gho_|ghu_|ghs_|ghr_|npm_|hf_|gsk_|r8_|xai-|pplx-|nvapi-|lin_api_|ntn_|secret_|dop_v1_|doo_v1_|dor_v1_\
         |shpat_|shpss_|shpca_|shppa_|sbp_|dapi|rubygems_|pul-|key-|napi_|nfp_|rnd_|up_|LTAI|AKID|AKCp|cmVmdGtu",
        is_alphanumeric,
        28,
    ),
    vendor(
        "sk_live_|sk_test_|rk_live_|rk_test_|live_sk_|test_sk_|live_gsk_|test_gsk_|whsec_|ncp_iam_|tvly-",
        is_url_safe,
        16,
    ),
    vendor(
        "sk-|github_pat_|AIza|GOCSPX-|xoxb-|xoxp-|xoxa-|xoxr-|xoxs-|xoxe-|xoxc-|xapp-|pypi-AgE|dckr_pat_|sb_secret_\
         |lsv2_|pcsk_|figd_|PMAK-|NRAK-|glsa_|sntryu_|sqp_|squ_|sqa_|sq0atp-|sq0csp-|tskey-|xkeysib-|pscale_pw_\
         |pscale_tkn_|AGE-SECRET-KEY-1|1//0|vcp_|phx_",
        is_url_safe,
        20,
    ),
    vendor("glpat-|gldt-|glrt-|glptt-|glcbt-|gloas-", is_dotted, 20),
    vendor("ya29.|SG.|hvs.|hvb.|dp.pt.|dp.st.|sl.u.|sk.eyJ", is_dotted, 40),
    vendor("ATATT3|glc_eyJ|sntrys_|ops_eyJ|IQoJb3JpZ2lu|FwoGZXIvYXdz|ABSK", is_any_base64, 40),
    vendor("$2a$|$2b$|$2y$|$6$|$y$|$apr1$", |byte| is_base64(byte) || b".$".contains(&byte), 28),
    vendor("$argon2", |byte| is_base64(byte) || b"$,".contains(&byte), 50),
];

impl Vendor {
    pub fn check(&self, text: &str, prefix: Range<usize>) -> Found {
        let written = &text[prefix.clone()];
        // A short prefix turns up by chance, inside other words and in encoded data.
        let is_placed = written.len() > 5
            || text.starts_word(prefix.start)
                && !(written.bytes().all(is_alphanumeric) && follows_data(text, prefix.start));
        if !is_placed
            || text.run(prefix.end, self.shortest, self.alphabet) < prefix.end + self.shortest
        {
            return None;
        }
        let body = &text[prefix.end..text.run(prefix.end, REACH, self.alphabet)];
        let is_key = self.prefixes.split('|').any(|own| own == written)
            && !shapes::is_dummy(body)
            && (self.shortest == 16 && body.len() == 16
                || body.len() >= 30
                    && body.bytes().all(is_alphanumeric)
                    && written.ends_with('_')
                    && written != "secret_"
                    && written != "up_"
                || !shapes::reads_as_words(body));
        let end = is_key.then(|| text.run(prefix.end, usize::MAX, self.alphabet))?;
        let kind = if written.starts_with('$') { Kind::Password } else { Kind::ApiKey };
        Some((kind, prefix.start..text.run_back(end, 3, |byte| matches!(byte, b'.' | b','))))
    }
}

fn follows_data(text: &str, at: usize) -> bool {
    matches!(text.byte_before(at), b'+' | b'/')
        && !shapes::reads_as_words(&text[text.run_back(at, 32, is_base64)..at])
}

pub(super) const RULES: &[Anchored] = &[
    ("eyJ", web_token),
    (":AA", telegram),
    (".atlasv1.", |text, mark| {
        let range =
            text.run_back(mark.start, 20, is_alphanumeric)..text.run(mark.end, REACH, is_url_safe);
        (range.len() >= 60).then_some((Kind::ApiKey, range))
    }),
    ("-us", mailchimp),
    (
        "hooks.slack.com/services/|hooks.slack.com/workflows/|/api/webhooks/|webhook.office.com/webhookb2/|hook.dooray.com/services/",
        webhook,
    ),
];

fn web_token(text: &Folded<'_>, start: Range<usize>) -> Found {
    const LONGEST_HEADER: usize = 4_096;
    if &text[start.clone()] != "eyJ" || !text.starts_word(start.start) {
        return None;
    }
    let header = text.run(start.end, LONGEST_HEADER, is_alphanumeric);
    let header = text.run(header, REACH, is_url_safe);
    let has_more = text.byte(header) == b'.' && text.run(header + 1, 10, is_dotted) == header + 11;
    let end =
        (has_more && header >= start.end + 10).then(|| text.run(header, usize::MAX, is_dotted))?;
    Some((Kind::Token, start.start..text.run_back(end, 3, |byte| byte == b'.')))
}

fn telegram(text: &Folded<'_>, mark: Range<usize>) -> Found {
    let (start, end) =
        (text.run_back(mark.start, 12, is_digit), text.run(mark.end, 40, is_url_safe));
    (mark.start - start >= 8 && (30..40).contains(&(end - mark.end)))
        .then_some((Kind::ApiKey, start..end))
}

fn webhook(text: &Folded<'_>, service: Range<usize>) -> Found {
    let path = service.end
        ..text.run(service.end, REACH, |byte| is_url_safe(byte) || b"/@".contains(&byte));
    let is_real = path.len() >= 30
        && !shapes::is_dummy(&text[path.clone()])
        && !shapes::reads_as_words(&text[path.clone()]);
    is_real.then_some((Kind::Token, path))
}

fn mailchimp(text: &Folded<'_>, region: Range<usize>) -> Found {
    let end = text.run(region.end, 2, is_digit);
    let start = (end > region.end)
        .then(|| text.run_back(region.start, 33, |byte| byte.is_ascii_hexdigit()))?;
    (region.start - start == 32).then_some((Kind::ApiKey, start..end))
}
