//! One fact: where it stands, and the change that would save it.

use ctxpane_language::say;
use ctxpane_workbench::compaction::{Fact, FactId, Opinion, Order, Outlook, Target};
use ctxpane_workbench::live::{Errand, Report};
use ctxpane_workbench::wording::{self, compaction as words};
use egui::{Align, Align2, Id, Layout, Ui, vec2};

use super::super::{WordingForm, list};
use super::{Focus, show_change};
use crate::theme::{fonts, palette};
use crate::widgets::icons::Icon;
use crate::widgets::{Button, Diff, checkbox, divider, icon_button, pill, text};
use crate::{Intent, Shell};

const TARGET_NAMES: [&str; 4] =
    ["target-decisions", "target-memory", "target-instructions", "target-progress"];

#[derive(Default)]
pub struct Details {
    /// The user's choice of a file, for that fact.
    target: Option<(FactId, Target)>,
    skips_reloading: bool,
}

pub(super) fn show_link(
    ui: &mut Ui,
    fact: &Fact,
    outlook: &Outlook,
    focus: &mut Focus,
    shell: &mut Shell,
) {
    if let Some((moment, block)) = fact.origin.place
        && ui.add(Button::new(say!(shell.language, "facts-in-box"))).clicked()
    {
        focus.left_at = Some(outlook.snapshot.contents.moment).filter(|&now| now != moment);
        shell.intents.push(Intent::Reveal { moment, block, words: fact.said.text.clone() });
    }
}

impl Details {
    /// Returns the order whose change is to be shown.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        fact: &Fact,
        report: &Report,
        focus: &mut Focus,
        diff: &mut Diff,
        shell: &mut Shell,
    ) -> Option<Order> {
        let (language, palette, outlook, id) =
            (shell.language, palette(ui), &*report.outlook, fact.said.id);
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 24.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                focus.selected.take_if(|_| {
                    icon_button(ui, Icon::Close, &say!(language, "facts-close")).clicked()
                });
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    text::single(
                        ui,
                        words::kind(language, fact.said.kind),
                        fonts::CAPTION,
                        palette.muted,
                    );
                    pill(ui, &words::standing(language, fact), list::colour_of(fact, palette));
                });
            },
        );
        text::wrapped(ui, words::words(fact), fonts::strong(14.0), palette.text);
        let original = fact.wording.as_ref().map(|_| {
            say!(
                language,
                "facts-original",
                words = ctxpane_text::one_line(&fact.said.statement(), 300)
            )
        });
        for line in original.into_iter().chain([words::details(language, fact).join(" · ")]) {
            text::wrapped(ui, line, fonts::CAPTION, palette.muted);
        }
        text::wrapped(
            ui,
            words::explanation(language, fact, outlook.snapshot.locator.agent),
            fonts::SMALL,
            palette.text,
        );
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            show_link(ui, fact, outlook, focus, shell);
            if let Some(file) =
                fact.file.as_ref().or(fact.conflict.as_ref().map(|conflict| &conflict.place))
                && ui
                    .add(Button::new(say!(
                        language,
                        "facts-in-file",
                        file = wording::file_name(&file.name)
                    )))
                    .clicked()
            {
                shell.intents.push(Intent::OpenFile { path: file.path.clone(), line: file.line });
            }
            if ui.add(Button::new(say!(language, "facts-reword"))).clicked() {
                focus.form = Some(WordingForm::new(Some(id), fact.statement()));
            }
            if ui
                .add(Button::new(say!(
                    language,
                    if fact.is_dismissed { "facts-restore" } else { "facts-dismiss" }
                )))
                .clicked()
            {
                shell.send(Errand::Note(if fact.is_dismissed {
                    Opinion::Restore(id)
                } else {
                    Opinion::Dismiss(id)
                }));
            }
        });
        (fact.is_in_force() && (fact.file.is_none() || fact.needs_saving()))
            .then(|| self.show_saving(ui, fact, report, diff, shell))
    }

    fn show_saving(
        &mut self,
        ui: &mut Ui,
        fact: &Fact,
        report: &Report,
        diff: &mut Diff,
        shell: &mut Shell,
    ) -> Order {
        let (language, palette, id) = (shell.language, palette(ui), fact.said.id);
        divider(ui);
        let is_written = fact.file.is_some();
        let mut target = self
            .target
            .filter(|&(of, _)| of == id)
            .map_or(Target::usual(fact), |(_, target)| target);
        if !is_written {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (own, key) in Target::ALL.into_iter().zip(TARGET_NAMES) {
                    let button = ui.add(
                        Button::new(say!(language, key))
                            .about(&say!(language, "facts-where"))
                            .toggle(own == target),
                    );
                    if button
                        .on_hover_text(words::target(&report.outlook, own).unwrap_or_default())
                        .clicked()
                    {
                        (target, self.target) = (own, Some((id, own)));
                    }
                }
            });
        }
        if !is_written && target != Target::Instructions {
            let (label, (_, row)) = (
                say!(language, "facts-reload"),
                ui.allocate_space(vec2(ui.available_width(), 24.0)),
            );
            self.skips_reloading ^=
                checkbox(ui, row, Id::unique("reload"), &label, !self.skips_reloading).clicked();
            text::paint(
                ui.painter(),
                row.with_min_x(row.left() + 24.0),
                Align2::LEFT_CENTER,
                label,
                fonts::SMALL,
                palette.text,
            );
        }
        let order = Order {
            facts: vec![id],
            target: (!is_written).then_some(target),
            reloads: is_written || !self.skips_reloading,
        };
        match report.plan.as_ref().filter(|(planned, _)| *planned == order).map(|(_, plan)| plan) {
            Some(Err(error)) => {
                _ = text::wrapped(ui, wording::error(language, error), fonts::SMALL, palette.error)
            }
            plan => {
                let label =
                    words::target(&report.outlook, target).filter(|_| !is_written).map_or_else(
                        || say!(language, "facts-pin"),
                        |file| say!(language, "facts-save-to", file = file),
                    );
                if ui.add(Button::new(label).primary()).clicked() {
                    shell.send(Errand::Keep(order.clone()));
                }
                plan.into_iter()
                    .flatten()
                    .for_each(|keeping| show_change(ui, keeping, &report.outlook, diff, language));
            }
        }
        order
    }
}
