use ctxpane_workbench::Workbench;
use ctxpane_workbench::files::Selector::Named;
use ctxpane_workbench::files::memory::{Edit, Text};
use ctxpane_workbench::files::{self, FileKind, Selector};

use super::editing::{Listing, Target, list};
use crate::console::{Console, Outcome};
use crate::help;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(about = help("help-list"))]
    List(Listing),
    #[command(about = help("help-memory-add"))]
    Add {
        #[command(flatten)]
        target: Target,
        title: String,
        #[command(flatten)]
        details: Details,
    },
    #[command(about = help("help-edit"))]
    Edit {
        #[command(flatten)]
        entry: Entry,
        #[arg(long)]
        title: Option<String>,
        #[command(flatten)]
        details: Details,
    },
    #[command(about = help("help-move"))]
    Move {
        #[command(flatten)]
        entry: Entry,
        #[arg(long, value_name = "ENTRY")]
        to: String,
    },
    #[command(about = help("help-memory-remove"))]
    Remove(Entry),
    #[command(about = help("help-memory-rename"))]
    Rename {
        #[command(flatten)]
        entry: Entry,
        new_name: String,
    },
    #[command(about = help("help-memory-extract"))]
    Extract {
        #[command(flatten)]
        target: Target,
        line: usize,
    },
    #[command(about = help("help-memory-tidy"))]
    Tidy(Target),
}

#[derive(clap::Args)]
pub struct Entry {
    #[command(flatten)]
    target: Target,
    #[arg(value_name = "ENTRY", help = help("help-memory-entry"))]
    name: String,
}

#[derive(clap::Args)]
pub struct Details {
    #[arg(long, value_name = "FILE", help = help("help-topic"))]
    topic: Option<String>,
    #[arg(long, allow_hyphen_values = true, help = help("help-hook"))]
    hook: Option<String>,
    #[arg(long)]
    section: Option<String>,
}

impl Details {
    fn with(self, title: Option<String>) -> Text {
        Text { title, file: self.topic, hook: self.hook, section: self.section }
    }
}

fn named(name: &str) -> Selector {
    Named(name.trim_start_matches("./").to_owned())
}

pub fn run(command: Command, workbench: &Workbench, console: Console) -> Outcome {
    let (target, edit) = match command {
        Command::List(listing) => return list(FileKind::Memory, listing, workbench, console),
        Command::Add { target, title, details } => (target, Edit::Add(details.with(Some(title)))),
        Command::Edit { entry, title, details } => {
            (entry.target, Edit::Change(named(&entry.name), details.with(title)))
        }
        Command::Move { entry, to } => (entry.target, Edit::Move(named(&entry.name), named(&to))),
        Command::Remove(entry) => (entry.target, Edit::Remove(named(&entry.name))),
        Command::Rename { entry, new_name } => {
            (entry.target, Edit::Rename(named(&entry.name), new_name))
        }
        Command::Extract { target, line } => (target, Edit::Extract(line)),
        Command::Tidy(target) => (target, Edit::Tidy),
    };
    target.edit(files::Edit::Memory(edit), workbench, console)
}
