//! Asks before a rehearsal, with its cost, and sees it through.

use std::sync::Arc;

use ctxpane_language::{Language, say};
use ctxpane_workbench::compaction::{Outlook, Rehearsed, Rehearsing};
use ctxpane_workbench::{Error, Workbench, wording};
use egui::{Id, ScrollArea, Ui};

use crate::theme::{GAP, fonts, palette};
use crate::widgets::{Button, dialog, text, text_field};

pub struct Rehearsal {
    workbench: Workbench,
    wake: Arc<dyn Fn() + Send + Sync>,
    asking: Option<Asking>,
    running: Option<Rehearsing>,
}

struct Asking {
    instructions: String,
    /// Whether it can be done at all, once that has been looked into.
    checked: Option<Result<(), Error>>,
}

impl Rehearsal {
    pub fn new(workbench: Workbench, wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        Self { workbench, wake, asking: None, running: None }
    }

    pub fn ask(&mut self, instructions: String) {
        self.asking = Some(Asking { instructions, checked: None });
    }

    pub fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn cancel(&self) {
        self.running.iter().for_each(Rehearsing::cancel);
    }

    pub fn outcome(&mut self) -> Option<Result<Rehearsed, Error>> {
        self.running.as_ref()?.outcome().inspect(|_| self.running = None)
    }

    pub fn show_dialog(&mut self, ui: &Ui, outlook: &Outlook, is_demo: bool, language: Language) {
        let Some(Asking { instructions, checked }) = &mut self.asking else { return };
        let (palette, snapshot) = (palette(ui), &outlook.snapshot);
        let checked = checked.get_or_insert_with(|| self.workbench.check_rehearsal(snapshot, ""));
        let obstacle = if is_demo {
            Some(say!(language, "rehearsal-demo"))
        } else {
            checked.as_ref().err().map(|error| wording::error(language, error))
        };
        let takes_instructions =
            obstacle.is_none() && snapshot.locator.agent.commands().compact_takes_instructions;
        let (mut starts, mut is_closed) = (false, false);
        is_closed |= dialog(ui, &say!(language, "rehearsal-title"), 560.0, |ui| {
            if obstacle.is_none() || is_demo {
                text::wrapped(
                    ui,
                    wording::compaction::cost(language, outlook),
                    fonts::BODY,
                    palette.text,
                );
                ui.add_space(GAP);
            }
            obstacle
                .iter()
                .for_each(|words| _ = text::wrapped(ui, words, fonts::BODY, palette.warning));
            if takes_instructions {
                let label = say!(language, "rehearsal-instructions");
                text::single(ui, &label, fonts::strong(12.0), palette.muted);
                ScrollArea::vertical()
                    .max_height(170.0)
                    .min_scrolled_height(170.0)
                    .show(ui, |ui| {
                        text_field(ui, Id::unique("instructions"), &label, "", instructions, 7)
                    });
            }
            ui.add_space(GAP);
            ui.horizontal(|ui| {
                starts = obstacle.is_none()
                    && ui.add(Button::new(say!(language, "rehearsal-start")).primary()).clicked();
                if takes_instructions
                    && outlook.account.at_risk().next().is_some()
                    && ui.add(Button::new(say!(language, "rehearsal-use-facts"))).clicked()
                {
                    *instructions =
                        wording::compaction::instruction(language, outlook).unwrap_or_default();
                }
                is_closed = ui.add(Button::new(say!(language, "cancel"))).clicked();
            });
        });
        if let Some(asking) = self.asking.take_if(|_| starts || is_closed).filter(|_| starts) {
            let wake = self.wake.clone();
            self.running = Some(Rehearsing::start(
                self.workbench.clone(),
                snapshot.clone(),
                asking.instructions,
                move || wake(),
            ));
        }
    }
}
