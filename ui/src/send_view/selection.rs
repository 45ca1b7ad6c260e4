//! The whole log, in which lines are pinned and dropped by hand.

use std::ops::Range;

use ctxpane_language::say;
use ctxpane_text::Query;
use ctxpane_workbench::send::{Job, Listed, Listing, Mode};
use egui::{Align2, Id, Key, KeyboardShortcut, Modifiers, Rect, Ui, vec2};

use super::line::{self, Line, Style};
use super::{State, minimap};
use crate::theme::{CONTROL_HEIGHT, GAP, fonts, palette};
use crate::widgets::{Button, checkbox, from_right, search_field, text};

const FIND: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::F);
/// Lines are fetched this far past each edge.
const MARGIN: u64 = 150;

#[derive(Default)]
pub struct SelectionPane {
    pub listing: Listing,
    asked: Option<(usize, Range<u64>)>,
    /// The first line in sight, from 0. A scroll area's own offset is too coarse for millions of lines.
    top: f64,
    sideways: f32,
    words: String,
    query: Option<Query>,
    /// The answer to the last search, once it has come.
    found: Option<Option<u64>>,
    last_ticked: Option<u64>,
}

impl SelectionPane {
    pub fn found(&mut self, line: Option<u64>) {
        self.found = Some(line);
        line.into_iter().for_each(|line| self.go_to(line));
    }

    pub fn go_to(&mut self, line: u64) {
        self.top = line as f64 - 5.0;
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, state: &mut State) {
        let (language, palette) = (state.order.language, palette(ui));
        let (tools, rest) = rect.split_top_bottom_at_y(rect.top() + CONTROL_HEIGHT);
        let (body, foot) =
            rest.with_min_y(rest.top() + GAP).split_top_bottom_at_y(rest.bottom() - 18.0);
        self.tools(ui, tools, state);
        let Some(composed) = state.composed.as_deref() else { return };
        let piece = &composed.pieces[state.piece];
        let hint = say!(
            language,
            if piece.lines.is_some() { "selection-hint" } else { "selection-waits" }
        );
        text::paint(ui.painter(), foot, Align2::LEFT_BOTTOM, hint, fonts::CAPTION, palette.muted);
        let Some(lines) = piece.lines else { return };

        let (body, strip) = body.split_left_right_at_x(body.right() - minimap::WIDTH);
        let (body, rows) =
            (body.with_max_x(body.right() - GAP), (body.height() / line::HEIGHT) as u64);
        self.scroll(ui, body, rows);
        self.top = self.top.clamp(0.0, lines.saturating_sub(rows) as f64);
        let in_sight = self.top as u64 + 1..(self.top as u64 + 1 + rows).min(lines + 1);
        let kept = minimap::kept(composed.outgoing.as_ref().ok(), state.piece);
        if let Some(line) = minimap::show(ui, strip, piece, &kept, Some(in_sight.clone()), language)
        {
            self.top = line as f64 - rows as f64 / 2.0;
            ui.ctx().request_repaint();
        }
        let (gutter, mut ticked) = (line::gutter(lines), None);
        let listed = self.listing.lines.iter().filter(|listed| {
            self.listing.piece == state.piece && in_sight.contains(&listed.number)
        });
        for listed @ &Listed { number, .. } in listed {
            let row = Rect::from_min_size(
                body.min + vec2(0.0, (number - in_sight.start) as f32 * line::HEIGHT),
                vec2(body.width(), line::HEIGHT),
            );
            let (is_kept, choice) =
                (kept.binary_search(&number).is_ok(), piece.choices.get(&number).copied());
            if choice.is_some() || self.found == Some(Some(number)) {
                ui.painter().rect_filled(
                    row,
                    0.0,
                    if choice == Some(true) {
                        palette.tint(palette.accent)
                    } else {
                        palette.sunken
                    },
                );
            }
            let (tick, rest) = row.split_left_right_at_x(row.left() + line::HEIGHT);
            let is_ticked = choice.unwrap_or(is_kept);
            if checkbox(
                ui,
                tick,
                Id::unique(("pin", number)),
                &say!(language, "line-number", number = number),
                is_ticked,
            )
            .clicked()
            {
                ticked = Some((number, !is_ticked));
            }
            line::number(ui, rest, gutter, number);
            let room = rest.with_min_x(rest.left() + gutter);
            let mut clipped = ui.new_child(egui::UiBuilder::new().max_rect(room));
            clipped.shrink_clip_rect(room);
            let colour = if is_ticked { palette.text } else { palette.muted };
            Line {
                id: Id::unique(("whole", number)),
                text: &listed.text,
                colour,
                marks: self.marks(listed),
            }
            .show(
                &clipped,
                room.with_min_x(room.left() - self.sideways),
                &mut state.selected,
            );
        }
        if let Some((number, is_pinned)) = ticked {
            let other = self
                .last_ticked
                .replace(number)
                .filter(|_| ui.input(|input| input.modifiers.shift))
                .unwrap_or(number);
            state.ask(Job::Choose {
                piece: state.piece,
                lines: number.min(other)..number.max(other) + 1,
                is_pinned: Some(is_pinned),
            });
        }
        if self.asked.as_ref().is_none_or(|(piece, lines)| {
            *piece != state.piece || in_sight.start < lines.start || in_sight.end > lines.end
        }) {
            let lines = in_sight.start.saturating_sub(MARGIN)..in_sight.end + MARGIN;
            self.asked = Some((state.piece, lines.clone()));
            state.ask(Job::List { piece: state.piece, lines });
        }
    }

    fn marks(&self, listed: &Listed) -> Vec<(Range<usize>, Style)> {
        let found = self
            .query
            .iter()
            .flat_map(|query| query.ranges(&listed.text))
            .map(|range| (range, Style::Found));
        let mut marks: Vec<_> = found
            .chain(listed.findings.iter().map(|range| (range.clone(), Style::Masked)))
            .collect();
        marks.sort_by_key(|(range, _)| range.start);
        marks
    }

    fn scroll(&mut self, ui: &Ui, body: Rect, rows: u64) {
        if ui.rect_contains_pointer(body) {
            let wheel = ui.input(|input| input.smooth_scroll_delta);
            self.top -= f64::from(wheel.y / line::HEIGHT);
            self.sideways = (self.sideways - wheel.x).clamp(0.0, 4_000.0);
        }
        if !ui.ctx().egui_wants_keyboard_input() {
            let page = rows as f64;
            let keys = [
                (Key::ArrowUp, -1.0),
                (Key::ArrowDown, 1.0),
                (Key::PageUp, -page),
                (Key::PageDown, page),
                (Key::Home, -1e15),
                (Key::End, 1e15),
            ];
            self.top += keys
                .iter()
                .map(|&(key, lines)| lines * ui.input(|input| input.num_presses(key)) as f64)
                .sum::<f64>();
        }
    }

    fn tools(&mut self, ui: &mut Ui, rect: Rect, state: &mut State) {
        let (language, id, piece) = (state.order.language, Id::unique("find in log"), state.piece);
        let left = from_right(ui, rect, |ui| {
            if ui.add(Button::new(say!(language, "selection-reset"))).clicked() {
                state.ask(Job::Choose { piece, lines: 0..u64::MAX, is_pinned: None });
            }
            let is_on = state.order.mode == Mode::Pinned;
            let only = ui.add(Button::new(say!(language, "selection-only-pinned")).toggle(is_on));
            if only.clicked() {
                state.order.mode = if is_on { Mode::Failures } else { Mode::Pinned };
            }
            only.rect.left()
        });
        if ui.input_mut(|input| input.consume_shortcut(&FIND)) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let tally = self.found.map(|line| {
            line.map_or_else(
                || say!(language, "selection-none-found"),
                |number| say!(language, "line-number", number = number),
            )
        });
        let field = search_field(
            ui,
            rect.with_max_x(left - GAP),
            id,
            &mut self.words,
            &say!(language, "selection-find"),
            tally,
        );
        let has_focus = field.has_focus();
        let (is_entered, is_backwards) = ui.input(|input| {
            (
                has_focus && input.key_pressed(Key::Enter) && !input.modifiers.command,
                input.modifiers.shift,
            )
        });
        let last = self.found.flatten().unwrap_or(self.top as u64 + 1);
        if field.changed() {
            (self.query, self.found) = (Query::new(&self.words), None);
            state.ask(Job::Find {
                piece,
                words: self.words.clone(),
                from: last,
                is_backwards: false,
            });
        } else if is_entered {
            state.ask(Job::Find {
                piece,
                words: self.words.clone(),
                from: if is_backwards { last - 1 } else { last + 1 },
                is_backwards,
            });
        }
    }
}
