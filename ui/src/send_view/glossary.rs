//! The dialog in which terms are added and removed.

use ctxpane_language::say;
use ctxpane_text::one_line;
use ctxpane_workbench::send::{Entry, Job, Kind, Matching, Owner, Term};
use ctxpane_workbench::{Error, wording};
use egui::{Align, Align2, Id, Key, Layout, ScrollArea, Sense, Ui, vec2};

use super::{Purpose, State};
use crate::theme::{CONTROL_HEIGHT, GAP, fonts, palette};
use crate::widgets::icons::Icon;
use crate::widgets::{
    Button, dialog, divider, from_right, icon_button, segmented, text, text_field,
};

pub struct Dialog {
    text: String,
    phrase: String,
    matching: Matching,
    kind: Kind,
    owner: Owner,
    /// A term stays in the fields until it is in the glossary.
    is_adding: bool,
    is_new: bool,
    pub error: Option<Error>,
}

impl Dialog {
    pub fn new(text: String) -> Self {
        Self {
            text,
            phrase: String::new(),
            matching: Matching::Words,
            kind: Kind::Term,
            owner: Owner::Project,
            is_adding: false,
            is_new: true,
            error: None,
        }
    }

    /// Whether it stays open.
    pub fn show(&mut self, ui: &Ui, state: &mut State) -> bool {
        let (language, palette, mut is_done) = (state.order.language, palette(ui), false);
        if state.has_all_answers() && std::mem::take(&mut self.is_adding) && self.error.is_none() {
            (self.text, self.phrase) = Default::default();
        }
        let list_height = (ui.max_rect().height() - 430.0).clamp(90.0, 300.0);
        let is_escaped = dialog(ui, &say!(language, "glossary"), 560.0, |ui| {
            ui.spacing_mut().item_spacing.y = GAP;
            let project = state.project();
            text::wrapped(
                ui,
                say!(language, "glossary-about", project = project),
                fonts::SMALL,
                palette.muted,
            );
            self.form(ui, state);
            self.error.iter().for_each(|error| {
                _ = text::wrapped(ui, wording::error(language, error), fonts::SMALL, palette.error)
            });
            divider(ui);
            list(ui, list_height, state);
            ui.horizontal(|ui| {
                if ui
                    .add(Button::new(say!(language, "glossary-import")))
                    .on_hover_text(wording::send::owner(language, self.owner))
                    .clicked()
                {
                    state.picker.open(
                        ui.ctx(),
                        Purpose::Import(self.owner),
                        say!(language, "glossary"),
                    );
                }
                if ui
                    .add(Button::new(say!(language, "glossary-export")))
                    .on_hover_text(wording::send::owner(language, self.owner))
                    .clicked()
                {
                    state.picker.save(ui.ctx(), Purpose::Export(self.owner), "glossary.toml");
                }
                is_done = ui
                    .with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.add(Button::new(say!(language, "done")))
                    })
                    .inner
                    .clicked();
            });
        });
        !is_escaped && !is_done
    }

    fn form(&mut self, ui: &mut Ui, state: &mut State) {
        let language = state.order.language;
        let hint = |matching: Matching| {
            say!(
                language,
                ["matching-words-hint", "matching-pattern-hint", "matching-figure-hint"]
                    [matching as usize]
            )
        };
        let before = self.matching;
        ui.horizontal(|ui| {
            segmented(
                ui,
                &mut self.matching,
                &[Matching::Words, Matching::Pattern, Matching::Figure]
                    .map(|one| (one, wording::send::matching(language, one), hint(one))),
            );
            let owners = [Owner::Project, Owner::User].map(|owner| {
                (
                    owner,
                    wording::send::owner(language, owner),
                    wording::send::owner(language, owner),
                )
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                segmented(ui, &mut self.owner, &owners)
            });
        });
        if self.matching != before && self.kind == before.usual_kind() {
            self.kind = self.matching.usual_kind();
        }
        if self.matching != before
            && self.matching == Matching::Pattern
            && !self.text.contains('\\')
        {
            self.text = Term::pattern_like(&self.text);
        }
        let term = text_field(
            ui,
            Id::unique("term"),
            &say!(language, "glossary-term"),
            &hint(self.matching),
            &mut self.text,
            1,
        );
        let phrase = text_field(
            ui,
            Id::unique("phrase"),
            &say!(language, "glossary-phrase"),
            &say!(language, "glossary-phrase-hint"),
            &mut self.phrase,
            1,
        );
        if std::mem::take(&mut self.is_new) {
            term.request_focus();
        }
        ui.horizontal(|ui| {
            segmented(
                ui,
                &mut self.kind,
                &Kind::OF_TERMS.map(|kind| {
                    (
                        kind,
                        wording::send::kind(language, kind),
                        wording::send::any_placeholder(kind),
                    )
                }),
            );
            let add = ui
                .with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(Button::new(say!(language, "add")).primary())
                })
                .inner;
            let is_entered = (term.has_focus() || phrase.has_focus())
                && ui.input(|input| input.key_pressed(Key::Enter));
            if (add.clicked() || is_entered) && !self.text.trim().is_empty() {
                let term = Term {
                    text: self.text.clone(),
                    matching: self.matching,
                    kind: self.kind,
                    phrase: Some(self.phrase.clone()),
                };
                (self.is_adding, self.error) = (true, None);
                state.ask(Job::AddTerm(Entry { owner: self.owner, term }));
            }
        });
    }
}

fn list(ui: &mut Ui, height: f32, state: &mut State) {
    let (language, palette, mut removed) = (state.order.language, palette(ui), None);
    if state.glossary.is_empty() {
        text::single(ui, say!(language, "glossary-empty"), fonts::SMALL, palette.muted);
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true]);
        area.show_rows(ui, CONTROL_HEIGHT, state.glossary.len(), |ui, in_sight| {
            for entry in &state.glossary[in_sight] {
                let (row, _) = ui.allocate_exact_size(
                    vec2(ui.available_width() - GAP, CONTROL_HEIGHT),
                    Sense::hover(),
                );
                let name = one_line(&entry.term.text, 80);
                let left = from_right(ui, row, |ui| {
                    if icon_button(ui, Icon::Close, &say!(language, "send-remove", name = &name))
                        .clicked()
                    {
                        removed = Some(entry.clone());
                    }
                    text::single(
                        ui,
                        wording::send::reach(language, entry),
                        fonts::CAPTION,
                        palette.muted,
                    )
                    .rect
                    .left()
                });
                let (term, becomes) =
                    row.with_max_x(left - GAP).split_left_right_at_x(row.left() + 170.0);
                text::paint(
                    ui.painter(),
                    term.shrink2(vec2(2.0, 0.0)),
                    Align2::LEFT_CENTER,
                    name,
                    fonts::SMALL,
                    palette.text,
                );
                text::paint(
                    ui.painter(),
                    becomes,
                    Align2::LEFT_CENTER,
                    wording::send::becomes(&entry.term),
                    fonts::CODE,
                    palette.warning,
                );
            }
        });
    });
    removed.into_iter().for_each(|entry| state.ask(Job::RemoveTerm(entry)));
}
