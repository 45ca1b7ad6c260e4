//! The card beside the editor: what saving will change and what is wrong, or else the file's versions.

mod checks;
mod conflict;
mod versions;

use std::path::PathBuf;

use ctxpane_language::{Language, say};
use ctxpane_workbench::files::{Choice, Desk, Draft, News};
use ctxpane_workbench::wording;
use egui::{Rect, ScrollArea, Ui, vec2};

use super::{Act, SAVE};
use crate::theme::{GAP, PADDING, fonts, palette};
use crate::widgets::{Button, Diff, divider, text, within};

#[derive(Default)]
pub struct Side {
    pub shows_versions: bool,
    pub news: Option<News>,
    choices: Vec<Option<Choice>>,
    diff: Diff,
    checks: checks::Checks,
    versions: versions::Versions,
}

fn heading(ui: &mut Ui, words: String) {
    text::single(ui, words, fonts::strong(15.0), palette(ui).text);
}

fn names(paths: &[PathBuf]) -> String {
    let names: Vec<String> =
        paths.iter().map(|path| wording::file_name(&path.to_string_lossy()).to_owned()).collect();
    ctxpane_text::one_line(&names.join(", "), 160)
}

impl Side {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        desk: &mut Desk,
        acts: &mut Vec<Act>,
        language: Language,
    ) {
        // The scroll bar goes in the card's margin, clear of the text.
        within(ui, rect.expand2(vec2(0.0, 4.0)).with_max_x(rect.right() + 12.0), |ui| {
            let topic = desk.current().map(|draft| {
                (
                    draft.path.clone(),
                    draft.is_edited(),
                    draft.conflicts().is_some(),
                    self.shows_versions,
                )
            });
            ScrollArea::vertical().id_salt(("side", topic)).auto_shrink(false).show(ui, |ui| {
                ui.set_width(rect.width());
                ui.add_space(4.0);
                self.show_news(ui, desk, language);
                self.show_change(ui, desk, language);
                if self.shows_versions {
                    self.shows_versions = self.versions.show(ui, desk, language);
                } else if let Some(draft) = desk.current() {
                    self.checks.show(ui, draft, acts, language);
                }
            });
        });
    }

    fn show_news(&mut self, ui: &mut Ui, desk: &mut Desk, language: Language) {
        let palette = palette(ui);
        let is_edited = desk.current().is_some_and(Draft::is_edited);
        self.news.take_if(|news| is_edited && !matches!(news, News::Failed(_)));
        let (words, colour, button) = match &self.news {
            Some(News::Saved(paths)) => {
                (say!(language, "saved", files = names(paths)), palette.good, "undo-save")
            }
            Some(News::Undone(paths)) => {
                (say!(language, "undone", files = names(paths)), palette.muted, "dismiss")
            }
            Some(News::Failed(error)) => {
                (wording::error(language, error), palette.error, "dismiss")
            }
            _ => return,
        };
        text::wrapped(ui, words, fonts::SMALL, colour);
        if ui.add(Button::new(say!(language, button))).clicked()
            && let Some(News::Saved(_)) = self.news.take()
        {
            desk.undo_save();
        }
        divider(ui);
    }

    fn show_change(&mut self, ui: &mut Ui, desk: &mut Desk, language: Language) {
        let palette = palette(ui);
        let Some(draft) = desk.current_mut() else { return };
        if draft.conflicts().is_some() {
            return conflict::show(ui, draft, &mut self.choices, language);
        }
        self.choices.clear();
        if !draft.is_edited() {
            return;
        }
        heading(ui, say!(language, "change-title"));
        draft.error.iter().for_each(|error| {
            _ = text::wrapped(ui, wording::error(language, error), fonts::SMALL, palette.error)
        });
        for (_, key) in [(draft.is_recovered, "change-recovered"), (draft.is_gone(), "change-gone")]
            .into_iter()
            .filter(|&(holds, _)| holds)
        {
            text::wrapped(ui, say!(language, key), fonts::SMALL, palette.warning);
        }
        ui.add_space(2.0);
        let saves = ui.horizontal(|ui| {
            let saves = ui
                .add(Button::new(say!(language, "save")).primary())
                .on_hover_text(ui.ctx().format_shortcut(&SAVE))
                .clicked();
            ui.add(Button::new(say!(language, "discard"))).clicked().then(|| draft.discard());
            saves
        });
        ui.add_space(GAP / 2.0);
        draft.analysis.iter().for_each(|analysis| self.diff.show(ui, &analysis.diff, language));
        ui.add_space(PADDING);
        saves.inner.then(|| desk.save());
    }
}
