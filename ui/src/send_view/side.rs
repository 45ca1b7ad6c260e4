//! What is masked, each with its switch.

use ctxpane_language::say;
use ctxpane_text::one_line;
use ctxpane_workbench::send::{Job, Masked};
use ctxpane_workbench::wording;
use egui::{Align, Align2, Id, Layout, Rect, ScrollArea, Sense, Stroke, Ui, UiBuilder, vec2};

use super::{State, Wanted};
use crate::theme::{GAP, fonts, palette};
use crate::widgets::{Button, checkbox, text, within};

const ROW_HEIGHT: f32 = 46.0;

pub fn show(ui: &mut Ui, rect: Rect, state: &mut State) {
    let (language, palette) = (state.order.language, palette(ui));
    let foot_top = foot(
        &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::bottom_up(Align::Min))),
        state,
    );
    let outgoing = state.composed.as_ref().and_then(|composed| composed.outgoing.as_ref().ok());
    let masked = outgoing.map_or(&[][..], |outgoing| &outgoing.masked);
    within(ui, rect.with_max_y(foot_top - GAP).with_max_x(rect.right() + 12.0), |ui| {
        let count = masked.iter().filter(|masked| masked.stand_in.is_some()).count();
        let title = if count == 0 && !masked.is_empty() || outgoing.is_none() {
            say!(language, "masked-none")
        } else {
            say!(language, "masked-count", count = count)
        };
        text::single(ui, title, fonts::strong(15.0), palette.text);
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        if masked.is_empty() {
            ui.set_width(rect.width());
            text::wrapped(ui, say!(language, "masked-about"), fonts::SMALL, palette.muted);
        }
        ScrollArea::vertical().id_salt("masked").auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            masked.len(),
            |ui, in_sight| {
                for masked in &masked[in_sight] {
                    let (place, _) =
                        ui.allocate_exact_size(vec2(rect.width(), ROW_HEIGHT), Sense::hover());
                    if row(ui, place, masked, language)
                        && !state.order.unmasked.remove(&masked.value)
                    {
                        state.order.unmasked.insert(masked.value.clone());
                    }
                }
            },
        );
    });
}

/// Whether it was switched. A secret or a personal number is not shown, even here.
fn row(ui: &Ui, rect: Rect, masked: &Masked, language: ctxpane_language::Language) -> bool {
    let (palette, kind) = (palette(ui), wording::send::kind(language, masked.kind()));
    let is_hidden = masked.kind().is_secret() || masked.kind().is_personal_detail();
    let (title, kind) =
        if is_hidden { (kind, None) } else { (one_line(&masked.value, 60), Some(kind)) };
    let stand_in = masked.stand_in.clone().unwrap_or_else(|| say!(language, "masked-off"));
    ui.painter().hline(rect.x_range(), rect.top() + 0.5, Stroke::new(1.0, palette.border));
    let response = checkbox(
        ui,
        rect,
        Id::unique(("masked", &masked.value)),
        &format!("{title}: {stand_in}"),
        masked.stand_in.is_some(),
    );
    let (upper, lower) = rect
        .with_min_x(rect.left() + 26.0)
        .shrink2(vec2(0.0, 5.0))
        .split_top_bottom_at_fraction(0.5);
    text::paint(ui.painter(), upper, Align2::LEFT_CENTER, title, fonts::SMALL, palette.text);
    let (font, colour) = if masked.stand_in.is_some() {
        (fonts::CODE, palette.warning)
    } else {
        (fonts::CAPTION, palette.error)
    };
    let written = text::paint(ui.painter(), lower, Align2::LEFT_CENTER, stand_in, font, colour);
    if masked.times > 1 {
        text::paint(
            ui.painter(),
            lower.with_min_x(written.right() + GAP),
            Align2::LEFT_CENTER,
            format!("× {}", masked.times),
            fonts::CAPTION,
            palette.muted,
        );
    }
    kind.into_iter().fold(response, egui::Response::on_hover_text).clicked()
}

/// Returns where it begins.
fn foot(ui: &mut Ui, state: &mut State) -> f32 {
    let (language, palette) = (state.order.language, palette(ui));
    ui.spacing_mut().item_spacing.y = GAP;
    let Some(words) = state
        .selected
        .as_ref()
        .map(|selected| selected.words.clone())
        .filter(|words| !words.is_empty())
    else {
        let project = state.project();
        ui.horizontal(|ui| {
            if ui
                .add(Button::new(say!(language, "glossary-count", count = state.glossary.len())))
                .clicked()
            {
                state.wanted = Some(Wanted::Glossary(String::new()));
            }
            text::single(ui, project, fonts::CAPTION, palette.muted)
                .on_hover_text(say!(language, "send-project"));
        });
        return text::wrapped(ui, say!(language, "masked-hint"), fonts::SMALL, palette.muted)
            .rect
            .top();
    };
    if ui.add(Button::new(say!(language, "glossary-add-selected"))).clicked() {
        (state.wanted, state.selected) = (Some(Wanted::Glossary(words.clone())), None);
    }
    if ui.add(Button::new(say!(language, "mask-selected")).primary()).clicked() {
        state.selected = None;
        state.ask(Job::Mask(words.clone()));
    }
    if !ui.ctx().egui_wants_keyboard_input()
        && ui.input(|input| input.events.contains(&egui::Event::Copy))
    {
        ui.ctx().copy_text(words.clone());
    }
    text::single(ui, format!("“{}”", one_line(&words, 60)), fonts::strong(13.0), palette.text)
        .rect
        .top()
}
