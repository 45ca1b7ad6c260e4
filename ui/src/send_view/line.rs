//! One row of a log, with its findings marked, in which text can be selected.

use std::ops::Range;

use egui::accesskit::Role;
use egui::text::{CCursor, LayoutJob};
use egui::{Align2, Color32, Id, Rect, Sense, TextFormat, Ui, WidgetInfo, vec2};

use crate::theme::{Palette, fonts, palette};
use crate::widgets::text;

pub const HEIGHT: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Masked,
    /// A finding that the user sends as it is.
    Exposed,
    Remark,
    Found,
}

pub struct Selected {
    row: Id,
    /// In characters.
    anchor: usize,
    head: usize,
    pub words: String,
}

pub struct Line<'a> {
    pub id: Id,
    pub text: &'a str,
    pub colour: Color32,
    /// In order. One that overlaps an earlier one is cut short.
    pub marks: Vec<(Range<usize>, Style)>,
}

impl Line<'_> {
    pub fn show(&self, ui: &Ui, rect: Rect, selected: &mut Option<Selected>) {
        let response = ui
            .interact(rect, self.id, Sense::CLICK | Sense::DRAG)
            .on_hover_cursor(egui::CursorIcon::Text);
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, self.text));
        let galley = ui.painter().layout_job(self.job(palette(ui)));
        let origin = Align2::LEFT_CENTER.align_size_within_rect(galley.size(), rect).min;
        if let Some(pointer) = response.interact_pointer_pos() {
            let head = usize::from(galley.cursor_from_pos(vec2(pointer.x - origin.x, 1.0)).index);
            let earlier = selected.as_ref().filter(|selected| {
                selected.row == self.id && !ui.input(|input| input.pointer.any_pressed())
            });
            let (anchor, head) = if response.double_clicked() {
                self.word_at(head)
            } else {
                (earlier.map_or(head, |selected| selected.anchor), head)
            };
            let words: String =
                self.text.chars().take(anchor.max(head)).skip(anchor.min(head)).collect();
            *selected =
                Some(Selected { row: self.id, anchor, head, words: words.trim().to_owned() });
        }
        let painter = ui.painter().with_clip_rect(rect);
        painter.galley(origin, galley.clone(), self.colour);
        if let Some(selected) = selected.as_ref().filter(|selected| selected.row == self.id) {
            let [left, right] =
                [selected.anchor.min(selected.head), selected.anchor.max(selected.head)]
                    .map(|at| origin.x + galley.pos_from_cursor(CCursor::new(at)).left());
            painter.rect_filled(
                Rect::from_x_y_ranges(left..=right, rect.y_range()),
                2.0,
                palette(ui).accent.gamma_multiply(0.28),
            );
        }
    }

    /// Korean particles are left off a Latin word.
    fn word_at(&self, at: usize) -> (usize, usize) {
        let characters: Vec<char> = self.text.chars().collect();
        let is_latin = characters.get(at).is_none_or(char::is_ascii);
        let belongs =
            |c: &&char| c.is_ascii() == is_latin && (c.is_alphanumeric() || "-_".contains(**c));
        let (before, after) = characters.split_at(at.min(characters.len()));
        (
            before.len() - before.iter().rev().take_while(belongs).count(),
            before.len() + after.iter().take_while(belongs).count(),
        )
    }

    fn job(&self, palette: &Palette) -> LayoutJob {
        let format = |style: Option<Style>| {
            let (colour, background) = match style {
                None => (self.colour, Color32::TRANSPARENT),
                Some(Style::Masked) => (palette.warning, palette.tint(palette.warning)),
                Some(Style::Exposed) => (palette.error, palette.tint(palette.error)),
                Some(Style::Remark) => (palette.muted, Color32::TRANSPARENT),
                Some(Style::Found) => (palette.text, palette.dimmed(palette.accent)),
            };
            TextFormat { background, ..TextFormat::simple(fonts::CODE, colour) }
        };
        let (mut job, mut done) = (LayoutJob::default(), 0);
        for (range, style) in &self.marks {
            let (start, end) = (range.start.max(done), range.end.max(done));
            job.append(&self.text[done..start], 0.0, format(None));
            job.append(&self.text[start..end], 0.0, format(Some(*style)));
            done = end;
        }
        job.append(&self.text[done..], 0.0, format(None));
        job
    }
}

/// Wide enough for the number of a log's last line.
pub fn gutter(lines: u64) -> f32 {
    lines.max(100).to_string().len() as f32 * 7.3 + 12.0
}

pub fn number(ui: &Ui, row: Rect, gutter: f32, number: u64) {
    let rect = row.with_max_x(row.left() + gutter - 10.0);
    text::paint(
        ui.painter(),
        rect,
        Align2::RIGHT_CENTER,
        number.to_string(),
        fonts::CODE,
        palette(ui).muted,
    );
}
