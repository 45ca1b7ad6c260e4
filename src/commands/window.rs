//! `ctxpane [PATH]`: the window, or the box in the terminal where there can be no window.

use std::ffi::OsString;
use std::path::Path;

use ctxpane_language::say;
use ctxpane_ui::{Launch, Theme};
use ctxpane_workbench::files::FileKind;
use ctxpane_workbench::live::Start;
use ctxpane_workbench::{Error, Moment, Workbench};

use super::editing::Listing;
use super::show::{self, Format};
use crate::console::{Console, Outcome};
use crate::help;

#[derive(clap::Args)]
#[group(id = "window")]
pub struct Arguments {
    #[arg(help = help("help-path"))]
    path: Option<OsString>,
    #[command(flatten)]
    appearance: Appearance,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Appearance {
    #[arg(long, value_enum, default_value = "system", help = help("help-theme"))]
    theme: ThemeName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ThemeName {
    System,
    Light,
    Dark,
}

pub fn run(
    Arguments { path, appearance }: Arguments,
    workbench: Workbench,
    console: Console,
) -> Outcome {
    let start = path.clone().map_or_else(|| Start::Near(".".into()), Start::Named);
    if open(|| Ok(Launch { workbench: workbench.clone(), start, demo: None }), appearance, console)?
    {
        return Ok(());
    }
    if let Some(path) = path.as_deref().map(Path::new)
        && let Some(kind) = FileKind::for_opening(path)
    {
        return super::editing::list(
            kind,
            Listing { file: path.to_owned(), json: false },
            &workbench,
            console,
        );
    }
    if let Some(log) = path.as_deref().map(Path::new).filter(|&path| Workbench::is_log(path)) {
        return super::trim::run(super::trim::Arguments::usual(log), &workbench, console);
    }
    let named = path.map(|name| workbench.resolve(&name)).transpose()?;
    let Some(locator) = named.or_else(|| workbench.newest_near(".".as_ref())) else {
        console.note(&say!(console.language, "empty-title"));
        console.note_where_we_looked(&workbench);
        return Ok(());
    };
    show::print(&workbench.open(&locator)?.snapshot(Moment::Now), Format::Bars, None, console)
}

/// Returns when the window is closed, or `false` at once if there can be none.
pub fn open(
    launch: impl FnOnce() -> Result<Launch, Error>,
    appearance: Appearance,
    console: Console,
) -> Result<bool, Error> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")
    {
        return Ok(false);
    }
    let theme = match appearance.theme {
        ThemeName::System => Theme::System,
        ThemeName::Light => Theme::Light,
        ThemeName::Dark => Theme::Dark,
    };
    let shown = ctxpane_ui::run(launch()?, console.language, theme);
    Ok(shown
        .inspect_err(|cause| {
            console.note(&say!(console.language, "no-window", reason = cause.to_string()))
        })
        .is_ok())
}
