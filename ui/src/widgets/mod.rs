//! The controls that every view is built from.

mod controls;
mod diff;
mod fields;
pub mod icons;
mod search_field;
mod slider;
pub mod text;
mod text_pane;
pub mod wrap;

use egui::{Color32, Layout, Painter, Rect, Response, Stroke, StrokeKind, Ui, UiBuilder, pos2};

pub use controls::{Button, checkbox, clickable, gauge, icon_button, pill, segmented, tick};
pub use diff::{Diff, band};
pub use fields::{dialog, text_field};
pub use search_field::search_field;
pub use slider::slider;
pub use text_pane::TextPane;

use crate::theme::{PADDING, RADIUS, palette};

/// Lays `contents` out in `rect` from the top down, whatever `ui` itself has used.
pub fn within<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let layout = Layout::top_down(egui::Align::Min);
    contents(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(layout)))
}

/// Lays `contents` out along `rect` from its right end.
pub fn from_right<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let layout = Layout::right_to_left(egui::Align::Center);
    contents(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(layout)))
}

/// Paints a card and returns the room inside it.
pub fn card(ui: &Ui, rect: Rect) -> Rect {
    let palette = palette(ui);
    ui.painter().rect(
        rect,
        10.0,
        palette.surface,
        Stroke::new(1.0, palette.border),
        StrokeKind::Inside,
    );
    rect.shrink(PADDING)
}

pub fn divider(ui: &mut Ui) {
    let (rect, _) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 13.0), egui::Sense::hover());
    ui.painter().hline(rect.x_range(), rect.center().y, Stroke::new(1.0, palette(ui).border));
}

/// Shows where the keyboard is, and that the thing under the pointer can be clicked.
pub fn show_focus(ui: &Ui, response: &Response) {
    if response.has_focus() {
        let stroke = Stroke::new(2.0, palette(ui).accent);
        ui.painter().rect_stroke(response.rect, RADIUS, stroke, StrokeKind::Inside);
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.hovered() {
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
    }
}

/// Keeps the arrow keys for a focused widget that moves within itself.
pub fn hold_arrow_keys(ui: &Ui, response: &Response) {
    let filter = egui::EventFilter {
        horizontal_arrows: true,
        vertical_arrows: true,
        escape: true,
        ..Default::default()
    };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
}

/// Drops word of what was just done, and when, once it has been on screen long enough.
pub fn expire_confirmation<T>(ui: &Ui, confirmation: &mut Option<(T, f64)>) {
    const SECONDS: f64 = 2.0;
    let now = ui.input(|input| input.time);
    confirmation.take_if(|(_, at)| now - *at >= SECONDS);
    if let Some((_, at)) = confirmation {
        ui.ctx().request_repaint_after_secs((*at + SECONDS - now) as f32);
    }
}

/// Diagonal lines that carry on from one rectangle to the next.
pub fn hatch(painter: &Painter, rect: Rect, colour: Color32) {
    const PITCH: f32 = 8.0;
    let painter = painter.with_clip_rect(rect.shrink(0.5));
    let (first, last) =
        ((rect.left() + rect.top()) / PITCH, (rect.right() + rect.bottom()) / PITCH);
    for line in first as i32..=last as i32 {
        let sum = line as f32 * PITCH;
        let ends = [pos2(sum - rect.top(), rect.top()), pos2(sum - rect.bottom(), rect.bottom())];
        painter.line_segment(ends, Stroke::new(1.2, colour));
    }
}
