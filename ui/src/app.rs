//! The window's frame: the rail beside a view, and what applies to all views.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};

use ctxpane_language::{Language, say};
use ctxpane_workbench::files::{Draft, FileKind};
use ctxpane_workbench::live::{Command, Scene, Start};
use ctxpane_workbench::{Demo, Error, Playback, Workbench};
use egui::{Align2, Context, Key, KeyboardShortcut, Modifiers, Stroke, StrokeKind, Ui, vec2};

use crate::box_view::BoxView;
use crate::feed::{Feed, Launch};
use crate::files_view::FilesView;
use crate::input_method::SteadyInputMethod;
use crate::notice::Notices;
use crate::rail::Rail;
use crate::theme::{fonts, palette};
use crate::widgets::text;
use crate::{Intent, Shell, View, welcome};

pub(crate) const OPEN: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::O);

pub struct App {
    workbench: Workbench,
    start: Start,
    window: Arc<OnceLock<Context>>,
    /// It keeps unsaved text as it goes, so it comes before the demo, whose folder that may be in.
    files: FilesView,
    feed: Feed,
    shell: Shell,
    rail: Rail,
    notices: Notices,
    input_method: Option<SteadyInputMethod>,
    box_view: BoxView,
    /// The user has just chosen the Files view, so it looks for the project afresh.
    asks_for_project: bool,
    /// The answer of the file dialog that is open.
    chosen_file: Option<Receiver<Option<PathBuf>>>,
}

impl App {
    pub fn new(Launch { workbench, mut start, demo }: Launch, language: Language) -> Self {
        let file = if let Start::Named(name) = &start {
            FileKind::for_opening(name.as_ref()).map(|_| PathBuf::from(name))
        } else {
            None
        };
        if let Some(folder) = file
            .as_ref()
            .and_then(|file| Some(std::path::absolute(file).ok()?.parent()?.to_owned()))
        {
            start = Start::Near(folder);
        }
        let window = Arc::default();
        let feed = Feed::new(&workbench, &start, demo, Arc::clone(&window));
        let mut app = Self {
            files: files_view(&feed, &window),
            feed,
            workbench,
            start,
            window,
            shell: Shell { language, view: View::Box, intents: Vec::new() },
            rail: Rail::default(),
            notices: Notices::default(),
            input_method: SteadyInputMethod::if_needed(),
            box_view: BoxView::default(),
            asks_for_project: false,
            chosen_file: None,
        };
        file.into_iter().for_each(|file| app.open(file));
        app
    }

    /// What is on screen.
    pub fn scene(&self) -> Option<&Scene> {
        self.feed.scene.as_deref()
    }

    /// The file in the editor.
    pub fn draft(&self) -> Option<&Draft> {
        self.files.desk.current()
    }

    /// Whether everything that the threads will send unasked has arrived.
    pub fn is_settled(&self) -> bool {
        let Feed { sessions, opening_since, trend, .. } = &self.feed;
        let has_trend = |scene: &Scene| trend.is_complete(scene.snapshot.outline.requests.len());
        sessions.is_some()
            && opening_since.is_none()
            && self.scene().is_none_or(has_trend)
            && self.files.desk.is_idle()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.window.get_or_init(|| ui.ctx().clone());
        self.feed.receive();
        self.take_files(ui);

        let whole = ui.max_rect();
        let is_narrow = whole.width() < 1_120.0;
        let (rail, main) =
            whole.split_left_right_at_x(whole.left() + if is_narrow { 196.0 } else { 240.0 });
        ui.painter().rect_filled(main, 0.0, palette(ui).backdrop);
        self.rail.show(ui, rail, &self.feed, &mut self.shell);
        let main = main.shrink2(if is_narrow { vec2(12.0, 12.0) } else { vec2(24.0, 18.0) });
        let main = main.with_min_y(self.notices.show(ui, main, &mut self.feed, &mut self.shell));
        match (self.shell.view, &self.feed.scene) {
            (View::Box, Some(scene)) => {
                self.box_view.show(ui, main, scene, &self.feed.trend, &mut self.shell)
            }
            (View::Box, None) => welcome::show(ui, main, &self.feed, &mut self.shell),
            (View::Files, scene) => {
                if self.feed.opening_since.is_none() {
                    self.files
                        .follow(self.project_folder(), std::mem::take(&mut self.asks_for_project));
                }
                self.files.show(ui, main, scene.as_deref(), &self.shell);
            }
        }
        // A save that is under way is seen through, whichever view is shown.
        self.files.desk.poll();
        self.show_drop_target(ui);

        for intent in std::mem::take(&mut self.shell.intents) {
            self.carry_out(intent, ui.ctx());
        }
    }

    fn take_files(&mut self, ui: &Ui) {
        if ui.input_mut(|input| input.consume_shortcut(&OPEN)) {
            self.shell.intents.push(Intent::ChooseFile);
        }
        let chosen = self.chosen_file.as_ref().and_then(|answer| answer.try_recv().ok());
        self.chosen_file.take_if(|_| chosen.is_some());
        let dropped = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        if let Some(path) = dropped.or(chosen.flatten()) {
            self.open(path);
        }
    }

    fn open(&mut self, path: PathBuf) {
        if FileKind::for_opening(&path).is_some() {
            self.shell.view = View::Files;
            self.files.pin(path);
        } else {
            self.shell.ask(Command::OpenNamed(path.into()));
        }
    }

    /// That of the session on screen, unless the user has named one that has no session.
    fn project_folder(&self) -> PathBuf {
        match (
            &self.feed.error,
            self.scene().and_then(|scene| scene.snapshot.outline.folder.as_ref()),
            &self.start,
        ) {
            (Some(Error::NoSessionHere { folder }), ..)
            | (_, Some(folder), _)
            | (.., Start::Near(folder)) => folder.clone(),
            (.., Start::Named(name)) => name.into(),
        }
    }

    /// The whole window, because X11 does not tell where the pointer is while files hover.
    fn show_drop_target(&self, ui: &Ui) {
        if ui.input(|input| input.raw.hovered_files.is_empty()) {
            return;
        }
        let (palette, rect) = (palette(ui), ui.max_rect().shrink(12.0));
        let painter = ui
            .ctx()
            .layer_painter(egui::LayerId::new(egui::Order::Foreground, egui::Id::unique("drop")));
        painter.rect(
            rect,
            12.0,
            palette.surface.gamma_multiply(0.92),
            Stroke::new(2.0, palette.accent),
            StrokeKind::Inside,
        );
        let invitation = say!(self.shell.language, "drop-to-open");
        text::paint(
            &painter,
            rect,
            Align2::CENTER_CENTER,
            invitation,
            fonts::strong(20.0),
            palette.accent,
        );
    }

    fn carry_out(&mut self, intent: Intent, context: &Context) {
        match intent {
            Intent::Show(view) => {
                (self.shell.view, self.asks_for_project) = (view, !self.files.is_pinned)
            }
            Intent::Session(command) => {
                if matches!(command, Command::Open(_) | Command::OpenNamed(_)) {
                    self.files.let_go();
                }
                self.feed.monitor.send(command);
            }
            Intent::ChooseFile if self.chosen_file.is_some() => {}
            Intent::ChooseFile => {
                let (sender, answer) = mpsc::channel();
                let (context, title) = (context.clone(), say!(self.shell.language, "open-title"));
                std::thread::spawn(move || {
                    let _ = sender.send(rfd::FileDialog::new().set_title(title).pick_file());
                    context.request_repaint();
                });
                self.chosen_file = Some(answer);
            }
            Intent::StartDemo => match Demo::start(Playback::Live) {
                Ok(demo) => self.restart(Some(demo)),
                Err(cause) => self.feed.error = Some(Error::Demo(cause)),
            },
            Intent::LeaveDemo => self.restart(None),
        }
        context.request_repaint();
    }

    fn restart(&mut self, demo: Option<Demo>) {
        let feed = Feed::new(&self.workbench, &self.start, demo, self.window.clone());
        (self.files, self.box_view) = (files_view(&feed, &self.window), BoxView::default());
        self.feed = feed;
    }
}

fn files_view(feed: &Feed, window: &Arc<OnceLock<Context>>) -> FilesView {
    let window = window.clone();
    FilesView::new(feed.workbench.clone(), move || {
        window.get().into_iter().for_each(Context::request_repaint)
    })
}

impl eframe::App for App {
    /// Runs while the window is hidden too, so that updates do not pile up.
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.feed.receive();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let Some(mut steady) = self.input_method.take() else { return self.show(ui) };
        steady.around_frame(&ui.ctx().clone(), || self.show(ui));
        self.input_method = Some(steady);
    }
}
