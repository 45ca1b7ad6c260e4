//! Draws the cells of either layout, and the room that is left around them.

use ctxpane_language::figures::{about, percent, short};
use ctxpane_language::{Language, say};
use ctxpane_workbench::{Block, Category, RECALL_MARK, Snapshot, Window, wording};
use egui::{Align2, Color32, Mesh, Painter, Rect, Stroke, Ui, vec2};

use super::Cell;
use super::figure::Figure;
use super::flow::Flow;
use crate::theme::{Palette, fonts, palette};
use crate::widgets::{icons, text};

/// A block narrower than this has no room for a word.
const NARROWEST_LABELLED: f32 = 52.0;

/// `glow` is how freshly each block arrived, and `merged_tokens` the size of a merged cell.
pub fn cells(
    ui: &Ui,
    cells: &[Cell],
    blocks: &[Block],
    lit: &[bool],
    glow: impl Fn(usize) -> f32,
    merged_tokens: impl Fn(usize) -> u64,
    language: Language,
) {
    let (palette, painter, mut mesh) = (palette(ui), ui.painter(), Mesh::default());
    for &Cell { figure, place, merged } in cells {
        let block = &blocks[place];
        let own = palette.fill(block.category);
        let fill = if lit[place] {
            own.lerp_to_gamma(palette.surface, 0.55 * glow(place))
        } else {
            palette.dimmed(own)
        };
        let ink = if lit[place] { Palette::on(own) } else { palette.muted };
        figure.fill(painter, &mut mesh, fill, palette.surface);
        if block.category == Category::Unattributed {
            figure.hatch(painter, fill.lerp_to_gamma(palette.surface, 0.3));
        }
        if has_room(figure.label_rect()) {
            let (names, tokens) = match merged {
                1 => (wording::labels(language, block), block.tokens),
                _ => (vec![say!(language, "smaller-blocks", count = merged)], merged_tokens(place)),
            };
            if let Some((head, tail)) = figure.split() {
                let other = if figure.label_rect() == head { tail } else { head };
                label(painter, other, &names, "", fill.lerp_to_gamma(ink, 0.8));
            }
            label(painter, figure.label_rect(), &names, &about(tokens), ink);
        }
    }
    painter.add(mesh);
}

/// On the top edge, where it covers no label and shows on the narrowest block.
pub fn secret(ui: &Ui, figure: Figure) {
    let rect = figure.label_rect();
    icons::alarm(
        ui.painter(),
        rect.right_top() + vec2(-(rect.width() / 2.0).min(10.0), 3.0),
        palette(ui),
    );
}

fn has_room(rect: Rect) -> bool {
    rect.width() >= NARROWEST_LABELLED && rect.height() >= 20.0
}

/// Shows the first of `names` that fits, or else as much of the last as does.
fn label(painter: &Painter, rect: Rect, names: &[String], size: &str, colour: Color32) {
    if !has_room(rect) {
        return;
    }
    let lines = if rect.height() >= 36.0 { 2.0 } else { 1.0 };
    let top = rect.top() + ((rect.height() - lines * 16.0) / 2.0).min(7.0);
    let first =
        Rect::from_min_size(egui::pos2(rect.left() + 9.0, top), vec2(rect.width() - 14.0, 16.0));
    let fits = |name: &&String| {
        !text::line(painter, *name, fonts::strong(12.0), colour, first.width()).elided
    };
    if let Some(name) = names.iter().find(fits).or(names.last()) {
        text::paint(painter, first, Align2::LEFT_CENTER, name, fonts::strong(12.0), colour);
    }
    if lines > 1.0 {
        text::paint(
            painter,
            first.translate(vec2(0.0, 16.0)),
            Align2::LEFT_CENTER,
            size,
            fonts::CAPTION,
            colour,
        );
    }
}

/// The free space, and past it what the agent keeps back.
pub fn room(ui: &Ui, flow: &Flow, span: u64, total: u64, window: Window, language: Language) {
    let (palette, painter, mut mesh) = (palette(ui), ui.painter(), Mesh::default());
    let limit = window.compacts_at.unwrap_or(window.tokens);
    let mut stretch = |from: u64, to: u64| -> Option<Figure> {
        let figure = (from < to.min(span)).then(|| flow.figure(from..to.min(span)))?;
        figure.fill(painter, &mut mesh, palette.sunken, palette.surface);
        Some(figure)
    };
    if let Some(free) = stretch(total, limit) {
        let key = if limit > span { "free-beyond" } else { "free" };
        label(
            painter,
            free.label_rect(),
            &[say!(language, key)],
            &about(limit - total),
            palette.muted,
        );
    }
    if let Some(reserve) = stretch(limit.max(total), window.tokens) {
        reserve.hatch(painter, palette.border);
        let names = [
            say!(language, "compacts-at", tokens = short(limit)),
            say!(language, "compacts-at-short", tokens = short(limit)),
            short(limit),
        ];
        let size = say!(language, "kept-back", tokens = short(window.tokens - limit));
        label(painter, reserve.label_rect(), &names, &size, palette.muted);
    }
    painter.add(mesh);
}

/// The lines that are drawn over the blocks. Returns where the recall mark's tag is.
pub fn marks(ui: &Ui, flow: &Flow, bounds: Rect, span: u64, snapshot: &Snapshot) -> Option<Rect> {
    let (palette, painter) = (palette(ui), ui.painter());
    let line = |tokens: u64, colour: Color32, longest: f32| {
        let [top, bottom] = flow.mark(tokens);
        let ends =
            [top.max(bottom - vec2(0.0, longest)) - vec2(1.0, 2.0), bottom + vec2(-1.0, 2.0)];
        painter.line_segment(ends, Stroke::new(4.0, palette.surface));
        painter.line_segment(ends, Stroke::new(2.0, colour));
        ends[1]
    };
    if let Some(limit) = snapshot.window.compacts_at.filter(|&limit| limit < span) {
        line(limit, palette.error, f32::INFINITY);
    }
    // On a window barely larger than the mark, it would only crowd the compaction line.
    let has_mark = snapshot.window.compacts_at.unwrap_or(snapshot.window.tokens) > RECALL_MARK
        && RECALL_MARK < span;
    has_mark.then(|| {
        // Any longer, it would strike through the label of the block that it falls in.
        let foot = line(RECALL_MARK, palette.warning, 6.0);
        let tag = Rect::from_center_size(foot + vec2(0.0, 3.0), vec2(42.0, 16.0));
        let tag = tag.translate(vec2(
            (bounds.left() - tag.left()).max(0.0) + (bounds.right() - tag.right()).min(0.0),
            0.0,
        ));
        painter.rect_filled(tag, 8.0, palette.warning);
        text::paint(
            painter,
            tag,
            Align2::CENTER_CENTER,
            short(RECALL_MARK),
            fonts::strong(12.0),
            Palette::on(palette.warning),
        );
        tag
    })
}

/// What hovering over a block tells.
pub fn tooltip(ui: &mut Ui, block: &Block, snapshot: &Snapshot, language: Language) {
    let palette = palette(ui);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.label(text::line(
        ui.painter(),
        wording::label(language, block),
        fonts::strong(13.0),
        palette.text,
        420.0,
    ));
    let share = percent(block.tokens, snapshot.contents.total);
    let details = format!(
        "{} · {} · {share}",
        wording::category(language, block.category),
        about(block.tokens)
    );
    ui.horizontal(|ui| {
        let (swatch, _) = ui.allocate_exact_size(vec2(10.0, 16.0), egui::Sense::hover());
        icons::swatch(ui.painter(), swatch.center(), block.category, palette);
        ui.label(egui::RichText::new(details).font(fonts::CAPTION).color(palette.muted));
    });
    if block.secret().is_some() {
        ui.label(
            egui::RichText::new(say!(language, "secret-sent"))
                .font(fonts::strong(12.0))
                .color(palette.error),
        );
    }
}
