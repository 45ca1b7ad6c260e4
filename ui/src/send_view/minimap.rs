//! A whole log in a strip: its shape, its failures, and the lines that are sent.

use std::ops::Range;

use ctxpane_language::{Language, say};
use ctxpane_workbench::send::{Outgoing, Role, Summary};
use egui::{Id, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::theme::palette;

pub const WIDTH: f32 = 44.0;
const PITCH: f32 = 3.0;

/// The numbers of a piece's lines that are sent, in order.
pub fn kept(outgoing: Option<&Outgoing>, place: usize) -> Vec<u64> {
    let number = |role| {
        if let Role::Line { piece, number, .. } = role {
            number.filter(|_| piece == place)
        } else {
            None
        }
    };
    outgoing
        .into_iter()
        .flat_map(|outgoing| &outgoing.rows)
        .filter_map(|row| number(row.role))
        .collect()
}

/// Returns the line that the user points at while pressing.
pub fn show(
    ui: &Ui,
    room: Rect,
    piece: &Summary,
    kept: &[u64],
    in_sight: Option<Range<u64>>,
    language: Language,
) -> Option<u64> {
    let (palette, lines, stretches) =
        (palette(ui), piece.lines.filter(|&lines| lines > 0)?, &piece.minimap);
    let bars = stretches.len().min((room.height() / PITCH) as usize);
    let rect = Rect::from_min_size(room.min, vec2(room.width(), bars as f32 * PITCH));
    let first_line = |stretch: usize| (stretch as u64 * lines).div_ceil(stretches.len() as u64) + 1;
    for bar in 0..bars {
        let own = bar * stretches.len() / bars..(bar + 1) * stretches.len() / bars;
        let is_kept = kept
            .get(kept.partition_point(|&line| line < first_line(own.start)))
            .is_some_and(|&line| line < first_line(own.end));
        let has_failure = stretches[own.clone()].iter().any(|stretch| stretch.has_failure);
        let colour = match (has_failure, is_kept) {
            (true, true) => palette.error,
            (true, false) => palette.surface.lerp_to_gamma(palette.error, 0.45),
            (false, true) => palette.accent,
            (false, false) => palette.border,
        };
        let share = if has_failure || is_kept {
            1.0
        } else {
            (stretches[own.start].width as f32 / 120.0).clamp(0.2, 1.0)
        };
        ui.painter().rect_filled(
            Rect::from_min_size(
                rect.min + vec2(0.0, bar as f32 * PITCH),
                vec2(rect.width() * share, 2.0),
            ),
            0.0,
            colour,
        );
    }
    if let Some(in_sight) = in_sight {
        let [top, bottom] = [in_sight.start, in_sight.end].map(|line| {
            rect.top() + rect.height() * ((line - 1) as f64 / lines as f64).min(1.0) as f32
        });
        let window = Rect::from_x_y_ranges(
            rect.expand(2.0).x_range(),
            top - 2.0..=bottom.max(top + 4.0) + 1.0,
        );
        ui.painter().rect_stroke(window, 2.0, Stroke::new(1.0, palette.text), StrokeKind::Outside);
    }
    let response = ui
        .interact(rect, Id::unique("minimap"), Sense::CLICK | Sense::DRAG)
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    response.widget_info(|| {
        WidgetInfo::labeled(egui::accesskit::Role::Image, true, say!(language, "minimap"))
    });
    let share = ((response.interact_pointer_pos()?.y - rect.top()) / rect.height()).clamp(0.0, 1.0);
    Some(((f64::from(share) * lines as f64) as u64).clamp(1, lines))
}
