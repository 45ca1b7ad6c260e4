//! Icons as strokes, so that they are sharp at any scale and need no font.

use ctxpane_workbench::Category;
use egui::{Color32, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use crate::theme::Palette;

#[derive(Clone, Copy)]
pub enum Icon {
    Search,
    Close,
    Left,
    Right,
    Up,
    Down,
}

impl Icon {
    pub fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let stroke = Stroke::new(1.5, colour);
        let path = |points: &[Vec2]| {
            painter.line(points.iter().map(|&point| centre + point).collect(), stroke)
        };
        let chevron =
            |to: Vec2| path(&[to.rot90() * 4.0 - to * 2.0, to * 2.0, to.rot90() * -4.0 - to * 2.0]);
        match self {
            Self::Search => {
                painter.circle_stroke(centre - vec2(1.0, 1.0), 4.0, stroke);
                path(&[vec2(2.2, 2.2), vec2(5.5, 5.5)])
            }
            Self::Close => {
                path(&[vec2(-4.0, -4.0), vec2(4.0, 4.0)]);
                path(&[vec2(-4.0, 4.0), vec2(4.0, -4.0)])
            }
            Self::Left => chevron(Vec2::LEFT),
            Self::Right => chevron(Vec2::RIGHT),
            Self::Up => chevron(Vec2::UP),
            Self::Down => chevron(Vec2::DOWN),
        };
    }
}

/// A category's colour, beside its name.
pub fn swatch(painter: &Painter, centre: Pos2, category: Category, palette: &Palette) {
    let rect = Rect::from_center_size(centre, Vec2::splat(10.0));
    painter.rect_filled(rect, 2.5, palette.fill(category));
    if category == Category::Unattributed {
        super::hatch(painter, rect, palette.muted);
    }
}

/// The app's mark: a window filling with blocks.
pub fn logo(painter: &Painter, rect: Rect, palette: &Palette) {
    const BLOCKS: [(f32, f32, f32, Option<Category>); 6] = [
        (0.0, 0.0, 0.36, Some(Category::Tools)),
        (0.0, 0.44, 1.0, Some(Category::Skills)),
        (1.0, 0.0, 0.64, Some(Category::Results)),
        (1.0, 0.72, 1.0, Some(Category::User)),
        (2.0, 0.0, 0.28, Some(Category::Agent)),
        (2.0, 0.36, 1.0, None),
    ];
    for (row, left, right, category) in BLOCKS {
        let block = Rect::from_min_max(
            rect.lerp_inside(vec2(left, row * 0.36)),
            rect.lerp_inside(vec2(right, row * 0.36 + 0.28)),
        );
        painter.rect_filled(
            block,
            rect.width() / 12.0,
            category.map_or(palette.border, |category| palette.fill(category)),
        );
    }
}

/// Marks a block that holds a secret.
pub fn alarm(painter: &Painter, centre: Pos2, palette: &Palette) {
    let ink = Palette::on(palette.error);
    painter.circle(centre, 6.5, palette.error, Stroke::new(1.5, palette.surface));
    painter.line_segment([centre - vec2(0.0, 3.6), centre + vec2(0.0, 0.8)], Stroke::new(1.6, ink));
    painter.circle_filled(centre + vec2(0.0, 3.0), 0.9, ink);
}
