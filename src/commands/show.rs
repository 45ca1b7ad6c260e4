use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::time::Duration;

use ctxpane_workbench::live::{Monitor, Start, Update};
use ctxpane_workbench::{Error, Moment, Snapshot, Workbench, wording};

use crate::console::{Console, Failure, Outcome};
use crate::{help, report, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(default_value = ".", hide_default_value = true, help = help("help-session"))]
    session: OsString,
    #[arg(long, value_name = "REQUEST", help = help("help-at"))]
    at: Option<usize>,
    #[arg(long, value_name = "ID", help = help("help-subagent"))]
    subagent: Option<String>,
    #[arg(long, short, conflicts_with_all = ["at", "subagent", "text"], help = help("help-follow"))]
    follow: bool,
    #[arg(long, help = help("help-json"))]
    json: bool,
    #[arg(long, requires = "json", help = help("help-text"))]
    text: bool,
    #[arg(long, requires = "text", help = help("help-no-redact"))]
    no_redact: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Bars,
    Json,
}

pub fn run(arguments: Arguments, workbench: &Workbench, console: Console) -> Outcome {
    let format = if arguments.json { Format::Json } else { Format::Bars };
    if arguments.follow {
        return follow(workbench, Start::Named(arguments.session), format, || true, console);
    }
    let locator = match workbench.resolve(&arguments.session) {
        Err(error @ Error::NoSessionHere { .. }) => {
            console.report(&error);
            console.note_where_we_looked(workbench);
            return Err(Failure::Reported);
        }
        other => other?,
    };
    let mut session = workbench.open(&locator)?;
    if let Some(name) = &arguments.subagent {
        session = workbench.open(&session.subagent(name)?)?;
    }
    let moment = arguments.at.map_or(Ok(Moment::Now), |number| session.request(number))?;
    let snapshot = session.snapshot(moment);
    let mut texts = arguments.text.then(|| {
        Vec::from_iter(snapshot.contents.blocks.iter().map(|block| session.text(block.id)))
    });
    if let Some(texts) = texts.as_mut().filter(|_| !arguments.no_redact) {
        let mut masker =
            workbench.masker(snapshot.outline.folder.as_deref().unwrap_or(".".as_ref()))?;
        *texts = texts.iter().map(|text| masker.redact(text)).collect::<Result<_, _>>()?;
    }
    print(&snapshot, format, texts, console)
}

/// With `texts`, JSON blocks carry their text.
pub fn print(
    snapshot: &Snapshot,
    format: Format,
    texts: Option<Vec<String>>,
    console: Console,
) -> Outcome {
    match format {
        Format::Bars => console.print(&terminal::context_box(snapshot, console.language))?,
        Format::Json => console.print_json(&report::context_box(snapshot, texts))?,
    }
    wording::problems(console.language, &snapshot.outline)
        .iter()
        .for_each(|problem| console.note(problem));
    Ok(())
}

/// Prints the box each time that it changes, for as long as `goes_on`.
pub fn follow(
    workbench: &Workbench,
    start: Start,
    format: Format,
    goes_on: impl Fn() -> bool,
    console: Console,
) -> Outcome {
    const QUIET: Duration = Duration::from_millis(500);
    let (sender, updates) = mpsc::channel();
    let _monitor =
        Monitor::start(workbench.clone(), start, move |update| drop(sender.send(update)));
    let mut is_started = false;
    loop {
        match updates.recv_timeout(QUIET) {
            Ok(Update::Scene(scene)) => {
                if format == Format::Bars && io::stdout().is_terminal() {
                    terminal::clear()?;
                }
                print(&scene.snapshot, format, None, console)?;
                scene.stalled.iter().for_each(|error| console.report(error));
                is_started = true;
            }
            // The folder's first session is waited for.
            Ok(Update::Failed(error))
                if is_started || matches!(error, Error::NoSessionHere { .. }) =>
            {
                console.report(&error)
            }
            Ok(Update::Failed(error)) => return Err(error.into()),
            Err(mpsc::RecvTimeoutError::Disconnected) => return Err(Failure::Reported),
            Err(_) if is_started && !goes_on() => return Ok(()),
            _ => {}
        }
    }
}
