use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ctxpane_language::say;
use ctxpane_text::one_line;
use ctxpane_workbench::send::{Entry, Kind, Matching, Owner, Term};
use ctxpane_workbench::{Workbench, wording};
use serde_json::json;

use super::redact::Place;
use crate::console::{Console, Outcome};
use crate::help;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(long, global = true, help = help("help-glossary-user"))]
    user: bool,
    #[arg(long, global = true, help = help("help-json"))]
    json: bool,
    #[command(flatten)]
    place: Place,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(about = help("help-glossary-list"))]
    List,
    #[command(about = help("help-glossary-add"))]
    Add {
        term: String,
        #[arg(long, help = help("help-glossary-pattern"))]
        pattern: bool,
        #[arg(long, conflicts_with = "pattern", help = help("help-glossary-figure"))]
        figure: bool,
        #[arg(long, value_parser = kinds(), help = help("help-glossary-kind"))]
        kind: Option<Kind>,
        #[arg(long, value_name = "TEXT", help = help("help-glossary-phrase"))]
        phrase: Option<String>,
    },
    #[command(about = help("help-glossary-remove"))]
    Remove { term: String },
    #[command(about = help("help-glossary-export"))]
    Export,
    #[command(about = help("help-glossary-import"))]
    Import { file: PathBuf },
    #[command(about = help("help-glossary-forget"))]
    Forget {
        #[arg(long, help = help("help-glossary-everything"))]
        everything: bool,
    },
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    let ids = Kind::OF_TERMS.map(|kind| &*kind.id().leak());
    PossibleValuesParser::new(ids).map(|id| Kind::named(&id).unwrap_or(Kind::Term))
}

pub fn run(
    Arguments { command, user, json, place }: Arguments,
    workbench: &Workbench,
    console: Console,
) -> Outcome {
    let (language, owner) = (console.language, if user { Owner::User } else { Owner::Project });
    match command.unwrap_or(Command::List) {
        Command::List => {
            let glossary = place.masker(workbench, &[])?.glossary;
            list(
                &Vec::from_iter(glossary.iter().filter(|entry| !user || entry.owner == owner)),
                json,
                console,
            )?;
        }
        Command::Add { term, pattern, figure, kind, phrase } => {
            let matching = if pattern {
                Matching::Pattern
            } else if figure {
                Matching::Figure
            } else {
                Matching::Words
            };
            let term =
                Term { text: term, matching, kind: kind.unwrap_or(matching.usual_kind()), phrase };
            place.masker(workbench, &[])?.add_terms(owner, vec![term])?;
        }
        Command::Remove { term } => place.masker(workbench, &[])?.remove_term(owner, &term)?,
        Command::Export => console.pass_on(&place.masker(workbench, &[])?.export(owner))?,
        Command::Import { file } => {
            console.note(&say!(
                language,
                "glossary-imported",
                count = place.masker(workbench, &[])?.import(owner, &file)?
            ));
        }
        Command::Forget { everything: true } => {
            workbench.forget_vault()?;
            console.note(&say!(language, "forgot-everything"));
        }
        Command::Forget { everything: false } => {
            console.note(&say!(
                language,
                "forgot-values",
                count = workbench.forget_values(&place.project)?
            ));
        }
    }
    Ok(())
}

fn list(entries: &[&Entry], json: bool, console: Console) -> Outcome {
    let language = console.language;
    if json {
        let fields = |Entry { owner, term }: &&Entry| {
            let matching = ["words", "pattern", "figure"][term.matching as usize];
            let scope = if *owner == Owner::User { "user" } else { "project" };
            json!({ "term": term.text, "matching": matching, "kind": term.kind.id(), "phrase": term.phrase, "scope": scope })
        };
        return Ok(
            console.print_json(&json!({ "terms": Vec::from_iter(entries.iter().map(fields)) }))?
        );
    }
    if entries.is_empty() {
        console.note(&say!(language, "glossary-empty"));
    }
    for entry in entries {
        let (text, becomes) =
            (one_line(&entry.term.text, 200), wording::send::becomes(&entry.term));
        console
            .print(&format!("{text} → {becomes}  ({})\n", wording::send::reach(language, entry)))?;
    }
    Ok(())
}
