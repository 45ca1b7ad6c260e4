//! The source editor. Only the rows in sight are laid out, and an edit rewraps only its own lines,
//! so a keystroke costs the same in a file of any length.

mod highlight;
mod input;
mod rows;

use std::ops::Range;
use std::sync::Arc;

use ctxpane_language::{Language, say};
use ctxpane_text::Query;
use ctxpane_workbench::files::{Draft, FileKind};
use egui::accesskit::Role;
use egui::output::IMEOutput;
use egui::text::CCursor;
use egui::{
    Align2, Galley, Id, Pos2, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2,
    vec2,
};

use crate::theme::{RADIUS, fonts, palette};
use crate::widgets::{hold_arrow_keys, text, within};
use rows::Rows;

const ROW_HEIGHT: f32 = 19.0;
const GUTTER: f32 = 50.0;
const MARGIN: f32 = 6.0;

#[derive(Default)]
pub struct Source {
    /// Scrolls to the caret in the next frame.
    pub reveals: bool,
    pub takes_focus: bool,
    pub found: Vec<Range<usize>>,
    rows: Rows,
    /// The words and the revision that `found` and `cut_off` are for.
    seen: Option<(String, u64)>,
    cut_off: Option<usize>,
    /// Where the caret would be if each row that it passed through were long enough.
    column: Option<f32>,
}

/// Turns offsets in the text into places on screen and back.
struct Sheet<'a> {
    ui: &'a Ui,
    rows: &'a Rows,
    origin: Pos2,
    is_json: bool,
}

impl Sheet<'_> {
    fn galley(&self, row: usize) -> Arc<Galley> {
        self.ui.painter().layout_job(highlight::job(self.rows, row, self.is_json, palette(self.ui)))
    }

    fn top(&self, row: usize) -> f32 {
        self.origin.y + row as f32 * ROW_HEIGHT
    }

    fn x(&self, row: usize, offset: usize) -> f32 {
        let range = self.rows.range(row);
        let characters =
            self.rows.text[range.start..offset.clamp(range.start, range.end)].chars().count();
        self.origin.x + self.galley(row).pos_from_cursor(CCursor::new(characters)).left()
    }

    fn caret(&self, offset: usize) -> Rect {
        let row = self.rows.at(offset);
        Rect::from_min_size(pos2(self.x(row, offset), self.top(row)), vec2(1.5, ROW_HEIGHT))
    }

    fn offset_at(&self, point: Pos2) -> usize {
        let row = (((point.y - self.origin.y) / ROW_HEIGHT) as usize).min(self.rows.count() - 1);
        let characters = self.galley(row).cursor_from_pos(vec2(point.x - self.origin.x, 4.0)).index;
        let range = self.rows.range(row);
        let offset = self.rows.text[range.clone()]
            .char_indices()
            .nth(characters.into())
            .map_or(range.end, |(at, _)| range.start + at);
        // The end of a wrapped row is the start of the next.
        if self.rows.at(offset) == row {
            offset
        } else {
            self.rows.text.floor_char_boundary(offset - 1)
        }
    }

    /// The part of `range` that is on this row.
    fn part(&self, row: usize, range: &Range<usize>) -> Option<Rect> {
        let own = self.rows.range(row);
        let line_end = if range.end > own.end && self.rows.at(own.end) == row { 5.0 } else { 0.0 };
        let is_touched = range.start <= own.end && own.start < range.end && !range.is_empty();
        is_touched.then(|| {
            Rect::from_x_y_ranges(
                self.x(row, range.start)..=self.x(row, range.end) + line_end,
                self.top(row)..=self.top(row + 1),
            )
        })
    }
}

impl Source {
    /// Selects the next or the previous match, going round at the ends.
    pub fn step(&mut self, draft: &mut Draft, forward: bool) {
        let (selected, mut found) = (draft.selected(), self.found.iter());
        let next = if forward {
            found.find(|found| found.start >= selected.end).or(self.found.first())
        } else {
            found.rfind(|found| found.end <= selected.start).or(self.found.last())
        };
        if let Some(next) = next.filter(|next| draft.text().get((*next).clone()).is_some()) {
            (draft.selection, self.reveals) = ([next.start, next.end], true);
        }
    }

    fn catch_up(&mut self, ui: &Ui, draft: &mut Draft, words: &str, width: f32) {
        // Wrapped at another width, the same scroll position shows other lines.
        self.reveals |= self.rows.width != width;
        self.rows.update(ui, draft.text(), width);
        let before = self.seen.replace((words.to_owned(), draft.revision()));
        if before != self.seen {
            self.found = Query::new(words)
                .map(|query| query.ranges(draft.text()).collect())
                .unwrap_or_default();
            self.cut_off = draft.cut_off();
        }
        if before.is_some_and(|(old, _)| old != words) {
            draft.selection = [draft.selected().start; 2];
            self.step(draft, true);
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        draft: &mut Draft,
        words: &str,
        broken_line: Option<usize>,
        language: Language,
    ) {
        let (palette, id, width) =
            (palette(ui), Id::unique("source"), rect.width() - GUTTER - 16.0);
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        ui.painter().rect_stroke(
            rect,
            RADIUS,
            Stroke::new(1.0, if has_focus { palette.accent } else { palette.border }),
            StrokeKind::Inside,
        );
        self.catch_up(ui, draft, words, width);
        within(ui, rect.shrink(2.0), |ui| {
            ScrollArea::vertical()
                .id_salt(("source", &draft.path))
                .auto_shrink(false)
                .animated(false)
                .show_viewport(ui, |ui, visible| {
                    let origin = ui.max_rect().min + vec2(GUTTER, MARGIN);
                    let response =
                        ui.interact(ui.clip_rect().intersect(rect), id, Sense::click_and_drag());
                    if std::mem::take(&mut self.takes_focus) {
                        response.request_focus();
                    }
                    self.take_pointer(ui, &response, origin, draft);
                    if response.has_focus() {
                        hold_arrow_keys(ui, &response);
                        for event in ui.input(|input| input.events.clone()) {
                            self.take_event(ui, &event, (origin, visible.height()), draft);
                            self.catch_up(ui, draft, words, width);
                        }
                    } else {
                        draft.composing = None;
                    }
                    ui.set_height(
                        self.rows.count() as f32 * ROW_HEIGHT + 2.0 * MARGIN + ROW_HEIGHT,
                    );

                    let sheet = Sheet {
                        ui,
                        rows: &self.rows,
                        origin,
                        is_json: draft.kind == FileKind::Features,
                    };
                    let first = ((visible.top() - MARGIN) / ROW_HEIGHT) as usize;
                    for row in
                        first..((visible.bottom() / ROW_HEIGHT) as usize + 1).min(self.rows.count())
                    {
                        self.paint_row(&sheet, row, rect, draft, broken_line);
                    }
                    if let Some(line) = self.cut_off {
                        // A label would cover text here; the figures under the editor explain the line.
                        let y = sheet.top(self.rows.first_after_line(line));
                        ui.painter().hline(
                            rect.x_range().shrink(2.0),
                            y,
                            Stroke::new(1.5, palette.error),
                        );
                    }
                    let caret = sheet.caret(draft.selection[1]);
                    if response.has_focus() {
                        ui.painter().rect_filled(caret, 0.0, palette.accent);
                        let ime = IMEOutput {
                            purpose: Default::default(),
                            rect: caret,
                            cursor_rect: caret,
                            should_interrupt_composition: false,
                        };
                        ui.output_mut(|output| output.ime = Some(ime));
                    }
                    if std::mem::take(&mut self.reveals) {
                        ui.scroll_to_rect_animation(
                            caret.expand2(vec2(0.0, ROW_HEIGHT * 2.0)),
                            None,
                            egui::style::ScrollAnimation::none(),
                        );
                    }
                    let row = &self.rows.text[self.rows.range(self.rows.at(draft.selection[1]))];
                    let name = say!(language, "editor-name");
                    response.widget_info(|| WidgetInfo {
                        current_text_value: Some(row.to_owned()),
                        ..WidgetInfo::labeled(Role::MultilineTextInput, true, &name)
                    });
                });
        });
    }

    fn paint_row(
        &self,
        sheet: &Sheet<'_>,
        row: usize,
        bounds: Rect,
        draft: &Draft,
        broken_line: Option<usize>,
    ) {
        let (palette, painter) = (palette(sheet.ui), sheet.ui.painter());
        let (line, range) = (self.rows.line(row), self.rows.range(row));
        let band = Rect::from_x_y_ranges(
            bounds.x_range().shrink(2.0),
            sheet.top(row)..=sheet.top(row + 1),
        );
        if Some(line) == broken_line {
            painter.rect_filled(band, 0.0, palette.dimmed(palette.error));
        } else if self.cut_off.is_some_and(|last| line > last) {
            painter.rect_filled(band, 0.0, palette.sunken);
        }
        if row == 0 || self.rows.line(row - 1) != line {
            text::paint(
                painter,
                band.with_max_x(sheet.origin.x - 10.0),
                Align2::RIGHT_CENTER,
                line.to_string(),
                fonts::CAPTION,
                palette.muted,
            );
        }
        let found = self.found[self.found.partition_point(|found| found.end <= range.start)..]
            .iter()
            .take_while(|found| found.start < range.end);
        for part in found.filter_map(|found| sheet.part(row, found)) {
            painter.rect_filled(part, 2.0, palette.surface.lerp_to_gamma(palette.warning, 0.3));
        }
        if let Some(part) = sheet.part(row, &draft.selected()) {
            painter.rect_filled(part, 0.0, sheet.ui.visuals().selection.bg_fill);
        }
        if let Some(part) =
            draft.composing.as_ref().and_then(|composing| sheet.part(row, composing))
        {
            painter.hline(part.x_range(), part.bottom() - 1.0, Stroke::new(1.5, palette.accent));
        }
        let galley = sheet.galley(row);
        painter.galley(
            pos2(sheet.origin.x, band.center().y - galley.size().y / 2.0),
            galley,
            palette.text,
        );
    }
}
