//! The Box: what is in the window now, how it got there, and what should move out.

mod chart;
mod focus;
mod header;
mod keys;
mod legend;
mod list;
mod map;
mod side;
mod toolbar;

pub use header::HEIGHT as HEADER_HEIGHT;
pub use map::Miniature;

use std::sync::Arc;

use ctxpane_workbench::live::{Scene, Trend};
use ctxpane_workbench::{BlockId, Locator, Moment};
use egui::{Rect, Ui};

use crate::Shell;
use crate::theme::CONTROL_HEIGHT;
use crate::widgets::card;
use focus::Focus;

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    InOrder,
    BySize,
    List,
}

#[derive(Default)]
pub struct BoxView {
    session: Option<Locator>,
    mode: Mode,
    focus: Focus,
    map: map::Map,
    list: list::List,
    side: side::Side,
    /// A block to select once its moment is on screen.
    awaited: Option<(Moment, BlockId)>,
}

impl BoxView {
    pub fn reveal(&mut self, moment: Moment, block: BlockId, words: String) {
        (self.awaited, self.focus.marked) = (Some((moment, block)), Some((block, words)));
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        scene: &Arc<Scene>,
        trend: &Trend,
        shell: &mut Shell,
    ) {
        if self.session.as_ref() != Some(&scene.snapshot.locator) {
            self.session = Some(scene.snapshot.locator.clone());
            self.map = map::Map::default();
            self.focus.reset(scene);
        }
        if let Some((_, block)) =
            self.awaited.take_if(|(moment, _)| *moment == scene.snapshot.contents.moment)
        {
            self.focus.select(scene.snapshot.contents.position(block), scene, shell);
        }
        self.focus.update(scene);
        self.take_keys(ui, scene, shell);

        let gap = if rect.width() < 900.0 { 10.0 } else { 16.0 };
        let (top, rest) = rect.split_top_bottom_at_y(rect.top() + header::HEIGHT);
        let chart_height = (rect.height() * 0.22).clamp(116.0, 200.0).round();
        let (middle, bottom) = rest.split_top_bottom_at_y(rest.bottom() - chart_height);
        let middle = middle.with_max_y(middle.bottom() - gap);
        // Text needs more room than advice, but the map must not move under the pointer.
        let side_width = (rect.width() * 0.29).clamp(250.0, 440.0).round();
        let (left, right) = middle.split_left_right_at_x(middle.right() - side_width);

        header::show(ui, top, scene, shell);
        let inner = card(ui, left.with_max_x(left.right() - gap));
        let (bar, body) = inner.split_top_bottom_at_y(inner.top() + CONTROL_HEIGHT);
        self.show_toolbar(ui, bar, scene, shell);
        let legend = legend::Legend::new(ui, inner.width(), &scene.snapshot, shell.language);
        let (body, below) = body.split_top_bottom_at_y(body.bottom() - legend.height());
        let body = body.with_min_y(body.top() + 12.0);
        match self.mode {
            Mode::List => self.list.show(ui, body, scene, &mut self.focus, shell),
            mode => self.map.show(ui, body, mode, scene, &mut self.focus, shell),
        }
        legend.show(ui, below, &mut self.focus);
        self.side.show(ui, card(ui, right), scene, &mut self.focus, shell);
        chart::show(ui, card(ui, bottom), &scene.snapshot, trend, shell);
    }
}
