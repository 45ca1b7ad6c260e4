use ctxpane_language::say;
use ctxpane_workbench::files::Selector::Named;
use ctxpane_workbench::files::decisions::{Decisions, Edit, Text};
use ctxpane_workbench::files::{self, Document, FileKind};
use ctxpane_workbench::{Workbench, wording};

use super::editing::{Listing, Target, list};
use crate::console::{Console, Outcome};
use crate::help;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(about = help("help-list"))]
    List(Listing),
    #[command(about = help("help-add"))]
    Add {
        #[command(flatten)]
        target: Target,
        #[arg(help = help("help-decision"))]
        what: String,
        #[command(flatten)]
        details: Details,
    },
    #[command(about = help("help-edit"))]
    Edit {
        #[command(flatten)]
        target: Target,
        #[arg(help = help("help-decision-entry"))]
        entry: String,
        #[arg(long, help = help("help-decision"))]
        what: Option<String>,
        #[command(flatten)]
        details: Details,
    },
    #[command(about = help("help-supersede"))]
    Supersede {
        #[command(flatten)]
        target: Target,
        #[arg(help = help("help-decision-entry"))]
        entry: String,
        #[arg(required_unless_present = "by", help = help("help-decision"))]
        what: Option<String>,
        #[arg(long, value_name = "ENTRY", conflicts_with_all = ["what", "title", "why", "status"], help = help("help-by"))]
        by: Option<String>,
        #[command(flatten)]
        details: Details,
    },
}

#[derive(clap::Args)]
pub struct Details {
    #[arg(long)]
    title: Option<String>,
    #[arg(long, allow_hyphen_values = true, help = help("help-why"))]
    why: Option<String>,
    #[arg(long)]
    status: Option<String>,
}

impl Details {
    fn with(self, what: Option<String>) -> Text {
        Text { title: self.title, what, why: self.why, status: self.status }
    }
}

pub fn run(command: Command, workbench: &Workbench, console: Console) -> Outcome {
    let (target, edit) = match command {
        Command::List(listing) => return list(FileKind::Decisions, listing, workbench, console),
        Command::Add { target, what, details } => (target, Edit::Add(details.with(Some(what)))),
        Command::Edit { target, entry, what, details } => {
            (target, Edit::Change(Named(entry), details.with(what)))
        }
        Command::Supersede { target, entry, by: Some(new), .. } => {
            (target, Edit::Link(Named(entry), Named(new)))
        }
        Command::Supersede { target, entry, what, details, .. } => {
            (target, Edit::Supersede(Named(entry), details.with(what)))
        }
    };
    let read = || {
        if let Ok((_, Document::Decisions(log))) =
            workbench.document(FileKind::Decisions, &target.file)
        {
            Some(log)
        } else {
            None
        }
    };
    let sentences = |log: Option<Decisions>| -> Vec<String> {
        let entries = log.map(|log| log.entries).unwrap_or_default();
        entries
            .iter()
            .filter_map(|old| {
                Some(wording::files::change_of_mind(
                    console.language,
                    old,
                    &entries[old.superseded_by?],
                ))
            })
            .collect()
    };
    let supersedes = matches!(edit, Edit::Link(..) | Edit::Supersede(..));
    let known = sentences(supersedes.then(read).flatten());
    target.edit(files::Edit::Decisions(edit), workbench, console)?;
    for sentence in sentences(supersedes.then(read).flatten())
        .into_iter()
        .filter(|sentence| !known.contains(sentence))
    {
        let advice = format!("{}\n{sentence}", say!(console.language, "tell-agent"));
        if target.json { console.note(&advice) } else { console.print(&format!("\n{advice}\n"))? }
    }
    Ok(())
}
