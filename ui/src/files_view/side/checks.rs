//! What is wrong in the file, each with the action that deals with it.

use ctxpane_language::{Language, say};
use ctxpane_workbench::files::{
    Check, Document, Draft, Edit, Flaw, Selector, decisions, features, memory,
};
use ctxpane_workbench::wording;
use egui::Ui;

use super::{Act, heading};
use crate::files_view::sheet::Entries;
use crate::theme::{fonts, palette};
use crate::widgets::{Button, divider, pill, text};

const PAGE: usize = 8;

#[derive(Default)]
pub struct Checks {
    more_pages: usize,
}

impl Checks {
    pub fn show(&mut self, ui: &mut Ui, draft: &Draft, acts: &mut Vec<Act>, language: Language) {
        let (palette, Some(analysis)) = (palette(ui), &draft.analysis) else { return };
        let examined = &analysis.examined;
        heading(ui, say!(language, "checks-title"));
        if let Document::Invalid(error) = &examined.document {
            text::wrapped(
                ui,
                wording::files::document_error(language, error),
                fonts::SMALL,
                palette.error,
            );
        } else if examined.checks.is_empty() {
            text::wrapped(ui, say!(language, "checks-none"), fonts::SMALL, palette.muted);
        }
        // Items without steps can be thousands, and must not bury the other findings.
        let rank = |check: &Check| match check.finding.flaw {
            Flaw::PastCutOff { .. } => 0,
            Flaw::NoVerification { .. } => 2,
            _ => 1,
        };
        let ordered =
            (0..3).flat_map(|own| examined.checks.iter().filter(move |check| rank(check) == own));
        let count = (self.more_pages + 1) * PAGE;
        for check in ordered.take(count) {
            let (tag, sentence) = wording::files::flaw(language, &check.finding.flaw);
            let other = (check.path != draft.path).then(|| check.path.clone());
            divider(ui);
            ui.horizontal(|ui| {
                pill(
                    ui,
                    &tag,
                    if matches!(check.finding.flaw, Flaw::PastCutOff { .. }) {
                        palette.error
                    } else {
                        palette.warning
                    },
                );
                let place = other.as_ref().map(|path| {
                    say!(
                        language,
                        "check-place",
                        file = super::names(std::slice::from_ref(path)),
                        line = check.finding.line
                    )
                });
                place.map(|place| text::single(ui, place, fonts::CAPTION, palette.muted));
            });
            text::wrapped(ui, &sentence, fonts::SMALL, palette.text);
            ui.horizontal_wrapped(|ui| {
                let show = match &check.finding.flaw {
                    Flaw::UnlistedTopic { file } => Act::OpenTopic(file.clone()),
                    flaw => Act::Go {
                        in_source: other.is_some()
                            || matches!(flaw, Flaw::StaleTotal { .. } | Flaw::Disagrees { .. }),
                        path: other,
                        line: check.finding.line,
                    },
                };
                for (label, act) in [("show", show)].into_iter().chain(remedies(
                    check,
                    &examined.document,
                    &examined.text,
                    language,
                )) {
                    acts.extend(
                        ui.add(Button::new(say!(language, label)).about(&sentence))
                            .clicked()
                            .then_some(act),
                    );
                }
            });
        }
        if let Some(more @ 1..) = examined.checks.len().checked_sub(count) {
            divider(ui);
            self.more_pages += usize::from(
                ui.add(Button::new(say!(language, "show-more", count = more))).clicked(),
            );
        }
    }
}

fn remedies(
    check: &Check,
    document: &Document,
    text: &str,
    language: Language,
) -> Vec<(&'static str, Act)> {
    let line = check.finding.line;
    // The entry at that line has the action already.
    let own_action = |entries: &dyn Entries, row: Option<usize>, label| {
        Vec::from_iter(row.and_then(|row| {
            entries.details(row, text, language).actions.into_iter().find(|(own, _)| *own == label)
        }))
    };
    let in_index = |label, edit| vec![(label, Act::Edit(Edit::Memory(edit)))];
    match (&check.finding.flaw, document) {
        (Flaw::StaleTotal { .. }, _) => {
            vec![("recount", Act::Edit(Edit::Features(features::Edit::Recount)))]
        }
        (Flaw::NoVerification { id } | Flaw::DuplicateId { id, .. }, Document::Features(list)) => {
            own_action(
                list,
                list.items.iter().rposition(|item| item.line == line && item.id == *id),
                "edit",
            )
        }
        (Flaw::Conflict { other_line, .. }, Document::Decisions(log)) => {
            let at = |line: usize| {
                log.entries
                    .iter()
                    .position(|entry| entry.line == line)
                    .map(|index| Selector::Seen { index, title: log.entries[index].title.clone() })
            };
            let keep = |(label, old, new)| {
                Some((label, Act::Edit(Edit::Decisions(decisions::Edit::Link(at(old)?, at(new)?)))))
            };
            [("keep-this", *other_line, line), ("keep-other", line, *other_line)]
                .into_iter()
                .filter_map(keep)
                .collect()
        }
        (Flaw::PastCutOff { .. }, _) => in_index("tidy", memory::Edit::Tidy),
        (Flaw::BodyInIndex { .. }, _) => in_index("extract", memory::Edit::Extract(line)),
        (Flaw::UnlistedTopic { file }, _) => {
            let title = file.rsplit_once('.').map(|(stem, _)| stem.replace(['-', '_'], " "));
            in_index(
                "add",
                memory::Edit::Add(memory::Text {
                    title,
                    file: Some(file.clone()),
                    ..Default::default()
                }),
            )
        }
        (
            Flaw::DeadLink { target } | Flaw::DuplicateEntry { target, .. },
            Document::Memory(index),
        ) => {
            let is_it = |part: &memory::Part| matches!(part, memory::Part::Entry(own) if index.entries[*own].line == line && index.entries[*own].file == *target);
            ["edit", "remove"]
                .into_iter()
                .flat_map(|label| own_action(index, index.parts.iter().position(is_it), label))
                .collect()
        }
        _ => Vec::new(),
    }
}
