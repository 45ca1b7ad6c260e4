//! Running an agent's own program on a copy of a session, to get the summary that it would write.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use serde_json::Value;

use crate::{Environment, Locator, Outline};

/// A summary of a full window takes a few minutes at most.
const PATIENCE: Duration = Duration::from_mins(15);
const LOOK_EVERY: Duration = Duration::from_millis(40);

pub struct Rehearsal<'a> {
    pub locator: &'a Locator,
    pub outline: &'a Outline,
    pub instructions: &'a str,
    pub environment: &'a Environment,
    pub cancel: &'a Cancel,
}

#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Unsupported,
    NoInstructions,
    /// The summary would be encrypted, so nothing was sent.
    Encrypted,
    /// The project's settings choose the model service. They are never loaded, as they can run
    /// commands, and without them the conversation would go to another service.
    ProjectService,
    NotInstalled {
        program: &'static str,
    },
    LoggedOut {
        login: &'static str,
    },
    Cancelled,
    TimedOut,
    /// In the agent's own words.
    Failed(String),
}

impl Refusal {
    pub(crate) fn from_message(message: &str, login: &'static str) -> Self {
        const SIGNS: [&str; 8] = [
            "not logged in",
            "/login",
            "401",
            "authenticate",
            "unauthorized",
            "api key",
            "providerautherror",
            "missing environment variable",
        ];
        let lower = message.to_lowercase();
        if SIGNS.iter().any(|sign| lower.contains(sign)) {
            Self::LoggedOut { login }
        } else {
            Self::Failed(ctxpane_redact::opening(message, 300))
        }
    }
}

impl From<std::io::Error> for Refusal {
    fn from(error: std::io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl Rehearsal<'_> {
    /// The session's folder, if it is on this machine.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.outline.folder.as_deref().filter(|folder| folder.is_dir())
    }

    pub(crate) fn command(&self, program: &'static str) -> Result<Command, Refusal> {
        // A relative entry of PATH would run a program of the project's.
        let found = which::which_in_global(program, self.environment.path("PATH"))
            .ok()
            .and_then(|mut paths| paths.find(|path| path.is_absolute()));
        let mut command = Command::new(found.ok_or(Refusal::NotInstalled { program })?);
        command.env_clear().envs(self.environment.variables());
        command.current_dir(self.folder().unwrap_or(&self.environment.home));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(command)
    }

    pub(crate) fn start(&self, command: Command) -> Result<Running, Refusal> {
        let mut wrapped = CommandWrap::from(command);
        cfg_select! {
            windows => wrapped.wrap(process_wrap::std::JobObject),
            _ => wrapped.wrap(process_wrap::std::ProcessGroup::leader()),
        };
        let mut child = wrapped.spawn()?;
        let ((sender, lines), output, errors) =
            (mpsc::channel(), child.stdout().take(), child.stderr().take());
        std::thread::spawn(move || {
            let lines = output
                .into_iter()
                .flat_map(|output| BufReader::new(output).lines().map_while(Result::ok));
            lines.map(|line| sender.send(line)).find(Result::is_err)
        });
        let errors = std::thread::spawn(move || {
            let mut bytes = Vec::new();
            errors.map(|mut errors| errors.read_to_end(&mut bytes));
            String::from_utf8_lossy(&bytes).into_owned()
        });
        Ok(Running {
            child,
            lines,
            errors: Some(errors),
            cancel: self.cancel.clone(),
            deadline: Instant::now() + PATIENCE,
        })
    }
}

/// The program is ended when this is dropped, with all that it started.
pub(crate) struct Running {
    child: Box<dyn ChildWrapper>,
    lines: Receiver<String>,
    errors: Option<JoinHandle<String>>,
    cancel: Cancel,
    deadline: Instant,
}

impl Running {
    /// A program that has already ended says why in its output, so a failed write is no news.
    pub fn write(&mut self, text: &str) {
        self.child.stdin().as_mut().map(|input| input.write_all(text.as_bytes()));
    }

    pub fn close_input(&mut self) {
        self.child.stdin().take();
    }

    /// Returns what could cancel it until now.
    pub fn heed(&mut self, cancel: Cancel) -> Cancel {
        std::mem::replace(&mut self.cancel, cancel)
    }

    /// From now on it gets a few seconds to tidy up, cancelled or not.
    pub fn allow_tidying(&mut self) {
        (self.cancel, self.deadline) = (Cancel::default(), Instant::now() + Duration::from_secs(5));
    }

    fn go_on(&self) -> Result<(), Refusal> {
        match (self.cancel.is_set(), Instant::now() > self.deadline) {
            (true, _) => Err(Refusal::Cancelled),
            (_, true) => Err(Refusal::TimedOut),
            _ => Ok(()),
        }
    }

    pub fn succeeds(&mut self) -> Result<bool, Refusal> {
        loop {
            self.go_on()?;
            match self.child.try_wait()? {
                Some(status) => return Ok(status.success()),
                None => std::thread::sleep(LOOK_EVERY),
            }
        }
    }

    /// `None` once the sender has gone.
    pub fn wait_for<T>(&self, receiver: &Receiver<T>) -> Result<Option<T>, Refusal> {
        loop {
            self.go_on()?;
            match receiver.recv_timeout(LOOK_EVERY) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return Ok(received.ok()),
            }
        }
    }

    pub fn line(&self) -> Result<Option<String>, Refusal> {
        self.wait_for(&self.lines)
    }

    /// The next line of output, which is null if it is not JSON.
    pub fn event(&self) -> Result<Option<Value>, Refusal> {
        Ok(self.line()?.map(|line| serde_json::from_str(&line).unwrap_or_default()))
    }

    /// Why it ended without an answer: `said` if that is something, or else its last complaint.
    pub fn failure(&mut self, said: &str, login: &'static str) -> Refusal {
        let _ = self.child.kill();
        let errors = self.errors.take().and_then(|errors| errors.join().ok()).unwrap_or_default();
        let last = errors.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
        Refusal::from_message(if said.is_empty() { last } else { said }, login)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
