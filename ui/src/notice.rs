//! Strips above the view, for what the user should know about what is below.

use std::time::Duration;

use ctxpane_language::say;
use ctxpane_workbench::{Error, Locator, wording};
use egui::{Align, Color32, Frame, Layout, Margin, Rect, Stroke, Ui};

use crate::Shell;
use crate::feed::Feed;
use crate::theme::{GAP, fonts, palette};
use crate::widgets::icons::Icon;
use crate::widgets::{icon_button, text, within};

/// Loading that ends sooner than this is not mentioned.
const PATIENCE: Duration = Duration::from_millis(200);
const PROBLEMS_SHOWN: usize = 3;

#[derive(Default)]
pub struct Notices {
    /// What the user has closed, with the session that it was about.
    dismissed: Vec<(Topic, Option<Locator>)>,
    /// Of something that was to be sent, copied or saved.
    pub failure: Option<Error>,
}

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    ModelTable,
    Problems,
    PickedUp,
}

impl Notices {
    /// Returns the height at which the view below may begin.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, feed: &mut Feed, shell: &mut Shell) -> f32 {
        let (language, palette) = (shell.language, palette(ui));
        let close = say!(language, "dismiss");
        within(ui, rect, |ui| {
            ui.spacing_mut().item_spacing.y = GAP;
            for error in [&mut feed.error, &mut self.failure] {
                error.take_if(|error| {
                    strip(ui, &wording::error(language, error), palette.error, Some(&close))
                });
            }
            match feed.opening_since.map(|since| PATIENCE.checked_sub(since.elapsed())) {
                Some(Some(left)) => ui.ctx().request_repaint_after(left),
                Some(None) => _ = strip(ui, &say!(language, "opening"), palette.accent, None),
                None => {}
            }
            let mut closable =
                |ui: &mut Ui, topic, session: Option<&Locator>, message: &str, colour| {
                    let about = (topic, session.cloned());
                    if !self.dismissed.contains(&about) && strip(ui, message, colour, Some(&close))
                    {
                        self.dismissed.push(about);
                    }
                };
            if let Some(error) = &feed.workbench.models_error {
                closable(
                    ui,
                    Topic::ModelTable,
                    None,
                    &wording::error(language, error),
                    palette.warning,
                );
            }
            if let Some(scene) = &feed.scene {
                let session = Some(&scene.snapshot.locator);
                if let Some(error) = &scene.stalled {
                    let message =
                        say!(language, "stalled", error = wording::error(language, error));
                    strip(ui, &message, palette.warning, None);
                }
                let mut problems = wording::problems(language, &scene.snapshot.outline);
                if let Some(more @ 1..) = problems.len().checked_sub(PROBLEMS_SHOWN) {
                    problems
                        .splice(PROBLEMS_SHOWN.., [say!(language, "problems-more", count = more)]);
                }
                if !problems.is_empty() {
                    closable(
                        ui,
                        Topic::Problems,
                        session,
                        &problems.join("  ·  "),
                        palette.warning,
                    );
                }
                if scene.picked_up {
                    closable(
                        ui,
                        Topic::PickedUp,
                        session,
                        &say!(language, "picked-up"),
                        palette.accent,
                    );
                }
            }
            ui.cursor().top()
        })
    }
}

/// Whether its close button, if it has one, was clicked.
fn strip(ui: &mut Ui, message: &str, colour: Color32, close: Option<&str>) -> bool {
    let palette = palette(ui);
    let frame = Frame::NONE
        .fill(palette.tint(colour))
        .stroke(Stroke::new(1.0, palette.dimmed(colour)))
        .corner_radius(GAP)
        .inner_margin(Margin { left: 12, right: 4, top: 4, bottom: 4 });
    let contents = |ui: &mut Ui| {
        let is_closed = close.is_some_and(|name| icon_button(ui, Icon::Close, name).clicked());
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            Frame::NONE
                .inner_margin(Margin::symmetric(0, 3))
                .show(ui, |ui| text::wrapped(ui, message, fonts::SMALL, colour));
        });
        is_closed
    };
    frame.show(ui, |ui| ui.with_layout(Layout::right_to_left(Align::Min), contents).inner).inner
}
