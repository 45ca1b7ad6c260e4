//! What subagents read, against what they handed back.

use ctxpane_language::figures::{about, short};
use ctxpane_language::say;
use ctxpane_workbench::live::{Command, Parent};
use ctxpane_workbench::{Category, Snapshot, wording};
use egui::{Sense, Ui, vec2};

use crate::Shell;
use crate::theme::{PADDING, fonts, palette};
use crate::widgets::{Button, TextPane, divider, gauge, text};

const MOST_SHOWN: usize = 30;
const ANSWER_HEIGHT: f32 = 220.0;

/// Those whose call is in the box come first; the newest of each kind before the older.
pub fn show_list(ui: &mut Ui, snapshot: &Snapshot, shell: &mut Shell) {
    let (language, palette) = (shell.language, palette(ui));
    if snapshot.subagents.is_empty() {
        return;
    }
    ui.add_space(PADDING);
    text::single(ui, say!(language, "subagents-title"), fonts::strong(15.0), palette.text);
    let (in_box, others): (Vec<_>, Vec<_>) =
        snapshot.subagents.iter().rev().partition(|run| run.call.is_some());
    for run in in_box.into_iter().chain(others).take(MOST_SHOWN) {
        let task = wording::title(language, run.task.as_deref());
        divider(ui);
        text::single(ui, &task, fonts::strong(13.0), palette.text);
        text::wrapped(ui, wording::subagent(language, run), fonts::SMALL, palette.muted);
        ui.add_space(2.0);
        if ui.add(Button::new(say!(language, "subagent-open")).about(&task)).clicked() {
            shell.ask(Command::OpenSubagent(run.locator.clone()));
        }
    }
}

pub fn show_answer(
    ui: &mut Ui,
    parent: &Parent,
    snapshot: &Snapshot,
    pane: &mut TextPane,
    shell: &Shell,
) {
    let (language, palette) = (shell.language, palette(ui));
    text::single(ui, say!(language, "answer-title"), fonts::strong(15.0), palette.text);
    divider(ui);
    if parent.run.answer.is_empty() {
        let key = if parent.run.call.is_some() { "answer-pending" } else { "answer-gone" };
        text::wrapped(ui, say!(language, key), fonts::SMALL, palette.muted);
    } else {
        let (returned, total) = (parent.run.returned, snapshot.contents.total);
        let words = say!(language, "answer-size", returned = about(returned), total = short(total));
        text::wrapped(ui, words, fonts::SMALL, palette.text);
        let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
        gauge(
            ui,
            bar.shrink2(vec2(0.0, 4.0)),
            returned as f32 / total.max(1) as f32,
            palette.fill(Category::Results),
        );
        ui.allocate_ui(vec2(ui.available_width(), ANSWER_HEIGHT), |ui| {
            pane.show(ui, &parent.answer.without_secrets, &fonts::SMALL, "")
        });
    }
    ui.add_space(PADDING);
}
