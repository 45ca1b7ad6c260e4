//! The `ctxpane` executable: the window, and the same operations as commands.

mod bar;
mod commands;
mod console;
mod report;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use ctxpane_language::{Language, say};
use ctxpane_workbench::{Environment, Workbench};

use commands::{
    check, compaction, count, decisions, demo, features, files, glossary, handoff, memory,
    progress, redact, sessions, show, trim, undo, versions, window,
};
use console::Console;

/// Help is put together before any option has been read, so `--lang` cannot apply to it.
fn help(key: &str) -> String {
    say!(Language::preferred(), key)
}

#[derive(Parser)]
#[command(version, about = help("help-about"), long_about = None)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Arguments,
    #[arg(long, global = true, value_name = "en|ko", value_parser = language, help = help("help-lang"))]
    lang: Option<Language>,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = help("help-sessions"))]
    Sessions(sessions::Arguments),
    #[command(about = help("help-show"))]
    Show(show::Arguments),
    #[command(about = help("help-count"))]
    Count(count::Arguments),
    #[command(subcommand, about = help("help-compaction"))]
    Compaction(compaction::Command),
    #[command(about = help("help-files"))]
    Files(files::Arguments),
    #[command(subcommand, about = help("help-features"))]
    Features(features::Command),
    #[command(subcommand, about = help("help-decisions"))]
    Decisions(decisions::Command),
    #[command(subcommand, about = help("help-progress"))]
    Progress(progress::Command),
    #[command(subcommand, about = help("help-memory"))]
    Memory(memory::Command),
    #[command(about = help("help-check"))]
    Check(files::Arguments),
    #[command(about = help("help-handoff"))]
    Handoff(handoff::Arguments),
    #[command(about = help("help-versions"))]
    Versions(versions::Arguments),
    #[command(about = help("help-undo"))]
    Undo(undo::Arguments),
    #[command(about = help("help-trim"))]
    Trim(trim::Arguments),
    #[command(about = help("help-redact"))]
    Redact(redact::Redact),
    #[command(about = help("help-restore-answer"))]
    Restore(redact::Restore),
    #[command(about = help("help-glossary"))]
    Glossary(glossary::Arguments),
    #[command(about = help("help-demo"))]
    Demo(demo::Arguments),
}

fn language(tag: &str) -> Result<Language, String> {
    Language::from_tag(tag).ok_or_else(|| help("error-language"))
}

fn main() -> ExitCode {
    let Arguments { command, window, lang } = Arguments::parse();
    let console = Console { language: lang.unwrap_or_else(Language::preferred) };
    let workbench = Workbench::new(Environment::of_this_process());
    workbench.models_error.iter().for_each(|error| console.report(error));
    let outcome = match command {
        None => window::run(window, workbench, console),
        Some(Command::Sessions(arguments)) => sessions::run(arguments, &workbench, console),
        Some(Command::Show(arguments)) => show::run(arguments, &workbench, console),
        Some(Command::Count(arguments)) => count::run(arguments, &workbench, console),
        Some(Command::Compaction(command)) => compaction::run(command, &workbench, console),
        Some(Command::Files(arguments)) => files::run(arguments, &workbench, console),
        Some(Command::Features(command)) => features::run(command, &workbench, console),
        Some(Command::Decisions(command)) => decisions::run(command, &workbench, console),
        Some(Command::Progress(command)) => progress::run(command, &workbench, console),
        Some(Command::Memory(command)) => memory::run(command, &workbench, console),
        Some(Command::Check(arguments)) => check::run(arguments, &workbench, console),
        Some(Command::Handoff(arguments)) => handoff::run(arguments, &workbench, console),
        Some(Command::Versions(arguments)) => versions::run(arguments, &workbench, console),
        Some(Command::Undo(arguments)) => undo::run(arguments, &workbench, console),
        Some(Command::Trim(arguments)) => trim::run(arguments, &workbench, console),
        Some(Command::Redact(arguments)) => redact::redact(arguments, &workbench, console),
        Some(Command::Restore(arguments)) => redact::restore(arguments, &workbench, console),
        Some(Command::Glossary(arguments)) => glossary::run(arguments, &workbench, console),
        Some(Command::Demo(arguments)) => demo::run(arguments, workbench, console),
    };
    console.finish(outcome)
}
