//! The Send view: the shortest safe text to paste.

mod controls;
mod glossary;
mod header;
mod line;
mod minimap;
mod restore;
mod result;
mod selection;
mod side;

use std::path::PathBuf;

use ctxpane_language::{Language, say};
use ctxpane_workbench::live::{Command, Scene};
use ctxpane_workbench::send::{Composed, Desk, Entry, Event, Job, Order, Owner, Progress};
use ctxpane_workbench::{Error, Workbench};
use egui::{Context, Rect, Ui};

use crate::clipboard::Clipboard;
use crate::picker::Picker;
use crate::theme::PADDING;
use crate::widgets::{card, within};
use crate::{Intent, Shell, View};

pub struct SendView {
    state: State,
    result: result::ResultPane,
    selection: selection::SelectionPane,
    glossary: Option<glossary::Dialog>,
    restore: Option<restore::Dialog>,
    /// What the desk was last told.
    told: (Option<Order>, Option<PathBuf>),
    has_begun: bool,
}

/// What the parts of the view share.
struct State {
    desk: Desk,
    jobs_sent: usize,
    jobs_done: usize,
    order: Order,
    composed: Option<Box<Composed>>,
    progress: Option<Progress>,
    glossary: Vec<Entry>,
    /// The piece that the minimap and the whole log are of.
    piece: usize,
    is_selecting: bool,
    shows_request: bool,
    is_following: bool,
    is_paused: bool,
    selected: Option<line::Selected>,
    /// What has just been done, and when.
    confirmation: Option<(Confirmation, f64)>,
    picker: Picker<Purpose>,
    /// A dialog that a part has asked for.
    wanted: Option<Wanted>,
}

#[derive(Clone, Copy, PartialEq)]
enum Confirmation {
    Copied,
    Saved,
}

enum Purpose {
    Save,
    Import(Owner),
    Export(Owner),
}

enum Wanted {
    Glossary(String),
    Restore,
}

impl State {
    fn ask(&mut self, job: Job) {
        self.jobs_sent += 1;
        self.desk.send(job);
    }

    fn has_all_answers(&self) -> bool {
        self.jobs_done == self.jobs_sent
    }

    fn project(&self) -> String {
        self.composed.as_ref().map(|composed| composed.project.clone()).unwrap_or_default()
    }
}

impl SendView {
    pub fn new(workbench: Workbench, language: Language, wake: impl Fn() + Send + 'static) -> Self {
        let state = State {
            desk: Desk::start(workbench, wake),
            jobs_sent: 0,
            jobs_done: 0,
            order: Order::new(language),
            composed: None,
            progress: None,
            glossary: Vec::new(),
            piece: 0,
            is_selecting: false,
            shows_request: false,
            is_following: false,
            is_paused: false,
            selected: None,
            confirmation: None,
            picker: Picker::default(),
            wanted: None,
        };
        let (result, selection) = Default::default();
        Self {
            state,
            result,
            selection,
            glossary: None,
            restore: None,
            told: (None, None),
            has_begun: false,
        }
    }

    pub fn ask(&mut self, job: Job) {
        self.state.ask(job);
    }

    pub fn text(&self) -> Option<&str> {
        Some(&self.state.composed.as_ref()?.outgoing.as_ref().ok()?.text)
    }

    pub fn is_idle(&self) -> bool {
        self.state.has_all_answers() && (self.state.progress.is_none() || self.state.is_paused)
    }

    /// Runs in every view, as all copying goes through the desk. `failure` holds what last went wrong.
    pub fn exchange(
        &mut self,
        context: &Context,
        folder: PathBuf,
        scene: Option<&Scene>,
        shell: &mut Shell,
        failure: &mut Option<Error>,
    ) {
        if self.told.1.as_ref() != Some(&folder) {
            self.told.1 = Some(folder.clone());
            self.ask(Job::Project(folder));
        }
        self.state.order.model = scene
            .map(|scene| scene.snapshot.contents.model.to_string())
            .filter(|model| !model.is_empty());
        self.tell_order();
        if let Some(text) = Clipboard::take_held(context) {
            self.ask(Job::CopyRedacted(text));
        }
        if let Some((purpose, Some(path))) =
            self.state.picker.answer().map(|(purpose, mut paths)| (purpose, paths.pop()))
        {
            self.ask(match purpose {
                Purpose::Save => Job::Save(path),
                Purpose::Import(owner) => Job::Import(owner, path),
                Purpose::Export(owner) => Job::Export(owner, path),
            });
        }
        let now = context.input(|input| input.time);
        while let Ok(event) = self.state.desk.events.try_recv() {
            let state = &mut self.state;
            match event {
                Event::Composed(composed) => {
                    state.piece = state.piece.min(composed.pieces.len().saturating_sub(1));
                    state.composed = Some(composed);
                    self.result.forget();
                }
                Event::Progress(progress) => state.progress = progress,
                Event::Listing(listing) => self.selection.listing = listing,
                Event::Found(line) => self.selection.found(line),
                Event::Glossary(entries) => state.glossary = entries,
                Event::Restored(text, spans) => {
                    self.restore.iter_mut().for_each(|dialog| dialog.restored(&text, &spans))
                }
                Event::Clipboard { text, original } => {
                    state.confirmation = original.is_none().then_some((Confirmation::Copied, now));
                    Clipboard::release(context, text, original);
                }
                Event::Saved => state.confirmation = Some((Confirmation::Saved, now)),
                Event::Added => {
                    (state.is_paused, *failure) = (false, None);
                    shell.intents.push(Intent::Show(View::Send));
                }
                Event::Session(path) => shell.ask(Command::OpenNamed(path.into())),
                Event::Failed(error) => match &mut self.glossary {
                    Some(dialog) => dialog.error = Some(error),
                    None => *failure = Some(error),
                },
                Event::Done(jobs) => state.jobs_done = jobs,
            }
        }
    }

    fn tell_order(&mut self) {
        if self.told.0.as_ref() != Some(&self.state.order) {
            self.told.0 = Some(self.state.order.clone());
            self.ask(Job::Order(self.state.order.clone()));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, scene: Option<&Scene>, shell: &mut Shell) {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.ask(Job::Begin);
        }
        let (top, below) = rect.split_top_bottom_at_y(rect.top() + crate::box_view::HEADER_HEIGHT);
        let is_narrow = rect.width() < 860.0;
        let (gap, side_width) = if is_narrow { (10.0, 216.0) } else { (PADDING, 300.0) };
        let (main, side) = below.split_left_right_at_x(below.right() - side_width);
        let (main, side) = (card(ui, main.with_max_x(main.right() - gap)), card(ui, side));
        let has_pieces =
            self.state.composed.as_ref().is_some_and(|composed| !composed.pieces.is_empty());
        let lines = main.with_min_y(within(ui, main, |ui| {
            controls::show(ui, &mut self.state, has_pieces);
            ui.cursor().top() + 4.0
        }));
        if !has_pieces && self.state.order.request == Default::default() {
            result::invitation(ui, lines, shell);
        } else if self.state.is_selecting && has_pieces {
            self.selection.show(ui, lines, &mut self.state);
        } else if let Some(line) = self.result.show(ui, lines, &mut self.state) {
            self.state.is_selecting = true;
            self.selection.go_to(line);
        }
        side::show(ui, side, &mut self.state);
        // What was typed in this frame is part of what a shortcut in it copies.
        self.tell_order();
        header::show(
            ui,
            top,
            &mut self.state,
            scene,
            self.glossary.is_none() && self.restore.is_none(),
        );

        match self.state.wanted.take() {
            Some(Wanted::Glossary(words)) => self.glossary = Some(glossary::Dialog::new(words)),
            Some(Wanted::Restore) => self.restore = Some(restore::Dialog::default()),
            None => {}
        }
        self.glossary.take_if(|dialog| !dialog.show(ui, &mut self.state));
        self.restore.take_if(|dialog| !dialog.show(ui, &mut self.state));
    }
}

pub fn pasted(language: Language, text: String) -> Job {
    Job::Paste { name: say!(language, "send-pasted"), text }
}
