//! The dialog in which an entry is written or changed.

use ctxpane_language::{Language, say};
use ctxpane_workbench::files::{Desk, Edit};
use ctxpane_workbench::{Error, wording};
use egui::{Id, Key, Modifiers, ScrollArea, Ui};

use crate::theme::{GAP, fonts, palette};
use crate::widgets::{Button, dialog, text, text_field};

/// Each field's text, or `None` for one that the user left as it was.
pub type Answers = Vec<Option<String>>;

pub struct Form {
    title: String,
    fields: Vec<Field>,
    edit: Box<dyn Fn(Answers) -> Edit>,
    /// The dialog stays until the edit is made, so that a refusal loses nothing.
    pub is_sent: bool,
    is_new: bool,
    error: Option<Error>,
}

pub struct Field {
    label: &'static str,
    rows: usize,
    initial: String,
    words: String,
}

impl Field {
    pub fn line(label: &'static str, initial: Option<String>) -> Self {
        let initial = initial.unwrap_or_default();
        Self { label, rows: 1, words: initial.clone(), initial }
    }

    pub fn lines(label: &'static str, initial: Option<String>) -> Self {
        Self { rows: 3, ..Self::line(label, initial) }
    }
}

impl Form {
    pub fn new<const N: usize>(
        title: String,
        fields: [Field; N],
        edit: impl Fn([Option<String>; N]) -> Edit + 'static,
    ) -> Self {
        let edit = Box::new(move |mut answers: Answers| {
            edit(std::array::from_fn(|index| answers[index].take()))
        });
        Self { title, fields: fields.into(), edit, is_sent: false, is_new: true, error: None }
    }

    pub fn refuse(&mut self, error: Error) {
        (self.error, self.is_sent) = (Some(error), false);
    }

    /// Whether it is still open.
    pub fn show(&mut self, ui: &Ui, desk: &mut Desk, language: Language) -> bool {
        let (palette, room) = (palette(ui), ui.ctx().content_rect().height() - 220.0);
        let is_one_line = |(index, field): (usize, &Field)| {
            field.rows == 1 && ui.memory(|memory| memory.has_focus(Id::unique(("field", index))))
        };
        let modifiers = if self.fields.iter().enumerate().any(is_one_line) {
            Modifiers::NONE
        } else {
            Modifiers::COMMAND
        };
        let mut is_submitted = ui.input_mut(|input| {
            input.consume_key(modifiers, Key::Enter)
                || input.consume_key(Modifiers::COMMAND, Key::Enter)
        });
        let mut is_cancelled = false;
        is_cancelled |= dialog(ui, &self.title.clone(), 500.0, |ui| {
            ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
                for (index, field) in self.fields.iter_mut().enumerate() {
                    let label = say!(language, field.label);
                    text::single(ui, &label, fonts::strong(12.0), palette.muted);
                    let response = text_field(
                        ui,
                        Id::unique(("field", index)),
                        &label,
                        "",
                        &mut field.words,
                        field.rows,
                    );
                    if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
                        response.request_focus();
                    }
                    ui.add_space(4.0);
                }
            });
            self.error.iter().for_each(|error| {
                _ = text::wrapped(ui, wording::error(language, error), fonts::SMALL, palette.error)
            });
            ui.add_space(GAP);
            ui.horizontal(|ui| {
                is_submitted |= ui.add(Button::new(say!(language, "apply")).primary()).clicked();
                is_cancelled = ui.add(Button::new(say!(language, "cancel"))).clicked();
            });
        });
        if is_submitted && !std::mem::replace(&mut self.is_sent, true) {
            let answer =
                |field: &Field| (field.words != field.initial).then(|| field.words.clone());
            desk.apply((self.edit)(self.fields.iter().map(answer).collect()));
        }
        !is_cancelled
    }
}
