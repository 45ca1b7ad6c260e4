//! Colours for Markdown and JSON, a line at a time.

use std::sync::LazyLock;

use egui::TextFormat;
use egui::text::LayoutJob;
use regex::Regex;

use super::rows::Rows;
use crate::theme::{Palette, fonts};

/// A longer line is coloured row by row, so that a minified file stays quick.
const LONGEST_LINE: usize = 4_000;

/// In both, the groups are in order: structure, literal, emphasis, aside.
static MARKDOWN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(^#{1,6} .*|\[[^\]]*\])|(`[^`]+`|^\s*```.*)|(\*\*[^*]+\*\*)|(^\s*(?:[-*+>]|\d+\.) |^-{3,}$|<!--.*?(?:-->|$)|~~.+?~~|\(\S*\.md\)|\|)";
    Regex::new(pattern).expect("a valid pattern")
});
static JSON: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"("(?:[^"\\]|\\.)*"\s*:)|("(?:[^"\\]|\\.)*")|(true|false|null|-?[0-9][0-9.eE+-]*)|(//.*|[\[\]{},])"#;
    Regex::new(pattern).expect("a valid pattern")
});

pub fn job(rows: &Rows, row: usize, is_json: bool, palette: &Palette) -> LayoutJob {
    let own = rows.range(row);
    let line =
        Some(rows.whole_line(row)).filter(|line| line.len() <= LONGEST_LINE).unwrap_or(own.clone());
    let colours = [
        palette.accent,
        if is_json { palette.text } else { palette.good },
        palette.warning,
        palette.muted,
    ];
    let (mut job, mut done) = (LayoutJob::default(), own.start);
    let mut add = |to: usize, colour| {
        let to = to.clamp(done, own.end);
        job.append(
            &rows.text[std::mem::replace(&mut done, to)..to],
            0.0,
            TextFormat::simple(fonts::CODE, colour),
        );
    };
    for found in if is_json { &JSON } else { &MARKDOWN }.captures_iter(&rows.text[line.clone()]) {
        let (whole, group) = (
            found.get_match(),
            found.iter().skip(1).position(|group| group.is_some()).unwrap_or(0),
        );
        add(line.start + whole.start(), palette.text);
        add(line.start + whole.end(), colours[group]);
    }
    add(own.end, palette.text);
    job
}
