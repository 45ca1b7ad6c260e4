//! What the commands for the four kinds of handoff file share.

use std::path::PathBuf;

use ctxpane_language::say;
use ctxpane_workbench::Workbench;
use ctxpane_workbench::files::{Change, Edit, FileKind};

use crate::console::{Console, Outcome};
use crate::{help, report, terminal};

#[derive(clap::Args)]
pub struct Listing {
    pub file: PathBuf,
    #[arg(long, help = help("help-json"))]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Target {
    pub file: PathBuf,
    #[arg(long, help = help("help-dry-run"))]
    pub dry_run: bool,
    #[arg(long, help = help("help-json"))]
    pub json: bool,
}

pub fn list(
    kind: FileKind,
    Listing { file, json }: Listing,
    workbench: &Workbench,
    console: Console,
) -> Outcome {
    let (file, document) = workbench.document(kind, &file)?;
    if json {
        console.print_json(&report::document(&file, &document))?;
    } else {
        console.print(&terminal::files::document(&file, &document, console.language))?;
    }
    Ok(())
}

impl Target {
    pub fn edit(&self, edit: Edit, workbench: &Workbench, console: Console) -> Outcome {
        let changes = if self.dry_run {
            workbench.preview(&self.file, &edit)
        } else {
            workbench.edit(&self.file, &edit, ".".as_ref())
        };
        show_changes(&changes?, self.json, console)
    }
}

pub fn show_changes(changes: &[Change], json: bool, console: Console) -> Outcome {
    let changes: Vec<&Change> =
        changes.iter().filter(|change| change.before != change.after).collect();
    if changes.is_empty() {
        console.note(&say!(console.language, "nothing-changed"));
    }
    if json {
        console.print_json(&report::changes(&changes))?;
    } else {
        console.print(&changes.into_iter().map(terminal::files::change).collect::<String>())?;
    }
    Ok(())
}
