//! The box request by request. Dragging along it goes back in time.

use std::ops::Range;

use ctxpane_language::figures::{exact, short};
use ctxpane_language::{Language, say};
use ctxpane_workbench::live::{Command, Trend};
use ctxpane_workbench::{Category, Moment, Snapshot, wording};
use egui::accesskit::Role;
use egui::emath::GuiRounding;
use egui::{Align2, Key, Mesh, Rect, Response, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::keys::{Pane, pressed};
use crate::Shell;
use crate::theme::{GAP, fonts, palette};
use crate::widgets::{Button, from_right, hold_arrow_keys, pill, text, within};

const WIDEST_BAR: f32 = 40.0;
const NARROWEST_BAR: f32 = 3.0;

/// Where requests and token counts are on screen.
struct Plot {
    rect: Rect,
    requests: usize,
    /// More than one where there are more requests than room for bars.
    per_bar: usize,
    bar_width: f32,
    ceiling: u64,
}

impl Plot {
    fn new(rect: Rect, snapshot: &Snapshot) -> Self {
        let requests = &snapshot.outline.requests;
        let peak = requests.iter().map(|request| request.prompt).max().unwrap_or(1);
        // A limit far above would flatten the bars.
        let limit = snapshot.window.compacts_at.filter(|&limit| limit <= peak * 3);
        let per_bar =
            requests.len().div_ceil((rect.width() / NARROWEST_BAR).max(1.0) as usize).max(1);
        let bar_width = (rect.width() / requests.len().div_ceil(per_bar) as f32).min(WIDEST_BAR);
        Self {
            rect,
            requests: requests.len(),
            per_bar,
            bar_width,
            ceiling: peak.max(limit.unwrap_or(0)),
        }
    }

    fn x(&self, request: usize) -> f32 {
        self.rect.left() + request as f32 / self.per_bar as f32 * self.bar_width
    }

    fn y(&self, tokens: u64) -> f32 {
        self.rect.bottom() - (tokens as f64 / self.ceiling as f64) as f32 * self.rect.height()
    }

    /// `None` past the last bar, which stands for now.
    fn request_at(&self, x: f32) -> Option<usize> {
        let request = ((x - self.rect.left()) / self.bar_width * self.per_bar as f32) as usize;
        (request < self.requests).then_some(request)
    }

    fn bars(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.requests)
            .step_by(self.per_bar)
            .map(|first| first..self.requests.min(first + self.per_bar))
    }
}

/// Moves through time. One step past the last request is now.
pub fn step(snapshot: &Snapshot, by: isize, shell: &mut Shell) {
    let requests = snapshot.outline.requests.len();
    let from =
        if let Moment::Request(request) = snapshot.contents.moment { request } else { requests };
    let to = Some(from.saturating_add_signed(by)).filter(|&to| to < requests);
    shell.ask(Command::Go(to.map_or(Moment::Now, Moment::Request)));
}

pub fn show(ui: &mut Ui, rect: Rect, snapshot: &Snapshot, trend: &Trend, shell: &mut Shell) {
    let (language, palette) = (shell.language, palette(ui));
    let (head, body) = rect.split_top_bottom_at_y(rect.top() + 20.0);
    show_heading(ui, head, snapshot, shell);
    let body = body.with_min_y(body.top() + GAP);
    let response =
        ui.interact(body.expand2(vec2(GAP, 0.0)), Pane::Chart.id(), Sense::click_and_drag());
    let position = wording::moment(language, snapshot);
    let name = say!(language, "chart-name");
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(position.clone()),
        ..WidgetInfo::labeled(Role::Slider, true, &name)
    });
    if snapshot.outline.requests.is_empty() {
        text::paint(
            ui.painter(),
            body,
            Align2::CENTER_CENTER,
            say!(language, "chart-empty"),
            fonts::SMALL,
            palette.muted,
        );
        return;
    }
    let plot = Plot::new(body.with_min_y(body.top() + 16.0), snapshot);
    let hovered = response.hover_pos().and_then(|pointer| plot.request_at(pointer.x));
    paint_bars(ui, &plot, snapshot, trend, hovered);
    paint_marks(ui, &plot, snapshot, language);
    take_input(ui, &response, &plot, snapshot, shell);
    if let Some(request) = hovered.filter(|_| !response.dragged()) {
        egui::Tooltip::always_open(
            ui.ctx().clone(),
            ui.layer_id(),
            response.id,
            egui::PopupAnchor::Pointer,
        )
        .gap(14.0)
        .show(|ui| describe(ui, request, snapshot, language));
    }
}

fn show_heading(ui: &mut Ui, rect: Rect, snapshot: &Snapshot, shell: &mut Shell) {
    let (language, palette) = (shell.language, palette(ui));
    let title = within(ui, rect, |ui| {
        text::single(ui, say!(language, "chart-title"), fonts::strong(15.0), palette.text)
    });
    from_right(ui, rect.with_min_x(title.rect.right() + GAP).expand2(vec2(0.0, 4.0)), |ui| {
        if snapshot.contents.moment == Moment::Now {
            pill(ui, &say!(language, "following"), palette.good);
            text::single(ui, say!(language, "chart-hint"), fonts::CAPTION, palette.muted);
        } else {
            if ui.add(Button::new(say!(language, "back-to-now")).primary()).clicked() {
                shell.ask(Command::Go(Moment::Now));
            }
            text::single(ui, wording::moment(language, snapshot), fonts::SMALL, palette.text);
        }
    });
}

fn paint_bars(ui: &Ui, plot: &Plot, snapshot: &Snapshot, trend: &Trend, hovered: Option<usize>) {
    let (palette, scale) = (palette(ui), ui.pixels_per_point());
    let shown = if let Moment::Request(request) = snapshot.contents.moment {
        request
    } else {
        plot.requests - 1
    };
    let gap = if plot.bar_width >= 8.0 {
        2.0
    } else if plot.bar_width >= 4.5 {
        1.0
    } else {
        0.0
    };
    let mut mesh = Mesh::default();
    for bar in plot.bars() {
        let prompt = snapshot.outline.requests[bar.clone()]
            .iter()
            .map(|request| request.prompt)
            .max()
            .unwrap_or(0);
        let strength = match (
            bar.contains(&shown) || hovered.is_some_and(|request| bar.contains(&request)),
            bar.start > shown,
        ) {
            (true, _) => 1.0,
            (_, false) => 0.62,
            (_, true) => 0.22,
        };
        let columns = plot.x(bar.start)..=plot.x(bar.start) + plot.bar_width - gap;
        let mut add = |from: u64, to: u64, colour| {
            let rect = Rect::from_x_y_ranges(columns.clone(), plot.y(to)..=plot.y(from))
                .round_to_pixels(scale);
            mesh.add_colored_rect(rect, palette.surface.lerp_to_gamma(colour, strength));
        };
        // Until its make-up is known, a bar shows its height alone.
        let Some(shares) = trend.near(bar.end - 1, plot.requests) else {
            add(0, prompt, palette.fill(Category::Unattributed));
            continue;
        };
        let factor = prompt as f64 / shares.iter().sum::<u64>().max(1) as f64;
        let mut below = 0;
        for category in Category::ALL.into_iter().filter(|&category| shares[category as usize] > 0)
        {
            let top = below + (shares[category as usize] as f64 * factor) as u64;
            add(below, top, palette.fill(category));
            below = top;
        }
    }
    ui.painter().add(mesh);
    if snapshot.contents.moment != Moment::Now {
        let x = (plot.x(shown) + plot.x(shown + 1) - gap) / 2.0;
        ui.painter().vline(
            x,
            plot.rect.top() - 4.0..=plot.y(snapshot.contents.total),
            Stroke::new(1.5, palette.text),
        );
        ui.painter().circle_filled(pos2(x, plot.rect.top() - 4.0), 4.0, palette.text);
    }
}

fn paint_marks(ui: &Ui, plot: &Plot, snapshot: &Snapshot, language: Language) {
    let (palette, painter) = (palette(ui), ui.painter());
    let limit = snapshot.window.compacts_at.filter(|&limit| limit <= plot.ceiling);
    let (level, colour, words) = match limit {
        Some(limit) => (limit, palette.error, say!(language, "compacts-at", tokens = short(limit))),
        None => (
            plot.ceiling,
            palette.muted,
            say!(language, "chart-peak", tokens = short(plot.ceiling)),
        ),
    };
    let y = painter.round_to_pixel_center(plot.y(level));
    painter.extend(Shape::dashed_line(
        &[pos2(plot.rect.left(), y), pos2(plot.rect.right(), y)],
        Stroke::new(1.0, colour),
        4.0,
        4.0,
    ));
    let labels =
        Rect::from_x_y_ranges(plot.rect.x_range(), plot.rect.top() - 17.0..=plot.rect.top() - 2.0);
    let mut taken = text::paint(
        painter,
        labels.translate(vec2(0.0, y - plot.rect.top())),
        Align2::LEFT_BOTTOM,
        words,
        fonts::CAPTION,
        colour,
    )
    .right();
    for compaction in &snapshot.outline.compactions {
        let x = plot.x(compaction.after) - 1.0;
        painter.vline(x, plot.rect.y_range(), Stroke::new(1.5, palette.warning));
        let tip = pos2(x, plot.rect.top() + 3.0);
        if x > taken + 4.0 {
            let corners = vec![tip, tip + vec2(-4.5, -7.0), tip + vec2(4.5, -7.0)];
            painter.add(Shape::convex_polygon(corners, palette.warning, Stroke::NONE));
        }
        let is_roomy = snapshot.outline.compactions.len() as f32 * 140.0 < plot.rect.width();
        if is_roomy && x > taken && x + 90.0 < plot.rect.right() {
            let place = labels.with_min_x(x + GAP);
            taken = text::paint(
                painter,
                place,
                Align2::LEFT_BOTTOM,
                say!(language, "compacted"),
                fonts::CAPTION,
                palette.warning,
            )
            .right();
        }
    }
}

fn take_input(ui: &Ui, response: &Response, plot: &Plot, snapshot: &Snapshot, shell: &mut Shell) {
    if response.hovered() || response.dragged() {
        ui.ctx().set_cursor_icon(egui::CursorIcon::ResizeHorizontal);
    }
    if let Some(pointer) = response.interact_pointer_pos() {
        response.request_focus();
        let moment = plot.request_at(pointer.x).map_or(Moment::Now, Moment::Request);
        if moment != snapshot.contents.moment {
            shell.ask(Command::Go(moment));
        }
    }
    if response.has_focus() {
        hold_arrow_keys(ui, response);
        ui.painter().hline(
            plot.rect.x_range(),
            plot.rect.bottom() + 4.0,
            Stroke::new(2.0, palette(ui).accent),
        );
        let moves = [
            (Key::ArrowLeft, -1),
            (Key::ArrowRight, 1),
            (Key::PageUp, -10),
            (Key::PageDown, 10),
            (Key::Home, isize::MIN),
            (Key::End, isize::MAX),
        ];
        if let Some((_, by)) = moves.into_iter().find(|&(key, _)| pressed(ui, key)) {
            step(snapshot, by, shell);
        }
    }
}

fn describe(ui: &mut Ui, index: usize, snapshot: &Snapshot, language: Language) {
    let (palette, outline) = (palette(ui), &snapshot.outline);
    let request = &outline.requests[index];
    let title =
        format!("{} · {}", say!(language, "request", number = index + 1), exact(request.prompt));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.label(egui::RichText::new(title).font(fonts::strong(13.0)));
    for detail in wording::request_details(language, outline, index) {
        ui.label(egui::RichText::new(detail).font(fonts::CAPTION).color(palette.muted));
    }
}
