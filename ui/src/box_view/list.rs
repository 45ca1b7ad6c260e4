//! The blocks as a table that can be sorted, which also serves screen readers.

use std::sync::Arc;

use ctxpane_language::figures::{exact, percent};
use ctxpane_language::{Language, say};
use ctxpane_workbench::live::Scene;
use ctxpane_workbench::{Block, wording};
use egui::accesskit::Role;
use egui::{Align2, Key, Rect, ScrollArea, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::focus::Focus;
use super::keys::{Pane, pressed};
use super::side;
use crate::Shell;
use crate::theme::{CONTROL_HEIGHT, GAP, RADIUS, fonts, palette};
use crate::widgets::icons::{self, Icon};
use crate::widgets::{Button, hold_arrow_keys, show_focus, text, within};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Column {
    Name,
    Category,
    Request,
    Tokens,
}

/// A column, and whether the largest comes first.
type Sort = (Column, bool);

pub struct List {
    sort: Sort,
    sorted: Option<(Arc<Scene>, Sort, Vec<usize>)>,
    /// The selection that has been scrolled into sight.
    revealed: Option<usize>,
}

impl Default for List {
    fn default() -> Self {
        Self { sort: (Column::Tokens, true), sorted: None, revealed: None }
    }
}

impl Column {
    /// The category gives way in a narrow list, where its colour still shows.
    fn layout(row: Rect) -> Vec<(Self, Rect)> {
        let category = if row.width() < 520.0 { 0.0 } else { 150.0 };
        let name = row.width() - category - 76.0 - 124.0;
        let widths = [
            (Self::Name, name),
            (Self::Category, category),
            (Self::Request, 76.0),
            (Self::Tokens, 124.0),
        ];
        let mut rest = row;
        let place = |(column, width): (Self, f32)| {
            let cell;
            (cell, rest) = rest.split_left_right_at_x(rest.left() + width);
            (column, cell)
        };
        widths.into_iter().filter(|&(_, width)| width > 0.0).map(place).collect()
    }

    fn heading(self) -> (&'static str, Align2) {
        match self {
            Self::Name => ("column-name", Align2::LEFT_CENTER),
            Self::Category => ("column-category", Align2::LEFT_CENTER),
            Self::Request => ("column-request", Align2::RIGHT_CENTER),
            Self::Tokens => ("column-tokens", Align2::RIGHT_CENTER),
        }
    }
}

impl List {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        scene: &Arc<Scene>,
        focus: &mut Focus,
        shell: &mut Shell,
    ) {
        let (language, palette) = (shell.language, palette(ui));
        let (head, body) = rect.split_top_bottom_at_y(rect.top() + CONTROL_HEIGHT);
        self.show_headings(ui, head, language);
        let rows: Vec<usize> =
            self.order(scene, language).iter().copied().filter(|&place| focus.lit[place]).collect();
        let whole = ui.interact(body, Pane::Blocks.id(), Sense::focusable_noninteractive());
        whole.widget_info(|| WidgetInfo::labeled(Role::List, true, say!(language, "list-name")));
        if whole.has_focus() {
            hold_arrow_keys(ui, &whole);
            take_keys(ui, &rows, (body.height() / CONTROL_HEIGHT) as isize, scene, focus, shell);
        }
        within(ui, body.shrink2(vec2(0.0, 2.0)), |ui| {
            if rows.is_empty() && focus.is_filtering() {
                ui.add_space(GAP);
                text::wrapped(ui, say!(language, "nothing-found"), fonts::BODY, palette.muted);
                if ui.add(Button::new(say!(language, "clear-filters"))).clicked() {
                    focus.clear_filters(shell);
                }
                return;
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().id_salt("list").auto_shrink(false).show_rows(
                ui,
                CONTROL_HEIGHT,
                rows.len(),
                |ui, visible| {
                    let first =
                        Rect::from_min_size(ui.cursor().min, vec2(body.width(), CONTROL_HEIGHT));
                    if std::mem::replace(&mut self.revealed, focus.place) != focus.place
                        && let Some(row) = rows.iter().position(|&place| Some(place) == focus.place)
                    {
                        ui.scroll_to_rect(
                            first.translate(vec2(
                                0.0,
                                (row as f32 - visible.start as f32) * CONTROL_HEIGHT,
                            )),
                            None,
                        );
                    }
                    for &place in &rows[visible] {
                        if show_row(
                            ui,
                            &scene.snapshot.contents.blocks[place],
                            scene,
                            focus.place == Some(place),
                            language,
                        ) {
                            focus.select(Some(place), scene, shell);
                            whole.request_focus();
                        }
                    }
                },
            );
        });
        if whole.has_focus() && focus.place.is_none() {
            show_focus(ui, &whole);
        }
    }

    fn order(&mut self, scene: &Arc<Scene>, language: Language) -> &[usize] {
        let sort @ (column, descending) = self.sort;
        self.sorted.take_if(|(of, by, _)| !Arc::ptr_eq(of, scene) || *by != sort);
        let blocks = &scene.snapshot.contents.blocks;
        let (.., places) = self.sorted.get_or_insert_with(|| {
            let mut places: Vec<usize> = (0..blocks.len()).collect();
            match column {
                Column::Name => places.sort_by_cached_key(|&place| {
                    wording::label(language, &blocks[place]).to_lowercase()
                }),
                Column::Category => places.sort_by_key(|&place| blocks[place].category),
                Column::Request => {}
                Column::Tokens => {
                    places.sort_unstable_by_key(|&place| (blocks[place].tokens, place))
                }
            }
            if descending {
                places.reverse();
            }
            (scene.clone(), sort, places)
        });
        places
    }

    fn show_headings(&mut self, ui: &Ui, rect: Rect, language: Language) {
        let palette = palette(ui);
        for (column, cell) in Column::layout(rect) {
            let ((key, align), is_sorted) = (column.heading(), self.sort.0 == column);
            let response = ui.interact(cell, egui::Id::unique(("column", column)), Sense::click());
            let heading = say!(language, key);
            response.widget_info(|| {
                WidgetInfo::selected(
                    Role::Button,
                    true,
                    is_sorted,
                    say!(language, "sort-by", column = &heading),
                )
            });
            let colour = if is_sorted || response.hovered() { palette.text } else { palette.muted };
            let drawn = text::paint(
                ui.painter(),
                cell.shrink2(vec2(GAP, 0.0)),
                align,
                heading,
                fonts::strong(12.0),
                colour,
            );
            if is_sorted {
                let beside = if align == Align2::LEFT_CENTER {
                    drawn.right_center() + vec2(9.0, 0.0)
                } else {
                    drawn.left_center() - vec2(9.0, 0.0)
                };
                if self.sort.1 { Icon::Down } else { Icon::Up }.paint(ui.painter(), beside, colour);
            }
            show_focus(ui, &response);
            if response.clicked() {
                self.sort =
                    (column, if is_sorted { !self.sort.1 } else { column == Column::Tokens });
            }
        }
        ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, Stroke::new(1.0, palette.border));
    }
}

fn take_keys(
    ui: &Ui,
    rows: &[usize],
    page: isize,
    scene: &Scene,
    focus: &mut Focus,
    shell: &mut Shell,
) {
    let moves = [
        (Key::ArrowUp, -1),
        (Key::ArrowDown, 1),
        (Key::PageUp, -page),
        (Key::PageDown, page),
        (Key::Home, isize::MIN),
        (Key::End, isize::MAX),
    ];
    if let Some((_, step)) = moves.into_iter().find(|&(key, _)| pressed(ui, key))
        && let Some(last) = rows.len().checked_sub(1)
    {
        let current = rows.iter().position(|&place| Some(place) == focus.place);
        let row = current.map_or(if step == isize::MAX { last } else { 0 }, |row| {
            row.saturating_add_signed(step).min(last)
        });
        focus.select(Some(rows[row]), scene, shell);
    }
    if pressed(ui, Key::Enter) {
        side::open_subagent_of(focus.place, scene, shell);
    }
}

/// Whether it was clicked.
fn show_row(
    ui: &mut Ui,
    block: &Block,
    scene: &Scene,
    is_selected: bool,
    language: Language,
) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::CLICK);
    let (palette, painter) = (palette(ui), ui.painter());
    let (label, tokens) = (wording::label(language, block), format!("≈{}", exact(block.tokens)));
    response.widget_info(|| {
        WidgetInfo::selected(Role::ListItem, true, is_selected, format!("{label}, {tokens}"))
    });
    if is_selected || response.hovered() {
        painter.rect_filled(
            rect,
            RADIUS,
            if is_selected { palette.tint(palette.accent) } else { palette.sunken },
        );
    }
    for (column, cell) in Column::layout(rect) {
        let (cell, align) = (cell.shrink2(vec2(GAP, 0.0)), column.heading().1);
        let aside =
            |words: String| text::paint(painter, cell, align, words, fonts::CAPTION, palette.muted);
        match column {
            Column::Name => {
                icons::swatch(
                    painter,
                    cell.left_center() + vec2(5.0, 0.0),
                    block.category,
                    palette,
                );
                if block.secret().is_some() {
                    icons::alarm(painter, cell.left_center() + vec2(5.0, 0.0), palette);
                }
                text::paint(
                    painter,
                    cell.with_min_x(cell.left() + 18.0),
                    align,
                    &label,
                    fonts::SMALL,
                    palette.text,
                )
            }
            Column::Category => aside(wording::category(language, block.category)),
            Column::Request => aside(
                wording::first_request(block, &scene.snapshot)
                    .map_or_else(|| "–".to_owned(), |number| exact(number as u64)),
            ),
            Column::Tokens => {
                aside(percent(block.tokens, scene.snapshot.contents.total));
                text::paint(
                    painter,
                    cell.with_max_x(cell.right() - 40.0),
                    align,
                    &tokens,
                    fonts::CODE,
                    palette.text,
                )
            }
        };
    }
    response.clicked()
}
