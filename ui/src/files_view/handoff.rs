//! The dialog in which the note for a fresh session is drafted and edited.

use ctxpane_language::figures::{about, short};
use ctxpane_language::{Language, say};
use ctxpane_workbench::files::{Brief, Desk, Reader, USUAL_BUDGET};
use ctxpane_workbench::{AGENTS, Agent, Error, Locator, Workbench, wording};
use egui::{Align, Id, Layout, ScrollArea, Ui};

use crate::Shell;
use crate::theme::{GAP, fonts, palette};
use crate::widgets::{Button, dialog, segmented, text, text_field};

const BUDGETS: [u64; 4] = [300, 600, USUAL_BUDGET, 3_000];

pub struct Dialog {
    reader: Reader,
    agent: Option<&'static dyn Agent>,
    budget: u64,
    /// What the last draft was asked for with, and what came.
    asked: Option<Brief>,
    drafted: String,
    note: String,
    tokens: Option<u64>,
    is_copied: bool,
    pub is_sent: bool,
    pub error: Option<Error>,
}

impl Default for Dialog {
    fn default() -> Self {
        Self {
            reader: Reader::Designer,
            agent: None,
            budget: USUAL_BUDGET,
            asked: None,
            drafted: String::new(),
            note: String::new(),
            tokens: None,
            is_copied: false,
            is_sent: false,
            error: None,
        }
    }
}

impl Dialog {
    pub fn take(&mut self, note: &str) {
        if self.note == self.drafted {
            (self.drafted, self.note, self.tokens, self.is_copied) =
                (note.to_owned(), note.to_owned(), None, false);
        }
    }

    /// Whether it is still open.
    pub fn show(
        &mut self,
        ui: &Ui,
        desk: &mut Desk,
        workbench: &Workbench,
        session: Option<&Locator>,
        shell: &Shell,
    ) -> bool {
        let language = shell.language;
        let (palette, room) = (palette(ui), (ui.ctx().content_rect().height() - 290.0).min(440.0));
        let mut is_closed = false;
        let is_escaped = dialog(ui, &say!(language, "handoff-title"), 720.0, |ui| {
            self.show_choices(ui, session, language);
            ui.add_space(4.0);
            ScrollArea::vertical()
                .max_height(room)
                .min_scrolled_height(room)
                .auto_shrink(false)
                .show(ui, |ui| {
                    let rows = (room / 20.0) as usize - 1;
                    if text_field(
                        ui,
                        Id::unique("handoff"),
                        &say!(language, "handoff-note"),
                        "",
                        &mut self.note,
                        rows,
                    )
                    .changed()
                    {
                        (self.tokens, self.is_copied) = (None, false);
                    }
                });
            self.error.iter().for_each(|error| {
                _ = text::wrapped(ui, wording::error(language, error), fonts::SMALL, palette.error)
            });
            ui.add_space(GAP);
            ui.horizontal(|ui| {
                if ui
                    .add(
                        Button::new(say!(language, if self.is_copied { "copied" } else { "copy" }))
                            .primary(),
                    )
                    .clicked()
                {
                    ui.ctx().copy_text(self.note.clone());
                    self.is_copied = true;
                }
                if ui.add(Button::new(say!(language, "handoff-append"))).clicked()
                    && (!self.is_sent || self.error.is_some())
                {
                    desk.append_handoff(self.note.clone(), language);
                    (self.is_sent, self.error) = (true, None);
                }
                if self.note != self.drafted
                    && ui.add(Button::new(say!(language, "handoff-redraft"))).clicked()
                {
                    (self.drafted, self.asked) = (self.note.clone(), None);
                }
                is_closed = ui.add(Button::new(say!(language, "dismiss"))).clicked();
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    // The worker has loaded the vocabulary by the time that there is a note.
                    let tokens = *self.tokens.get_or_insert_with(|| {
                        if self.note.is_empty() {
                            0
                        } else {
                            workbench.tokens(&self.note, &desk.model)
                        }
                    });
                    let cost = say!(
                        language,
                        "token-cost",
                        tokens = format!("{} / {}", about(tokens), short(self.budget))
                    );
                    text::single(
                        ui,
                        cost,
                        fonts::CAPTION,
                        if tokens > self.budget { palette.error } else { palette.muted },
                    );
                });
            });
        });
        // What the user has written is never replaced unasked.
        let brief = Brief {
            session: session.cloned(),
            reader: self.reader,
            agent: self.agent,
            budget: self.budget,
            language,
            excerpts: shell
                .ticked
                .iter()
                .filter(|_| session.is_some())
                .map(|(_, excerpt)| excerpt.clone())
                .collect(),
        };
        if self.note == self.drafted && self.asked.replace(brief.clone()).as_ref() != Some(&brief) {
            desk.draft_handoff(brief);
        }
        !is_closed && !is_escaped
    }

    fn show_choices(&mut self, ui: &mut Ui, session: Option<&Locator>, language: Language) {
        ui.horizontal_wrapped(|ui| {
            let readers =
                [(Reader::Designer, "handoff-designer"), (Reader::Coder, "handoff-coder")];
            segmented(
                ui,
                &mut self.reader,
                &readers.map(|(reader, key)| {
                    (reader, say!(language, key), say!(language, "help-form"))
                }),
            );
            let others = AGENTS
                .into_iter()
                .filter(|&agent| session.is_none_or(|own| own.agent != agent))
                .map(|agent| (Some(agent), agent.name().to_owned()));
            let agents = [(None, say!(language, "handoff-same-agent"))].into_iter().chain(others);
            segmented(
                ui,
                &mut self.agent,
                &Vec::from_iter(
                    agents.map(|(agent, name)| (agent, name, say!(language, "help-to"))),
                ),
            );
            segmented(
                ui,
                &mut self.budget,
                &BUDGETS.map(|budget| (budget, short(budget), say!(language, "help-budget"))),
            );
        });
    }
}
