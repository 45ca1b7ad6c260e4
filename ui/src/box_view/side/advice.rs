use ctxpane_language::say;
use ctxpane_workbench::live::Scene;
use ctxpane_workbench::wording;
use egui::Ui;

use crate::Shell;
use crate::box_view::focus::Focus;
use crate::theme::{fonts, palette};
use crate::widgets::{Button, divider, expire_confirmation, text};

const SHOWN_AT_FIRST: usize = 3;
const MOST_SHOWN: usize = 50;

#[derive(Default)]
pub struct AdviceList {
    is_unfolded: bool,
    /// The title of the advice whose remedy was copied, and when.
    copied: Option<(String, f64)>,
}

impl AdviceList {
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, focus: &mut Focus, shell: &mut Shell) {
        let (language, palette, all) = (shell.language, palette(ui), &scene.snapshot.advice);
        let now = ui.input(|input| input.time);
        expire_confirmation(ui, &mut self.copied);
        text::single(ui, say!(language, "advice-title"), fonts::strong(15.0), palette.text);
        if all.is_empty() {
            divider(ui);
            text::wrapped(ui, say!(language, "advice-none"), fonts::SMALL, palette.muted);
        }
        for advice in all.iter().take(if self.is_unfolded { MOST_SHOWN } else { SHOWN_AT_FIRST }) {
            let counsel = wording::counsel(language, &scene.snapshot, advice);
            divider(ui);
            text::wrapped(ui, &counsel.title, fonts::strong(13.0), palette.text);
            text::wrapped(ui, &counsel.detail, fonts::SMALL, palette.muted);
            ui.add_space(2.0);
            ui.horizontal_wrapped(|ui| {
                let key = Focus::key_of(advice, scene);
                let is_shown = focus.spotlight == Some(key);
                if ui
                    .add(Button::new(say!(language, "show")).toggle(is_shown).about(&counsel.title))
                    .clicked()
                {
                    focus.spotlight = (!is_shown).then_some(key);
                    ui.ctx().request_repaint();
                }
                let is_copied =
                    self.copied.as_ref().is_some_and(|(title, _)| *title == counsel.title);
                let action = if is_copied { say!(language, "copied") } else { counsel.action };
                if ui
                    .add(Button::new(action).about(&counsel.title))
                    .on_hover_text(&counsel.remedy)
                    .clicked()
                {
                    ui.ctx().copy_text(counsel.remedy);
                    self.copied = Some((counsel.title, now));
                }
            });
        }
        if let Some(more @ 1..) = all.len().min(MOST_SHOWN).checked_sub(SHOWN_AT_FIRST) {
            divider(ui);
            let label = if self.is_unfolded {
                say!(language, "show-fewer")
            } else {
                say!(language, "show-more", count = more)
            };
            self.is_unfolded ^= ui.add(Button::new(label)).clicked();
        }
    }
}
