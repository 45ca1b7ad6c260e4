//! Blocks to scale and in order, running over rows as text does.

use std::ops::Range;

use ctxpane_workbench::Block;
use egui::emath::GuiRounding;
use egui::{Pos2, Rect, pos2, vec2};

use super::Cell;
use super::figure::Figure;

const ROW_GAP: f32 = 3.0;
const USUAL_ROW: f32 = 46.0;
/// Neighbours are drawn as one until together they are this wide.
const NARROWEST_CELL: f32 = 3.0;

pub struct Flow {
    rect: Rect,
    rows: usize,
    pub row_pitch: f32,
    points_per_token: f64,
    scale: f32,
    /// Where each block starts, in tokens, and last where they all end.
    starts: Vec<u64>,
}

impl Flow {
    /// `span` tokens fill `rect`. `scale` is pixels per point.
    pub fn new(rect: Rect, span: u64, blocks: &[Block], scale: f32) -> Self {
        Self::with_rows(rect, (rect.height() / USUAL_ROW) as usize, span, blocks, scale)
    }

    pub fn with_rows(rect: Rect, rows: usize, span: u64, blocks: &[Block], scale: f32) -> Self {
        let rows = rows.clamp(3, 16);
        let ends = blocks.iter().scan(0, |end, block| {
            *end += block.tokens;
            Some(*end)
        });
        Self {
            rect,
            rows,
            row_pitch: ((rect.height() + ROW_GAP) / rows as f32 * scale).floor() / scale,
            points_per_token: f64::from(rect.width()) * rows as f64 / span.max(1) as f64,
            scale,
            starts: std::iter::once(0).chain(ends).collect(),
        }
    }

    fn along(&self, tokens: u64) -> f32 {
        (tokens as f64 * self.points_per_token) as f32
    }

    fn row(&self, row: usize, columns: Range<f32>) -> Rect {
        let origin = self.rect.min + vec2(columns.start, row as f32 * self.row_pitch);
        let size =
            vec2((columns.end - columns.start).max(1.0 / self.scale), self.row_pitch - ROW_GAP);
        Rect::from_min_size(origin, size).round_to_pixels(self.scale)
    }

    /// The shape of a stretch of tokens, less the gap that parts it from the next.
    pub fn figure(&self, tokens: Range<u64>) -> Figure {
        let (width, from, to) =
            (self.rect.width(), self.along(tokens.start), self.along(tokens.end));
        let to = to
            - if to >= width * self.rows as f32 - 0.5 {
                0.0
            } else if to - from >= 12.0 {
                2.0
            } else if to - from >= 2.5 {
                1.0
            } else {
                0.0
            };
        let row_of = |along: f32| ((along / width) as usize).min(self.rows - 1);
        let (first, last) = (row_of(from), row_of((to - 1.0).max(from)));
        let (start, end) = (from - first as f32 * width, (to - last as f32 * width).min(width));
        if first == last {
            return Figure::Whole(self.row(first, start..end));
        }
        Figure::Wrapped {
            head: self.row(first, start..width),
            tail: self.row(last, 0.0..end),
            row_pitch: self.row_pitch,
        }
    }

    /// The top and bottom of the line that marks a position.
    pub fn mark(&self, tokens: u64) -> [Pos2; 2] {
        let rect = self.figure(tokens..tokens).label_rect();
        [rect.left_top(), rect.left_bottom()]
    }

    pub fn figure_of(&self, place: usize) -> Figure {
        self.figure(self.starts[place]..self.starts[place + 1])
    }

    pub fn block_at(&self, point: Pos2) -> Option<usize> {
        let point = pos2(point.x.clamp(self.rect.left(), self.rect.right() - 0.01), point.y)
            - self.rect.min;
        let row = Some((point.y / self.row_pitch).floor())
            .filter(|row| (0.0..self.rows as f32).contains(row))?;
        let tokens = (f64::from(row * self.rect.width() + point.x) / self.points_per_token) as u64;
        Some(self.starts.partition_point(|&start| start <= tokens) - 1)
            .filter(|&place| place + 1 < self.starts.len())
    }

    pub fn cells(&self, blocks: &[Block], lit: &[bool]) -> Vec<Cell> {
        let (mut cells, mut first) = (Vec::new(), 0);
        let is_wide = |places: Range<usize>| {
            self.along(self.starts[places.end] - self.starts[places.start]) >= NARROWEST_CELL
        };
        for end in 1..=blocks.len() {
            if end == blocks.len() || is_wide(first..end) || is_wide(end..end + 1) {
                // A merged cell shows the largest of its blocks that passes the filters.
                let place = (first..end)
                    .max_by_key(|&place| (lit[place], blocks[place].tokens))
                    .unwrap_or(first);
                cells.push(Cell {
                    figure: self.figure(self.starts[first]..self.starts[end]),
                    place,
                    merged: end - first,
                });
                first = end;
            }
        }
        cells
    }
}

#[cfg(test)]
mod tests {
    use ctxpane_workbench::{BlockId, Category};
    use proptest::prelude::*;

    use super::*;

    fn block(tokens: u64) -> Block {
        Block {
            id: BlockId::Unattributed,
            category: Category::Results,
            tokens,
            measure: None,
            call: None,
            since: 0,
            line: None,
        }
    }

    proptest! {
        #![proptest_config(ctxpane_fixtures::seeded())]

        #[test]
        fn blocks_stay_inside_lose_nothing_and_are_found_where_they_are_drawn(
            sizes in prop::collection::vec(prop_oneof![0_u64..40, 1_000_u64..30_000], 1..60),
            free in 0_u64..100_000,
            width in 300.0_f32..1_600.0,
        ) {
            let blocks: Vec<Block> = sizes.iter().copied().map(block).collect();
            let rect = Rect::from_min_size(pos2(20.0, 50.0), vec2(width.round(), 400.0));
            let flow = Flow::new(rect, sizes.iter().sum::<u64>() + free, &blocks, 1.0);
            let cells = flow.cells(&blocks, &vec![true; blocks.len()]);
            prop_assert_eq!(cells.iter().map(|cell| cell.merged).sum::<usize>(), blocks.len());
            for cell in cells {
                prop_assert!(cell.figure.rects().all(|part| rect.expand(1.0).contains_rect(part)));
                let label = cell.figure.label_rect();
                prop_assert!(label.width() < 8.0 || flow.block_at(label.center()) == Some(cell.place));
            }
        }
    }
}
