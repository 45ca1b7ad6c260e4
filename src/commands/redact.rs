//! `redact` and `restore`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use ctxpane_workbench::send::{Input, Masker};
use ctxpane_workbench::{Error, Workbench, wording};
use serde_json::json;

use crate::bar::Bar;
use crate::console::{Console, Failure, Outcome};
use crate::help;

#[derive(Default, clap::Args)]
pub struct Place {
    #[arg(long, global = true, value_name = "DIR", default_value = ".", hide_default_value = true, help = help("help-project"))]
    pub project: PathBuf,
}

impl Place {
    pub fn masker(&self, workbench: &Workbench, files: &[PathBuf]) -> Result<Masker, Error> {
        workbench.masker_for(
            &workbench.project_at(&self.project)?.root,
            files.iter().map(PathBuf::as_path),
            &[],
        )
    }
}

#[derive(clap::Args)]
pub struct Redact {
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true, help = help("help-text-files"))]
    files: Vec<PathBuf>,
    #[arg(long, help = help("help-findings"))]
    findings: bool,
    #[command(flatten)]
    place: Place,
}

#[derive(clap::Args)]
pub struct Restore {
    #[arg(default_value = "-", hide_default_value = true, help = help("help-answer"))]
    file: PathBuf,
    #[command(flatten)]
    place: Place,
}

/// A file that cannot be read does not stop the others.
pub fn redact(
    Redact { files, findings, place }: Redact,
    workbench: &Workbench,
    console: Console,
) -> Outcome {
    let (mut masker, mut outcome) = (place.masker(workbench, &files)?, Ok(()));
    for input in files.into_iter().map(Input::named) {
        let mut bar = Bar::beside_output();
        let result = if findings {
            list_findings(&mut masker, &input, &mut bar, console)
        } else {
            masker.redact_stream(&input, |text, progress| {
                bar.show(progress);
                Ok(console.pass_on(text)?)
            })
        };
        match result {
            Err(Failure::Workbench(error)) => {
                console.report(&error);
                outcome = Err(Failure::Reported);
            }
            other => other?,
        }
    }
    outcome
}

fn list_findings(masker: &mut Masker, input: &Input, bar: &mut Bar, console: Console) -> Outcome {
    let (mut all, mut offset) = (Vec::new(), 0);
    masker.find_in(input, |_, text, findings, progress| {
        all.extend(findings.iter().map(|found| json!({ "start": offset + found.range.start, "end": offset + found.range.end, "kind": found.kind.id() })));
        offset += text.len();
        bar.show(progress);
        Ok::<_, Error>(())
    })?;
    Ok(console.print_json(&json!({ "file": input.path().to_string_lossy(), "findings": all }))?)
}

pub fn restore(
    Restore { file, place }: Restore,
    workbench: &Workbench,
    console: Console,
) -> Outcome {
    let (mut bar, mut unknown) = (Bar::beside_output(), BTreeSet::new());
    place.masker(workbench, &[])?.restore_stream(
        &Input::named(file),
        |text, spans, progress| {
            unknown.extend(spans.iter().filter(|span| !span.is_known).map(|span| span.placeholder));
            bar.show(progress);
            console.pass_on(text).map_err(Failure::from)
        },
    )?;
    drop(bar);
    let Some(words) = wording::send::unknown(console.language, &unknown) else { return Ok(()) };
    console.note(&format!("ctxpane: {words}"));
    Err(Failure::Found)
}
