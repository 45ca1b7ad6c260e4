use ctxpane_language::say;
use ctxpane_workbench::{Workbench, wording};
use serde_json::{Value, json};

use super::editing::{Target, show_changes};
use crate::console::{Console, Outcome};
use crate::help;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    #[arg(long, value_name = "N", help = help("help-restore"))]
    restore: Option<usize>,
}

pub fn run(
    Arguments { target, restore }: Arguments,
    workbench: &Workbench,
    console: Console,
) -> Outcome {
    if let Some(number) = restore {
        let change = workbench.way_back(&target.file, number)?;
        if !target.dry_run {
            workbench.restore(change.clone(), ".".as_ref())?;
        }
        return show_changes(&[change], target.json, console);
    }
    let versions = workbench.versions(&target.file)?;
    let numbered = versions.iter().zip((1..=versions.len()).rev());
    if versions.is_empty() {
        console.note(&say!(console.language, "versions-none"));
    }
    if target.json {
        let rows = numbered.map(|(version, number)| json!({ "number": number, "time": version.time, "action": version.label }));
        console.print_json(&json!({ "versions": Value::from_iter(rows) }))?;
    } else {
        let rows = numbered.map(|(version, number)| {
            format!(
                "{number:>4}  {}  {}\n",
                wording::time(version.time),
                wording::files::version(console.language, version)
            )
        });
        console.print(&rows.collect::<String>())?;
    }
    Ok(())
}
