//! The blocks as one painted canvas, in order or by size.

mod figure;
mod flow;
mod miniature;
mod paint;
mod treemap;

use std::sync::Arc;

use ctxpane_language::figures::about;
use ctxpane_language::say;
use ctxpane_workbench::live::Scene;
use ctxpane_workbench::{BlockId, Moment, RECALL_MARK, Snapshot, wording};
use egui::accesskit::Role;
use egui::{
    Key, PopupAnchor, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Tooltip, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::focus::Focus;
use super::keys::{Pane, pressed};
use super::{Mode, side};
use crate::Shell;
use crate::theme::{RADIUS, palette};
use crate::widgets::hold_arrow_keys;
use figure::Figure;
use flow::Flow;
pub use miniature::Miniature;
use treemap::Treemap;

const GLOW_SECONDS: f64 = 0.45;

/// One drawn shape: a block, or several that are too small to draw apart.
struct Cell {
    figure: Figure,
    /// The block that it stands for.
    place: usize,
    merged: usize,
}

#[derive(Default)]
pub struct Map {
    /// The user's choice. Until there is one, a large window that is nearly empty is zoomed.
    zoom: Option<bool>,
    treemap: Option<(Arc<Scene>, Rect, Treemap)>,
    /// The last block that was on screen, to tell which are new.
    last_seen: Option<BlockId>,
    /// The place of the first new block, and when it arrived.
    arrival: Option<(usize, f64)>,
}

enum Layout<'a> {
    Flow(Flow),
    Treemap(&'a Treemap),
}

impl Map {
    /// Grows in steps, so that the picture holds still while blocks arrive.
    fn zoomed_span(snapshot: &Snapshot) -> u64 {
        let wanted = (snapshot.contents.total / 10 * 11).max(10_000);
        let unit = 10_u64.pow(wanted.ilog10() - 1);
        [10, 15, 20, 30, 40, 50, 75, 100]
            .into_iter()
            .map(|step| step * unit)
            .find(|&span| span >= wanted)
            .unwrap_or(wanted)
    }

    pub fn can_zoom(&self, snapshot: &Snapshot) -> bool {
        Self::zoomed_span(snapshot) < snapshot.window.tokens
    }

    pub fn is_zoomed(&self, snapshot: &Snapshot) -> bool {
        let Snapshot { window, contents, .. } = snapshot;
        let is_nearly_empty =
            window.tokens > RECALL_MARK * 3 / 2 && contents.total * 3 < window.tokens;
        self.can_zoom(snapshot) && self.zoom.unwrap_or(is_nearly_empty)
    }

    /// The tokens that fill the picture.
    fn span(&self, snapshot: &Snapshot) -> u64 {
        if self.is_zoomed(snapshot) {
            Self::zoomed_span(snapshot)
        } else {
            snapshot.window.tokens.max(snapshot.contents.total)
        }
    }

    pub fn toggle_zoom(&mut self, snapshot: &Snapshot) {
        self.zoom = Some(!self.is_zoomed(snapshot));
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        mode: Mode,
        scene: &Arc<Scene>,
        focus: &mut Focus,
        shell: &mut Shell,
    ) {
        let (language, palette, snapshot) = (shell.language, palette(ui), &scene.snapshot);
        let (blocks, scale) = (&snapshot.contents.blocks, ui.pixels_per_point());
        if !rect.is_positive() {
            return;
        }
        let response = ui.interact(rect, Pane::Blocks.id(), Sense::click());
        let (first_new, glow) = self.glow(ui, snapshot);
        let span = self.span(snapshot);
        let layout = if mode == Mode::BySize {
            self.treemap.take_if(|(of, within, _)| !Arc::ptr_eq(of, scene) || *within != rect);
            Layout::Treemap(
                &self
                    .treemap
                    .get_or_insert_with(|| {
                        (scene.clone(), rect, Treemap::new(rect, &snapshot.contents, scale))
                    })
                    .2,
            )
        } else {
            Layout::Flow(Flow::new(rect, span, blocks, scale))
        };
        let cells = match &layout {
            Layout::Flow(flow) => flow.cells(blocks, &focus.lit),
            Layout::Treemap(treemap) => treemap.cells(&focus.lit),
        };
        let hovered = response.hover_pos().and_then(|pointer| layout.block_at(pointer, &cells));
        take_input(ui, &response, hovered, &layout, &cells, scene, focus, shell);

        let glow_of = |place| if place >= first_new { glow } else { 0.0 };
        let merged_tokens = |place| layout.locate(place).map_or(0, |(_, tokens)| tokens);
        paint::cells(ui, &cells, blocks, &focus.lit, glow_of, merged_tokens, language);
        let with_secrets = (0..blocks.len()).filter(|&place| blocks[place].secret().is_some());
        with_secrets
            .filter_map(|place| layout.locate(place))
            .for_each(|(figure, _)| paint::secret(ui, figure));
        let mut recall_tag = None;
        if let Layout::Flow(flow) = &layout {
            paint::room(ui, flow, span, snapshot.contents.total, snapshot.window, language);
            recall_tag = paint::marks(ui, flow, rect, span, snapshot);
        }
        for (place, width) in [(hovered, 1.0), (focus.place, 2.0)] {
            if let Some((figure, _)) = place.and_then(|place| layout.locate(place)) {
                figure.ring(ui.painter(), Stroke::new(width, palette.text));
            }
        }
        if response.has_focus() && focus.place.is_none() {
            ui.painter().rect_stroke(
                rect.expand(3.0),
                RADIUS,
                Stroke::new(2.0, palette.accent),
                StrokeKind::Outside,
            );
        }

        let tooltip = || {
            Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), response.id, PopupAnchor::Pointer)
                .gap(14.0)
        };
        if response.hover_pos().zip(recall_tag).is_some_and(|(pointer, tag)| tag.contains(pointer))
        {
            tooltip().show(|ui| ui.label(say!(language, "recall-mark")));
        } else if let Some(place) = hovered {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
            tooltip().show(|ui| paint::tooltip(ui, &blocks[place], snapshot, language));
        }
        let selected = |place: usize| {
            format!("{}, {}", wording::label(language, &blocks[place]), about(blocks[place].tokens))
        };
        response.widget_info(|| WidgetInfo {
            current_text_value: focus.place.map(selected),
            ..WidgetInfo::labeled(Role::ListBox, true, say!(language, "map-name"))
        });
    }

    /// The place from which blocks are new, and how brightly they still shine.
    fn glow(&mut self, ui: &Ui, snapshot: &Snapshot) -> (usize, f32) {
        let (contents, now) = (&snapshot.contents, ui.input(|input| input.time));
        let last =
            contents.blocks.last().filter(|_| contents.moment == Moment::Now).map(|block| block.id);
        let before = std::mem::replace(&mut self.last_seen, last);
        if before != last {
            self.arrival = last
                .and(before)
                .and_then(|block| contents.position(block))
                .map(|place| (place + 1, now));
        }
        self.arrival.take_if(|(_, at)| now - *at >= GLOW_SECONDS);
        let Some((first, at)) = self.arrival else { return (usize::MAX, 0.0) };
        // A fade needs few frames, and without a GPU each one is dear.
        ui.ctx().request_repaint_after_secs(0.06);
        (first, (1.0 - (now - at) / GLOW_SECONDS) as f32)
    }
}

impl Layout<'_> {
    /// A block's shape, with the tokens of the merged cell that it may be part of.
    fn locate(&self, place: usize) -> Option<(Figure, u64)> {
        match self {
            Self::Flow(flow) => Some((flow.figure_of(place), 0)),
            Self::Treemap(treemap) => treemap.tile_of(place),
        }
    }

    fn block_at(&self, point: Pos2, cells: &[Cell]) -> Option<usize> {
        match self {
            Self::Flow(flow) => flow.block_at(point),
            Self::Treemap(_) => {
                cells.iter().find(|cell| cell.figure.contains(point)).map(|cell| cell.place)
            }
        }
    }

    /// The nearest lit block that lies that way from the block at `from`.
    fn neighbour(&self, from: usize, way: Vec2, cells: &[Cell], lit: &[bool]) -> Option<usize> {
        let (own, _) = self.locate(from)?;
        let start = own.label_rect();
        let probe = start.center() + way * (start.size() / 2.0 + vec2(4.0, 4.0));
        let is_that_way = |rect: &Rect| {
            (rect.center() - probe).dot(way) + (rect.size() / 2.0).dot(way.abs()) > 0.0
        };
        let distance = |cell: &Cell| {
            cell.figure
                .rects()
                .filter(is_that_way)
                .map(|rect| rect.distance_to_pos(probe) as u32)
                .min()
        };
        let others =
            cells.iter().filter(|cell| lit[cell.place] && cell.place != from && cell.figure != own);
        others.filter_map(|cell| Some((distance(cell)?, cell.place))).min().map(|(_, place)| place)
    }
}

#[expect(clippy::too_many_arguments, reason = "the parts of one frame, used once")]
fn take_input(
    ui: &Ui,
    response: &Response,
    hovered: Option<usize>,
    layout: &Layout<'_>,
    cells: &[Cell],
    scene: &Scene,
    focus: &mut Focus,
    shell: &mut Shell,
) {
    if response.clicked_by(egui::PointerButton::Primary) {
        focus.select(hovered, scene, shell);
        response.request_focus();
    }
    if response.double_clicked() || response.has_focus() && pressed(ui, Key::Enter) {
        side::open_subagent_of(focus.place, scene, shell);
    }
    if !response.has_focus() {
        return;
    }
    hold_arrow_keys(ui, response);
    let ways = [
        (Key::ArrowLeft, Vec2::LEFT),
        (Key::ArrowRight, Vec2::RIGHT),
        (Key::ArrowUp, Vec2::UP),
        (Key::ArrowDown, Vec2::DOWN),
    ];
    let target = match (ways.into_iter().find(|&(key, _)| pressed(ui, key)), focus.place) {
        (Some((_, way)), _) if way.y == 0.0 && matches!(layout, Layout::Flow(_)) => {
            return focus.step(way.x > 0.0, scene, shell);
        }
        (Some((_, way)), Some(from)) => layout.neighbour(from, way, cells, &focus.lit),
        (Some(_), None) => cells.iter().map(|cell| cell.place).find(|&place| focus.lit[place]),
        (None, _) if pressed(ui, Key::Home) => focus.lit_places().next(),
        (None, _) if pressed(ui, Key::End) => focus.lit_places().next_back(),
        (None, _) => None,
    };
    if target.is_some() {
        focus.select(target, scene, shell);
    }
}
