use ctxpane_language::say;
use ctxpane_workbench::live::{Command, Report};
use ctxpane_workbench::{Moment, wording};
use egui::{Rect, Ui, vec2};

use super::rehearsal::Rehearsal;
use crate::Shell;
use crate::theme::{PADDING, fonts, palette};
use crate::widgets::{Button, from_right, text, within};

pub fn show(
    ui: &mut Ui,
    rect: Rect,
    Report { outlook, .. }: &Report,
    rehearsal: &mut Rehearsal,
    shell: &mut Shell,
) {
    let (language, palette, is_narrow) = (shell.language, palette(ui), rect.width() < 900.0);
    let buttons_left =
        from_right(ui, rect.with_max_y(rect.top() + if is_narrow { 32.0 } else { 54.0 }), |ui| {
            let unsaved = outlook.unsaved();
            if !unsaved.is_empty()
                && ui
                    .add(
                        Button::new(say!(language, "facts-save-all", count = unsaved.len()))
                            .primary(),
                    )
                    .clicked()
            {
                shell.keep(unsaved);
            }
            let (key, is_past) = match outlook.snapshot.contents.moment {
                _ if rehearsal.is_running() => ("rehearsal-cancel", false),
                Moment::Request(_) => ("back-to-now", true),
                Moment::Now => {
                    (if is_narrow { "rehearsal-open-short" } else { "rehearsal-open" }, false)
                }
            };
            match ui.add(Button::new(say!(language, key))).clicked() {
                true if is_past => shell.ask(Command::Go(Moment::Now)),
                true if rehearsal.is_running() => rehearsal.cancel(),
                true => rehearsal.ask(String::new()),
                false => {}
            }
            ui.cursor().right()
        });
    let (headline, detail) = wording::compaction::headline(language, outlook);
    let (upper, lower) = rect.translate(vec2(0.0, 3.0)).split_top_bottom_at_y(rect.top() + 35.0);
    let right = buttons_left - PADDING;
    within(ui, upper.with_max_x(right), |ui| {
        text::single(ui, headline, fonts::strong(20.0), palette.text)
    });
    within(ui, if is_narrow { lower } else { lower.with_max_x(right) }, |ui| {
        text::single(ui, detail, fonts::SMALL, palette.muted)
    });
}
