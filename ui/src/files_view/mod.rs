//! The Files view: what the next session will know, and the means to change it.

mod editor;
mod form;
mod handoff;
mod list;
mod preview;
mod sheet;
mod side;
mod source;

use std::path::PathBuf;

use ctxpane_language::say;
use ctxpane_workbench::files::{Desk, Draft, Edit, News};
use ctxpane_workbench::live::Scene;
use ctxpane_workbench::{Workbench, wording};
use egui::{Key, KeyboardShortcut, Modifiers, Rect, Ui, vec2};

use crate::Shell;
use crate::theme::{PADDING, fonts, palette};
use crate::widgets::{Button, card, from_right, text, within};
use editor::Editor;
use form::Form;

const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
const HEADER_HEIGHT: f32 = 66.0;

/// What a control in any part of the view asks for.
enum Act {
    Edit(Edit),
    Form(Form),
    Open(PathBuf),
    OpenTopic(String),
    /// Shows a line of a file, in its source or among its entries.
    Go {
        path: Option<PathBuf>,
        line: usize,
        in_source: bool,
    },
    Copy(String),
}

/// What another view has sent the user here for.
pub enum Visit {
    Line(PathBuf, usize),
    Handoff,
}

pub struct FilesView {
    pub desk: Desk,
    /// It waits until the project has been read.
    pub visit: Option<Visit>,
    workbench: Workbench,
    /// The folder that the view last turned to by itself.
    followed: Option<PathBuf>,
    /// It stays on a file that the user named, whatever session comes up.
    pub is_pinned: bool,
    /// The user has chosen another session, which outweighs unsaved text: that is kept anyway.
    is_released: bool,
    list: list::FileList,
    editor: Editor,
    side: side::Side,
    form: Option<Form>,
    handoff: Option<handoff::Dialog>,
    /// A line to show once its file is open.
    destination: Option<(PathBuf, usize, bool)>,
}

impl FilesView {
    pub fn new(workbench: Workbench, wake: impl Fn() + Send + 'static) -> Self {
        Self {
            desk: Desk::new(workbench.clone(), wake),
            visit: None,
            workbench,
            followed: None,
            is_pinned: false,
            is_released: false,
            list: list::FileList::default(),
            editor: Editor::default(),
            side: side::Side::default(),
            form: None,
            handoff: None,
            destination: None,
        }
    }

    pub fn pin(&mut self, path: PathBuf) {
        (self.is_pinned, self.followed) = (true, None);
        self.desk.show_file(path);
    }

    pub fn let_go(&mut self) {
        (self.is_pinned, self.is_released) = (false, true);
    }

    /// The view does not turn away from under someone who is writing.
    pub fn follow(&mut self, folder: PathBuf, is_asked: bool) {
        let is_writing = self.form.is_some()
            || self.handoff.is_some()
            || self.desk.current().is_some_and(Draft::is_edited);
        if is_asked
            || !self.is_pinned
                && (!is_writing || self.is_released)
                && self.followed.as_ref() != Some(&folder)
        {
            (self.followed, self.is_released) = (Some(folder.clone()), false);
            self.desk.show_project(folder);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, scene: Option<&Scene>, shell: &Shell) {
        let language = shell.language;
        self.desk.model =
            scene.map(|scene| scene.snapshot.contents.model.clone()).unwrap_or_default();
        self.desk.poll();
        std::mem::take(&mut self.desk.news).into_iter().for_each(|news| self.take(news));

        let (top, rest) = rect.split_top_bottom_at_y(rect.top() + HEADER_HEIGHT);
        self.show_header(ui, top, shell);
        let is_narrow = rect.width() < 980.0;
        let gap = if is_narrow { 10.0 } else { 16.0 };
        let (left, rest) = rest
            .split_left_right_at_x(rest.left() + (rect.width() * 0.2).clamp(176.0, 260.0).round());
        let rest = rest.with_min_x(rest.left() + gap);
        let (middle, side) = if is_narrow {
            let (middle, below) =
                rest.split_top_bottom_at_y(rest.bottom() - (rest.height() * 0.32).round());
            (middle.with_max_y(middle.bottom() - gap), below)
        } else {
            let (middle, right) = rest.split_left_right_at_x(
                rest.right() - (rect.width() * 0.27).clamp(280.0, 440.0).round(),
            );
            (middle.with_max_x(middle.right() - gap), right)
        };

        let mut acts = Vec::new();
        match self.visit.take_if(|_| self.desk.is_idle()).filter(|_| self.desk.survey.is_some()) {
            Some(Visit::Line(path, line)) => {
                acts.push(Act::Go { path: Some(path), line, in_source: true })
            }
            Some(Visit::Handoff) => self.handoff = Some(handoff::Dialog::default()),
            None => {}
        }
        self.list.show(ui, card(ui, left).expand(8.0), &mut self.desk, &mut acts, language);
        let (inner, has_dialog) = (card(ui, middle), self.form.is_some() || self.handoff.is_some());
        let (is_waiting, has_project) = (!self.desk.is_idle(), self.desk.survey.is_some());
        match self.desk.current_mut() {
            Some(draft) => {
                let destination = self.destination.take_if(|(path, ..)| *path == draft.path);
                self.editor.show(
                    ui,
                    inner,
                    draft,
                    destination.map(|(_, line, in_source)| (line, in_source)),
                    &mut acts,
                    language,
                );
            }
            None if is_waiting => {}
            None => {
                let words =
                    say!(language, if has_project { "files-none" } else { "files-no-project" });
                within(ui, inner, |ui| text::wrapped(ui, words, fonts::BODY, palette(ui).muted));
            }
        }
        self.side.show(ui, card(ui, side), &mut self.desk, &mut acts, language);
        if !has_dialog && ui.input_mut(|input| input.consume_shortcut(&SAVE)) {
            self.desk.save();
        }

        self.form.take_if(|form| !form.show(ui, &mut self.desk, language));
        let session =
            scene.filter(|scene| !self.is_pinned || self.is_of_this_project(scene)).map(|scene| {
                scene.parent.as_ref().map_or(&scene.snapshot.locator, |parent| &parent.root)
            });
        self.handoff
            .take_if(|dialog| !dialog.show(ui, &mut self.desk, &self.workbench, session, shell));
        for act in acts {
            self.carry_out(act, ui);
        }
        self.desk.poll();
        if !self.desk.news.is_empty() {
            ui.ctx().request_repaint();
        }
    }

    fn is_of_this_project(&self, scene: &Scene) -> bool {
        let folder = scene.snapshot.outline.folder.as_ref();
        folder
            .zip(self.desk.survey.as_ref())
            .is_some_and(|(folder, survey)| folder.starts_with(&survey.root))
    }

    fn take(&mut self, news: News) {
        let is_awaited = self.form.as_ref().is_some_and(|form| form.is_sent);
        match (news, &mut self.form, &mut self.handoff) {
            (News::Failed(error), Some(form), _) if is_awaited => form.refuse(error),
            (News::Failed(error), _, Some(dialog)) => dialog.error = Some(error),
            (News::Handoff(note), _, dialog) => {
                dialog.iter_mut().for_each(|dialog| dialog.take(&note))
            }
            (news, form, dialog) => {
                if form.take_if(|_| is_awaited).is_some() {
                    self.editor.follow_caret();
                }
                dialog.take_if(|dialog| dialog.is_sent);
                self.side.news = Some(news).filter(|news| !matches!(news, News::Edited));
            }
        }
    }

    fn show_header(&mut self, ui: &mut Ui, rect: Rect, shell: &Shell) {
        let (language, palette) = (shell.language, palette(ui));
        let buttons_left = from_right(ui, rect.with_max_y(rect.bottom() - 12.0), |ui| {
            if self.desk.survey.is_some()
                && ui.add(Button::new(say!(language, "handoff-write")).primary()).clicked()
            {
                self.handoff = Some(handoff::Dialog::default());
            }
            if self.desk.current().is_some() {
                self.side.shows_versions ^= ui
                    .add(
                        Button::new(say!(language, "versions-title"))
                            .toggle(self.side.shows_versions),
                    )
                    .clicked();
            }
            ui.cursor().right()
        });
        let root = self.desk.survey.as_ref().map(|survey| survey.root.to_string_lossy());
        let title = root.map_or_else(
            || say!(language, "view-files"),
            |root| ctxpane_text::one_line(wording::file_name(&root), 80),
        );
        within(ui, rect.with_max_x(buttons_left - PADDING).translate(vec2(0.0, 3.0)), |ui| {
            text::single(ui, title, fonts::strong(20.0), palette.text);
            ui.add_space(2.0);
            text::single(ui, say!(language, "files-about"), fonts::SMALL, palette.muted);
        });
    }

    fn carry_out(&mut self, act: Act, ui: &Ui) {
        match act {
            Act::Edit(edit) => self.desk.apply(edit),
            Act::Form(form) => self.form = Some(form),
            Act::Open(path) => {
                self.side.news = None;
                self.desk.open(path);
            }
            Act::OpenTopic(name) => self.desk.open_topic(name),
            Act::Go { path, line, in_source } => {
                path.iter().for_each(|path| self.desk.open(path.clone()));
                self.destination = path
                    .or(self.desk.current().map(|draft| draft.path.clone()))
                    .map(|path| (path, line, in_source));
            }
            Act::Copy(words) => ui.ctx().copy_text(words),
        }
        ui.ctx().request_repaint();
    }
}
