use std::path::PathBuf;

use ctxpane_language::{Language, say};
use ctxpane_workbench::files::Desk;
use ctxpane_workbench::wording;
use egui::{Align2, Id, Sense, Ui, vec2};

use super::heading;
use crate::theme::{CONTROL_HEIGHT, GAP, fonts, palette};
use crate::widgets::{Button, Diff, clickable, text};

#[derive(Default)]
pub struct Versions {
    /// The file whose versions are on their way.
    asked_for: Option<PathBuf>,
    diff: Diff,
}

impl Versions {
    /// Whether they are still wanted.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, language: Language) -> bool {
        let (palette, path) = (palette(ui), desk.current().map(|draft| draft.path.clone()));
        heading(ui, say!(language, "versions-title"));
        let Some(versions) = &desk.versions else {
            (std::mem::replace(&mut self.asked_for, path.clone()) != path)
                .then(|| desk.load_versions());
            return true;
        };
        self.asked_for = None;
        if versions.is_empty() {
            text::wrapped(ui, say!(language, "versions-none"), fonts::SMALL, palette.muted);
        }
        let (mut chosen, mut restored) = (None, None);
        for (version, number) in versions.iter().zip((1..=versions.len()).rev()) {
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::hover());
            let open = desk.version.as_ref().filter(|(own, ..)| *own == number);
            if ui.is_rect_visible(rect.expand(CONTROL_HEIGHT * 2.0)) {
                let (time, label, inner) = (
                    wording::time(version.time),
                    wording::files::version(language, version),
                    rect.shrink2(vec2(GAP, 0.0)),
                );
                chosen = chosen.or(clickable(
                    ui,
                    rect,
                    Id::unique(("version", number)),
                    &format!("{label}, {time}"),
                    open.is_some(),
                )
                .clicked()
                .then_some(number));
                let time = text::paint(
                    ui.painter(),
                    inner,
                    Align2::RIGHT_CENTER,
                    time,
                    fonts::CAPTION,
                    palette.muted,
                );
                text::paint(
                    ui.painter(),
                    inner.with_max_x(time.left() - GAP),
                    Align2::LEFT_CENTER,
                    label,
                    fonts::SMALL,
                    palette.text,
                );
            }
            match open {
                Some((_, _, changes)) if changes.is_empty() => {
                    _ = text::wrapped(
                        ui,
                        say!(language, "version-same"),
                        fonts::SMALL,
                        palette.muted,
                    )
                }
                Some((_, old, changes)) => {
                    restored = ui
                        .add(Button::new(say!(language, "restore")).primary())
                        .clicked()
                        .then(|| old.clone());
                    self.diff.show(ui, changes, language);
                }
                None => {}
            }
        }
        chosen.into_iter().for_each(|number| desk.load_version(number));
        let Some((old, draft)) = restored.zip(desk.current_mut()) else { return true };
        draft.set_text(&old);
        desk.version = None;
        false
    }
}
