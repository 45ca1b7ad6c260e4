//! A box in small, for another view.

use ctxpane_language::Language;
use ctxpane_language::figures::about;
use ctxpane_workbench::{Block, BlockId, Snapshot, wording};
use egui::accesskit::Role;
use egui::{Id, Rect, Sense, Stroke, Ui, WidgetInfo};

use super::flow::Flow;
use super::{Map, paint};
use crate::theme::palette;

pub struct Miniature<'a> {
    pub name: &'a str,
    pub blocks: &'a [Block],
    /// It gives the scale and the window, whether or not the blocks are its own.
    pub snapshot: &'a Snapshot,
    pub marked: Option<BlockId>,
    /// What more to tell of the block under the pointer.
    pub note: &'a dyn Fn(usize) -> Option<String>,
}

impl Miniature<'_> {
    /// Returns the place of a block that was clicked.
    pub fn show(&self, ui: &Ui, rect: Rect, language: Language) -> Option<usize> {
        let Self { blocks, snapshot, .. } = *self;
        let (span, total) =
            (Map::default().span(snapshot), blocks.iter().map(|block| block.tokens).sum());
        let (span, lit) = (span.max(total), vec![true; blocks.len()]);
        let flow = Flow::with_rows(
            rect,
            (rect.height() / 26.0) as usize,
            span,
            blocks,
            ui.pixels_per_point(),
        );
        let response =
            ui.interact(rect, Id::unique(("miniature", rect.left() as i32)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, self.name));
        paint::cells(ui, &flow.cells(blocks, &lit), blocks, &lit, |_| 0.0, |_| 0, language);
        paint::room(ui, &flow, span, total, snapshot.window, language);
        let hovered = response.hover_pos().and_then(|pointer| flow.block_at(pointer));
        let marked = blocks.iter().position(|block| Some(block.id) == self.marked);
        for (place, width) in [(hovered, 1.0), (marked, 2.0)]
            .into_iter()
            .filter_map(|(place, width)| Some((place?, width)))
        {
            flow.figure_of(place).ring(ui.painter(), Stroke::new(width, palette(ui).text));
        }
        let place = hovered?;
        let parts = [wording::label(language, &blocks[place]), about(blocks[place].tokens)]
            .into_iter()
            .chain((self.note)(place));
        response
            .on_hover_text_at_pointer(Vec::from_iter(parts).join(" · "))
            .clicked()
            .then_some(place)
    }
}
