//! The categories with their sizes, which are also the filter, and how the figures were come by.

use std::sync::Arc;

use ctxpane_language::figures::about;
use ctxpane_language::{Language, say};
use ctxpane_workbench::{Category, Snapshot, wording};
use egui::accesskit::Role;
use egui::{Galley, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use super::focus::Focus;
use crate::theme::{RADIUS, fonts, palette};
use crate::widgets::{icons, show_focus, text, within};

const TOP: f32 = 8.0;
const CHIP_HEIGHT: f32 = 24.0;
const SWATCH: f32 = 21.0;

/// Measured before it is shown, so that the map can take the rest of the card.
pub struct Legend {
    chips: Vec<Chip>,
    note: Arc<Galley>,
    hint: String,
}

struct Chip {
    category: Category,
    rect: Rect,
    name: Arc<Galley>,
    tokens: Arc<Galley>,
}

impl Legend {
    pub fn new(ui: &Ui, width: f32, snapshot: &Snapshot, language: Language) -> Self {
        let (palette, shares) = (palette(ui), snapshot.contents.shares());
        let (mut chips, mut next) = (Vec::new(), pos2(-6.0, TOP));
        for category in Category::ALL.into_iter().filter(|&category| shares[category as usize] > 0)
        {
            let name = text::line(
                ui.painter(),
                wording::category(language, category),
                fonts::CAPTION,
                palette.text,
                width,
            );
            let tokens = text::line(
                ui.painter(),
                about(shares[category as usize]),
                fonts::CAPTION,
                palette.muted,
                width,
            );
            let size = vec2((SWATCH + name.size().x + tokens.size().x + 9.0).round(), CHIP_HEIGHT);
            if next.x + size.x > width + 6.0 {
                next = pos2(-6.0, next.y + CHIP_HEIGHT);
            }
            chips.push(Chip { category, rect: Rect::from_min_size(next, size), name, tokens });
            next.x += size.x + 2.0;
        }
        let notes = wording::notes(language, snapshot);
        let note = ui.painter().layout(notes.join(" "), fonts::CAPTION, palette.muted, width);
        Self { chips, note, hint: say!(language, "filter-hint") }
    }

    fn note_top(&self) -> f32 {
        self.chips.last().map_or(TOP, |chip| chip.rect.bottom()) + 4.0
    }

    pub fn height(&self) -> f32 {
        (self.note_top() + self.note.size().y - 4.0).round()
    }

    pub fn show(self, ui: &mut Ui, rect: Rect, focus: &mut Focus) {
        let (palette, note_top) = (palette(ui), self.note_top());
        for Chip { category, rect: place, name, tokens } in self.chips {
            let place = place.translate(rect.min.to_vec2());
            let response =
                ui.interact(place, egui::Id::unique(("legend", category)), Sense::click());
            let is_on = focus.categories.contains(&category);
            response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_on, name.text()));
            let mut painter = ui.painter().clone();
            if is_on || response.hovered() {
                painter.rect_filled(
                    place.shrink2(vec2(0.0, 1.0)),
                    RADIUS,
                    if is_on { palette.tint(palette.accent) } else { palette.sunken },
                );
            } else if !focus.categories.is_empty() {
                painter.set_opacity(0.55);
            }
            icons::swatch(&painter, place.left_center() + vec2(11.0, 0.0), category, palette);
            let start = place.left_center() + vec2(SWATCH, -name.size().y / 2.0);
            painter.galley(start + vec2(name.size().x + 5.0, 0.0), tokens, palette.muted);
            painter.galley(start, name, palette.text);
            show_focus(ui, &response);
            if response.on_hover_text(&self.hint).clicked() {
                focus.categories.retain(|&other| other != category);
                focus.categories.extend((!is_on).then_some(category));
                ui.ctx().request_repaint();
            }
        }
        within(ui, rect.with_min_y(rect.top() + note_top), |ui| ui.label(self.note));
    }
}
