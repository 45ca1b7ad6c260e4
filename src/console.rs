//! Data to stdout, notes to stderr, and the exit code.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use ctxpane_language::{Language, say};
use ctxpane_workbench::{Error, Workbench, wording};
use serde::Serialize;

pub type Outcome = Result<(), Failure>;

pub enum Failure {
    Workbench(Error),
    Output(io::Error),
    /// The user has been told already.
    Reported,
    /// A check ran, and found something.
    Found,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Workbench(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

#[derive(Clone, Copy)]
pub struct Console {
    pub language: Language,
}

impl Console {
    /// Colours are taken out where the output is no terminal, or `NO_COLOR` is set.
    pub fn print(self, text: &str) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        out.write_all(text.as_bytes())?;
        out.flush()
    }

    /// The user's own text: byte for byte, except that it cannot steer a terminal.
    pub fn pass_on(self, text: &str) -> io::Result<()> {
        let mut out = io::stdout().lock();
        let shown = out.is_terminal().then(|| ctxpane_text::printable(text));
        out.write_all(shown.as_deref().unwrap_or(text).as_bytes())?;
        out.flush()
    }

    /// One value on one line.
    pub fn print_json(self, value: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        io::stdout().write_all(&line)
    }

    pub fn note(self, text: &str) {
        // With stderr closed there is nowhere left to complain.
        let _ = writeln!(io::stderr(), "{text}");
    }

    pub fn report(self, error: &Error) {
        self.note(&format!("ctxpane: {}", wording::error(self.language, error)));
    }

    pub fn note_if_unknown(self, model: &str, workbench: &Workbench) {
        if !workbench.knows_model(model) {
            let model = ctxpane_text::one_line(model, 80);
            self.note(&say!(self.language, "count-unknown-model", model = model));
        }
    }

    pub fn note_where_we_looked(self, workbench: &Workbench) {
        self.note(&say!(self.language, "looked-in"));
        for (agent, folder) in workbench.places() {
            self.note(&format!("  {agent:<12} {folder}"));
        }
        self.note(&say!(self.language, "demo-offer"));
    }

    pub fn finish(self, outcome: Outcome) -> ExitCode {
        match outcome {
            Ok(()) => return ExitCode::SUCCESS,
            // The reader, such as `head`, has all that it wanted.
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Err(Failure::Output(error)) => self.note(&format!("ctxpane: {error}")),
            Err(Failure::Workbench(error)) => self.report(&error),
            Err(Failure::Reported) => {}
            Err(Failure::Found) => return ExitCode::FAILURE,
        }
        ExitCode::from(2)
    }
}
