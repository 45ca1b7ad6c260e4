use ctxpane_language::{Language, say};
use ctxpane_text::{DiffLine, printable, shorten};
use egui::{Align2, Color32, Sense, Ui, WidgetInfo, vec2};

use super::{Button, text};
use crate::theme::{fonts, palette};

const PAGE: usize = 80;
const LONGEST_LINE: usize = 2_000;

#[derive(Default)]
pub struct Diff {
    more_pages: usize,
}

impl Diff {
    pub fn show(&mut self, ui: &mut Ui, lines: &[DiffLine], language: Language) {
        let palette = palette(ui);
        let (shown, rest) = lines.split_at(lines.len().min((self.more_pages + 1) * PAGE));
        let words = shown.iter().filter_map(|line| {
            if let DiffLine::Same(words) | DiffLine::Removed(words) | DiffLine::Added(words) = line
            {
                Some(words)
            } else {
                None
            }
        });
        // The card is narrow, and indentation that all lines share says nothing.
        let shared = words
            .filter(|words| !words.is_empty())
            .map(|words| words.len() - words.trim_start_matches(' ').len())
            .min()
            .unwrap_or(0);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for line in shown {
                match line {
                    DiffLine::Gap(number) => band(
                        ui,
                        "",
                        &say!(language, "diff-line", line = *number),
                        palette.muted,
                        palette.surface,
                    ),
                    DiffLine::Same(words) => band(
                        ui,
                        "",
                        &shorten(words.get(shared..).unwrap_or_default(), 80),
                        palette.muted,
                        palette.sunken,
                    ),
                    DiffLine::Removed(words) => band(
                        ui,
                        "−",
                        words.get(shared..).unwrap_or_default(),
                        palette.error,
                        palette.tint(palette.error),
                    ),
                    DiffLine::Added(words) => band(
                        ui,
                        "+",
                        words.get(shared..).unwrap_or_default(),
                        palette.good,
                        palette.tint(palette.good),
                    ),
                }
            }
        });
        if !rest.is_empty()
            && ui.add(Button::new(say!(language, "show-more", count = rest.len()))).clicked()
        {
            self.more_pages += 1;
        }
    }
}

pub fn band(ui: &mut Ui, sign: &str, words: &str, colour: Color32, ground: Color32) {
    const SIGN: f32 = 18.0;
    let words =
        shorten(&printable(&words[..words.floor_char_boundary(LONGEST_LINE * 4)]), LONGEST_LINE);
    let galley = ui.painter().layout(words, fonts::CODE, colour, ui.available_width() - SIGN - 4.0);
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), (galley.size().y + 4.0).round()),
        Sense::hover(),
    );
    response.widget_info(|| {
        WidgetInfo::labeled(egui::accesskit::Role::Label, true, format!("{sign} {}", galley.text()))
    });
    ui.painter().rect_filled(rect, 0.0, ground);
    text::paint(
        ui.painter(),
        rect.shrink2(vec2(5.0, 2.0)),
        Align2::LEFT_TOP,
        sign,
        fonts::CODE,
        colour,
    );
    ui.painter().galley(rect.min + vec2(SIGN, 2.0), galley, colour);
}
