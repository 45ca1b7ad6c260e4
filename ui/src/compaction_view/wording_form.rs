//! The dialog in which a fact is added or reworded.

use ctxpane_language::say;
use ctxpane_workbench::compaction::{FactId, Opinion};
use ctxpane_workbench::live::Errand;
use ctxpane_workbench::{Error, wording};
use egui::{Id, Key, Modifiers, ScrollArea, Ui};

use crate::Shell;
use crate::theme::{GAP, fonts, palette};
use crate::widgets::{Button, dialog, text, text_field};

pub struct WordingForm {
    /// `None` for a new one.
    fact: Option<FactId>,
    words: String,
    /// The dialog stays until the words are stored, so that a refusal loses nothing.
    pub is_sent: bool,
    is_new: bool,
    error: Option<Error>,
}

impl WordingForm {
    pub fn new(fact: Option<FactId>, words: String) -> Self {
        Self { fact, words, is_sent: false, is_new: true, error: None }
    }

    pub fn refuse(&mut self, error: Error) {
        (self.error, self.is_sent) = (Some(error), false);
    }

    /// Whether it is still open.
    pub(super) fn show(&mut self, ui: &Ui, shell: &mut Shell) -> bool {
        let (language, palette) = (shell.language, palette(ui));
        let (title, hint) = if self.fact.is_some() {
            ("facts-reword-title", "facts-reword-hint")
        } else {
            ("facts-add-title", "facts-add-hint")
        };
        let (mut is_submitted, mut is_cancelled) =
            (ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)), false);
        is_cancelled |= dialog(ui, &say!(language, title), 520.0, |ui| {
            let field = ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
                text_field(
                    ui,
                    Id::unique("wording"),
                    &say!(language, "facts-words"),
                    "",
                    &mut self.words,
                    3,
                )
            });
            if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
                field.inner.request_focus();
            }
            match &self.error {
                Some(error) => {
                    text::wrapped(ui, wording::error(language, error), fonts::SMALL, palette.error)
                }
                None => text::wrapped(ui, say!(language, hint), fonts::CAPTION, palette.muted),
            };
            ui.add_space(GAP);
            ui.horizontal(|ui| {
                is_submitted |= ui.add(Button::new(say!(language, "apply")).primary()).clicked();
                is_cancelled = ui.add(Button::new(say!(language, "cancel"))).clicked();
            });
        });
        if is_submitted && !std::mem::replace(&mut self.is_sent, true) {
            let words = self.words.clone();
            shell.send(Errand::Note(match self.fact {
                Some(fact) => Opinion::Reword(fact, words),
                None => Opinion::Add(words),
            }));
        }
        !is_cancelled
    }
}
