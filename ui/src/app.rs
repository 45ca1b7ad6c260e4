//! The window's frame: the rail beside a view, and what applies to all views.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use ctxpane_language::{Language, say};
use ctxpane_workbench::compaction::Outlook;
use ctxpane_workbench::files::{Draft, FileKind};
use ctxpane_workbench::live::{Command, Scene, Start};
use ctxpane_workbench::send::{Input, Job};
use ctxpane_workbench::{Demo, Error, Locator, Playback, Workbench};
use egui::{Align2, Context, Key, KeyboardShortcut, Modifiers, Stroke, StrokeKind, Ui, vec2};

use crate::box_view::BoxView;
use crate::compaction_view::CompactionView;
use crate::feed::{Feed, Launch};
use crate::files_view::{FilesView, Visit};
use crate::input_method::SteadyInputMethod;
use crate::notice::Notices;
use crate::picker::Picker;
use crate::rail::Rail;
use crate::send_view::{self, SendView};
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
    send: SendView,
    feed: Feed,
    shell: Shell,
    rail: Rail,
    notices: Notices,
    input_method: Option<SteadyInputMethod>,
    box_view: BoxView,
    compaction: CompactionView,
    /// The session that the ticked blocks are of.
    session: Option<Locator>,
    /// The user has just chosen the Files view, so it looks for the project afresh.
    asks_for_project: bool,
    picker: Picker<()>,
    /// The window was opened on a log, so the current folder's glossary applies until a session is chosen.
    sends_from_here: bool,
    /// The demo's log has not been shown yet.
    has_sample: bool,
}

impl App {
    pub fn new(Launch { workbench, mut start, demo }: Launch, language: Language) -> Self {
        let named = if let Start::Named(name) = &start { Some(PathBuf::from(name)) } else { None };
        let file = named.clone().filter(|path| FileKind::for_opening(path).is_some());
        let log = named.filter(|path| file.is_none() && Workbench::is_log(path));
        if let Some(folder) = file
            .as_ref()
            .and_then(|file| Some(std::path::absolute(file).ok()?.parent()?.to_owned()))
        {
            start = Start::Near(folder);
        } else if log.is_some() {
            start = Start::Near(".".into());
        }
        let window = Arc::default();
        let feed = Feed::new(&workbench, &start, demo, waker(&window));
        let mut app = Self {
            files: FilesView::new(feed.workbench.clone(), waker(&window)),
            send: SendView::new(feed.workbench.clone(), language, waker(&window)),
            compaction: CompactionView::new(feed.workbench.clone(), waker(&window)),
            session: None,
            has_sample: feed.demo.is_some(),
            feed,
            workbench,
            start,
            window,
            shell: Shell { language, view: View::Box, intents: Vec::new(), ticked: Vec::new() },
            rail: Rail::default(),
            notices: Notices::default(),
            input_method: SteadyInputMethod::if_needed(),
            box_view: BoxView::default(),
            asks_for_project: false,
            picker: Picker::default(),
            sends_from_here: log.is_some(),
        };
        file.into_iter().for_each(|file| app.open(file));
        if let Some(log) = log {
            app.shell.view = View::Send;
            app.shell.intents.push(Intent::Send(Input::named(log)));
        }
        app
    }

    /// What is on screen.
    pub fn scene(&self) -> Option<&Scene> {
        self.feed.scene.as_deref()
    }

    pub fn outlook(&self) -> Option<&Outlook> {
        Some(&self.feed.report()?.outlook)
    }

    /// The file in the editor.
    pub fn draft(&self) -> Option<&Draft> {
        self.files.desk.current()
    }

    /// The text in the Send view.
    pub fn outgoing(&self) -> Option<&str> {
        self.send.text()
    }

    /// Whether everything that the threads will send unasked has arrived.
    pub fn is_settled(&self) -> bool {
        let Feed { sessions, opening_since, trend, .. } = &self.feed;
        let has_trend = |scene: &Scene| trend.is_complete(scene.snapshot.outline.requests.len());
        let has_report = |scene: &Arc<Scene>| {
            self.feed
                .report()
                .is_some_and(|report| Arc::ptr_eq(&report.outlook.snapshot, &scene.snapshot))
        };
        sessions.is_some()
            && opening_since.is_none()
            && self.scene().is_none_or(has_trend)
            && self.feed.scene.as_ref().is_none_or(has_report)
            && (self.shell.view != View::Compaction || self.compaction.is_idle())
            && self.files.desk.is_idle()
            && self.send.is_idle()
            && self.shell.intents.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.window.get_or_init(|| ui.ctx().clone());
        self.feed.receive();
        self.compaction.receive(&mut self.feed, &mut self.shell);
        let root = self.scene().map(|scene| {
            scene.parent.as_ref().map_or(&scene.snapshot.locator, |parent| &parent.root)
        });
        if root != self.session.as_ref() {
            (self.session, self.shell.ticked) = (root.cloned(), Vec::new());
        }
        let folder = if self.sends_from_here { ".".into() } else { self.project_folder() };
        self.send.exchange(
            ui.ctx(),
            folder,
            self.feed.scene.as_deref(),
            &mut self.shell,
            &mut self.notices.failure,
        );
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
            (View::Compaction, Some(_)) => {
                self.compaction.show(ui, main, &self.feed, &mut self.shell)
            }
            (View::Box | View::Compaction, None) => {
                welcome::show(ui, main, &self.feed, &mut self.shell)
            }
            (View::Files, scene) => {
                if self.feed.opening_since.is_none() {
                    self.files
                        .follow(self.project_folder(), std::mem::take(&mut self.asks_for_project));
                }
                self.files.show(ui, main, scene.as_deref(), &self.shell);
            }
            (View::Send, scene) => {
                if std::mem::take(&mut self.has_sample) {
                    ctxpane_workbench::send::sample().for_each(|job| self.send.ask(job));
                }
                self.send.show(ui, main, scene.as_deref(), &mut self.shell);
            }
        }
        self.take_pasted(ui);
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
        let mut paths = ui.input(|input| {
            Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned()))
        });
        paths.extend(self.picker.answer().into_iter().flat_map(|((), paths)| paths));
        paths.into_iter().for_each(|path| self.open(path));
    }

    /// Text that no field took is something to send.
    fn take_pasted(&mut self, ui: &Ui) {
        if ui.output(|output| output.ime.is_some())
            || ui.memory(|memory| memory.top_modal_layer().is_some())
        {
            return;
        }
        let pasted = |event: &egui::Event| {
            if let egui::Event::Paste(text) = event { Some(text.clone()) } else { None }
        };
        for text in ui.input(|input| Vec::from_iter(input.events.iter().filter_map(pasted))) {
            self.has_sample = false;
            self.send.ask(send_view::pasted(self.shell.language, text));
        }
    }

    /// In the Send view, every file is something to send.
    fn open(&mut self, path: PathBuf) {
        if self.shell.view == View::Send {
            self.send.ask(Job::Add(Input::File(path)));
        } else if FileKind::for_opening(&path).is_some() {
            self.shell.view = View::Files;
            self.files.pin(path);
        } else {
            self.has_sample = false;
            self.send.ask(Job::Offer(path));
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
                (self.shell.view, self.asks_for_project) = (view, !self.files.is_pinned);
                if view == View::Compaction {
                    self.compaction.enter(&mut self.shell);
                }
            }
            Intent::Reveal { moment, block, words } => {
                self.shell.view = View::Box;
                self.box_view.reveal(moment, block, words);
                self.feed.monitor.send(Command::Go(moment));
            }
            Intent::AddFact(words) => {
                self.shell.view = View::Compaction;
                self.compaction.add_fact(words);
            }
            Intent::OpenFile { path, line } => self.visit_files(Visit::Line(path, line)),
            Intent::Handoff => self.visit_files(Visit::Handoff),
            Intent::Session(command) => {
                if matches!(command, Command::Open(_) | Command::OpenNamed(_)) {
                    self.files.let_go();
                    self.sends_from_here = false;
                }
                self.feed.monitor.send(command);
            }
            Intent::Send(input) => {
                self.has_sample = false;
                self.send.ask(Job::Add(input));
            }
            Intent::ChooseFile => {
                self.picker.open(context, (), say!(self.shell.language, "open-title"))
            }
            Intent::StartDemo => match Demo::start(Playback::Live) {
                Ok(demo) => self.restart(Some(demo)),
                Err(cause) => self.feed.error = Some(Error::Demo(cause)),
            },
            Intent::LeaveDemo => self.restart(None),
        }
        context.request_repaint();
    }

    fn visit_files(&mut self, visit: Visit) {
        (self.shell.view, self.asks_for_project, self.files.visit) =
            (View::Files, true, Some(visit));
        self.files.let_go();
    }

    fn restart(&mut self, demo: Option<Demo>) {
        let feed = Feed::new(&self.workbench, &self.start, demo, waker(&self.window));
        self.files = FilesView::new(feed.workbench.clone(), waker(&self.window));
        self.send = SendView::new(feed.workbench.clone(), self.shell.language, waker(&self.window));
        self.compaction = CompactionView::new(feed.workbench.clone(), waker(&self.window));
        (self.box_view, self.has_sample) = (BoxView::default(), feed.demo.is_some());
        self.feed = feed;
    }
}

fn waker(window: &Arc<OnceLock<Context>>) -> impl Fn() + Send + Sync + use<> {
    let window = window.clone();
    move || window.get().into_iter().for_each(Context::request_repaint)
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
