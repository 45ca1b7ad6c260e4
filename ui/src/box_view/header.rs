use ctxpane_language::figures::exact;
use ctxpane_language::say;
use ctxpane_workbench::live::{Command, Scene};
use ctxpane_workbench::{Moment, wording};
use egui::{Rect, Ui, vec2};

use crate::Shell;
use crate::theme::{PADDING, fonts, palette};
use crate::widgets::icons::Icon;
use crate::widgets::{from_right, icon_button, pill, text, within};

pub const HEIGHT: f32 = 66.0;

pub fn show(ui: &mut Ui, rect: Rect, scene: &Scene, shell: &mut Shell) {
    let (language, palette, snapshot) = (shell.language, palette(ui), &scene.snapshot);
    let upper = rect.with_max_y(rect.top() + 30.0);
    let lower = Rect::from_min_size(upper.left_bottom() + vec2(0.0, 3.0), vec2(rect.width(), 22.0));

    // Set lower than the larger figure beside it, so that the two share a baseline.
    let window_left = from_right(ui, upper.translate(vec2(0.0, 3.0)), |ui| {
        let window = text::single(
            ui,
            format!("/ {}", exact(snapshot.window.tokens)),
            fonts::BODY,
            palette.muted,
        );
        window.on_hover_text(wording::window(language, snapshot.window)).rect.left()
    });
    let figures_left = from_right(ui, upper.with_max_x(window_left - 6.0), |ui| {
        let total = text::single(ui, wording::total(snapshot), fonts::strong(24.0), palette.text);
        total.on_hover_text(wording::basis(language, snapshot)).rect.left()
    });
    let urgency =
        snapshot.window.compacts_at.map(|limit| palette.urgency(snapshot.contents.total, limit));
    let headroom = wording::headroom(language, snapshot.headroom);
    let pill_left = from_right(ui, lower, |ui| {
        pill(ui, &headroom, urgency.unwrap_or(palette.muted)).rect.left()
    });

    let title = scene
        .parent
        .as_ref()
        .and_then(|parent| parent.run.task.as_deref())
        .or(snapshot.outline.title.as_deref());
    within(ui, upper.with_max_x(figures_left - PADDING).with_min_y(upper.top() + 3.0), |ui| {
        ui.horizontal(|ui| {
            if let Some(parent) = &scene.parent {
                let name = say!(
                    language,
                    "subagent-back",
                    title = wording::title(language, parent.title.as_deref())
                );
                if icon_button(ui, Icon::Left, &name).clicked() {
                    shell.ask(Command::Back);
                }
            }
            text::single(ui, wording::title(language, title), fonts::strong(20.0), palette.text);
        });
    });
    let mut details = vec![wording::whereabouts(snapshot)];
    if snapshot.outline.is_subagent {
        details.insert(0, say!(language, "subagent"));
    }
    if snapshot.contents.moment != Moment::Now {
        details.insert(0, wording::moment(language, snapshot));
    }
    within(ui, lower.with_max_x(pill_left - PADDING).with_min_y(lower.top() + 2.0), |ui| {
        text::single(ui, details.join(" · "), fonts::SMALL, palette.muted);
    });
}
