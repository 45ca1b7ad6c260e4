//! The box now and after a compaction, side by side and to one scale.

use ctxpane_language::figures::about;
use ctxpane_language::say;
use ctxpane_workbench::compaction::{Fate, Outlook};
use ctxpane_workbench::{BlockId, Moment, wording};
use egui::{Rect, Ui};

use super::Focus;
use crate::box_view::Miniature;
use crate::theme::{fonts, palette};
use crate::widgets::{card, text, within};
use crate::{Intent, Shell};

const TITLE_HEIGHT: f32 = 26.0;
const CAPTION_HEIGHT: f32 = 16.0;

pub(super) fn show(
    ui: &mut Ui,
    rect: Rect,
    gap: f32,
    outlook: &Outlook,
    focus: &mut Focus,
    shell: &mut Shell,
) {
    let (language, palette, Outlook { snapshot, forecast, .. }) =
        (shell.language, palette(ui), outlook);
    let (moment, total) = (snapshot.contents.moment, about(snapshot.contents.total));
    let share = |fate: Fate| {
        Some(forecast.tokens[fate as usize]).filter(|&tokens| tokens > 0).map(|tokens| {
            format!("{} {}", wording::compaction::fate(language, fate), about(tokens))
        })
    };
    let now = match moment {
        Moment::Now => say!(language, "box-now", tokens = total),
        Moment::Request(index) => say!(language, "box-at", number = index + 1, tokens = total),
    };
    let summary = format!("{} {}", say!(language, "fate-summary"), about(forecast.summary));
    let (left, right) = rect.split_left_right_at_x(rect.center().x.round());
    let halves = [
        (
            left.with_max_x(left.right() - gap / 2.0),
            now,
            vec![share(Fate::Summarised)],
            &snapshot.contents.blocks,
            true,
        ),
        (
            right.with_min_x(right.left() + gap / 2.0),
            say!(language, "box-after", tokens = about(forecast.total)),
            vec![share(Fate::Reloaded), Some(summary), share(Fate::Verbatim)],
            &forecast.blocks,
            false,
        ),
    ];
    let marked =
        focus.selected.and_then(|id| outlook.fact(id)?.origin.place).map(|(_, block)| block);
    for (half, title, caption, blocks, is_now) in halves {
        let inner = card(ui, half).expand2(egui::vec2(0.0, 4.0));
        let (top, rest) = inner.split_top_bottom_at_y(inner.top() + TITLE_HEIGHT);
        let (map, bottom) = rest.split_top_bottom_at_y(rest.bottom() - CAPTION_HEIGHT);
        within(ui, top, |ui| text::single(ui, &title, fonts::strong(14.0), palette.text));
        within(ui, bottom, |ui| show_caption(ui, &Vec::from_iter(caption.into_iter().flatten())));
        let note = |place: usize| {
            is_now.then(|| wording::compaction::fate(language, forecast.fates[place]))
        };
        let miniature = Miniature { name: &title, blocks, snapshot, marked, note: &note };
        let clicked = miniature
            .show(ui, map.with_max_y(map.bottom() - 6.0), language)
            .map(|place| blocks[place].id);
        if let Some(block) = clicked.filter(|&block| block != BlockId::Unattributed) {
            shell.intents.push(Intent::Reveal { moment, block, words: String::new() });
        }
    }
}

/// As many whole parts as fit, with all of them on hover.
fn show_caption(ui: &mut Ui, parts: &[String]) {
    let (colour, width) = (palette(ui).muted, ui.available_width());
    let joined = |count: usize| parts[..count].join(" · ");
    let fits = |&count: &usize| {
        !text::line(ui.painter(), joined(count), fonts::CAPTION, colour, width).elided
    };
    let count = (1..=parts.len()).rfind(fits).unwrap_or(parts.len());
    let response = text::single(ui, joined(count), fonts::CAPTION, colour);
    if count < parts.len() {
        response.on_hover_text(joined(parts.len()));
    }
}
