//! A line as a terminal would show it, and without what a CI system put around it.

use std::borrow::Cow;

/// The last thing drawn on a line, without colours or control characters.
pub fn visible(raw: &str) -> Cow<'_, str> {
    let raw = raw.trim_end_matches(['\r', '\n']);
    let is_plain = raw.bytes().fold(true, |is_plain, byte| {
        // Nothing that has to be composed or removed starts with a byte of Hangul or Han.
        is_plain
            & (matches!(byte, b' '..=b'~' | b'\t' | 0x80..=0xbf | 0xe4..=0xed) & (byte != b'^'))
    });
    if is_plain {
        return Cow::Borrowed(raw);
    }
    // Some CI systems save the escape character in the way that `cat -v` prints it.
    let mut frames = raw.rsplit('\r').map(|frame| frame.replace("^[[", "\x1b["));
    let last = frames.find_map(|frame| {
        Some(ctxpane_text::printable(&frame)).filter(|shown| !shown.trim().is_empty())
    });
    Cow::Owned(last.unwrap_or_default())
}

/// Where a line starts after the time that a CI system gave it. A program's own times stay.
pub(crate) fn after_ci_time(line: &str) -> usize {
    const STAMPS: [&str; 3] = [
        "0000-00-00T00:00:00.0000000Z", // GitHub Actions and Azure Pipelines
        "0000-00-00T00:00:00.000000Z 00O", // GitLab
        "[0000-00-00T00:00:00.000Z]",   // Jenkins
    ];
    let after = |start: usize| {
        let rest = &line.as_bytes()[start..];
        let stamp = STAMPS.iter().find(|stamp| has_form(rest, stamp))?;
        Some(start + stamp.len() + usize::from(rest.get(stamp.len()) == Some(&b' ')))
    };
    // `gh run view --log` names the job and the step first.
    let third_column = || memchr::memchr_iter(b'\t', line.as_bytes()).nth(1);
    after(0).or_else(|| after(third_column()? + 1)).unwrap_or(0)
}

/// Whether `text` starts like `form`, in which `0` is any digit.
pub(crate) fn has_form(text: &[u8], form: &str) -> bool {
    let fits =
        |(&byte, wanted): (&u8, u8)| byte == wanted || wanted == b'0' && byte.is_ascii_digit();
    text.len() >= form.len() && text.iter().zip(form.bytes()).all(fits)
}

/// Blank, or a mark that only tells a CI system where to fold its page.
pub(crate) fn is_filler(line: &str) -> bool {
    const MARKS: [&str; 6] = [
        "travis_fold:",
        "travis_time:",
        "##[endgroup]",
        "::endgroup::",
        "section_start:",
        "section_end:",
    ];
    line.trim_start().is_empty() || MARKS.iter().any(|mark| line.starts_with(mark))
}

/// What a program wrote, after the label that a container or a build tool gave the line.
pub(crate) fn unlabelled(line: &str) -> &str {
    let Some((label, rest)) = line.split_once(' ') else { return line };
    let is_number = |text: &str| text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
    if label.strip_prefix('#').is_some_and(|step| !step.is_empty() && is_number(step)) {
        return rest
            .split_once(' ')
            .filter(|(time, _)| is_number(time))
            .map_or(rest, |split| split.1);
    }
    let is_bracketed = label.starts_with('[') && label.ends_with(']');
    let is_service = label.starts_with(|c: char| c.is_ascii_lowercase());
    match rest.trim_start().strip_prefix("| ") {
        Some(rest) if is_service => rest,
        _ if is_bracketed => rest,
        _ => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_frame_stays_and_without_its_colours() {
        assert_eq!(visible("10%\r55%\r\x1b[32m완료\x1b[0m\r\x1b[K\r\n"), "완료");
        assert_eq!(visible("^[[1m^[[31mE^[[0m a ^ b\u{7}"), "E a ^ b");
    }

    #[test]
    fn a_ci_time_goes_and_a_programs_own_stays() {
        let body = |line: &'static str| &line[after_ci_time(line)..];
        assert_eq!(body("2026-04-22T16:11:57.1448946Z   at x"), "  at x");
        assert_eq!(body("test\tRun\t2026-04-22T16:11:57.1448946Z boom"), "boom");
        assert_eq!(body("2026-04-22T16:11:57.144Z boom"), "2026-04-22T16:11:57.144Z boom");
    }

    #[test]
    fn labels_do_not_hide_indentation() {
        for line in ["#12 0.431   at x", "api-1  |   at x", "[error]   at x"] {
            assert_eq!(unlabelled(line), "  at x");
        }
    }
}
