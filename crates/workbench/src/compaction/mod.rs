//! What a compaction would drop, what the past ones dropped, and saving it first.

mod keep;
mod loaded;
mod rehearsal;
mod shelf;

use std::sync::Arc;

pub use ctxpane_agents::{Cancel, Refusal};
pub use ctxpane_compaction::{
    Account, Choice, Conflict, Depth, Fact, FactId, Fate, Forecast, Kind, Loads, Mention, Review,
    Reviewed, Speaker, Summary, Verdict, Whereabouts,
};
use ctxpane_compaction::{Choices, Chronicle};
use ctxpane_store::FactChoice;
pub use keep::{FileDiff, Keeping, Order, Target};
pub use rehearsal::{Cost, Rehearsed, Rehearsing};
pub use shelf::Places;
use shelf::Shelf;

use crate::{Error, Locator, OpenSession, Snapshot, Workbench};

/// Far more than a fact needs, and little enough to be loaded on every request.
pub const LONGEST_FACT: usize = 600;

/// Everything that is shown about a session's compactions at one moment.
#[derive(Debug)]
pub struct Outlook {
    pub snapshot: Arc<Snapshot>,
    pub forecast: Forecast,
    pub account: Account,
    /// `None` where the session's folder is not on this machine.
    pub places: Option<Places>,
    /// Why the user's choices could not be read, if they could not.
    pub trouble: Option<Error>,
    choices: Choices,
}

/// What is remembered between one outlook and the next.
#[derive(Default)]
pub(crate) struct Dossier {
    pub chronicle: Chronicle,
    pub shelf: Shelf,
}

/// What the user can say about a fact.
#[derive(Clone, Debug, PartialEq)]
pub enum Opinion {
    Dismiss(FactId),
    Restore(FactId),
    /// With no words, the wording is the original again.
    Reword(FactId, String),
    Add(String),
}

impl OpenSession {
    pub fn outlook(&mut self, snapshot: Arc<Snapshot>, depth: Depth) -> Outlook {
        let (agent, workbench) = (snapshot.locator.agent, self.workbench.clone());
        let compacts_at = snapshot.window.compacts_at.unwrap_or(snapshot.window.tokens);
        let retention = agent.retention(&snapshot.outline, compacts_at, &workbench.environment);
        let forecast = Forecast::new(&mut self.session, &snapshot.contents, retention);
        let (choices, trouble) = workbench
            .choices(&snapshot)
            .map_or_else(|error| (Choices::default(), Some(error)), |choices| (choices, None));
        let Dossier { chronicle, shelf } = &mut self.dossier;
        let places = shelf.update(&workbench, &self.session, &snapshot);
        let account =
            chronicle.account(&self.session, &forecast, &choices, &mut shelf.notes, depth);
        Outlook { snapshot, forecast, account, places, trouble, choices }
    }

    /// Whether a file or a choice has changed since `outlook`.
    pub(crate) fn has_news_for(&self, outlook: &Outlook) -> bool {
        self.dossier.shelf.is_stale()
            || self
                .workbench
                .choices(&outlook.snapshot)
                .is_ok_and(|choices| choices != outlook.choices)
    }
}

impl Outlook {
    pub fn fact(&self, id: FactId) -> Option<&Fact> {
        self.account.facts.iter().find(|fact| fact.said.id == id)
    }

    /// Those that "save all" saves.
    pub fn unsaved(&self) -> Vec<FactId> {
        self.account
            .facts
            .iter()
            .filter(|fact| fact.needs_saving())
            .map(|fact| fact.said.id)
            .collect()
    }

    /// The only fact whose id begins so.
    pub fn named(&self, name: &str) -> Result<FactId, Error> {
        let mut ids = self
            .account
            .facts
            .iter()
            .map(|fact| fact.said.id)
            .filter(|id| id.to_string().starts_with(&name.to_lowercase()));
        ids.next()
            .filter(|_| ids.next().is_none() && !name.is_empty())
            .ok_or_else(|| Error::NoSuchFact { name: name.to_owned() })
    }
}

/// A copy of a transcript is the same session. One without an id goes by its path.
fn key(Snapshot { locator: Locator { agent, path, .. }, outline, .. }: &Snapshot) -> String {
    format!(
        "{} {}",
        agent.id(),
        if outline.id.is_empty() { path.to_string_lossy() } else { outline.id.as_str().into() }
    )
}

impl Workbench {
    /// As [`Self::open`], with the word lists loaded while the file is read.
    pub fn open_for_facts(&self, locator: &Locator) -> Result<OpenSession, Error> {
        rayon::spawn(ctxpane_compaction::warm_up);
        self.open(locator)
    }

    fn choices(&self, snapshot: &Snapshot) -> Result<Choices, Error> {
        let stored = self
            .existing_store()?
            .map(|store| store.fact_choices(&key(snapshot)))
            .transpose()?
            .unwrap_or_default();
        let choice = |FactChoice { fact, is_dismissed, wording, added }| Choice {
            fact: FactId(fact),
            is_dismissed,
            wording,
            added,
        };
        Ok(Choices(stored.into_iter().map(choice).collect()))
    }

    /// Returns the fact that it is about.
    pub fn note_opinion(&self, outlook: &Outlook, opinion: &Opinion) -> Result<FactId, Error> {
        let tidy = |words: &str| {
            let words = ctxpane_compaction::harmless(words)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            if words.chars().count() > LONGEST_FACT {
                Err(Error::FactTooLong)
            } else {
                Ok(Some(words).filter(|words| !words.is_empty()))
            }
        };
        let choices = self.choices(&outlook.snapshot)?;
        let Choice { fact, is_dismissed, wording, added } = match opinion {
            Opinion::Dismiss(id) => Choice { is_dismissed: true, ..choices.about(*id) },
            Opinion::Restore(id) => Choice { is_dismissed: false, ..choices.about(*id) },
            Opinion::Reword(id, words) => {
                let is_new = |words: &String| {
                    outlook.fact(*id).is_none_or(|fact| fact.said.statement() != *words)
                };
                Choice { wording: tidy(words)?.filter(is_new), ..choices.about(*id) }
            }
            Opinion::Add(words) => {
                let words = tidy(words)?.ok_or(Error::EmptyFact)?;
                let Snapshot { outline, contents, .. } = &*outlook.snapshot;
                let request = match contents.moment {
                    crate::Moment::Request(index) => index + 1,
                    crate::Moment::Now => {
                        outline.requests.len() + usize::from(outline.just_compacted())
                    }
                };
                Choice {
                    is_dismissed: false,
                    added: Some((words.clone(), request)),
                    ..choices.about(FactId::of(&words, Speaker::User))
                }
            }
        };
        self.store()?.choose(
            &key(&outlook.snapshot),
            &FactChoice { fact: fact.0, is_dismissed, wording, added },
        )?;
        Ok(fact)
    }
}
