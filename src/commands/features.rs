use ctxpane_workbench::Workbench;
use ctxpane_workbench::files::Selector::Named;
use ctxpane_workbench::files::features::{Edit, Text};
use ctxpane_workbench::files::{self, FileKind};

use super::editing::{Listing, Target, list};
use crate::console::{Console, Outcome};
use crate::help;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(about = help("help-list"))]
    List(Listing),
    #[command(about = help("help-features-pass"))]
    Pass(Item),
    #[command(about = help("help-features-fail"))]
    Fail(Item),
    #[command(about = help("help-add"))]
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
        item: Item,
        #[arg(long)]
        title: Option<String>,
        #[command(flatten)]
        details: Details,
    },
    #[command(about = help("help-move"))]
    Move {
        #[command(flatten)]
        item: Item,
        #[arg(long, value_name = "ID")]
        to: String,
    },
    #[command(about = help("help-remove"))]
    Remove(Item),
    #[command(about = help("help-features-recount"))]
    Recount(Target),
}

#[derive(clap::Args)]
pub struct Item {
    #[command(flatten)]
    target: Target,
    #[arg(value_name = "ID", help = help("help-feature-id"))]
    name: String,
}

#[derive(clap::Args)]
pub struct Details {
    #[arg(long)]
    id: Option<String>,
    #[arg(long)]
    description: Option<String>,
    #[arg(long)]
    category: Option<String>,
    #[arg(long = "step", value_name = "STEP", allow_hyphen_values = true, help = help("help-step"))]
    steps: Option<Vec<String>>,
}

impl Details {
    fn with(self, title: Option<String>) -> Text {
        Text {
            id: self.id,
            title,
            description: self.description,
            category: self.category,
            steps: self.steps,
        }
    }
}

pub fn run(command: Command, workbench: &Workbench, console: Console) -> Outcome {
    let (target, edit) = match command {
        Command::List(listing) => return list(FileKind::Features, listing, workbench, console),
        Command::Pass(Item { target, name }) => (target, Edit::SetPassing(Named(name), true)),
        Command::Fail(Item { target, name }) => (target, Edit::SetPassing(Named(name), false)),
        Command::Add { target, title, details } => (target, Edit::Add(details.with(Some(title)))),
        Command::Edit { item, title, details } => {
            (item.target, Edit::Change(Named(item.name), details.with(title)))
        }
        Command::Move { item, to } => (item.target, Edit::Move(Named(item.name), Named(to))),
        Command::Remove(Item { target, name }) => (target, Edit::Remove(Named(name))),
        Command::Recount(target) => (target, Edit::Recount),
    };
    target.edit(files::Edit::Features(edit), workbench, console)
}
