//! A summary, beside the verdicts on it.

use ctxpane_language::say;
use ctxpane_workbench::compaction::{Outlook, Review};
use ctxpane_workbench::wording::compaction as words;
use egui::{Align, Layout, Ui, vec2};

use super::{Focus, Rehearsal, Side, fact};
use crate::Shell;
use crate::theme::{fonts, palette};
use crate::widgets::icons::Icon;
use crate::widgets::{Button, icon_button, text};

impl Side {
    pub(super) fn show_summary(
        &mut self,
        ui: &mut Ui,
        review: &Review,
        outlook: &Outlook,
        focus: &mut Focus,
        rehearsal: &mut Rehearsal,
        shell: &mut Shell,
    ) {
        let (language, palette, account) = (shell.language, palette(ui), &outlook.account);
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 24.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                if review.compaction.is_some() && account.reviews.len() > 1 {
                    if icon_button(ui, Icon::Right, &say!(language, "review-later")).clicked() {
                        focus.back = focus.back.saturating_sub(1);
                    }
                    focus.back += usize::from(
                        icon_button(ui, Icon::Left, &say!(language, "review-earlier")).clicked()
                            && focus.back + 1 < account.reviews.len(),
                    );
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    text::single(
                        ui,
                        words::review_title(language, review, &outlook.snapshot),
                        fonts::strong(14.0),
                        palette.text,
                    )
                });
            },
        );
        text::single(ui, words::tally(language, review), fonts::SMALL, palette.muted);
        let selected = review
            .facts
            .iter()
            .find(|reviewed| Some(account.facts[reviewed.fact].said.id) == focus.selected);
        ui.horizontal_wrapped(|ui| {
            if review.compaction.is_none() {
                let can_retry =
                    outlook.snapshot.locator.agent.commands().compact_takes_instructions
                        && !rehearsal.is_running();
                if can_retry && ui.add(Button::new(say!(language, "rehearsal-again"))).clicked() {
                    rehearsal.ask(words::instruction(language, outlook).unwrap_or_default());
                }
            } else if let Some(reminder) = words::reminder(language, outlook, Some(review)) {
                self.copy_button(ui, "reminder-copy", || reminder, language)
                    .on_hover_text(say!(language, "reminder-hint"));
            }
            selected.iter().for_each(|reviewed| {
                fact::show_link(ui, &account.facts[reviewed.fact], outlook, focus, shell)
            });
        });
        ui.add_space(4.0);
        match review.summary.text() {
            Some(summary) => self.pane.show(
                ui,
                summary,
                &fonts::SMALL,
                selected.and_then(|reviewed| review.nearest(reviewed)).unwrap_or_default(),
            ),
            None => {
                _ = text::wrapped(ui, say!(language, "review-sealed"), fonts::SMALL, palette.muted)
            }
        }
    }
}
