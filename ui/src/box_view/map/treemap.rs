//! Blocks by size, gathered by category.

use std::cmp::Reverse;

use ctxpane_workbench::{Category, ContextBox};
use egui::emath::GuiRounding;
use egui::{Rect, pos2, vec2};

use super::Cell;
use super::figure::Figure;

/// Blocks that would be smaller than this many square points are drawn as one.
const SMALLEST_AREA: f32 = 90.0;
const MOST_CELLS_OF_A_CATEGORY: usize = 400;

pub struct Treemap {
    /// The places of the blocks, by category and then from the largest down.
    order: Vec<usize>,
    /// Each with the length of its run in `order`, and its tokens.
    tiles: Vec<(Rect, usize, u64)>,
}

impl Treemap {
    pub fn new(rect: Rect, contents: &ContextBox, scale: f32) -> Self {
        let (blocks, shares) = (&contents.blocks, contents.shares());
        let mut categories: Vec<Category> =
            Category::ALL.into_iter().filter(|&category| shares[category as usize] > 0).collect();
        categories.sort_by_key(|&category| Reverse(shares[category as usize]));
        let areas = squarify(
            rect.expand(2.0),
            categories.iter().map(|&category| shares[category as usize]),
        );
        let smallest = (SMALLEST_AREA / rect.area() * contents.total as f32) as u64;

        let (mut order, mut tiles) = (Vec::with_capacity(blocks.len()), Vec::new());
        for (category, area) in categories.into_iter().zip(areas) {
            let mut own: Vec<(u64, usize)> = blocks
                .iter()
                .zip(0..)
                .filter(|(block, _)| block.category == category && block.tokens > 0)
                .map(|(block, place)| (block.tokens, place))
                .collect();
            own.sort_unstable_by_key(|&(tokens, place)| (Reverse(tokens), place));
            let (large, small) = own.split_at(
                own.partition_point(|&(tokens, _)| tokens >= smallest)
                    .min(MOST_CELLS_OF_A_CATEGORY),
            );
            let runs = large.chunks(1).chain((!small.is_empty()).then_some(small));
            let sizes: Vec<(usize, u64)> =
                runs.map(|run| (run.len(), run.iter().map(|&(tokens, _)| tokens).sum())).collect();
            let rects = squarify(inset(area), sizes.iter().map(|&(_, tokens)| tokens));
            tiles.extend(
                rects
                    .into_iter()
                    .zip(sizes)
                    .map(|(rect, (run, tokens))| (inset(rect).round_to_pixels(scale), run, tokens)),
            );
            order.extend(own.into_iter().map(|(_, place)| place));
        }
        Self { order, tiles }
    }

    fn runs(&self) -> impl Iterator<Item = (Rect, &[usize], u64)> {
        let mut rest = &self.order[..];
        self.tiles
            .iter()
            .filter_map(move |&(rect, run, tokens)| Some((rect, rest.split_off(..run)?, tokens)))
    }

    pub fn cells(&self, lit: &[bool]) -> Vec<Cell> {
        let cell = |(rect, run, _): (Rect, &[usize], u64)| {
            let place = run.iter().copied().find(|&place| lit[place]).unwrap_or(run[0]);
            Cell { figure: Figure::Whole(rect), place, merged: run.len() }
        };
        self.runs().map(cell).collect()
    }

    /// The tile that holds a block, with the tokens of all that it holds.
    pub fn tile_of(&self, place: usize) -> Option<(Figure, u64)> {
        self.runs()
            .find(|(_, run, _)| run.contains(&place))
            .map(|(rect, _, tokens)| (Figure::Whole(rect), tokens))
    }
}

fn inset(rect: Rect) -> Rect {
    rect.shrink2((rect.size() / 4.0).min(vec2(1.0, 1.0)))
}

fn squarify(rect: Rect, sizes: impl Iterator<Item = u64>) -> Vec<Rect> {
    let mut items: Vec<(f64, Rect)> = sizes.map(|size| (size as f64, Rect::ZERO)).collect();
    let bounds = streemap::Rect {
        x: rect.left().into(),
        y: rect.top().into(),
        w: rect.width().into(),
        h: rect.height().into(),
    };
    streemap::squarify(
        bounds,
        &mut items,
        |item| item.0,
        |item, at: streemap::Rect<f64>| {
            item.1 =
                Rect::from_min_size(pos2(at.x as f32, at.y as f32), vec2(at.w as f32, at.h as f32));
        },
    );
    items.into_iter().map(|(_, rect)| rect).collect()
}
