//! Long text that can be read and selected. Only the rows in sight are laid out.

use std::ops::Range;
use std::sync::Arc;

use ctxpane_text::Query;
use egui::text::LayoutJob;
use egui::text_selection::LabelSelectionState;
use egui::{FontId, Label, ScrollArea, TextFormat, TextWrapMode, Ui};

use super::wrap;
use crate::clipboard::Clipboard;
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
    selected: Option<Range<usize>>,
}

impl TextPane {
    /// Takes the height that is left in `ui`, or less if the text is short.
    pub fn show(&mut self, ui: &mut Ui, text: &Arc<str>, font: &FontId, words: &str) {
        let palette = palette(ui);
        let (is_new, width) = (self.text != *text, ui.available_width() - 2.0 * MARGIN);
        self.selected.take_if(|_| is_new);
        if is_new || self.width != width {
            (self.text, self.width, self.rows) =
                (text.clone(), width, wrap::rows(ui, text, font, width));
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

    /// Call after `show`, in each frame. A press on a button ends the selection, so it is kept until that is released.
    pub fn follow_selection(&mut self, ui: &Ui) {
        let has_selection = ui.ctx().plugin::<LabelSelectionState>().lock().has_selection();
        let (is_down, is_released) =
            ui.input(|input| (input.pointer.any_down(), input.pointer.any_released()));
        if let Some(copied) = Clipboard::take_selection(ui.ctx()) {
            self.selected = place_of(&copied, &self.text);
        } else if has_selection && is_released {
            self.selected = None;
            Clipboard::ask_for_selection(ui.ctx());
        } else if !has_selection && !is_down {
            self.selected = None;
        }
    }

    pub fn selection(&self) -> Option<&str> {
        self.text.get(self.selected.clone()?)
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

/// What is copied has a line break wherever a row was full, so white space cannot be compared.
fn place_of(copied: &str, text: &str) -> Option<Range<usize>> {
    let solid = |text: &str| text.split_whitespace().collect::<String>();
    let wanted = Some(solid(copied)).filter(|wanted| !wanted.is_empty())?;
    let start = solid(text).find(&wanted)?;
    let mut bytes = text
        .char_indices()
        .filter(|(_, c)| !c.is_whitespace())
        .flat_map(|(at, c)| at..at + c.len_utf8())
        .skip(start)
        .take(wanted.len());
    let first = bytes.next()?;
    Some(first..bytes.last().unwrap_or(first) + 1)
}
