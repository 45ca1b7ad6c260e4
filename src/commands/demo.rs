use ctxpane_ui::Launch;
use ctxpane_workbench::live::Start;
use ctxpane_workbench::{Demo, Error, Playback, Workbench};

use super::show::{self, Format};
use super::window::{self, Appearance};
use crate::console::{Console, Outcome};
use crate::help;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, help = help("help-paused"))]
    paused: bool,
    #[command(flatten)]
    appearance: Appearance,
}

pub fn run(
    Arguments { paused, appearance }: Arguments,
    workbench: Workbench,
    console: Console,
) -> Outcome {
    let start =
        || Demo::start(if paused { Playback::Paused } else { Playback::Live }).map_err(Error::Demo);
    let launch = || Ok(Launch { workbench, start: Start::Near(".".into()), demo: Some(start()?) });
    if window::open(launch, appearance, console)? {
        return Ok(());
    }
    let demo = start()?;
    let project = Start::Named(demo.project().into());
    show::follow(&Workbench::for_demo(&demo), project, Format::Bars, || demo.is_playing(), console)
}
