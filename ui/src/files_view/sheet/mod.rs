//! A file as a list of entries. The selected one opens to show its parts and what can be done with it.

mod decisions;
mod features;
mod memory;
mod progress;
mod row;

use ctxpane_language::{Language, say};
use ctxpane_text::Query;
use ctxpane_workbench::files::{Analysis, Document, Draft, Edit};
use egui::{Color32, Id, Key, Rect, ScrollArea, Sense, Stroke, Ui, vec2};

use super::Act;
use super::form::Form;
use crate::theme::{GAP, Palette, fonts, palette};
use crate::widgets::{gauge, hold_arrow_keys, show_focus, text, within};

/// What the four kinds of file have in common on screen. A row is known by its index.
pub trait Entries {
    /// In the order shown.
    fn rows(&self) -> Vec<usize>;
    fn row_height(&self, row: usize) -> f32;
    fn line(&self, row: usize) -> usize;
    /// The texts that the filter looks in.
    fn words(&self, row: usize) -> Vec<&str>;
    fn face(&self, row: usize, language: Language, palette: &Palette) -> Face;
    fn details(&self, row: usize, text: &str, language: Language) -> Details;
    fn new_form(&self, language: Language) -> Form;
    /// The edit that puts one row where another is, if these two can trade places.
    fn moved(&self, _from: usize, _to: usize) -> Option<Edit> {
        None
    }
}

/// What a closed row shows.
#[derive(Default)]
pub struct Face {
    /// Whether it is ticked, and the edit that changes that.
    check: Option<(bool, Edit)>,
    tag: String,
    title: String,
    subtitle: String,
    badge: Option<(String, Color32)>,
    is_dim: bool,
    is_heading: bool,
    is_on_timeline: bool,
    /// The agent loads nothing from here on.
    is_first_lost: bool,
}

#[derive(Default)]
pub struct Details {
    facts: Vec<(&'static str, String)>,
    pub actions: Vec<(&'static str, Act)>,
}

pub fn entries_of(document: &Document) -> Option<&dyn Entries> {
    match document {
        Document::Features(own) => Some(own),
        Document::Decisions(own) => Some(own),
        Document::Progress(own) => Some(own),
        Document::Memory(own) => Some(own),
        Document::Plain | Document::Invalid(_) => None,
    }
}

#[derive(Default)]
pub struct Sheet {
    pub hides_passing: bool,
    pub follows_caret: bool,
    /// The rows that pass the filter, and the revision and filter that they are for.
    shown: Vec<usize>,
    shown_for: Option<(u64, String, bool)>,
    /// With its title, by which it is found again after an edit.
    selected: Option<(usize, String)>,
    details_height: f32,
    reveals: bool,
    dragged: Option<usize>,
}

impl Sheet {
    #[expect(clippy::too_many_arguments, reason = "the parts of one frame, used once")]
    pub fn show(
        &mut self,
        ui: &mut Ui,
        mut rect: Rect,
        draft: &Draft,
        analysis: &Analysis,
        words: &str,
        acts: &mut Vec<Act>,
        language: Language,
    ) {
        let (palette, document) = (palette(ui), &analysis.examined.document);
        let Some(entries) = entries_of(document) else { return };
        let title_of = |row: usize| entries.face(row, language, palette).title;
        if let (None, Document::Features(list)) = (&self.shown_for, document) {
            (self.selected, self.reveals) = (list.next().map(|row| (row, title_of(row))), true);
        }
        if self.shown_for.replace((analysis.revision, words.to_owned(), self.hides_passing))
            != self.shown_for
        {
            let query = Query::new(words);
            let is_hidden = |row: usize| matches!(document, Document::Features(list) if self.hides_passing && list.items[row].passes);
            let matches = |row: usize| {
                query
                    .as_ref()
                    .is_none_or(|query| entries.words(row).iter().any(|own| query.occurs_in(own)))
            };
            self.shown =
                entries.rows().into_iter().filter(|&row| !is_hidden(row) && matches(row)).collect();
            self.selected = self.selected.take().and_then(|(old, title)| {
                let same = self
                    .shown
                    .iter()
                    .copied()
                    .filter(|&row| entries.words(row).first() == Some(&title.as_str()));
                Some((same.min_by_key(|row| row.abs_diff(old))?, title))
            });
        }
        if analysis.revision == draft.revision() && std::mem::take(&mut self.follows_caret) {
            // The caret is at the first difference, which may be in the gap before a new entry.
            let gap = draft.text()[draft.selection[1]..]
                .find(|c: char| !c.is_whitespace() && c != ',')
                .unwrap_or(0);
            let line = draft.text()[..draft.selection[1] + gap].matches('\n').count() + 1;
            let row = self
                .shown
                .iter()
                .copied()
                .filter(|&row| entries.line(row) <= line)
                .max_by_key(|&row| entries.line(row));
            (self.selected, self.reveals) = (row.map(|row| (row, title_of(row))), true);
        }
        if let Document::Features(list) = document {
            gauge(
                ui,
                rect.with_max_y(rect.top() + 4.0),
                list.passing() as f32 / list.items.len().max(1) as f32,
                palette.good,
            );
            rect.min.y += 4.0 + GAP;
        }
        if self.shown.is_empty() {
            let is_snapshot =
                matches!(document, Document::Progress(_)) && draft.text().trim().contains('\n');
            let key = if !entries.rows().is_empty() {
                "no-match"
            } else if is_snapshot {
                "no-log"
            } else {
                "no-entries"
            };
            within(ui, rect.shrink(GAP), |ui| {
                text::wrapped(ui, say!(language, key), fonts::BODY, palette.muted)
            });
            return;
        }

        let whole = ui.interact(rect, Id::unique("entries"), Sense::focusable_noninteractive());
        whole.widget_info(|| {
            egui::WidgetInfo::labeled(
                egui::accesskit::Role::List,
                true,
                say!(language, "tab-entries"),
            )
        });
        if whole.has_focus() {
            hold_arrow_keys(ui, &whole);
            self.take_keys(ui, entries, acts, language);
            self.selected.is_none().then(|| show_focus(ui, &whole));
        }
        // The scroll bar goes in the card's margin, clear of the rows.
        within(ui, rect.with_max_x(rect.right() + 12.0), |ui| {
            ScrollArea::vertical()
                .id_salt(("entries", &draft.path))
                .auto_shrink(false)
                .show_viewport(ui, |ui, visible| {
                    let (origin, mut top, mut target) = (ui.max_rect().min, 0.0, None);
                    let selected = self.selected.as_ref().map(|&(row, _)| row);
                    for place in 0..self.shown.len() {
                        let row = self.shown[place];
                        let closed = Rect::from_min_size(
                            origin + vec2(0.0, top),
                            vec2(rect.width(), entries.row_height(row)),
                        );
                        let is_selected = selected == Some(row);
                        let mut open = closed.with_max_y(
                            closed.bottom() + if is_selected { self.details_height } else { 0.0 },
                        );
                        if is_selected
                            || self.dragged == Some(row)
                            || top + open.height() >= visible.top() && top <= visible.bottom()
                        {
                            let can_move = entries.moved(row, row).is_some();
                            let clicks = row::show(
                                ui,
                                closed,
                                open,
                                (row, can_move, is_selected),
                                entries.face(row, language, palette),
                                acts,
                                language,
                            );
                            if clicks.is_clicked {
                                (self.selected, self.reveals) =
                                    ((!is_selected).then(|| (row, title_of(row))), true);
                                whole.request_focus();
                                ui.ctx().request_repaint();
                            }
                            self.dragged = self.dragged.or(clicks.is_grabbed.then_some(row));
                            target = target.or(ui
                                .ctx()
                                .pointer_latest_pos()
                                .filter(|pointer| {
                                    pointer.y < open.bottom() || place + 1 == self.shown.len()
                                })
                                .map(|_| (row, open)));
                        }
                        if is_selected {
                            let mut details =
                                entries.details(row, &analysis.examined.text, language);
                            details.actions.push((
                                "in-source",
                                Act::Go { path: None, line: entries.line(row), in_source: true },
                            ));
                            let height = row::show_details(ui, closed, details, acts, language);
                            open.max.y = closed.bottom() + height;
                            if std::mem::replace(&mut self.details_height, height) != height {
                                ui.ctx().request_discard("the open row changed its height");
                            } else if std::mem::take(&mut self.reveals) {
                                ui.scroll_to_rect(
                                    open.with_max_y(
                                        open.bottom().min(open.top() + visible.height()),
                                    ),
                                    None,
                                );
                            }
                        }
                        top += open.height();
                    }
                    ui.set_height(top);
                    self.drag(ui, entries, target, rect, acts);
                });
        });
    }

    fn drag(
        &mut self,
        ui: &Ui,
        entries: &dyn Entries,
        target: Option<(usize, Rect)>,
        bounds: Rect,
        acts: &mut Vec<Act>,
    ) {
        let Some(from) = self.dragged else { return };
        let edit = target.filter(|&(to, _)| to != from && self.shown.contains(&from)).and_then(
            |(to, rect)| {
                Some((entries.moved(from, to)?, if to < from { rect.top() } else { rect.bottom() }))
            },
        );
        if !ui.input(|input| input.pointer.primary_down()) {
            self.dragged = None;
            return acts.extend(edit.map(|(edit, _)| Act::Edit(edit)));
        }
        ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        edit.iter().for_each(|&(_, y)| {
            _ = ui.painter().hline(bounds.x_range(), y, Stroke::new(2.0, palette(ui).accent))
        });
        if let Some(beyond) = ui
            .ctx()
            .pointer_latest_pos()
            .map(|pointer| bounds.y_range().shrink(16.0).clamp(pointer.y) - pointer.y)
            .filter(|&beyond| beyond != 0.0)
        {
            ui.scroll_with_delta(vec2(0.0, beyond / 2.0));
            ui.ctx().request_repaint();
        }
    }

    fn take_keys(
        &mut self,
        ui: &Ui,
        entries: &dyn Entries,
        acts: &mut Vec<Act>,
        language: Language,
    ) {
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        let face = |row: usize| entries.face(row, language, palette(ui));
        let current = self
            .selected
            .as_ref()
            .and_then(|(row, _)| self.shown.iter().position(|own| own == row));
        if pressed(Key::Space) {
            acts.extend(
                current
                    .and_then(|place| face(self.shown[place]).check)
                    .map(|(_, edit)| Act::Edit(edit)),
            );
        }
        self.selected.take_if(|_| pressed(Key::Escape));
        let moves = [
            (Key::ArrowUp, -1),
            (Key::ArrowDown, 1),
            (Key::Home, isize::MIN),
            (Key::End, isize::MAX),
        ];
        let Some((_, step)) = moves.into_iter().find(|&(key, _)| pressed(key)) else { return };
        let to = self.shown[current
            .map_or(step.max(1) as usize - 1, |place| place.saturating_add_signed(step))
            .min(self.shown.len() - 1)];
        match current.filter(|_| ui.input(|input| input.modifiers.alt)) {
            Some(from) => acts.extend(entries.moved(self.shown[from], to).map(Act::Edit)),
            None => self.selected = Some((to, face(to).title)),
        }
        self.reveals = true;
    }
}
