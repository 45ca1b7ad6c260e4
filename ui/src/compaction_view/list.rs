//! The facts at stake, or the verdict on each, a row a fact.

use std::collections::HashMap;

use ctxpane_language::{Language, say};
use ctxpane_workbench::compaction::{
    Fact, FactId, Outlook, Reviewed, Target, Verdict, Whereabouts,
};
use ctxpane_workbench::live::Report;
use ctxpane_workbench::wording::compaction as words;
use egui::{Align2, Color32, Id, Rect, ScrollArea, Stroke, Ui, vec2};

use super::{Focus, Tab};
use crate::Shell;
use crate::theme::{CONTROL_HEIGHT, GAP, Palette, fonts, palette};
use crate::widgets::{Button, clickable, from_right, pill, segmented, text, within};

const ROW_HEIGHT: f32 = 58.0;
const KIND_WIDTH: f32 = 62.0;
const ACTION_WIDTH: f32 = 160.0;

#[derive(Default)]
pub struct List {
    /// Where each fact was last drawn. Rows keep their places for as long as the pointer is on them.
    places: HashMap<FactId, usize>,
    shown: Option<(Tab, usize)>,
}

pub fn colour_of(fact: &Fact, palette: &Palette) -> Color32 {
    match fact.whereabouts {
        _ if !fact.is_in_force() => palette.muted,
        _ if !fact.is_at_risk() => palette.good,
        Whereabouts::File => palette.warning,
        _ => palette.error,
    }
}

impl List {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        report: &Report,
        focus: &mut Focus,
        shell: &mut Shell,
    ) {
        let (language, palette, outlook) = (shell.language, palette(ui), &*report.outlook);
        let (bar, body) = rect.split_top_bottom_at_y(rect.top() + CONTROL_HEIGHT);
        show_tabs(ui, bar, report, focus, language);
        let body = body
            .with_min_y(body.top() + GAP)
            .expand2(vec2(GAP, 0.0))
            .with_max_y(rect.bottom() + GAP);

        let facts = &outlook.account.facts;
        let mut rows: Vec<(&Fact, Option<&Reviewed>)> = match focus.review(report) {
            Some(review) => review
                .facts
                .iter()
                .map(|reviewed| (&facts[reviewed.fact], Some(reviewed)))
                .collect(),
            None => facts.iter().map(|fact| (fact, None)).collect(),
        };
        if self.shown.replace((focus.tab, focus.back)) == Some((focus.tab, focus.back))
            && ui.rect_contains_pointer(body)
        {
            rows.sort_by_key(|(fact, _)| {
                self.places.get(&fact.said.id).copied().unwrap_or(usize::MAX)
            });
        }
        self.places = rows.iter().map(|(fact, _)| fact.said.id).zip(0..).collect();
        if rows.is_empty() {
            let key = if focus.review(report).is_some() { "review-no-facts" } else { "facts-none" };
            within(ui, body.shrink(GAP), |ui| {
                text::wrapped(ui, say!(language, key), fonts::BODY, palette.muted)
            });
            return;
        }
        within(ui, body, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().id_salt((
                "facts",
                &outlook.snapshot.locator,
                focus.tab as u8,
                focus.back,
            ));
            area.auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
                for &(fact, reviewed) in &rows[visible] {
                    let (_, row) = ui.allocate_space(vec2(body.width(), ROW_HEIGHT));
                    ui.painter().hline(
                        row.x_range().shrink(GAP),
                        row.top(),
                        Stroke::new(1.0, palette.border),
                    );
                    show_row(
                        ui,
                        row.shrink2(vec2(0.0, 2.0)),
                        (fact, reviewed),
                        outlook,
                        focus,
                        shell,
                    );
                }
            });
        });
    }
}

fn show_tabs(ui: &mut Ui, rect: Rect, report: &Report, focus: &mut Focus, language: Language) {
    let past = report.outlook.account.reviews.len();
    let tabs = [
        Some((Tab::Preview, say!(language, "facts-preview"), say!(language, "help-preview"))),
        (past > 0).then(|| {
            (Tab::Past, say!(language, "facts-past", count = past), say!(language, "help-review"))
        }),
        report.rehearsal.as_ref().map(|_| {
            (Tab::Rehearsal, say!(language, "rehearsal"), say!(language, "help-rehearse"))
        }),
    ];
    let (tabs, mut tab) = (
        Vec::from_iter(tabs.into_iter().flatten()),
        if focus.review(report).is_some() { focus.tab } else { Tab::Preview },
    );
    let before = tab;
    let tabs_right = within(ui, rect, |ui| {
        if tabs.len() > 1 {
            segmented(ui, &mut tab, &tabs);
        } else {
            ui.add_space(4.0);
            text::single(ui, say!(language, "facts-title"), fonts::strong(14.0), palette(ui).text);
        }
        ui.min_rect().right()
    });
    if tab != before {
        (focus.tab, focus.news) = (tab, None);
    }
    let label = say!(
        language,
        if rect.right() - tabs_right > 120.0 { "facts-add" } else { "facts-add-short" }
    );
    if from_right(ui, rect, |ui| ui.add(Button::new(label)).clicked()) {
        focus.form = Some(super::WordingForm::new(None, String::new()));
    }
}

/// The one thing to do about a fact, and the same in fewer words.
fn action(fact: &Fact, outlook: &Outlook, language: Language) -> Option<[String; 2]> {
    let file = words::target(outlook, Target::usual(fact)).filter(|_| fact.needs_saving())?;
    Some(match (&fact.file, &fact.conflict) {
        (Some(_), _) => [say!(language, "facts-pin"), say!(language, "facts-pin-short")],
        (_, Some(conflict)) if let Some(id) = &conflict.id => [0, 1]
            .map(|_| say!(language, "facts-supersede", entry = ctxpane_text::one_line(id, 12))),
        _ => [
            say!(language, "facts-save-to", file = ctxpane_text::shorten(&file, 24)),
            say!(language, "facts-save"),
        ],
    })
}

fn show_row(
    ui: &mut Ui,
    rect: Rect,
    (fact, reviewed): (&Fact, Option<&Reviewed>),
    outlook: &Outlook,
    focus: &mut Focus,
    shell: &mut Shell,
) {
    let (language, palette, id) = (shell.language, palette(ui), fact.said.id);
    let (kind, said) = (words::kind(language, fact.said.kind), words::words(fact));
    let (status, colour) = match reviewed {
        Some(reviewed) => (
            words::outcome(language, reviewed),
            match reviewed.verdict {
                Verdict::Kept => palette.good,
                Verdict::Lost => palette.error,
                Verdict::Unknown => palette.warning,
            },
        ),
        None => (words::standing(language, fact), colour_of(fact, palette)),
    };
    let response = clickable(
        ui,
        rect,
        Id::unique(("fact", id)),
        &format!("{said}, {kind}, {status}"),
        focus.selected == Some(id),
    );
    let (inner, is_narrow) = (rect.shrink2(vec2(GAP, 7.0)), rect.width() < 640.0);
    let (mut upper, mut lower) = inner.split_top_bottom_at_y(inner.top() + 21.0);
    let right = from_right(ui, inner, |ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        if let Some(labels) = action(fact, outlook, language)
            && ui
                .add(Button::new(&labels[usize::from(is_narrow)]).about(&said))
                .on_hover_text(&labels[0])
                .clicked()
        {
            shell.keep(vec![id]);
        }
        if !is_narrow {
            // The pills line up, whatever the buttons say.
            let has_buttons =
                outlook.places.is_some() && outlook.account.facts.iter().any(Fact::needs_saving);
            ui.add_space(
                (ui.cursor().right() - inner.right()
                    + if has_buttons { ACTION_WIDTH } else { 0.0 })
                .max(0.0),
            );
            pill(ui, &status, colour).on_hover_text(words::explanation(
                language,
                fact,
                outlook.snapshot.locator.agent,
            ));
        }
        ui.cursor().right()
    });
    let (painter, mut details) = (ui.painter(), words::details(language, fact));
    (upper, lower) = (upper.with_max_x(right), lower.with_max_x(right));
    if is_narrow {
        details.insert(0, kind);
        lower.min.x =
            text::paint(painter, lower, Align2::LEFT_CENTER, status, fonts::strong(12.0), colour)
                .right()
                + GAP;
    } else {
        text::paint(painter, upper, Align2::LEFT_CENTER, kind, fonts::CAPTION, palette.muted);
        (upper.min.x, lower.min.x) = (upper.left() + KIND_WIDTH, lower.left() + KIND_WIDTH);
    }
    let drawn = text::paint(
        painter,
        upper,
        Align2::LEFT_CENTER,
        &said,
        fonts::BODY,
        if fact.is_in_force() { palette.text } else { palette.muted },
    );
    if fact.replaced_by.is_some() {
        painter.hline(drawn.x_range(), drawn.center().y, Stroke::new(1.0, palette.muted));
    }
    text::paint(
        painter,
        lower,
        Align2::LEFT_CENTER,
        details.join(" · "),
        fonts::CAPTION,
        palette.muted,
    );
    if if drawn.width() > upper.width() - 16.0 { response.on_hover_text(said) } else { response }
        .clicked()
    {
        (focus.selected, focus.news) = ((focus.selected != Some(id)).then_some(id), None);
    }
}
