//! The shortcuts that work wherever the focus is.

use ctxpane_workbench::Moment;
use ctxpane_workbench::live::{Command, Scene};
use egui::{Id, Key, KeyboardShortcut, Modifiers, Ui};

use super::{BoxView, Mode, chart};
use crate::Shell;

const FIND: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::F);
pub(super) const ZOOM: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::E);
pub(super) const MODES: [(Mode, &str, KeyboardShortcut); 3] = [
    (Mode::InOrder, "mode-in-order", KeyboardShortcut::new(Modifiers::COMMAND, Key::Num1)),
    (Mode::BySize, "mode-by-size", KeyboardShortcut::new(Modifiers::COMMAND, Key::Num2)),
    (Mode::List, "mode-list", KeyboardShortcut::new(Modifiers::COMMAND, Key::Num3)),
];

/// The places that F6 goes round.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) enum Pane {
    Find,
    /// The map or the list, whichever is shown.
    Blocks,
    Chart,
}

impl Pane {
    pub fn id(self) -> Id {
        Id::unique(("pane", self))
    }
}

pub(super) fn pressed(ui: &Ui, key: Key) -> bool {
    ui.input(|input| input.modifiers.is_none() && input.key_pressed(key))
}

impl BoxView {
    pub(super) fn take_keys(&mut self, ui: &Ui, scene: &Scene, shell: &mut Shell) {
        let used =
            |shortcut: KeyboardShortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut));
        let focus_on = |pane: Pane| ui.memory_mut(|memory| memory.request_focus(pane.id()));
        let focused = ui.memory(egui::Memory::focused);
        if used(FIND) {
            focus_on(Pane::Find);
        }
        if used(ZOOM) {
            self.map.toggle_zoom(&scene.snapshot);
        }
        if let Some((mode, ..)) = MODES.into_iter().find(|&(.., shortcut)| used(shortcut)) {
            self.mode = mode;
            focus_on(Pane::Blocks);
        }
        if pressed(ui, Key::F6) {
            let panes = [Pane::Blocks, Pane::Chart, Pane::Find];
            let current = panes.iter().position(|pane| Some(pane.id()) == focused);
            focus_on(panes[current.map_or(0, |place| (place + 1) % panes.len())]);
        }
        // In a text field these keys move by words.
        for (key, step) in [(Key::ArrowLeft, -1), (Key::ArrowRight, 1)] {
            if focused != Some(Pane::Find.id()) && used(KeyboardShortcut::new(Modifiers::ALT, key))
            {
                chart::step(&scene.snapshot, step, shell);
            }
        }
        if pressed(ui, Key::Escape) {
            self.back_out(scene, shell);
        }
    }

    /// Undoes the innermost way in which the user has narrowed the view.
    fn back_out(&mut self, scene: &Scene, shell: &mut Shell) {
        if self.focus.place.is_some() {
            self.focus.select(None, scene, shell);
        } else if self.focus.is_filtering() {
            self.focus.clear_filters(shell);
        } else if scene.snapshot.contents.moment != Moment::Now {
            shell.ask(Command::Go(Moment::Now));
        } else if scene.parent.is_some() {
            shell.ask(Command::Back);
        }
    }
}
