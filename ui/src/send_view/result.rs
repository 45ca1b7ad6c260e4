//! The text that would be sent, or the invitation to bring some.

use std::ops::Range;

use ctxpane_language::say;
use ctxpane_workbench::send::{Mark, Outgoing, Role};
use egui::{
    Align, Align2, Id, Key, KeyboardShortcut, Layout, Modifiers, Rect, ScrollArea, Sense, Shape,
    Stroke, Ui, ViewportCommand, vec2,
};

use super::line::{self, Line, Style};
use super::{State, minimap};
use crate::theme::{GAP, PADDING, fonts, palette};
use crate::widgets::{Button, clickable, text, within, wrap};
use crate::{Intent, Shell};

#[derive(Default)]
pub struct ResultPane {
    /// The text's rows on screen, and the width that they were broken at.
    wrapped: Option<(f32, Vec<Range<usize>>)>,
}

impl ResultPane {
    pub fn forget(&mut self) {
        self.wrapped = None;
    }

    /// Returns a line that the user wants to see in the whole log.
    pub fn show(&mut self, ui: &mut Ui, mut rect: Rect, state: &mut State) -> Option<u64> {
        let composed = state.composed.as_deref()?;
        let (outgoing, palette, mut wanted) = (composed.outgoing.as_ref().ok()?, palette(ui), None);
        if let Some(piece) = composed.pieces.get(state.piece).filter(|piece| piece.lines > Some(40))
        {
            let strip = rect.with_min_x(rect.right() - minimap::WIDTH);
            wanted = minimap::show(
                ui,
                strip,
                piece,
                &minimap::kept(Some(outgoing), state.piece),
                None,
                state.order.language,
            );
            rect.max.x = strip.left() - GAP;
        }
        let gutter =
            line::gutter(composed.pieces.iter().filter_map(|piece| piece.lines).max().unwrap_or(0));
        let width = rect.width() - gutter - 10.0;
        self.wrapped.take_if(|(old, _)| *old != width);
        let (_, rows) = self
            .wrapped
            .get_or_insert_with(|| (width, wrap::rows(ui, &outgoing.text, &fonts::CODE, width)));
        within(ui, rect, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical()
                .id_salt("result")
                .auto_shrink(false)
                .stick_to_bottom(state.is_following);
            area.show_rows(ui, line::HEIGHT, rows.len(), |ui, in_sight| {
                for range in &rows[in_sight] {
                    let (place, _) = ui.allocate_exact_size(
                        vec2(rect.width() - 10.0, line::HEIGHT),
                        Sense::hover(),
                    );
                    let row = &outgoing.rows
                        [outgoing.rows.partition_point(|row| row.range.end < range.start)];
                    let (id, words) =
                        (Id::unique(("result", range.start)), &outgoing.text[range.clone()]);
                    if let Role::Gap { piece, first } = row.role {
                        let band = place.shrink2(vec2(0.0, 1.0));
                        ui.painter().rect_filled(band, 4.0, palette.sunken);
                        if clickable(ui, band, id, words, false).clicked() {
                            (state.piece, wanted) = (piece, first);
                        }
                        text::paint(
                            ui.painter(),
                            band.with_min_x(band.left() + gutter),
                            Align2::LEFT_CENTER,
                            words,
                            fonts::CAPTION,
                            palette.muted,
                        );
                        continue;
                    }
                    if let Role::Line { number: Some(number), .. } = row.role
                        && row.range.start == range.start
                    {
                        line::number(ui, place, gutter, number);
                    }
                    let colour = if matches!(row.role, Role::Line { is_failure: true, .. }) {
                        palette.error
                    } else {
                        palette.text
                    };
                    Line { id, text: words, colour, marks: marks(outgoing, range) }.show(
                        ui,
                        place.with_min_x(place.left() + gutter),
                        &mut state.selected,
                    );
                }
            });
        });
        wanted
    }
}

fn marks(outgoing: &Outgoing, row: &Range<usize>) -> Vec<(Range<usize>, Style)> {
    let style = |mark: &Mark| match mark.masked {
        Some(place) if outgoing.masked[place].stand_in.is_some() => Style::Masked,
        Some(_) => Style::Exposed,
        None => Style::Remark,
    };
    let later =
        &outgoing.marks[outgoing.marks.partition_point(|mark| mark.range.end <= row.start)..];
    let within = later.iter().take_while(|mark| mark.range.start < row.end);
    within
        .map(|mark| {
            (
                mark.range.start.saturating_sub(row.start)..mark.range.end.min(row.end) - row.start,
                style(mark),
            )
        })
        .collect()
}

pub fn invitation(ui: &mut Ui, rect: Rect, shell: &mut Shell) {
    let (language, palette) = (shell.language, palette(ui));
    let corners = [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
        rect.left_top(),
    ];
    ui.painter().extend(Shape::dashed_line(
        &corners,
        Stroke::new(1.0, palette.dimmed(palette.muted)),
        6.0,
        5.0,
    ));
    let middle = Rect::from_center_size(
        rect.center(),
        vec2((rect.width() - 2.0 * PADDING).min(400.0), 140.0),
    );
    within(ui, middle, |ui| {
        ui.with_layout(Layout::top_down(Align::Center), |ui| {
            let shortcut =
                ui.ctx().format_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, Key::V));
            text::single(ui, say!(language, "send-empty-title"), fonts::strong(17.0), palette.text);
            text::wrapped(
                ui,
                say!(language, "send-empty-body", shortcut = shortcut),
                fonts::SMALL,
                palette.muted,
            );
            ui.add_space(GAP);
            ui.columns(2, |columns| {
                if columns[0]
                    .with_layout(Layout::top_down(Align::Max), |ui| {
                        ui.add(Button::new(say!(language, "send-choose")).primary())
                    })
                    .inner
                    .clicked()
                {
                    shell.intents.push(Intent::ChooseFile);
                }
                if columns[1]
                    .with_layout(Layout::top_down(Align::Min), |ui| {
                        ui.add(Button::new(say!(language, "send-paste")))
                    })
                    .inner
                    .clicked()
                {
                    columns[1].ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
                }
            });
        });
    });
}
