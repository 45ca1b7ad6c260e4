use egui::accesskit::Role;
use egui::{
    Align2, Color32, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, Widget, WidgetInfo, vec2,
};

use super::icons::Icon;
use super::{show_focus, text};
use crate::theme::{CONTROL_HEIGHT, GAP, Palette, RADIUS, fonts, palette};

pub struct Button {
    label: String,
    /// For screen readers, where the label alone would not say what it acts on.
    name: Option<String>,
    is_primary: bool,
    is_on: Option<bool>,
}

impl Button {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), name: None, is_primary: false, is_on: None }
    }

    pub fn primary(self) -> Self {
        Self { is_primary: true, ..self }
    }

    pub fn toggle(self, is_on: bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    pub fn about(self, subject: &str) -> Self {
        Self { name: Some(format!("{}: {subject}", self.label)), ..self }
    }
}

impl Widget for Button {
    fn ui(self, ui: &mut Ui) -> Response {
        let palette = palette(ui);
        let (fill, border, colour) = match (self.is_primary, self.is_on) {
            (true, _) => (palette.accent, palette.accent, Palette::on(palette.accent)),
            (_, Some(true)) => {
                (palette.tint(palette.accent), palette.dimmed(palette.accent), palette.accent)
            }
            _ => (palette.surface, palette.border, palette.text),
        };
        let font = if self.is_primary { fonts::strong(13.0) } else { fonts::SMALL };
        let galley =
            text::line(ui.painter(), &self.label, font, colour, ui.max_rect().width() - 22.0);
        let (rect, response) =
            ui.allocate_exact_size(vec2(galley.size().x + 22.0, CONTROL_HEIGHT), Sense::click());
        let name = self.name.as_ref().unwrap_or(&self.label);
        response.widget_info(|| WidgetInfo {
            selected: self.is_on,
            ..WidgetInfo::labeled(Role::Button, true, name)
        });
        let fill = if response.hovered() { fill.lerp_to_gamma(colour, 0.07) } else { fill };
        ui.painter().rect(rect, RADIUS, fill, Stroke::new(1.0, border), StrokeKind::Inside);
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
        show_focus(ui, &response);
        response
    }
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::click());
    let palette = palette(ui);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    if response.hovered() {
        ui.painter().rect_filled(rect, RADIUS, palette.sunken);
    }
    icon.paint(
        ui.painter(),
        rect.center(),
        if response.hovered() { palette.text } else { palette.muted },
    );
    show_focus(ui, &response);
    response.on_hover_text(name)
}

/// A row of choices, each a value with its label and its shortcut, of which one is chosen.
pub fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    choices: &[(T, String, String)],
) {
    let palette = palette(ui);
    let width_of = |label: &String| {
        text::line(ui.painter(), label, fonts::strong(13.0), palette.text, f32::INFINITY).size().x
            + 20.0
    };
    let widths: Vec<f32> = choices.iter().map(|(_, label, _)| width_of(label).round()).collect();
    let (track, whole) = ui.allocate_exact_size(
        vec2(widths.iter().sum::<f32>() + 4.0, CONTROL_HEIGHT),
        Sense::hover(),
    );
    ui.painter().rect_filled(track, RADIUS + 1.0, palette.sunken);
    let mut left = track.left() + 2.0;
    for (place, ((value, label, shortcut), width)) in choices.iter().zip(widths).enumerate() {
        let rect = Rect::from_x_y_ranges(left..=left + width, track.shrink(2.0).y_range());
        left += width;
        let response = ui.interact(rect, whole.id.with(place), Sense::click());
        if response.clicked() {
            *chosen = *value;
        }
        let is_chosen = chosen == value;
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, label));
        if is_chosen {
            ui.painter().rect(
                rect,
                RADIUS - 1.0,
                palette.surface,
                Stroke::new(1.0, palette.border),
                StrokeKind::Inside,
            );
        }
        let font = if is_chosen { fonts::strong(13.0) } else { fonts::SMALL };
        let colour = if is_chosen || response.hovered() { palette.text } else { palette.muted };
        text::paint(ui.painter(), rect, Align2::CENTER_CENTER, label, font, colour);
        show_focus(ui, &response);
        response.on_hover_text(shortcut);
    }
}

/// A short status on a wash of its colour.
pub fn pill(ui: &mut Ui, label: &str, colour: Color32) -> Response {
    let galley =
        text::line(ui.painter(), label, fonts::strong(12.0), colour, ui.available_width() - 18.0);
    let (rect, response) =
        ui.allocate_exact_size(vec2(galley.size().x + 18.0, 22.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, label));
    ui.painter().rect_filled(rect, 11.0, palette(ui).tint(colour));
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
    response
}

pub fn gauge(ui: &Ui, rect: Rect, share: f32, colour: Color32) {
    ui.painter().rect_filled(rect, rect.height() / 2.0, palette(ui).border);
    if share > 0.0 {
        let width = (rect.width() * share.min(1.0)).max(rect.height());
        ui.painter().rect_filled(rect.with_max_x(rect.left() + width), rect.height() / 2.0, colour);
    }
}

/// A row that can be chosen, on which the caller paints.
pub fn clickable(ui: &Ui, rect: Rect, id: egui::Id, name: &str, is_selected: bool) -> Response {
    let (response, palette) = (ui.interact(rect, id, Sense::click()), palette(ui));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, name));
    if is_selected || response.hovered() {
        ui.painter().rect_filled(
            rect,
            GAP,
            if is_selected { palette.tint(palette.accent) } else { palette.sunken },
        );
    }
    show_focus(ui, &response);
    response
}

/// The box of a checkbox, for a response that may cover more than it.
pub fn tick(ui: &Ui, rect: Rect, response: &Response, name: &str, is_on: bool, colour: Color32) {
    let palette = palette(ui);
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_on, name));
    let edge = if is_on || response.hovered() { colour } else { palette.muted };
    let fill = if is_on { colour } else { palette.surface };
    ui.painter().rect(rect, 4.0, fill, Stroke::new(1.2, edge), StrokeKind::Inside);
    if is_on {
        let tick =
            [vec2(-3.5, 0.0), vec2(-1.0, 2.8), vec2(3.8, -2.8)].map(|point| rect.center() + point);
        ui.painter().line(tick.to_vec(), Stroke::new(1.8, Palette::on(colour)));
    }
}

/// All of `rect` can be clicked, and the box is at its left.
pub fn checkbox(ui: &Ui, rect: Rect, id: egui::Id, name: &str, is_on: bool) -> Response {
    let response = ui.interact(rect, id, Sense::click());
    let own = Rect::from_center_size(rect.left_center() + vec2(9.0, 0.0), Vec2::splat(15.0));
    tick(ui, own, &response, name, is_on, palette(ui).accent);
    show_focus(ui, &response);
    response
}
