use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::sync::Arc;

use ctxpane_language::say;
use ctxpane_workbench::compaction::{Cancel, Depth, Opinion, Order, Outlook, Target};
use ctxpane_workbench::wording::compaction as words;
use ctxpane_workbench::{Error, Moment, Workbench, wording};
use serde_json::json;

use super::editing::show_changes;
use crate::console::{Console, Failure, Outcome};
use crate::{help, report, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(about = help("help-preview"))]
    Preview {
        #[command(flatten)]
        of: Of,
        #[arg(long, value_name = "REQUEST", help = help("help-at"))]
        at: Option<usize>,
        #[arg(long, help = help("help-all-facts"))]
        all: bool,
    },
    #[command(about = help("help-review"))]
    Review(Of),
    #[command(about = help("help-rehearse"))]
    Rehearse {
        #[command(flatten)]
        of: Of,
        #[arg(long, value_name = "TEXT", help = help("help-instructions"))]
        instructions: Option<String>,
        #[arg(long, conflicts_with = "instructions", help = help("help-with-facts"))]
        with_facts: bool,
        #[arg(long, short, help = help("help-yes"))]
        yes: bool,
    },
    #[command(about = help("help-save-facts"))]
    Save {
        #[command(flatten)]
        of: Of,
        #[arg(long, value_name = "ID", help = help("help-fact"))]
        fact: Vec<String>,
        #[arg(long, value_enum, help = help("help-save-to"))]
        to: Option<To>,
        #[arg(long, help = help("help-no-reload"))]
        no_reload: bool,
        #[arg(long, help = help("help-dry-run"))]
        dry_run: bool,
    },
    #[command(about = help("help-instruction"))]
    Instruction(Export),
    #[command(about = help("help-reminder"))]
    Reminder(Export),
    #[command(about = help("help-dismiss-fact"))]
    Dismiss {
        fact: String,
        #[command(flatten)]
        of: Of,
    },
    #[command(about = help("help-restore-fact"))]
    Restore {
        fact: String,
        #[command(flatten)]
        of: Of,
    },
    #[command(about = help("help-reword-fact"))]
    Reword {
        fact: String,
        text: String,
        #[command(flatten)]
        of: Of,
    },
    #[command(about = help("help-add-fact"))]
    Add {
        text: String,
        #[command(flatten)]
        of: Of,
    },
}

#[derive(clap::Args)]
pub struct Of {
    #[arg(default_value = ".", hide_default_value = true, help = help("help-session"))]
    session: OsString,
    #[arg(long, help = help("help-json"))]
    json: bool,
}

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    of: Of,
    #[arg(long, help = help("help-handoff-no-redact"))]
    no_redact: bool,
}

/// In the order of [`Target::ALL`].
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum To {
    Decisions,
    Memory,
    Instructions,
    Progress,
}

impl Of {
    fn now(&self, workbench: &Workbench, console: Console) -> Result<Outlook, Error> {
        self.outlook(None, Depth::Preview, workbench, console)
    }

    fn outlook(
        &self,
        at: Option<usize>,
        depth: Depth,
        workbench: &Workbench,
        console: Console,
    ) -> Result<Outlook, Error> {
        let mut session = workbench.open_for_facts(&workbench.resolve(&self.session)?)?;
        let moment = at.map_or(Ok(Moment::Now), |number| session.request(number))?;
        let snapshot = Arc::new(session.snapshot(moment));
        wording::problems(console.language, &snapshot.outline)
            .iter()
            .for_each(|problem| console.note(problem));
        let outlook = session.outlook(snapshot, depth);
        outlook.trouble.iter().for_each(|error| console.report(error));
        Ok(outlook)
    }

    fn note(
        &self,
        opinion: impl FnOnce(&Outlook) -> Result<Opinion, Error>,
        workbench: &Workbench,
        console: Console,
    ) -> Outcome {
        let outlook = self.now(workbench, console)?;
        let id = workbench.note_opinion(&outlook, &opinion(&outlook)?)?;
        let outlook = self.now(workbench, console)?;
        let fact = outlook.fact(id).ok_or(Error::NoSuchFact { name: id.short() })?;
        if self.json {
            console.print_json(&report::compaction::fact(fact))?;
        } else {
            console.print(&terminal::compaction::fact(fact, console.language))?;
        }
        Ok(())
    }
}

pub fn run(command: Command, workbench: &Workbench, console: Console) -> Outcome {
    let language = console.language;
    match command {
        Command::Preview { of, at, all } => {
            match of.outlook(at, Depth::Preview, workbench, console)? {
                outlook if of.json => {
                    console.print_json(&report::compaction::preview(&outlook, all))?
                }
                outlook => {
                    console.print(&terminal::compaction::preview(&outlook, all, language))?
                }
            }
        }
        Command::Review(of) => {
            let outlook = of.outlook(None, Depth::WithReviews, workbench, console)?;
            let reviews = outlook.account.reviews.iter();
            if of.json {
                let compactions = Vec::from_iter(
                    reviews.map(|review| report::compaction::review(&outlook, review)),
                );
                console.print_json(&json!({ "compactions": compactions }))?;
            } else if reviews.len() == 0 {
                console.note(&say!(language, "review-none"));
            } else {
                console.print(
                    &Vec::from_iter(
                        reviews
                            .map(|review| terminal::compaction::review(&outlook, review, language)),
                    )
                    .join("\n"),
                )?;
            }
        }
        Command::Rehearse { of, instructions, with_facts, yes } => {
            let outlook = of.now(workbench, console)?;
            let instructions =
                if with_facts { words::instruction(language, &outlook) } else { instructions };
            rehearse(
                &outlook,
                &instructions.unwrap_or_default(),
                yes,
                of.json,
                workbench,
                console,
            )?;
        }
        Command::Save { of, fact, to, no_reload, dry_run } => {
            let outlook = of.now(workbench, console)?;
            let named =
                fact.iter().map(|name| outlook.named(name)).collect::<Result<Vec<_>, _>>()?;
            let facts = if named.is_empty() { outlook.unsaved() } else { named };
            let order =
                Order { facts, target: to.map(|to| Target::ALL[to as usize]), reloads: !no_reload };
            let keeping = if dry_run {
                workbench.plan_keeping(&outlook, &order)
            } else {
                workbench.keep(&outlook, &order)
            }?;
            show_changes(&keeping.changes, of.json, console)?;
            words::consequences(language, &outlook, &keeping)
                .iter()
                .for_each(|note| console.note(note));
        }
        Command::Instruction(export) => export.print(
            |outlook| words::instruction(language, outlook),
            "instruction-none",
            workbench,
            console,
        )?,
        Command::Reminder(export) => export.print(
            |outlook| words::reminder(language, outlook, None),
            "reminder-none",
            workbench,
            console,
        )?,
        Command::Dismiss { fact, of } => {
            of.note(|outlook| outlook.named(&fact).map(Opinion::Dismiss), workbench, console)?
        }
        Command::Restore { fact, of } => {
            of.note(|outlook| outlook.named(&fact).map(Opinion::Restore), workbench, console)?
        }
        Command::Reword { fact, text, of } => {
            of.note(|outlook| Ok(Opinion::Reword(outlook.named(&fact)?, text)), workbench, console)?
        }
        Command::Add { text, of } => of.note(|_| Ok(Opinion::Add(text)), workbench, console)?,
    }
    Ok(())
}

impl Export {
    fn print(
        &self,
        write: impl FnOnce(&Outlook) -> Option<String>,
        if_none: &str,
        workbench: &Workbench,
        console: Console,
    ) -> Outcome {
        let outlook = self.of.outlook(None, Depth::WithReviews, workbench, console)?;
        let mut text = write(&outlook);
        if let Some(text) = text.as_mut().filter(|_| !self.no_redact) {
            *text = workbench
                .masker(outlook.snapshot.outline.folder.as_deref().unwrap_or(".".as_ref()))?
                .redact(text)?;
        }
        match text {
            _ if self.of.json => console.print_json(&json!({ "text": text }))?,
            Some(text) => console.pass_on(&(text + "\n"))?,
            None => console.note(&say!(console.language, if_none)),
        }
        Ok(())
    }
}

/// Where there is no one to ask, running the command is the request.
fn rehearse(
    outlook: &Outlook,
    instructions: &str,
    yes: bool,
    json: bool,
    workbench: &Workbench,
    console: Console,
) -> Outcome {
    workbench.check_rehearsal(&outlook.snapshot, instructions)?;
    console.note(&words::cost(console.language, outlook));
    if !yes && io::stdin().is_terminal() {
        console.note(&say!(console.language, "rehearsal-confirm"));
        let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
        if !["y", "yes", "ㅛ", "네", "예"].contains(&answer.trim().to_lowercase().as_str()) {
            return Err(Failure::Reported);
        }
    }
    let cancel = Cancel::default();
    let own = cancel.clone();
    // The agent runs in a process group of its own, which Ctrl-C does not reach.
    ctrlc::set_handler(move || own.set()).map_err(io::Error::other)?;
    let review =
        outlook.review_of(&workbench.rehearse(&outlook.snapshot, instructions, &cancel)?);
    if json {
        console.print_json(&report::compaction::review(outlook, &review))?;
    } else {
        let summary = review.summary.text().map_or("", |text| text.trim());
        console.print(&format!(
            "{summary}\n\n{}",
            terminal::compaction::review(outlook, &review, console.language)
        ))?;
    }
    Ok(())
}
