//! Draws one entry of any kind.

use ctxpane_language::{Language, say};
use ctxpane_text::{one_line, printable, shorten};
use egui::accesskit::Role;
use egui::{Align2, Id, Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::{Act, Details, Face};
use crate::theme::{GAP, Palette, RADIUS, fonts, palette};
use crate::widgets::{Button, from_right, pill, text, tick, within};

const FIRST_LINE: f32 = 36.0;
const INSET: f32 = 24.0;
const LONGEST_FACT: usize = 4_000;

#[derive(Default)]
pub struct Clicks {
    pub is_clicked: bool,
    pub is_grabbed: bool,
}

/// `open` is `closed` with the room for its details.
pub fn show(
    ui: &mut Ui,
    closed: Rect,
    open: Rect,
    (row, can_move, is_selected): (usize, bool, bool),
    face: Face,
    acts: &mut Vec<Act>,
    language: Language,
) -> Clicks {
    let (palette, painter, id) = (palette(ui), ui.painter().clone(), Id::unique(("entry", row)));
    let title = one_line(&face.title, 200);
    let mut line = closed.with_max_y(closed.top() + FIRST_LINE).with_min_x(closed.left() + INSET);
    if face.is_heading {
        text::paint(
            &painter,
            closed.shrink2(vec2(4.0, 5.0)),
            Align2::LEFT_BOTTOM,
            title,
            fonts::strong(13.0),
            palette.muted,
        );
        face.is_first_lost.then(|| {
            cut_off_rule(ui, closed.x_range(), closed.top(), &say!(language, "cut-off-line"))
        });
        return Clicks::default();
    }
    let response =
        ui.interact(closed, id, if can_move { Sense::CLICK | Sense::DRAG } else { Sense::CLICK });
    response.widget_info(|| {
        WidgetInfo::selected(
            Role::ListItem,
            true,
            is_selected,
            format!("{} {title}", face.tag).trim(),
        )
    });
    if is_selected || response.hovered() || response.dragged() {
        painter.rect_filled(open.shrink2(vec2(0.0, 1.0)), RADIUS, palette.sunken);
    } else if !face.is_on_timeline {
        painter.hline(closed.x_range(), closed.bottom() - 0.5, Stroke::new(1.0, palette.border));
    }
    let handle = pos2(closed.left() + 12.0, line.center().y);
    if face.is_on_timeline {
        painter.vline(handle.x, open.y_range(), Stroke::new(1.5, palette.border));
        painter.circle(handle, 4.5, palette.accent, Stroke::new(2.0, palette.surface));
    } else if can_move {
        let dots =
            [-2.0, 2.0].into_iter().flat_map(|x| [-4.0, 0.0, 4.0].map(|y| handle + vec2(x, y)));
        dots.for_each(|dot| _ = painter.circle_filled(dot, 1.0, palette.muted));
    }
    if let Some((is_on, edit)) = face.check {
        if tick_box(
            ui,
            Rect::from_center_size(line.left_center() + vec2(9.0, 0.0), Vec2::splat(16.0)),
            id.with("tick"),
            is_on,
            &format!("{}: {title}", say!(language, "passes")),
        ) {
            acts.push(Act::Edit(edit));
        }
        line.min.x += 26.0;
    }
    if let Some((label, colour)) = face.badge {
        line.max.x =
            from_right(ui, line.with_min_x(line.center().x).translate(vec2(-GAP, 0.0)), |ui| {
                pill(ui, &label, colour)
            })
            .rect
            .left();
    }
    line.max.x -= GAP;
    let below = Rect::from_x_y_ranges(
        line.left()..=closed.right() - GAP,
        line.bottom() - 8.0..=line.bottom() + 10.0,
    );
    text::paint(
        &painter,
        below,
        Align2::LEFT_CENTER,
        one_line(if is_selected { "" } else { &face.subtitle }, 200),
        fonts::CAPTION,
        palette.muted,
    );
    if !face.tag.is_empty() {
        line.min.x = text::paint(
            &painter,
            line.with_max_x(line.left() + 130.0),
            Align2::LEFT_CENTER,
            one_line(&face.tag, 40),
            fonts::CODE,
            palette.muted,
        )
        .right()
            + GAP;
    }
    let font = if is_selected { fonts::strong(13.0) } else { fonts::SMALL };
    let drawn = text::paint(
        &painter,
        line,
        Align2::LEFT_CENTER,
        &title,
        font,
        if face.is_dim { palette.muted } else { palette.text },
    );
    face.is_first_lost
        .then(|| cut_off_rule(ui, closed.x_range(), closed.top(), &say!(language, "cut-off-line")));
    let clicks = Clicks { is_clicked: response.clicked(), is_grabbed: response.drag_started() };
    (drawn.width() > line.width() - 16.0).then(|| response.on_hover_text(title));
    clicks
}

/// Whether it was clicked.
fn tick_box(ui: &Ui, rect: Rect, id: Id, is_on: bool, name: &str) -> bool {
    let response = ui.interact(rect.expand(5.0), id, Sense::CLICK);
    tick(ui, rect, &response, name, is_on, palette(ui).good);
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

/// Under the row. Returns the height that they take.
pub fn show_details(
    ui: &mut Ui,
    closed: Rect,
    Details { facts, actions }: Details,
    acts: &mut Vec<Act>,
    language: Language,
) -> f32 {
    let (palette, top) = (palette(ui), closed.top() + FIRST_LINE - 2.0);
    let bottom = within(
        ui,
        Rect::from_min_max(pos2(closed.left() + INSET, top), pos2(closed.right() - GAP, top + 1e5)),
        |ui| {
            for (label, words) in facts.into_iter().filter(|(_, words)| !words.is_empty()) {
                if !label.is_empty() {
                    text::single(ui, say!(language, label), fonts::strong(12.0), palette.muted);
                }
                text::wrapped(
                    ui,
                    shorten(&printable(&words), LONGEST_FACT),
                    fonts::SMALL,
                    palette.text,
                );
                ui.add_space(2.0);
            }
            ui.add_space(2.0);
            ui.horizontal_wrapped(|ui| {
                for (label, act) in actions {
                    acts.extend(
                        ui.add(Button::new(say!(language, label))).clicked().then_some(act),
                    );
                }
            });
            ui.cursor().top()
        },
    );
    (bottom + GAP - closed.bottom()).round()
}

/// The line past which an agent loads nothing.
fn cut_off_rule(ui: &Ui, across: egui::Rangef, y: f32, label: &str) {
    let (palette, painter) = (palette(ui), ui.painter());
    painter.hline(across, y, Stroke::new(1.5, palette.error));
    let galley = text::line(
        painter,
        label,
        fonts::strong(12.0),
        Palette::on(palette.error),
        across.span() - 40.0,
    );
    let tag = Rect::from_min_size(
        egui::pos2(across.max - galley.size().x - 30.0, y - 9.0),
        vec2(galley.size().x + 16.0, 18.0),
    );
    painter.rect_filled(tag, 9.0, palette.error);
    painter.galley(tag.center() - galley.size() / 2.0, galley, palette.text);
}
