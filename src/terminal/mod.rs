//! The box and the list of sessions as coloured text.

pub mod compaction;
mod context_box;
pub mod files;
mod sessions;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub use context_box::context_box;
pub use sessions::sessions;

const STRONG: Style = Style::new().bold();
const MUTED: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const WARNING: Style = AnsiColor::Yellow.on_default();

pub fn clear() -> io::Result<()> {
    // Unlike a colour, this must get through where `NO_COLOR` is set.
    anstream::AutoStream::always(io::stdout()).write_all(b"\x1b[H\x1b[2J")
}

fn columns() -> usize {
    terminal_size::terminal_size().map_or(80, |(width, _)| usize::from(width.0).clamp(40, 110))
}

fn styled(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Cut or padded to exactly that many columns. Hangul takes two a syllable.
fn cell(text: &str, width: usize) -> String {
    let mut fitted = String::new();
    let room = if text.width() > width { width.saturating_sub(1) } else { width };
    for grapheme in text.graphemes(true) {
        if fitted.width() + grapheme.width() > room {
            fitted.push('…');
            break;
        }
        fitted.push_str(grapheme);
    }
    let padding = " ".repeat(width.saturating_sub(fitted.width()));
    fitted + &padding
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_has_its_width_whatever_is_in_it() {
        for width in 1..24 {
            assert_eq!(cell("로그인 bug 👩‍👩‍👧 수정", width).width(), width);
        }
        assert_eq!([cell("한글", 4), cell("한글a", 4)], ["한글", "한… "]);
    }
}
