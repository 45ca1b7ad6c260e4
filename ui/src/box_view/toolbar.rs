use ctxpane_language::figures::exact;
use ctxpane_language::say;
use ctxpane_workbench::live::{Command, Scene};
use egui::{Key, Rect, Ui};

use super::keys::{MODES, Pane, ZOOM};
use super::{BoxView, Mode};
use crate::Shell;
use crate::widgets::{Button, search_field, segmented, within};

const WIDEST_FIELD: f32 = 240.0;

impl BoxView {
    pub(super) fn show_toolbar(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        scene: &Scene,
        shell: &mut Shell,
    ) {
        let language = shell.language;
        let controls = |ui: &mut Ui| {
            let choice = |(mode, key, shortcut)| {
                (mode, say!(language, key), ui.ctx().format_shortcut(&shortcut))
            };
            let choices = MODES.map(choice);
            segmented(ui, &mut self.mode, &choices);
            if self.mode == Mode::InOrder && self.map.can_zoom(&scene.snapshot) {
                let button =
                    Button::new(say!(language, "zoom")).toggle(self.map.is_zoomed(&scene.snapshot));
                let hint = say!(language, "zoom-hint", shortcut = ui.ctx().format_shortcut(&ZOOM));
                if ui.add(button).on_hover_text(hint).clicked() {
                    self.map.toggle_zoom(&scene.snapshot);
                }
            }
            ui.cursor().left()
        };
        let left = within(ui, rect, |ui| ui.horizontal(controls).inner);

        let focus = &mut self.focus;
        let tally = scene.matches.as_ref().map(|_| {
            let count = exact(focus.lit_places().count() as u64);
            let current = focus.lit_places().position(|place| Some(place) == focus.place);
            current.map_or(count.clone(), |current| format!("{}/{count}", current + 1))
        });
        let place = rect.with_min_x(left.max(rect.right() - WIDEST_FIELD));
        let hint = say!(language, if place.width() < 140.0 { "find-short" } else { "find" });
        let field = search_field(ui, place, Pane::Find.id(), &mut focus.words, &hint, tally);
        if field.changed() {
            shell.ask(Command::Find(focus.words.clone()));
        }
        if field.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            focus.step(!ui.input(|input| input.modifiers.shift), scene, shell);
        }
    }
}
