//! The project's files, each with how it stands, and those that it lacks.

use std::path::Path;

use ctxpane_language::{Language, say};
use ctxpane_workbench::files::{Desk, Document, Draft, Examined, FileKind, Surveyed};
use ctxpane_workbench::wording;
use egui::{Align2, Color32, Rect, ScrollArea, Sense, Ui, vec2};

use super::Act;
use crate::theme::{fonts, palette};
use crate::widgets::{Button, clickable, from_right, text, within};

const ROW_HEIGHT: f32 = 48.0;

#[derive(Default)]
pub struct FileList {
    /// Files for all projects are many, and seldom the ones wanted.
    shows_user_wide: bool,
}

fn heading(ui: &mut Ui, words: String) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 30.0), Sense::hover());
    text::paint(
        ui.painter(),
        rect.shrink2(vec2(10.0, 5.0)),
        Align2::LEFT_BOTTOM,
        words,
        fonts::strong(12.0),
        palette(ui).muted,
    );
}

/// The file's name, with its folder where the name alone says little.
fn short_name(name: &str, kind: FileKind) -> String {
    let parts: Vec<&str> = name.rsplit(['/', '\\']).take(2).collect();
    match (kind, &parts[..]) {
        (FileKind::Topic | FileKind::Rule | FileKind::Agent | FileKind::Command, [file, ..])
        | (FileKind::Memory, [file, "memory"]) => (*file).to_owned(),
        (_, [file, folder]) => format!("{folder}/{file}"),
        _ => name.to_owned(),
    }
}

fn status(ui: &Ui, kind: FileKind, examined: &Examined, language: Language) -> (String, Color32) {
    let is_losing = matches!(&examined.document, Document::Memory(index) if index.lost_lines > 0)
        || matches!(examined.document, Document::Invalid(_));
    (
        wording::files::summary(language, kind, examined),
        if is_losing { palette(ui).error } else { palette(ui).muted },
    )
}

impl FileList {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        desk: &mut Desk,
        acts: &mut Vec<Act>,
        language: Language,
    ) {
        let Some(survey) = desk.survey.clone() else { return };
        let group_of = |file: &Surveyed| match file.kind {
            _ if file.is_user_wide => "group-user",
            FileKind::Topic => "group-topics",
            kind if FileKind::HANDOFF.contains(&kind) => "group-handoff",
            _ => "group-instructions",
        };
        within(ui, rect, |ui| {
            ScrollArea::vertical().id_salt("files").auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for group in [
                    "group-handoff",
                    "group-missing",
                    "group-open",
                    "group-instructions",
                    "group-topics",
                    "group-user",
                ] {
                    let files =
                        Vec::from_iter(survey.files.iter().filter(|file| group_of(file) == group));
                    let missing = if group == "group-missing" { &survey.missing[..] } else { &[] };
                    let is_unlisted = |draft: &&Draft| {
                        group == "group-open"
                            && survey.files.iter().all(|file| file.path != draft.path)
                    };
                    let is_kept = |draft: &&Draft| {
                        draft.is_edited()
                            || desk.current().is_some_and(|current| current.path == draft.path)
                    };
                    let others = Vec::from_iter(desk.drafts().filter(is_unlisted).filter(is_kept));
                    if files.len() + missing.len() + others.len() > 0 {
                        heading(ui, say!(language, group));
                    }
                    for draft in others {
                        row(
                            ui,
                            &draft.path,
                            &ctxpane_text::one_line(&draft.path.to_string_lossy(), 500),
                            draft.kind,
                            None,
                            desk,
                            acts,
                            language,
                        );
                    }
                    if group == "group-user" && !files.is_empty() && !self.shows_user_wide {
                        ui.add_space(4.0);
                        self.shows_user_wide = ui
                            .add(Button::new(say!(language, "show-more", count = files.len())))
                            .clicked();
                        continue;
                    }
                    for file in files {
                        row(
                            ui,
                            &file.path,
                            &file.name,
                            file.kind,
                            Some(file),
                            desk,
                            acts,
                            language,
                        );
                    }
                    for (kind, path) in missing {
                        let (rect, _) = ui
                            .allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::hover());
                        let name = wording::files::kind(language, *kind);
                        let button = from_right(ui, rect.shrink2(vec2(4.0, 0.0)), |ui| {
                            ui.add(Button::new(say!(language, "create")).about(&name))
                        });
                        let place = rect
                            .with_min_x(rect.left() + 10.0)
                            .with_max_x(button.rect.left() - 2.0);
                        text::paint(
                            ui.painter(),
                            place,
                            Align2::LEFT_CENTER,
                            name,
                            fonts::CAPTION,
                            palette(ui).muted,
                        );
                        if button
                            .on_hover_text(ctxpane_text::one_line(&path.to_string_lossy(), 500))
                            .clicked()
                        {
                            desk.create(*kind, path.clone(), language);
                        }
                    }
                }
            });
        });
    }
}

#[expect(clippy::too_many_arguments, reason = "the parts of one row, from two sources")]
fn row(
    ui: &mut Ui,
    path: &Path,
    name: &str,
    kind: FileKind,
    file: Option<&Surveyed>,
    desk: &Desk,
    acts: &mut Vec<Act>,
    language: Language,
) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    // One row past each edge is kept, so that Tab can move on to it.
    if !ui.is_rect_visible(rect.expand(ROW_HEIGHT * 2.0)) {
        return;
    }
    let (palette, draft) = (palette(ui), desk.drafts().find(|draft| draft.path == path));
    let edited = draft.and_then(|draft| draft.analysis.as_ref()).map(|analysis| &analysis.examined);
    let examined = edited.or(file.and_then(|file| file.read.as_ref().ok()));
    let (summary, colour) = match (examined, file.map(|file| &file.read)) {
        (Some(examined), _) => status(ui, kind, examined, language),
        (_, Some(Err(error))) => (wording::error(language, error), palette.error),
        _ => (String::new(), palette.muted),
    };
    let (is_current, is_edited) = (
        desk.current().is_some_and(|draft| draft.path == path),
        draft.is_some_and(Draft::is_edited),
    );
    let (title, unsaved) = (
        short_name(name, kind),
        if is_edited { format!(", {}", say!(language, "unsaved")) } else { String::new() },
    );
    let response = clickable(
        ui,
        rect.shrink2(vec2(0.0, 1.0)),
        egui::Id::unique(path),
        &format!("{title}, {summary}{unsaved}"),
        is_current,
    );
    let mut first = rect.shrink2(vec2(10.0, 6.0)).with_max_y(rect.top() + 24.0);
    text::paint(
        ui.painter(),
        first.translate(vec2(0.0, 18.0)),
        Align2::LEFT_CENTER,
        summary,
        fonts::CAPTION,
        colour,
    );
    if let Some(count @ 1..) = examined.map(|examined| examined.checks.len()) {
        first.max.x = text::paint(
            ui.painter(),
            first,
            Align2::RIGHT_CENTER,
            count.to_string(),
            fonts::strong(12.0),
            palette.warning,
        )
        .left()
            - 4.0;
    }
    if is_edited {
        ui.painter().circle_filled(first.left_center() + vec2(3.0, 0.0), 3.0, palette.accent);
        first.min.x += 11.0;
    }
    text::paint(
        ui.painter(),
        first,
        Align2::LEFT_CENTER,
        title,
        if is_current { fonts::strong(13.0) } else { fonts::SMALL },
        palette.text,
    );
    if response.on_hover_text(name).clicked() {
        acts.push(Act::Open(path.to_owned()));
    }
}
