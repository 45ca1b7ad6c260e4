//! Breaks long text into rows without laying it out.

use std::collections::HashMap;
use std::ops::Range;

use egui::{FontId, Ui};

/// Where each row is in `text`. A newline at its very end begins no row.
pub fn rows(ui: &Ui, text: &str, font: &FontId, width: f32) -> Vec<Range<usize>> {
    let mut widths = HashMap::new();
    by_widths(text, width, &mut |c| {
        *widths.entry(c).or_insert_with(|| ui.fonts_mut(|fonts| fonts.glyph_width(font, c)))
    })
}

/// Breaks after a space where there is one in the row, and else where the row is full.
pub fn by_widths(
    text: &str,
    width: f32,
    width_of: &mut impl FnMut(char) -> f32,
) -> Vec<Range<usize>> {
    let ascii: [f32; 128] = std::array::from_fn(|code| {
        if code < 32 && code != 9 { 0.0 } else { width_of(code as u8 as char) }
    });
    let mut rows = Vec::new();
    let (mut start, mut used, mut after_space) = (0, 0.0, None);
    for (at, c) in text.char_indices() {
        if c == '\n' {
            rows.push(start..at);
            (start, used, after_space) = (at + 1, 0.0, None);
            continue;
        }
        let advance = ascii.get(c as usize).copied().unwrap_or_else(|| width_of(c));
        while used + advance > width && at > start && advance > 0.0 {
            let (end, taken) =
                after_space.take().filter(|&(_, taken)| taken > width / 3.0).unwrap_or((at, used));
            rows.push(start..end);
            (start, used) = (end, used - taken);
        }
        used += advance;
        if c == ' ' {
            after_space = Some((at + 1, used));
        }
    }
    rows.extend((start < text.len()).then_some(start..text.len()));
    rows
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ctxpane_fixtures::seeded())]

        #[test]
        fn rows_fit_and_lose_nothing(text in "[a-c한글😀 \n]{0,80}", width in 2_u8..20) {
            let mut width_of = |c: char| if c.is_ascii() { 1.0 } else { 2.0 };
            let rows = super::by_widths(&text, f32::from(width), &mut width_of);
            let rows: Vec<&str> = rows.into_iter().map(|row| &text[row]).collect();
            prop_assert_eq!(rows.concat(), text.replace('\n', ""));
            prop_assert!(rows.iter().all(|row| row.chars().map(width_of).sum::<f32>() <= f32::from(width)));
        }
    }
}
