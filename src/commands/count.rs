use std::path::{Path, PathBuf};

use ctxpane_language::figures::exact;
use ctxpane_language::say;
use ctxpane_text::one_line;
use ctxpane_workbench::{Accuracy, Workbench};
use serde_json::json;

use crate::console::{Console, Failure, Outcome};
use crate::help;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true, help = help("help-count-files"))]
    files: Vec<PathBuf>,
    #[arg(long, short, help = help("help-model"))]
    model: String,
    #[arg(long, help = help("help-json"))]
    json: bool,
}

/// A file that cannot be counted does not stop the others.
pub fn run(
    Arguments { files, model, json }: Arguments,
    workbench: &Workbench,
    console: Console,
) -> Outcome {
    let language = console.language;
    console.note_if_unknown(&model, workbench);
    let mut outcome = Ok(());
    for path in &files {
        let name = path.to_string_lossy();
        let counted =
            workbench.count(&model, Some(path.as_path()).filter(|&path| path != Path::new("-")));
        let Ok(counted) = counted.inspect_err(|error| console.report(error)) else {
            outcome = Err(Failure::Reported);
            continue;
        };
        if let Some(encoding) = counted.damaged_in {
            console.note(&say!(
                language,
                "count-damaged",
                file = one_line(&name, 500),
                encoding = encoding
            ));
        }
        if json {
            console.print_json(
                &json!({ "file": name, "tokens": counted.tokens, "accuracy": counted.accuracy }),
            )?;
        } else {
            let mark = if counted.accuracy == Accuracy::Exact { "" } else { "≈" };
            console.print(&format!(
                "{:>12}  {}\n",
                format!("{mark}{}", exact(counted.tokens)),
                one_line(&name, 500)
            ))?;
        }
    }
    outcome
}
