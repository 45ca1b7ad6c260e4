//! Finds secrets and personal numbers in text.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// Where a pattern has a group, that is the secret and the rest is its context.
///
/// Word boundaries are ASCII ones, as Korean attaches particles directly to a value.
const PATTERNS: [&str; 12] = [
    r"(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|\z)",
    r"(?-u:\b)(?:sk|rk|pk)[-_](?:[a-z]+[-_])?[A-Za-z0-9_-]*[0-9][A-Za-z0-9_-]{14,}",
    r"(?-u:\b)(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|npm_|hf_|pypi-|whsec_|shp[a-z]{2}_|dop_v1_|GOCSPX-|ya29\.|SG\.|AIza)[A-Za-z0-9_.-]{19,}[A-Za-z0-9_-]",
    r"(?-u:\b)(?:AKIA|ASIA)[A-Z0-9]{16}(?-u:\b)",
    r"eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]*",
    r"://[!-.0-9;-?A-~]*:([!-.0-~]+)@",
    r"https://(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([A-Za-z0-9/_-]+)",
    r"(?i)(?-u:\b)(?:bearer|basic) +([A-Za-z0-9._~+/-]*[0-9=][A-Za-z0-9._~+/=-]{7,}|[A-Za-z0-9._~+/-]{20,}=*)",
    r#"(?i)(?:password|passwd|pwd|secret|api[_ -]?key|access[_-]?key|private[_-]?key|[_-]token|비밀번호|비번|암호|패스워드|시크릿)[A-Za-z_]*["']?(?:[ \t]*[:=]|[ \t]+is|[은는이가])[ \t]*["'`]?([!#-&(-+\--:<-_a-~]{4,})"#,
    r#"(?i)(?:token|토큰|키)["']?(?:[ \t]*[:=]|[ \t]+is|[은는])[ \t]*["'`]?([A-Za-z0-9_.+/=-]{16,})"#,
    r"[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,}",
    // Korean resident, business and mobile numbers, international phone numbers, and cards.
    r"(?:^|[^0-9A-Za-z.-])([0-9０-９]{6}[-－ ]?[1-8１-８][0-9０-９]{6}|[0-9０-９]{3}-[0-9０-９]{2}-[0-9０-９]{5}|[0０][1１][0-9０-９][-－. ]?[0-9０-９]{3,4}[-－. ]?[0-9０-９]{4}|0[0-9０-９]{1,2}-[0-9０-９]{3,4}-[0-9０-９]{4}|\+[0-9０-９]{1,3}(?:[- ][0-9０-９]{1,4}){3,4}|[0-9０-９]{4}(?:[- ]?[0-9０-９]{4}){3})(?:$|[^0-9A-Za-z])",
];

/// In order, and none overlapping another.
pub fn find(text: &str) -> Vec<Range<usize>> {
    static COMPILED: LazyLock<[Regex; PATTERNS.len()]> =
        LazyLock::new(|| PATTERNS.map(|pattern| Regex::new(pattern).expect("a valid pattern")));
    let mut found = Vec::new();
    for regex in COMPILED.iter() {
        let mut from = 0;
        // The context after one value may be the context before the next.
        while let Some(value) =
            regex.captures_at(text, from).and_then(|all| all.get(1).or(all.get(0)))
        {
            from = value.end();
            found.push(value.range());
        }
    }
    found.sort_by_key(|range| range.start);
    found.dedup_by(|next, kept| {
        let overlaps = next.start <= kept.end;
        kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
        overlaps
    });
    found
}

/// The text with `gap` in place of each secret and personal number. Paths and names stay.
pub fn leave_out(text: &str, gap: &str) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for range in find(text) {
        result.extend([&text[copied..range.start], gap]);
        copied = range.end;
    }
    result + &text[copied..]
}

/// The start of a message as a name for it, which is listed and exported where the message is not.
pub fn opening(text: &str, graphemes: usize) -> String {
    /// Enough to hold the whole of any secret that begins within the name.
    const LOOKED_AT_BYTES: usize = 1_000;
    let text = text.trim_start();
    ctxpane_text::one_line(
        &leave_out(&text[..text.floor_char_boundary(LOOKED_AT_BYTES)], "•••"),
        graphemes,
    )
}

#[cfg(test)]
mod tests {
    use super::leave_out;

    #[test]
    fn secrets_and_personal_numbers_go_also_with_a_particle_attached() {
        let random = "a1B2c3D4".repeat(5);
        for (before, value, after) in [
            ("", format!("sk-ant-{random}"), "를 써"),
            ("use ", format!("ghp_{random}"), "."),
            ("", format!("AKIA{}", "Q7".repeat(8)), "는"),
            ("postgres://app:", "hunter2".to_owned(), "@localhost/db"),
            ("Authorization: Bearer ", random.clone(), ""),
            ("DB_PASSWORD=", "hunter2".to_owned(), " make"),
            ("비밀번호는 ", "hunter2!".to_owned(), "야"),
            ("주민번호 ", ["900101", "1234567"].join("-"), "입니다"),
            ("", ["010", "0000", "0000"].join("-"), "로"),
        ] {
            assert_eq!(
                leave_out(&format!("{before}{value}{after}"), "…"),
                format!("{before}…{after}")
            );
        }
    }

    #[test]
    fn paths_dates_and_prose_stay() {
        let text = "2026-03-01: src/auth/token_store.py 토큰은 30분, task-refresh-token-rotation, v1.20.3, 비밀번호는 해시로 저장";
        assert_eq!(leave_out(text, "…"), text);
    }
}
