//! The Compaction view: what a summary would lose now, and what the last ones lost.

mod boxes;
mod header;
mod list;
mod rehearsal;
mod side;
mod wording_form;

use std::sync::Arc;

use ctxpane_language::say;
use ctxpane_workbench::compaction::{FactId, Order, Review};
use ctxpane_workbench::live::{Command, Done, Errand, Report};
use ctxpane_workbench::{Error, Locator, Moment, Workbench};
use egui::{Key, Modifiers, Rect, Ui};

use crate::Shell;
use crate::box_view::HEADER_HEIGHT;
use crate::feed::Feed;
use crate::theme::{fonts, palette};
use crate::widgets::{card, text, within};
use rehearsal::Rehearsal;
use wording_form::WordingForm;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Preview,
    Past,
    Rehearsal,
}

/// What the parts of the view agree on.
#[derive(Default)]
struct Focus {
    tab: Tab,
    /// How many compactions back from the last one.
    back: usize,
    selected: Option<FactId>,
    /// What came of the last thing that the user did.
    news: Option<Result<Done, Error>>,
    form: Option<WordingForm>,
    /// The moment to come back to from a look at the Box.
    left_at: Option<Moment>,
}

pub struct CompactionView {
    session: Option<Locator>,
    focus: Focus,
    list: list::List,
    side: side::Side,
    rehearsal: Rehearsal,
}

impl Focus {
    fn review<'a>(&self, report: &'a Report) -> Option<&'a Review> {
        match self.tab {
            Tab::Preview => None,
            Tab::Past => report.outlook.account.reviews.iter().nth_back(self.back),
            Tab::Rehearsal => report.rehearsal.as_ref(),
        }
    }
}

impl Shell {
    fn send(&mut self, errand: Errand) {
        self.ask(Command::Facts(errand));
    }

    /// Saves each fact where its kind belongs, so that it is loaded again.
    fn keep(&mut self, facts: Vec<FactId>) {
        self.send(Errand::Keep(Order { facts, target: None, reloads: true }));
    }
}

impl CompactionView {
    pub fn new(workbench: Workbench, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            session: None,
            focus: Focus::default(),
            list: list::List::default(),
            side: side::Side::default(),
            rehearsal: Rehearsal::new(workbench, Arc::new(wake)),
        }
    }

    /// The user has just come to the view, and may have changed files meanwhile.
    pub fn enter(&mut self, shell: &mut Shell) {
        self.focus.news.take_if(|news| news.is_ok());
        shell.send(Errand::Look);
        self.focus.left_at.take().into_iter().for_each(|moment| shell.ask(Command::Go(moment)));
    }

    pub fn add_fact(&mut self, words: String) {
        self.focus.form = Some(WordingForm::new(None, words));
    }

    pub fn is_idle(&self) -> bool {
        !self.side.is_pending
    }

    /// Runs in every frame, as a rehearsal can end while another view is shown.
    pub fn receive(&mut self, feed: &mut Feed, shell: &mut Shell) {
        match self.rehearsal.outcome() {
            Some(Ok(rehearsed)) => {
                if self.session.as_ref() == Some(&rehearsed.session) {
                    (self.focus.tab, self.focus.news, self.focus.selected) =
                        (Tab::Rehearsal, None, None);
                }
                shell.send(Errand::Judge(rehearsed));
            }
            Some(Err(error)) => self.focus.news = Some(Err(error)),
            None => {}
        }
        for done in feed.done.drain(..) {
            match (done, self.focus.form.as_mut().filter(|form| form.is_sent)) {
                (Err(error), Some(form)) => form.refuse(error),
                (Ok(Done::Noted(fact)), Some(_)) => {
                    (self.focus.form, self.focus.selected, self.focus.tab) =
                        (None, Some(fact), Tab::Preview)
                }
                (Ok(Done::Noted(_)), None) => {}
                (done, _) => (self.focus.news, self.focus.selected) = (Some(done), None),
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, feed: &Feed, shell: &mut Shell) {
        let Some(report) = feed.report() else {
            let waiting = say!(shell.language, "outlook-loading");
            within(ui, rect, |ui| text::single(ui, waiting, fonts::BODY, palette(ui).muted));
            return;
        };
        let (outlook, focus) = (&report.outlook, &mut self.focus);
        if self
            .session
            .replace(outlook.snapshot.locator.clone())
            .is_some_and(|last| last != outlook.snapshot.locator)
        {
            *focus = Focus { form: focus.form.take(), ..Focus::default() };
        }
        focus.back = focus.back.min(outlook.account.reviews.len().saturating_sub(1));
        let has_dialog = focus.form.is_some() || self.rehearsal.is_asking();
        if !has_dialog
            && focus.selected.is_some()
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
        {
            focus.selected = None;
        }

        let is_narrow = rect.width() < 900.0;
        let gap = if is_narrow { 10.0 } else { 16.0 };
        let (top, rest) = rect.split_top_bottom_at_y(rect.top() + HEADER_HEIGHT);
        let (maps, rest) = rest
            .split_top_bottom_at_y(rest.top() + (rect.height() * 0.26).clamp(140.0, 250.0).round());
        let rest = rest.with_min_y(rest.top() + gap);
        let (left, right) = rest.split_left_right_at_x(
            rest.right() - (rect.width() * 0.35).clamp(268.0, 560.0).round(),
        );

        header::show(ui, top, report, &mut self.rehearsal, shell);
        boxes::show(ui, maps, gap, outlook, focus, shell);
        self.list.show(ui, card(ui, left.with_max_x(left.right() - gap)), report, focus, shell);
        self.side.show(ui, card(ui, right), report, focus, &mut self.rehearsal, shell);
        focus.form.take_if(|form| !form.show(ui, shell));
        self.rehearsal.show_dialog(ui, outlook, feed.demo.is_some(), shell.language);
    }
}
