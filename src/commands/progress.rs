use ctxpane_workbench::Workbench;
use ctxpane_workbench::files::progress::Note;
use ctxpane_workbench::files::{Edit, FileKind};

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
        #[arg(help = help("help-happened"))]
        what: String,
        #[arg(long, allow_hyphen_values = true, help = help("help-why"))]
        why: Option<String>,
        #[arg(long, allow_hyphen_values = true, help = help("help-next"))]
        next: Option<String>,
    },
}

pub fn run(command: Command, workbench: &Workbench, console: Console) -> Outcome {
    match command {
        Command::List(listing) => list(FileKind::Progress, listing, workbench, console),
        Command::Add { target, what, why, next } => {
            let note = Note { what, why: why.unwrap_or_default(), next: next.unwrap_or_default() };
            target.edit(Edit::Progress(note), workbench, console)
        }
    }
}
