//! Asking the agent for the summary that it would write now. This is the one step that costs money.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

use ctxpane_agents::Rehearsal;

use super::{Cancel, Outlook, Refusal, Review, Summary};
use crate::{Error, Locator, Snapshot, Workbench};

/// In tokens, on the user's own account with the agent.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub sent: u64,
    pub written: u64,
}

#[derive(Clone, Debug)]
pub struct Rehearsed {
    pub session: Locator,
    summary: Arc<Summary>,
    /// What was said after this many requests was not there to be summarised.
    requests: usize,
}

/// A rehearsal on a thread of its own. Dropping it cancels it.
pub struct Rehearsing {
    cancel: Cancel,
    outcome: Receiver<Result<Rehearsed, Error>>,
    thread: Option<JoinHandle<()>>,
}

impl Outlook {
    pub fn rehearsal_cost(&self) -> Cost {
        Cost { sent: self.snapshot.contents.total, written: self.forecast.summary }
    }

    pub fn review_of(&self, rehearsed: &Rehearsed) -> Review {
        self.account.rehearse(rehearsed.summary.clone(), rehearsed.requests)
    }
}

impl Workbench {
    /// Refuses what is known to fail before the user is asked to pay for it.
    pub fn check_rehearsal(
        &self,
        Snapshot { locator, outline, .. }: &Snapshot,
        instructions: &str,
    ) -> Result<(), Error> {
        let (agent, cancel) = (locator.agent, &Cancel::default());
        let checked = match () {
            () if outline.is_subagent => Err(Refusal::Unsupported),
            () if !instructions.is_empty() && !agent.commands().compact_takes_instructions => {
                Err(Refusal::NoInstructions)
            }
            () => agent.check_rehearsal(&Rehearsal {
                locator,
                outline,
                instructions,
                environment: &self.environment,
                cancel,
            }),
        };
        checked.map_err(|cause| Error::Rehearsal { agent, cause })
    }

    /// The session itself is not touched.
    pub fn rehearse(
        &self,
        snapshot: &Snapshot,
        instructions: &str,
        cancel: &Cancel,
    ) -> Result<Rehearsed, Error> {
        self.check_rehearsal(snapshot, instructions)?;
        let (Snapshot { locator, outline, .. }, agent) = (snapshot, snapshot.locator.agent);
        // What is pasted from the Compaction view begins with the command.
        let instructions =
            instructions.trim().trim_start_matches(agent.commands().compact).trim_start();
        let rehearsal =
            Rehearsal { locator, outline, instructions, environment: &self.environment, cancel };
        let text = agent.rehearse(&rehearsal).map_err(|cause| Error::Rehearsal { agent, cause })?;
        let summary = Arc::new(Summary::new(Some(agent.summary_in(&text))));
        Ok(Rehearsed { session: locator.clone(), summary, requests: outline.requests.len() })
    }
}

impl Rehearsing {
    pub fn start(
        workbench: Workbench,
        snapshot: Arc<Snapshot>,
        instructions: String,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let (cancel, (sender, outcome)) = (Cancel::default(), mpsc::channel());
        let own = cancel.clone();
        let rehearse = move || {
            _ = sender.send(workbench.rehearse(&snapshot, &instructions, &own)).map(|()| wake())
        };
        Self { cancel, outcome, thread: Some(std::thread::spawn(rehearse)) }
    }

    /// Its outcome follows once the agent's program has ended.
    pub fn cancel(&self) {
        self.cancel.set();
    }

    pub fn outcome(&self) -> Option<Result<Rehearsed, Error>> {
        match self.outcome.try_recv() {
            Err(mpsc::TryRecvError::Disconnected) => Some(Err(Error::Interrupted)),
            other => other.ok(),
        }
    }
}

impl Drop for Rehearsing {
    /// The agent's program must not outlive the window.
    fn drop(&mut self) {
        self.cancel();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
