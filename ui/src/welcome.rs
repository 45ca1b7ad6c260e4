//! What is shown while there is no session to show.

use ctxpane_language::say;
use egui::{Rect, Sense, Ui, Vec2, vec2};

use crate::feed::Feed;
use crate::theme::{PADDING, fonts, palette};
use crate::widgets::{Button, card, divider, icons, text, within};
use crate::{Intent, Shell};

pub fn show(ui: &mut Ui, rect: Rect, feed: &Feed, shell: &mut Shell) {
    if feed.opening_since.is_some() {
        return;
    }
    let (language, palette) = (shell.language, palette(ui));
    let inner = card(ui, rect);
    let column = Rect::from_center_size(inner.center(), vec2(500.0, 440.0).min(inner.size()));
    let has_sessions = feed.sessions.as_ref().is_some_and(|sessions| !sessions.is_empty());
    let (title, body) =
        if has_sessions { ("choose-title", "choose-body") } else { ("empty-title", "empty-body") };
    within(ui, column, |ui| {
        let (mark, _) = ui.allocate_exact_size(Vec2::splat(44.0), Sense::hover());
        icons::logo(ui.painter(), mark, palette);
        ui.add_space(PADDING);
        text::wrapped(ui, say!(language, title), fonts::strong(20.0), palette.text);
        text::wrapped(ui, say!(language, body), fonts::BODY, palette.muted);
        ui.add_space(PADDING);
        ui.horizontal(|ui| {
            if ui.add(Button::new(say!(language, "demo-start")).primary()).clicked() {
                shell.intents.push(Intent::StartDemo);
            }
            text::single(ui, say!(language, "demo-about"), fonts::SMALL, palette.muted);
        });
        ui.add_space(PADDING);
        divider(ui);
        text::single(ui, say!(language, "looked-in"), fonts::strong(13.0), palette.text);
        ui.add_space(4.0);
        egui::Grid::new("places").spacing(vec2(PADDING, 6.0)).num_columns(2).show(ui, |ui| {
            for (agent, folder) in feed.workbench.places() {
                ui.label(egui::RichText::new(agent).font(fonts::SMALL).color(palette.muted));
                text::single(ui, folder, fonts::CODE, palette.text);
                ui.end_row();
            }
        });
    });
}
