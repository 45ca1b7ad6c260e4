use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use ctxpane_workbench::files::{Brief, Reader, USUAL_BUDGET};
use ctxpane_workbench::{AGENTS, Error, Workbench};
use serde_json::json;

use crate::console::{Console, Outcome};
use crate::help;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(default_value = ".", hide_default_value = true, help = help("help-session"))]
    session: OsString,
    #[arg(long, value_enum, default_value = "designer", help = help("help-form"))]
    form: Form,
    #[arg(long, value_name = "AGENT", value_parser = PossibleValuesParser::new(AGENTS.map(|agent| agent.id())), help = help("help-to"))]
    to: Option<String>,
    #[arg(long, value_name = "N", default_value_t = USUAL_BUDGET, value_parser = clap::value_parser!(u64).range(50..), help = help("help-budget"))]
    tokens: u64,
    #[arg(long, value_name = "N", help = help("help-handoff-block"))]
    block: Vec<usize>,
    #[arg(long, help = help("help-append"))]
    append: bool,
    #[arg(long, help = help("help-handoff-no-redact"))]
    no_redact: bool,
    #[arg(long, help = help("help-json"))]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    Designer,
    Coder,
}

pub fn run(arguments: Arguments, workbench: &Workbench, console: Console) -> Outcome {
    // The files alone can make a note.
    let session = match workbench.resolve(&arguments.session) {
        Err(Error::NoSessionHere { .. }) => None,
        other => Some(other?),
    };
    let outline =
        session.as_ref().map(|locator| workbench.glance(locator)).transpose()?.unwrap_or_default();
    let named = Some(Path::new(&arguments.session)).filter(|path| path.is_dir());
    let places = [named, outline.folder.as_deref(), Some(Path::new("."))];
    let root = places
        .into_iter()
        .flatten()
        .find_map(|folder| workbench.work_tree(folder))
        .unwrap_or_else(|| PathBuf::from("."));
    let model = outline.model.unwrap_or_default();
    let survey = workbench.survey(&root, &model)?;
    let quoted = session.as_ref().filter(|_| !arguments.block.is_empty());
    let excerpts = quoted
        .map(|session| workbench.excerpts(session, &arguments.block, console.language))
        .transpose()?;
    let mut brief = Brief {
        excerpts: excerpts.unwrap_or_default(),
        session,
        reader: if arguments.form == Form::Coder { Reader::Coder } else { Reader::Designer },
        agent: AGENTS.into_iter().find(|agent| Some(agent.id()) == arguments.to.as_deref()),
        budget: arguments.tokens,
        language: console.language,
    };
    let mut masker = (!arguments.no_redact).then(|| workbench.masker(&root)).transpose()?;
    // A placeholder can be longer than its value.
    let (note, printed) = loop {
        let note = workbench.handoff(&survey, &brief, &model)?;
        let printed =
            masker.as_mut().map_or_else(|| Ok(note.clone()), |masker| masker.redact(&note))?;
        match workbench.tokens(&printed, &model).saturating_sub(arguments.tokens) {
            excess @ 1.. if printed != note && excess < brief.budget => brief.budget -= excess,
            _ => break (note, printed),
        }
    };
    if arguments.append {
        workbench.append_handoff(&survey, &note, console.language)?;
        console.note(&ctxpane_language::say!(
            console.language,
            "saved",
            files = workbench.abbreviate(&survey.progress_path())
        ));
    }
    if arguments.json {
        console.print_json(
            &json!({ "note": printed, "tokens": workbench.tokens(&printed, &model) }),
        )?;
    } else {
        console.print(&printed)?;
    }
    Ok(())
}
