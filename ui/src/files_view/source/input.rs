//! Keys, the pointer and the input method, to moves and edits.

use std::ops::Range;

use ctxpane_workbench::files::{Draft, FileKind};
use egui::{Event, ImeEvent, Key, Modifiers, Pos2, Response, Ui, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::{ROW_HEIGHT, Sheet, Source};

/// The offset one character, or one word, from `at`.
fn beside(text: &str, at: usize, forward: bool, by_word: bool) -> usize {
    let is_word = |part: &&str| part.contains(|c: char| c.is_alphanumeric() || c == '\n');
    let passed = |parts: &mut dyn Iterator<Item = &str>| {
        let mut is_done = false;
        parts
            .take_while(|part| !std::mem::replace(&mut is_done, !by_word || is_word(part)))
            .map(str::len)
            .sum::<usize>()
    };
    match (forward, by_word) {
        (true, false) => at + passed(&mut text[at..].graphemes(true)),
        (true, true) => at + passed(&mut text[at..].split_word_bounds()),
        (false, false) => at - passed(&mut text[..at].graphemes(true).rev()),
        (false, true) => at - passed(&mut text[..at].split_word_bounds().rev()),
    }
}

impl Source {
    fn sheet<'a>(&'a self, ui: &'a Ui, origin: Pos2, draft: &Draft) -> Sheet<'a> {
        Sheet { ui, rows: &self.rows, origin, is_json: draft.kind == FileKind::Features }
    }

    pub(super) fn take_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        origin: Pos2,
        draft: &mut Draft,
    ) {
        if response.hovered() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Text);
        }
        let Some(pointer) = response.interact_pointer_pos() else { return };
        let at = self.sheet(ui, origin, draft).offset_at(pointer);
        let line = self.rows.whole_line(self.rows.at(at));
        let words = draft.text()[line.clone()]
            .split_word_bound_indices()
            .map(|(start, word)| [line.start + start, line.start + start + word.len()]);
        draft.selection =
            match ui.input(|input| input.pointer.any_pressed() && !input.modifiers.shift) {
                _ if response.triple_clicked() => [line.start, line.end],
                _ if response.double_clicked() => {
                    words.take_while(|[start, _]| *start <= at).last().unwrap_or([at; 2])
                }
                true => [at; 2],
                false => [draft.selection[0], at],
            };
        if draft.composing.take().is_some() {
            ui.memory_mut(egui::Memory::interrupt_ime);
        }
        (self.column, self.reveals) = (None, !response.rect.y_range().contains(pointer.y));
        response.request_focus();
    }

    /// `view` is where the text begins on screen, and the height that is in sight.
    pub(super) fn take_event(
        &mut self,
        ui: &Ui,
        event: &Event,
        view: (Pos2, f32),
        draft: &mut Draft,
    ) {
        let (before, selected) = ((draft.revision(), draft.selection), draft.selected());
        let column = self.column.take();
        match event {
            Event::Text(text) => draft.replace(selected, text),
            Event::Paste(text) => {
                draft.replace(selected, &text.replace("\r\n", "\n").replace('\0', ""))
            }
            Event::Copy | Event::Cut if !selected.is_empty() => {
                ui.ctx().copy_text(draft.text()[selected.clone()].to_owned());
                if *event == Event::Cut {
                    draft.replace(selected, "");
                }
            }
            Event::Ime(event) => compose(event, draft),
            Event::Key { key, pressed: true, modifiers, .. } if draft.composing.is_none() => {
                self.take_key(ui, (*key, *modifiers), column, view, draft)
            }
            _ => self.column = column,
        }
        self.reveals |= before != (draft.revision(), draft.selection);
    }

    fn take_key(
        &mut self,
        ui: &Ui,
        (key, modifiers): (Key, Modifiers),
        column: Option<f32>,
        (origin, height): (Pos2, f32),
        draft: &mut Draft,
    ) {
        let (text, selected, [anchor, head]) = (draft.text(), draft.selected(), draft.selection);
        let (by_word, line) =
            (modifiers.ctrl || modifiers.alt, self.rows.whole_line(self.rows.at(head)));
        let key = match key {
            Key::ArrowLeft | Key::ArrowUp if modifiers.mac_cmd => Key::Home,
            Key::ArrowRight | Key::ArrowDown if modifiers.mac_cmd => Key::End,
            key => key,
        };
        let to = match key {
            Key::A if modifiers.command => return draft.selection = [0, text.len()],
            Key::Escape => return ui.memory_mut(egui::Memory::stop_text_input),
            Key::Enter => {
                let own = &text[line.start..selected.start.max(line.start)];
                return draft.replace(
                    selected,
                    &format!("\n{}", &own[..own.len() - own.trim_start().len()]),
                );
            }
            Key::Backspace | Key::Delete => {
                let other = beside(text, head, key == Key::Delete, by_word);
                return draft.replace(
                    if selected.is_empty() { head.min(other)..head.max(other) } else { selected },
                    "",
                );
            }
            Key::ArrowLeft if !modifiers.shift && !selected.is_empty() => selected.start,
            Key::ArrowRight if !modifiers.shift && !selected.is_empty() => selected.end,
            Key::ArrowLeft | Key::ArrowRight => beside(text, head, key == Key::ArrowRight, by_word),
            Key::Home => {
                if modifiers.ctrl {
                    0
                } else {
                    line.start
                }
            }
            Key::End => {
                if modifiers.ctrl {
                    text.len()
                } else {
                    line.end
                }
            }
            Key::ArrowUp | Key::ArrowDown | Key::PageUp | Key::PageDown => {
                let distance = if matches!(key, Key::PageUp | Key::PageDown) {
                    height - ROW_HEIGHT
                } else {
                    ROW_HEIGHT
                };
                let sheet = self.sheet(ui, origin, draft);
                let mut point = sheet.caret(head).left_center()
                    + vec2(
                        0.0,
                        if matches!(key, Key::ArrowUp | Key::PageUp) {
                            -distance
                        } else {
                            distance
                        },
                    );
                point.x = column.unwrap_or(point.x);
                let to = sheet.offset_at(point);
                self.column = Some(point.x);
                to
            }
            _ => return,
        };
        draft.selection = [if modifiers.shift { anchor } else { to }, to];
    }
}

/// The unfinished syllable is in the text, so that a save or a merge in mid-syllable has it too.
fn compose(event: &ImeEvent, draft: &mut Draft) {
    let place: Range<usize> = draft.composing.clone().unwrap_or(draft.selected());
    match event {
        // Some systems send these with no composition under way, which must not delete the selection.
        ImeEvent::Preedit { text, .. } | ImeEvent::Commit(text)
            if text.is_empty() && draft.composing.is_none() || text == "\n" || text == "\r" => {}
        ImeEvent::Preedit { text, .. } => {
            draft.replace(place.clone(), text);
            draft.composing = (!text.is_empty()).then_some(place.start..place.start + text.len());
        }
        ImeEvent::Commit(text) => draft.replace(place, text),
        ImeEvent::DeleteSurrounding { before_chars, after_chars } if draft.composing.is_none() => {
            let bytes = |characters: &mut dyn Iterator<Item = char>, count| {
                characters.take(count).map(char::len_utf8).sum::<usize>()
            };
            let start =
                place.start - bytes(&mut draft.text()[..place.start].chars().rev(), *before_chars);
            draft.replace(
                start..place.end + bytes(&mut draft.text()[place.end..].chars(), *after_chars),
                "",
            );
        }
        _ => {}
    }
}
