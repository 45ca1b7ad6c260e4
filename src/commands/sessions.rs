use std::path::PathBuf;

use ctxpane_language::say;
use ctxpane_workbench::Workbench;

use crate::console::{Console, Outcome};
use crate::{help, report, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = help("help-sessions-folder"))]
    folder: Option<PathBuf>,
    #[arg(long, help = help("help-json"))]
    json: bool,
}

pub fn run(
    Arguments { folder, json }: Arguments,
    workbench: &Workbench,
    console: Console,
) -> Outcome {
    let mut sessions = workbench.sessions();
    if let Some(project) = folder.map(|folder| workbench.project_at(&folder)).transpose()? {
        sessions.retain(|listed| listed.project.as_ref() == Some(&project));
    }
    if sessions.is_empty() {
        console.note(&say!(console.language, "empty-title"));
        console.note_where_we_looked(workbench);
    }
    if json {
        console.print_json(&report::sessions(&sessions))?;
    } else {
        console.print(&terminal::sessions(&sessions, workbench, console.language))?;
    }
    Ok(())
}
