//! The dialog that puts the real values back into a model's answer.

use std::sync::Arc;

use ctxpane_language::say;
use ctxpane_workbench::send::{Job, Span};
use ctxpane_workbench::wording;
use egui::{Id, ScrollArea, Ui, vec2};

use super::State;
use crate::clipboard::Clipboard;
use crate::theme::{GAP, fonts, palette};
use crate::widgets::{Button, TextPane, dialog, text, text_field};

#[derive(Default)]
pub struct Dialog {
    answer: String,
    restored: String,
    shown: Arc<str>,
    spans: Vec<Span>,
    pane: TextPane,
    has_been_shown: bool,
    is_copied: bool,
}

impl Dialog {
    pub fn restored(&mut self, text: &str, spans: &[Span]) {
        (self.restored, self.shown, self.spans) =
            (text.to_owned(), ctxpane_text::printable(text).into(), spans.to_vec());
    }

    /// Whether it stays open.
    pub fn show(&mut self, ui: &Ui, state: &mut State) -> bool {
        let (language, palette, mut is_done) = (state.order.language, palette(ui), false);
        let height = ((ui.max_rect().height() - 260.0) / 2.0).clamp(110.0, 260.0);
        let title = say!(language, "restore-answer");
        let is_escaped = dialog(ui, &title, 640.0, |ui| {
            ui.spacing_mut().item_spacing.y = GAP;
            let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            let hint = say!(language, "restore-hint");
            let field = area
                .show(ui, |ui| {
                    text_field(ui, Id::unique("answer"), &hint, &hint, &mut self.answer, 6)
                })
                .inner;
            if !std::mem::replace(&mut self.has_been_shown, true) {
                field.request_focus();
            }
            if field.changed() {
                self.is_copied = false;
                state.ask(Job::Restore(self.answer.clone()));
            }
            if !self.restored.is_empty() {
                let known = self.spans.iter().filter(|span| span.is_known).count();
                text::single(
                    ui,
                    say!(language, "restore-count", count = known),
                    fonts::strong(13.0),
                    palette.text,
                );
                ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
                    self.pane.show(ui, &self.shown, &fonts::CODE, "")
                });
            }
            let unknown = self
                .spans
                .iter()
                .filter(|span| !span.is_known)
                .map(|span| span.placeholder)
                .collect();
            wording::send::unknown(language, &unknown)
                .into_iter()
                .for_each(|words| _ = text::wrapped(ui, words, fonts::SMALL, palette.error));
            ui.horizontal(|ui| {
                let is_ready = !self.restored.is_empty() && state.has_all_answers();
                let copy = Button::new(say!(
                    language,
                    if self.is_copied { "copied" } else { "restore-copy" }
                ))
                .primary();
                if !self.restored.is_empty() && ui.add(copy).clicked() && is_ready {
                    Clipboard::release(ui.ctx(), self.restored.clone(), None);
                    self.is_copied = true;
                }
                is_done = ui.add(Button::new(say!(language, "done"))).clicked();
            });
        });
        !is_escaped && !is_done
    }
}
