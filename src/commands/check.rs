use ctxpane_language::{Language, say};
use ctxpane_workbench::files::{Document, DocumentError, FileKind, Surveyed};
use ctxpane_workbench::{Workbench, wording};
use serde_json::{Value, json};

use super::files::Arguments;
use crate::console::{Console, Failure, Outcome};

/// A file that cannot be read as what it is counts as a finding, so that the others are still checked.
fn findings(file: &Surveyed, language: Language) -> Vec<Value> {
    let mut found = match &file.read {
        Err(error) => vec![
            json!({ "line": 1, "kind": "unreadable", "message": wording::error(language, error) }),
        ],
        Ok(examined) if let Document::Invalid(error) = &examined.document => {
            let line = if let DocumentError::InvalidJson { line, .. } = error { *line } else { 1 };
            vec![
                json!({ "line": line, "kind": "invalid", "message": wording::files::document_error(language, error) }),
            ]
        }
        Ok(examined) => {
            let own = examined.checks.iter().filter(|check| check.path == file.path);
            let described = own.map(|check| {
                let mut fields = json!(check.finding);
                fields["message"] = wording::files::flaw(language, &check.finding.flaw).1.into();
                fields
            });
            described.collect()
        }
    };
    found.iter_mut().for_each(|fields| fields["path"] = file.name.as_str().into());
    found
}

pub fn run(
    Arguments { folder, json }: Arguments,
    workbench: &Workbench,
    console: Console,
) -> Outcome {
    let survey = workbench.survey(&folder, "")?;
    // What is wrong in a file that all projects share must not fail each one's commits.
    let files = Vec::from_iter(
        survey
            .files
            .iter()
            .filter(|file| !file.is_user_wide && FileKind::HANDOFF.contains(&file.kind)),
    );
    let found: Vec<Value> = files
        .iter()
        .flat_map(|file| findings(file, if json { Language::English } else { console.language }))
        .collect();
    let printed = if json {
        console.print_json(&json!({ "files": files.len(), "findings": found }))
    } else {
        let words = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        console.print(
            &found
                .iter()
                .map(|one| {
                    format!("{}:{}: {}\n", words(&one["path"]), one["line"], words(&one["message"]))
                })
                .collect::<String>(),
        )
    };
    console.note(&say!(
        console.language,
        "check-result",
        findings = found.len(),
        files = files.len()
    ));
    // The verdict stands even if nobody read it to the end.
    if found.is_empty() { Ok(printed?) } else { Err(Failure::Found) }
}
