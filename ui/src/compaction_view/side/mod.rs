//! The card beside the facts: what was just saved, a summary, one fact, or else what to tell the agent.

mod fact;
mod summary;

use std::sync::Arc;

use ctxpane_language::{Language, say};
use ctxpane_workbench::compaction::{Keeping, Order, Outlook, Refusal};
use ctxpane_workbench::live::{Done, Errand, Report};
use ctxpane_workbench::{Error, wording};
use egui::{Rect, ScrollArea, Ui, vec2};

use super::Focus;
use super::rehearsal::Rehearsal;
use crate::theme::{GAP, PADDING, fonts, palette};
use crate::widgets::{Button, Diff, TextPane, divider, expire_confirmation, text, within};
use crate::{Intent, Shell};

#[derive(Default)]
pub struct Side {
    details: fact::Details,
    pane: TextPane,
    diff: Diff,
    /// The order whose change the workbench has been asked to keep up to date.
    planned: Option<Order>,
    pub is_pending: bool,
    texts: Option<Texts>,
    /// The button that was last used to copy, and when.
    copied: Option<(&'static str, f64)>,
}

/// What there is to tell the agent, written once for each outlook.
#[derive(Clone)]
struct Texts {
    of: Arc<Outlook>,
    instruction: Option<Arc<str>>,
    reminder: Option<Arc<str>>,
}

impl Side {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        report: &Report,
        focus: &mut Focus,
        rehearsal: &mut Rehearsal,
        shell: &mut Shell,
    ) {
        let (language, palette, outlook) = (shell.language, palette(ui), &report.outlook);
        expire_confirmation(ui, &mut self.copied);
        let (review, mut order) = (focus.review(report).filter(|_| focus.news.is_none()), None);
        let top = within(ui, rect, |ui| {
            if rehearsal.is_running() {
                text::wrapped(
                    ui,
                    say!(
                        language,
                        "rehearsal-running",
                        agent = outlook.snapshot.locator.agent.name()
                    ),
                    fonts::SMALL,
                    palette.accent,
                );
                divider(ui);
            }
            outlook.trouble.iter().for_each(|error| {
                _ = text::wrapped(ui, wording::error(language, error), fonts::SMALL, palette.error)
            });
            ui.cursor().top()
        });
        let rect = rect.with_min_y(top);
        if let Some(review) = review {
            within(ui, rect, |ui| self.show_summary(ui, review, outlook, focus, rehearsal, shell));
        } else {
            // The scroll bar goes in the card's margin, clear of the text.
            within(
                ui,
                rect.with_max_x(rect.right() + 12.0).with_max_y(rect.bottom() + GAP),
                |ui| {
                    ScrollArea::vertical()
                        .id_salt(("side", focus.selected, focus.news.is_some()))
                        .auto_shrink(false)
                        .show(ui, |ui| {
                            ui.set_width(rect.width());
                            focus.news.take_if(|news| self.show_news(ui, news, outlook, shell));
                            match focus.selected.and_then(|id| outlook.fact(id)) {
                                Some(fact) => {
                                    order = self.details.show(
                                        ui,
                                        fact,
                                        report,
                                        focus,
                                        &mut self.diff,
                                        shell,
                                    )
                                }
                                None if matches!(focus.news, Some(Ok(Done::Kept(_)))) => {}
                                None => self.show_ways_on(ui, rect.height(), outlook, shell),
                            }
                        });
                },
            );
        }
        self.is_pending =
            order.is_some() && report.plan.as_ref().map(|(planned, _)| planned) != order.as_ref();
        if std::mem::replace(&mut self.planned, order.clone()) != order {
            shell.send(Errand::Plan(order));
        }
    }

    /// Whether the user is done with it.
    fn show_news(
        &mut self,
        ui: &mut Ui,
        news: &Result<Done, Error>,
        outlook: &Outlook,
        shell: &mut Shell,
    ) -> bool {
        let (language, palette) = (shell.language, palette(ui));
        let kept = if let Ok(Done::Kept(keeping)) = news {
            Some(keeping).filter(|keeping| !keeping.diffs.is_empty())
        } else {
            None
        };
        let (words, colour) = match (news, kept) {
            (_, Some(keeping)) => (
                say!(
                    language,
                    "saved",
                    files = Vec::from_iter(
                        keeping.diffs.iter().map(|diff| wording::file_name(&diff.name))
                    )
                    .join(", ")
                ),
                palette.good,
            ),
            (Ok(Done::Undone(names)), _) => {
                (say!(language, "undone", files = names.join(", ")), palette.muted)
            }
            (Ok(_), _) => (say!(language, "facts-nothing-to-save"), palette.muted),
            (Err(error @ Error::Rehearsal { cause: Refusal::Cancelled, .. }), _) => {
                (wording::error(language, error), palette.muted)
            }
            (Err(error), _) => (wording::error(language, error), palette.error),
        };
        text::wrapped(ui, words, fonts::strong(13.0), colour);
        let is_done = ui.horizontal(|ui| {
            let undoes =
                kept.is_some() && ui.add(Button::new(say!(language, "undo-save"))).clicked();
            kept.filter(|_| undoes)
                .into_iter()
                .for_each(|keeping| shell.send(Errand::Undo(keeping.clone())));
            ui.add(Button::new(say!(language, "facts-done"))).clicked() || undoes
        });
        divider(ui);
        kept.into_iter()
            .for_each(|keeping| show_change(ui, keeping, outlook, &mut self.diff, language));
        is_done.inner
    }

    fn copy_button(
        &mut self,
        ui: &mut Ui,
        key: &'static str,
        words: impl FnOnce() -> String,
        language: Language,
    ) -> egui::Response {
        let is_copied = self.copied.is_some_and(|(own, _)| own == key);
        let response = ui.add(Button::new(say!(language, if is_copied { "copied" } else { key })));
        if response.clicked() {
            ui.ctx().copy_text(words());
            self.copied = Some((key, ui.input(|input| input.time)));
        }
        response
    }

    fn show_ways_on(
        &mut self,
        ui: &mut Ui,
        height: f32,
        outlook: &Arc<Outlook>,
        shell: &mut Shell,
    ) {
        let (language, palette, commands) =
            (shell.language, palette(ui), outlook.snapshot.locator.agent.commands());
        let title = if commands.compact_takes_instructions {
            "instruction-title"
        } else {
            "instruction-message-title"
        };
        text::single(
            ui,
            say!(language, title, command = commands.compact),
            fonts::strong(14.0),
            palette.text,
        );
        ui.add_space(2.0);
        self.texts.take_if(|texts| !Arc::ptr_eq(&texts.of, outlook));
        let write = || Texts {
            of: outlook.clone(),
            instruction: wording::compaction::instruction(language, outlook).map(Arc::from),
            reminder: wording::compaction::reminder(language, outlook, None).map(Arc::from),
        };
        let Texts { instruction, reminder, .. } = self.texts.get_or_insert_with(write).clone();
        match &instruction {
            Some(words) => {
                _ = ui.allocate_ui(vec2(ui.available_width(), (height - 200.0).max(112.0)), |ui| {
                    self.pane.show(ui, words, &fonts::SMALL, "")
                })
            }
            None => {
                _ = text::wrapped(
                    ui,
                    say!(language, "instruction-none"),
                    fonts::SMALL,
                    palette.muted,
                )
            }
        }
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            instruction
                .iter()
                .for_each(|words| _ = self.copy_button(ui, "copy", || words.to_string(), language));
            if let Some(reminder) = reminder {
                self.copy_button(ui, "reminder-copy", || reminder.to_string(), language)
                    .on_hover_text(say!(language, "reminder-hint"));
            }
        });
        ui.add_space(PADDING);
        text::single(ui, say!(language, "fresh-title"), fonts::strong(14.0), palette.text);
        text::wrapped(ui, say!(language, "fresh-detail"), fonts::SMALL, palette.muted);
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            if ui.add(Button::new(say!(language, "handoff-write"))).clicked() {
                shell.intents.push(Intent::Handoff);
            }
            if !shell.ticked.is_empty() {
                text::single(
                    ui,
                    say!(language, "handoff-ticked", count = shell.ticked.len()),
                    fonts::CAPTION,
                    palette.muted,
                );
            }
        });
    }
}

fn show_change(
    ui: &mut Ui,
    keeping: &Keeping,
    outlook: &Outlook,
    diff: &mut Diff,
    language: Language,
) {
    let palette = palette(ui);
    wording::compaction::consequences(language, outlook, keeping)
        .into_iter()
        .for_each(|words| _ = text::wrapped(ui, words, fonts::SMALL, palette.text));
    for file in &keeping.diffs {
        ui.add_space(4.0);
        text::single(ui, &file.name, fonts::strong(12.0), palette.muted);
        diff.show(ui, &file.lines, language);
    }
}
