//! The card in the middle: one file as entries, as source or as a preview.

use std::path::PathBuf;

use ctxpane_language::figures::{about, exact};
use ctxpane_language::{Language, say};
use ctxpane_workbench::files::{Document, DocumentError, Draft, FileKind};
use ctxpane_workbench::wording;
use egui::{Id, Key, KeyboardShortcut, Modifiers, Rect, Ui};

use super::Act;
use super::preview::Preview;
use super::sheet::{self, Sheet};
use super::source::Source;
use crate::theme::{CONTROL_HEIGHT, GAP, fonts, palette};
use crate::widgets::{Button, from_right, search_field, segmented, text, within};

const FIND: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::F);
const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: [KeyboardShortcut; 2] = [
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z),
    KeyboardShortcut::new(Modifiers::COMMAND, Key::Y),
];

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Entries,
    Source,
    Preview,
}

#[derive(Default)]
pub struct Editor {
    path: PathBuf,
    tab: Tab,
    words: String,
    sheet: Sheet,
    source: Source,
    preview: Preview,
}

fn tabs(kind: FileKind) -> Vec<(Tab, &'static str)> {
    let entries = match kind {
        FileKind::Features => {
            return vec![(Tab::Entries, "tab-checklist"), (Tab::Source, "tab-source")];
        }
        FileKind::Progress => Some("tab-timeline"),
        FileKind::Decisions | FileKind::Memory => Some("tab-entries"),
        _ => None,
    };
    entries
        .map(|key| (Tab::Entries, key))
        .into_iter()
        .chain([(Tab::Source, "tab-source"), (Tab::Preview, "tab-preview")])
        .collect()
}

impl Editor {
    /// Brings the entry that was just added or changed into sight.
    pub fn follow_caret(&mut self) {
        self.sheet.follows_caret = true;
    }

    /// `destination` is a line to go to, and whether in the source.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        draft: &mut Draft,
        destination: Option<(usize, bool)>,
        acts: &mut Vec<Act>,
        language: Language,
    ) {
        if self.path != draft.path {
            *self =
                Self { path: draft.path.clone(), tab: tabs(draft.kind)[0].0, ..Self::default() };
        }
        let analysis = draft.analysis.clone();
        let document = analysis.as_ref().map(|analysis| &analysis.examined.document);
        let invalid =
            if let Some(Document::Invalid(error)) = document { Some(error) } else { None };
        let broken_line = if let Some(DocumentError::InvalidJson { line, .. }) = invalid {
            Some(*line)
        } else {
            None
        };
        let sent_away = (invalid.is_some() && self.tab == Tab::Entries)
            .then(|| (broken_line.unwrap_or(1), true));
        if let Some((line, in_source)) = destination.or(sent_away) {
            draft.selection = [draft
                .text()
                .split_inclusive('\n')
                .take(line.saturating_sub(1))
                .map(str::len)
                .sum(); 2];
            self.tab =
                if in_source || self.tab != Tab::Entries { Tab::Source } else { Tab::Entries };
            (self.source.reveals, self.source.takes_focus, self.sheet.follows_caret) =
                (true, true, true);
        }
        self.take_keys(ui, draft);

        let (bar, rest) = rect.split_top_bottom_at_y(rect.top() + CONTROL_HEIGHT);
        let (body, foot) = rest.split_top_bottom_at_y(rest.bottom() - 16.0);
        let body = body.with_min_y(body.top() + 12.0).with_max_y(body.bottom() - GAP);
        self.show_toolbar(ui, bar, draft, document, acts, language);
        match (self.tab, &analysis) {
            (Tab::Source, _) => {
                self.source.show(ui, body, draft, &self.words, broken_line, language)
            }
            (Tab::Entries, Some(analysis)) => {
                self.sheet.show(ui, body, draft, analysis, &self.words, acts, language)
            }
            (Tab::Preview, _) => self.preview.show(ui, body, draft),
            (_, None) => {}
        }

        let palette = palette(ui);
        let cost = analysis
            .as_ref()
            .map(|analysis| say!(language, "token-cost", tokens = about(analysis.examined.tokens)));
        let cost = from_right(ui, foot, |ui| {
            text::single(ui, cost.unwrap_or_default(), fonts::CAPTION, palette.muted)
        });
        let (note, colour) = match (document, invalid) {
            (_, Some(error)) => (wording::files::document_error(language, error), palette.error),
            (Some(Document::Memory(index)), _) => (
                say!(language, "memory-room", lines = index.lines, units = index.utf16_units),
                if index.lost_lines > 0 { palette.error } else { palette.muted },
            ),
            (Some(Document::Plain) | None, _) => (String::new(), palette.muted),
            _ => (
                analysis
                    .iter()
                    .map(|analysis| {
                        wording::files::summary(language, draft.kind, &analysis.examined)
                    })
                    .collect(),
                palette.muted,
            ),
        };
        within(ui, foot.with_max_x(cost.rect.left() - GAP), |ui| {
            text::single(ui, note, fonts::CAPTION, colour)
        });
    }

    fn take_keys(&mut self, ui: &Ui, draft: &mut Draft) {
        // A text field has an undo of its own, and a dialog keeps all keys.
        if ui.memory(|memory| memory.top_modal_layer().is_some()) {
            return;
        }
        let used =
            |shortcut: KeyboardShortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut));
        if used(FIND) {
            ui.memory_mut(|memory| memory.request_focus(Id::unique("find in file")));
        }
        for (&(tab, _), key) in tabs(draft.kind).iter().zip([Key::Num1, Key::Num2, Key::Num3]) {
            if used(KeyboardShortcut::new(Modifiers::COMMAND, key)) {
                (self.tab, self.source.takes_focus) = (tab, true);
            }
        }
        let before = draft.revision();
        match ui.ctx().text_edit_focused() {
            false if REDO.into_iter().any(used) => draft.redo(),
            false if used(UNDO) => draft.undo(),
            _ => {}
        }
        self.source.reveals |= draft.revision() != before;
    }

    fn show_toolbar(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        draft: &mut Draft,
        document: Option<&Document>,
        acts: &mut Vec<Act>,
        language: Language,
    ) {
        let shortcut =
            |key| ui.ctx().format_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, key));
        let choices = tabs(draft.kind)
            .into_iter()
            .zip([Key::Num1, Key::Num2, Key::Num3])
            .map(|((tab, name), key)| (tab, say!(language, name), shortcut(key)));
        let choices: Vec<_> = choices.collect();
        let left = within(ui, rect, |ui| {
            segmented(ui, &mut self.tab, &choices);
            ui.min_rect().right()
        });
        let right = from_right(ui, rect, |ui| {
            if let Some(entries) =
                document.and_then(sheet::entries_of).filter(|_| self.tab == Tab::Entries)
            {
                if ui
                    .add(
                        Button::new(say!(language, "add"))
                            .about(&wording::files::kind(language, draft.kind)),
                    )
                    .clicked()
                {
                    acts.push(Act::Form(entries.new_form(language)));
                }
                if draft.kind == FileKind::Features {
                    self.sheet.hides_passing ^= ui
                        .add(
                            Button::new(say!(language, "open-only"))
                                .toggle(self.sheet.hides_passing),
                        )
                        .clicked();
                }
            }
            ui.cursor().right()
        });
        if self.tab == Tab::Preview {
            return;
        }
        let is_source = self.tab == Tab::Source;
        let place = rect.with_max_x(right).with_min_x((left + GAP).max(right - 220.0));
        let tally = (is_source && !self.words.trim().is_empty())
            .then(|| exact(self.source.found.len() as u64));
        let hint = say!(language, if is_source { "find-short" } else { "filter" });
        let field =
            search_field(ui, place, Id::unique("find in file"), &mut self.words, &hint, tally);
        if is_source && field.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.source.step(draft, !ui.input(|input| input.modifiers.shift));
        }
    }
}
