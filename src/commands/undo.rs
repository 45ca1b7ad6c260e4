use ctxpane_language::say;
use ctxpane_workbench::Workbench;

use super::editing::show_changes;
use crate::console::{Console, Outcome};
use crate::help;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, help = help("help-json"))]
    json: bool,
}

pub fn run(Arguments { json }: Arguments, workbench: &Workbench, console: Console) -> Outcome {
    let (label, changes) = workbench.undo(".".as_ref())?;
    console.note(&say!(console.language, "undid", action = label));
    show_changes(&changes, json, console)
}
