//! Long text that can be read and selected. Only the rows in sight are laid out.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use ctxpane_text::Query;
use egui::text::LayoutJob;
use egui::{FontId, Label, ScrollArea, TextFormat, TextWrapMode, Ui};

use crate::theme::{RADIUS, palette};

const ROW_HEIGHT: f32 = 18.0;
const MARGIN: f32 = 10.0;

#[derive(Default)]
pub struct TextPane {
    text: Arc<str>,
    width: f32,
    rows: Vec<Range<usize>>,
    /// The words looked for, and where they are.
    found: (String, Vec<Range<usize>>),
}

impl TextPane {
    /// Takes the height that is left in `ui`, or less if the text is short.
    pub fn show(&mut self, ui: &mut Ui, text: &Arc<str>, font: &FontId, words: &str) {
        let palette = palette(ui);
        let (is_new, width) = (self.text != *text, ui.available_width() - 2.0 * MARGIN);
        if is_new || self.width != width {
            let mut widths = HashMap::new();
            let mut width_of = |c| {
                *widths.entry(c).or_insert_with(|| ui.fonts_mut(|fonts| fonts.glyph_width(font, c)))
            };
            (self.text, self.width, self.rows) =
                (text.clone(), width, wrap(text, width, &mut width_of));
        }
        let mut area = ScrollArea::vertical()
            .id_salt("text")
            .auto_shrink([false, true])
            .min_scrolled_height(ROW_HEIGHT);
        if is_new || self.found.0 != words {
            let found: Vec<_> =
                Query::new(words).map(|query| query.ranges(text).collect()).unwrap_or_default();
            let row = found
                .first()
                .map_or(0, |first| self.rows.partition_point(|row| row.end <= first.start));
            area = area.vertical_scroll_offset(row.saturating_sub(2) as f32 * ROW_HEIGHT);
            self.found = (words.to_owned(), found);
        }
        let plain = TextFormat {
            line_height: Some(ROW_HEIGHT),
            ..TextFormat::simple(font.clone(), palette.text)
        };
        let marked = TextFormat {
            background: palette.sunken.lerp_to_gamma(palette.warning, 0.35),
            ..plain.clone()
        };
        egui::Frame::NONE.fill(palette.sunken).corner_radius(RADIUS).inner_margin(MARGIN).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                area.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, visible| {
                    for row in &self.rows[visible] {
                        let label = Label::new(self.job(row, &plain, &marked));
                        ui.add(label.selectable(true).wrap_mode(TextWrapMode::Extend));
                    }
                });
            },
        );
    }

    fn job(&self, row: &Range<usize>, plain: &TextFormat, marked: &TextFormat) -> LayoutJob {
        let found = &self.found.1[self.found.1.partition_point(|found| found.end <= row.start)..];
        let (mut job, mut done) = (LayoutJob::default(), row.start);
        for found in found.iter().take_while(|found| found.start < row.end) {
            let (start, end) = (found.start.max(row.start), found.end.min(row.end));
            job.append(&self.text[done..start], 0.0, plain.clone());
            job.append(&self.text[start..end], 0.0, marked.clone());
            done = end;
        }
        job.append(&self.text[done..row.end], 0.0, plain.clone());
        job
    }
}

/// Breaks after a space where there is one in the row, and else where the row is full.
fn wrap(text: &str, width: f32, width_of: &mut impl FnMut(char) -> f32) -> Vec<Range<usize>> {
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
            let rows = super::wrap(&text, f32::from(width), &mut width_of);
            let rows: Vec<&str> = rows.into_iter().map(|row| &text[row]).collect();
            prop_assert_eq!(rows.concat(), text.replace('\n', ""));
            prop_assert!(rows.iter().all(|row| row.chars().map(width_of).sum::<f32>() <= f32::from(width)));
        }
    }
}
