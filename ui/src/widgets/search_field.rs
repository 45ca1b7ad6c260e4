use egui::{
    Align2, Frame, Id, Margin, Rect, Response, RichText, Stroke, StrokeKind, TextEdit, Ui, vec2,
};

use super::icons::Icon;
use super::text;
use crate::theme::{RADIUS, fonts, palette};

/// `tally` is shown at the right end, such as how many things were found.
pub fn search_field(
    ui: &mut Ui,
    rect: Rect,
    id: Id,
    words: &mut String,
    hint: &str,
    tally: Option<String>,
) -> Response {
    let palette = palette(ui);
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let stroke =
        if has_focus { Stroke::new(1.5, palette.accent) } else { Stroke::new(1.0, palette.border) };
    ui.painter().rect(rect, RADIUS, palette.surface, stroke, StrokeKind::Inside);
    Icon::Search.paint(ui.painter(), rect.left_center() + vec2(14.0, 0.0), palette.muted);
    let mut inner = rect.shrink2(vec2(8.0, 0.0)).with_min_x(rect.left() + 26.0);
    if let Some(tally) = tally {
        inner.max.x = text::paint(
            ui.painter(),
            inner,
            Align2::RIGHT_CENTER,
            tally,
            fonts::CAPTION,
            palette.muted,
        )
        .left()
            - 4.0;
    }
    let field = TextEdit::singleline(words)
        .id(id)
        .frame(Frame::NONE)
        .margin(Margin::ZERO)
        .font(fonts::SMALL)
        .text_color(palette.text)
        .hint_text(RichText::new(hint).font(fonts::SMALL))
        .align(Align2::LEFT_CENTER)
        .char_limit(500)
        .return_key(None);
    let response = ui.place(inner, field);
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(hint));
    response
}
