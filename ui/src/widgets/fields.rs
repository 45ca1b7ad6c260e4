//! Text fields, and the dialog that holds them.

use egui::{Color32, Frame, Id, Margin, Modal, Response, RichText, Stroke, TextEdit, Ui};

use super::text;
use crate::theme::{GAP, RADIUS, fonts, palette};

/// `rows` above one makes room for several lines.
pub fn text_field(
    ui: &mut Ui,
    id: Id,
    name: &str,
    hint: &str,
    words: &mut String,
    rows: usize,
) -> Response {
    let palette = palette(ui);
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let stroke = Stroke::new(1.0, if has_focus { palette.accent } else { palette.border });
    let frame = Frame::NONE
        .fill(palette.surface)
        .stroke(stroke)
        .corner_radius(RADIUS)
        .inner_margin(Margin::symmetric(8, 6));
    let field = if rows > 1 {
        TextEdit::multiline(words).desired_rows(rows)
    } else {
        TextEdit::singleline(words).return_key(None)
    };
    let hint = RichText::new(hint).font(fonts::SMALL);
    let response = ui.add(
        field
            .id(id)
            .frame(frame)
            .font(fonts::SMALL)
            .text_color(palette.text)
            .hint_text(hint)
            .desired_width(f32::INFINITY),
    );
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(name));
    response
}

/// Whether Esc was pressed. A click beside the dialog does nothing, as it would lose what was typed.
pub fn dialog(ui: &Ui, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let palette = palette(ui);
    let frame = Frame::NONE
        .fill(palette.surface)
        .stroke(Stroke::new(1.0, palette.border))
        .corner_radius(12.0)
        .inner_margin(20.0);
    let modal = Modal::new(Id::unique("dialog"))
        .frame(frame.shadow(ui.visuals().popup_shadow))
        .backdrop_color(Color32::from_black_alpha(110));
    modal.show(ui.ctx(), |ui| {
        ui.set_width(width);
        text::single(ui, title, fonts::strong(17.0), palette.text);
        ui.add_space(GAP);
        contents(ui);
    });
    ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Escape))
}
