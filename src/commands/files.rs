use std::path::PathBuf;

use ctxpane_workbench::Workbench;
use serde_json::{Value, json};

use crate::console::{Console, Outcome};
use crate::{help, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "DIR", default_value = ".")]
    pub folder: PathBuf,
    #[arg(long, help = help("help-json"))]
    pub json: bool,
}

pub fn run(
    Arguments { folder, json }: Arguments,
    workbench: &Workbench,
    console: Console,
) -> Outcome {
    let survey = workbench.survey(&folder, "")?;
    if json {
        let files = survey.files.iter().map(|file| {
            let tokens = file.read.as_ref().ok().map(|examined| examined.tokens);
            json!({ "path": file.path.to_string_lossy(), "kind": file.kind.id(), "user_wide": file.is_user_wide, "tokens": tokens })
        });
        let missing = survey
            .missing
            .iter()
            .map(|(kind, path)| json!({ "path": path.to_string_lossy(), "kind": kind.id() }));
        console.print_json(
            &json!({ "files": Value::from_iter(files), "missing": Value::from_iter(missing) }),
        )?;
    } else {
        console.print(&terminal::files::survey(&survey, console.language))?;
    }
    Ok(())
}
