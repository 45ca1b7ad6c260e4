use unicode_segmentation::UnicodeSegmentation;

use crate::composed;

/// Text that cannot steer a terminal or reorder its neighbours: composed, and without colour codes,
/// direction overrides or control characters other than tab and newline.
pub fn printable(text: &str) -> String {
    let text = composed(text);
    // The stripper yields the runs between escape sequences.
    let runs = anstream::adapter::strip_str(&text);
    let mut shown = String::with_capacity(text.len());
    shown.extend(runs.flat_map(|run| run.split(|c| !matches!(c, '\n' | '\t') && is_control(c))));
    shown
}

fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// The start of `text` on one printable line of at most `graphemes`.
pub fn one_line(text: &str, graphemes: usize) -> String {
    // No grapheme in real text is this long, so a huge text costs no more than a short one.
    const BYTES_PER_GRAPHEME: usize = 32;
    let text = text.trim_start();
    let start = &text[..text.floor_char_boundary((graphemes + 1) * BYTES_PER_GRAPHEME)];
    shorten(&printable(start).split_whitespace().collect::<Vec<_>>().join(" "), graphemes)
}

/// Cuts between graphemes, ending with an ellipsis that counts towards the limit.
pub fn shorten(text: &str, graphemes: usize) -> String {
    let mut starts = text.grapheme_indices(true).skip(graphemes.saturating_sub(1));
    match (starts.next(), starts.next()) {
        (Some((cut, _)), Some(_)) => format!("{}…", text[..cut].trim_end()),
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_and_overrides_are_removed() {
        let text = "\x1b[31m실패\x1b[0m\x1b]0;title\x07 a\u{202e}b\u{9b}\r\n\tc";
        assert_eq!(printable(text), "실패 ab\n\tc");
    }

    #[test]
    fn every_length_cuts_between_graphemes() {
        let parts = ["한", "👩‍👩‍👧", "글", "é", "🇰🇷", "끝"];
        for limit in 1..parts.len() {
            assert_eq!(shorten(&parts.concat(), limit), parts[..limit - 1].concat() + "…");
        }
        assert_eq!(shorten(&parts.concat(), parts.len()), parts.concat());
    }

    #[test]
    fn one_line_joins_lines_and_composes_hangul() {
        assert_eq!(one_line("\n  \u{1112}\u{1161}\u{11ab}글\r\n  next", 20), "한글 next");
    }
}
