//! Keeps the outlook of the session on screen current, and runs the errands that are about it.

use std::sync::Arc;

use super::{Publish, Update};
use crate::compaction::{Depth, FactId, Keeping, Opinion, Order, Outlook, Rehearsed, Review};
use crate::{Error, OpenSession, Snapshot, Workbench};

#[derive(Debug)]
pub enum Errand {
    /// Looks for the project's files afresh. No outlook is worked out before the first of these.
    Look,
    Note(Opinion),
    /// Keeps the change that this order would make up to date.
    Plan(Option<Order>),
    Keep(Order),
    Undo(Keeping),
    Judge(Rehearsed),
}

#[derive(Debug)]
pub struct Report {
    pub outlook: Arc<Outlook>,
    pub plan: Option<(Order, Result<Keeping, Error>)>,
    pub rehearsal: Option<Review>,
}

#[derive(Debug)]
pub enum Done {
    Noted(FactId),
    Kept(Keeping),
    Undone(Vec<String>),
}

#[derive(Default)]
pub(super) struct Clerk {
    is_wanted: bool,
    outlook: Option<Arc<Outlook>>,
    order: Option<Order>,
    rehearsed: Option<Rehearsed>,
    is_stale: bool,
    has_errand: bool,
}

impl Clerk {
    pub fn run(
        &mut self,
        errand: Errand,
        workbench: &Workbench,
        open: Option<&mut OpenSession>,
        publish: &Publish,
    ) {
        (self.has_errand, self.is_stale) =
            (true, self.is_stale || !matches!(errand, Errand::Plan(_) | Errand::Judge(_)));
        let done = match (errand, &self.outlook) {
            (Errand::Look, _) => {
                self.is_wanted = true;
                return open.into_iter().for_each(|open| open.dossier.shelf.look_again());
            }
            (Errand::Plan(order), _) => return self.order = order,
            (Errand::Judge(rehearsed), _) => return self.rehearsed = Some(rehearsed),
            (_, None) => return,
            (Errand::Note(opinion), Some(outlook)) => {
                workbench.note_opinion(outlook, &opinion).map(Done::Noted)
            }
            (Errand::Keep(order), Some(outlook)) => {
                // A second click must see what the first one wrote.
                let fresh = open.map(|open| open.outlook(outlook.snapshot.clone(), Depth::Preview));
                workbench.keep(fresh.as_ref().unwrap_or(outlook), &order).map(Done::Kept)
            }
            (Errand::Undo(keeping), Some(outlook)) => workbench
                .take_back(outlook, &keeping)
                .map(|()| Done::Undone(keeping.diffs.into_iter().map(|diff| diff.name).collect())),
        };
        publish(Update::Done(done));
    }

    /// `is_idle` allows a look at the disk, for changes that no one announced.
    pub fn report(
        &mut self,
        workbench: &Workbench,
        open: &mut OpenSession,
        snapshot: &Arc<Snapshot>,
        is_idle: bool,
        publish: &Publish,
    ) {
        let holds = |outlook: &&Arc<Outlook>| {
            !self.is_stale
                && Arc::ptr_eq(&outlook.snapshot, snapshot)
                && !(is_idle && open.has_news_for(outlook))
        };
        let current = self.outlook.as_ref().filter(holds).cloned();
        if !self.is_wanted || current.is_some() && !self.has_errand {
            return;
        }
        let outlook =
            self.outlook
                .insert(current.unwrap_or_else(|| {
                    Arc::new(open.outlook(snapshot.clone(), Depth::WithReviews))
                }))
                .clone();
        (self.is_stale, self.has_errand) = (false, false);
        let plan = self
            .order
            .clone()
            .map(|order| (order.clone(), workbench.plan_keeping(&outlook, &order)));
        let rehearsal = self
            .rehearsed
            .as_ref()
            .filter(|rehearsed| rehearsed.session == snapshot.locator)
            .map(|rehearsed| outlook.review_of(rehearsed));
        publish(Update::Report(Arc::new(Report { outlook, plan, rehearsal })));
    }
}
