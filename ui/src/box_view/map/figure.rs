//! The shape of one block on screen.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};

use crate::widgets::hatch;

const CORNER: f32 = 3.0;
/// Rounding a corner costs many vertices and cannot be seen on a block narrower than this.
const NARROWEST_ROUNDED: f32 = 9.0;
const POINT: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Whole(Rect),
    /// Runs from `head` to the end of its row, over any full rows, and on into `tail`.
    Wrapped {
        head: Rect,
        tail: Rect,
        row_pitch: f32,
    },
}

impl Figure {
    /// Overlapping rectangles that together cover it, bridging the gaps between its rows.
    pub fn rects(self) -> impl Iterator<Item = Rect> {
        let rects = match self {
            Self::Whole(rect) => [Some(rect), None, None, None],
            Self::Wrapped { head, tail, row_pitch } => {
                let (second_row, last_full) = (head.top() + row_pitch, tail.bottom() - row_pitch);
                let body = Rect::from_min_max(
                    pos2(tail.left(), second_row),
                    pos2(head.right(), last_full),
                );
                let through = Rect::from_min_max(head.min, tail.max);
                let (head, tail) = (head.with_max_y(last_full), tail.with_min_y(second_row));
                [head, tail, body, through].map(|rect| rect.is_positive().then_some(rect))
            }
        };
        rects.into_iter().flatten()
    }

    /// Its two parts, where they are on neighbouring rows and do not touch.
    pub fn split(self) -> Option<(Rect, Rect)> {
        match self {
            Self::Wrapped { head, tail, row_pitch }
                if tail.top() - head.top() < row_pitch * 1.5 && tail.right() <= head.left() =>
            {
                Some((head, tail))
            }
            _ => None,
        }
    }

    pub fn contains(self, point: Pos2) -> bool {
        self.rects().any(|rect| rect.expand(1.0).contains(point))
    }

    /// Where its label goes: at its start if there is room, and else on its widest row.
    pub fn label_rect(self) -> Rect {
        const ROOMY: f32 = 190.0;
        match self {
            Self::Whole(rect) => rect,
            Self::Wrapped { head, tail, row_pitch } => {
                let has_body = tail.top() - head.top() > row_pitch * 1.5;
                let second = if has_body {
                    head.with_min_x(tail.left()).translate(vec2(0.0, row_pitch))
                } else {
                    tail
                };
                if head.width() >= ROOMY.min(second.width()) { head } else { second }
            }
        }
    }

    /// Narrow blocks go into `mesh`, which draws thousands of them at the cost of one shape.
    pub fn fill(self, painter: &Painter, mesh: &mut Mesh, colour: Color32, ground: Color32) {
        for rect in self.rects() {
            if rect.width().min(rect.height()) < NARROWEST_ROUNDED {
                mesh.add_colored_rect(rect, colour);
            } else {
                painter.rect_filled(rect, CORNER, colour);
            }
        }
        // A point at the end of one row fits a notch at the start of the next.
        if let Some((head, tail)) =
            self.split().filter(|(head, tail)| head.width().min(tail.width()) > 2.0 * POINT)
        {
            let (head, tail, back) = (head.expand(0.5), tail.expand(0.5), vec2(POINT, 0.0));
            for cut in [
                [head.right_top() - back, head.right_top(), head.right_center()],
                [head.right_center(), head.right_bottom(), head.right_bottom() - back],
                [tail.left_top(), tail.left_center() + back, tail.left_bottom()],
            ] {
                painter.add(Shape::convex_polygon(cut.to_vec(), ground, Stroke::NONE));
            }
        }
    }

    pub fn hatch(self, painter: &Painter, colour: Color32) {
        self.rects().for_each(|rect| hatch(painter, rect, colour));
    }

    pub fn ring(self, painter: &Painter, stroke: Stroke) {
        let out = stroke.width / 2.0;
        match self {
            Self::Wrapped { head, tail, row_pitch } if self.split().is_none() => {
                let (head, tail) = (head.expand(out), tail.expand(out));
                let (second_row, last_full) = (head.top() + row_pitch, tail.bottom() - row_pitch);
                let mut corners = vec![
                    head.left_top(),
                    head.right_top(),
                    pos2(head.right(), last_full),
                    pos2(tail.right(), last_full),
                    tail.right_bottom(),
                    tail.left_bottom(),
                    pos2(tail.left(), second_row),
                    pos2(head.left(), second_row),
                ];
                corners.dedup();
                painter.add(Shape::closed_line(corners, stroke));
            }
            _ => self.rects().for_each(|rect| {
                _ = painter.rect_stroke(rect, CORNER, stroke, egui::StrokeKind::Outside)
            }),
        }
    }
}
