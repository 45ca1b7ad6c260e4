use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use ctxpane_language::say;
use ctxpane_workbench::send::{Budget, Input, Mode, Order, Piece, Request, USUAL_TOKENS};
use ctxpane_workbench::{Workbench, wording};

use super::redact::Place;
use crate::bar::Bar;
use crate::console::{Console, Outcome};
use crate::{help, terminal};

const PACE: Duration = Duration::from_millis(300);

#[derive(Default, clap::Args)]
pub struct Arguments {
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true, help = help("help-trim-files"))]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = USUAL_TOKENS, help = help("help-budget"))]
    tokens: u64,
    #[arg(long, value_name = "N", conflicts_with = "tokens", help = help("help-bytes"))]
    bytes: Option<u64>,
    #[arg(long, short, help = help("help-model"))]
    model: Option<String>,
    #[arg(long, help = help("help-tail"))]
    tail: bool,
    #[arg(long, short, help = help("help-trim-follow"))]
    follow: bool,
    #[arg(long, help = help("help-no-redact"))]
    no_redact: bool,
    #[arg(long, value_name = "TEXT", help = help("help-context"))]
    context: Option<String>,
    #[arg(long, value_name = "TEXT", help = help("request-goal-hint"))]
    goal: Option<String>,
    #[arg(long, value_name = "TEXT", help = help("request-constraints-hint"))]
    constraints: Option<String>,
    #[arg(long = "where", value_name = "TEXT", help = help("request-place-hint"))]
    r#where: Option<String>,
    #[arg(long, value_name = "TEXT", help = help("request-verification-hint"))]
    verify: Option<String>,
    #[command(flatten)]
    place: Place,
}

impl Arguments {
    pub fn usual(file: &std::path::Path) -> Self {
        Self {
            files: vec![file.to_owned()],
            tokens: USUAL_TOKENS,
            place: Place { project: ".".into() },
            ..Self::default()
        }
    }
}

pub fn run(arguments: Arguments, workbench: &Workbench, console: Console) -> Outcome {
    let Arguments { context, goal, constraints, r#where, verify, tail, follow, .. } = arguments;
    let [context, goal, constraints, place, verification] =
        [context, goal, constraints, r#where, verify].map(Option::unwrap_or_default);
    let order = Order {
        mode: if tail { Mode::Tail } else { Mode::Failures },
        budget: arguments.bytes.map_or(Budget::Tokens(arguments.tokens), Budget::Bytes),
        model: arguments.model,
        request: Request { context, goal, constraints, place, verification },
        ..Order::new(console.language)
    };
    let mut masker = (!arguments.no_redact)
        .then(|| arguments.place.masker(workbench, &arguments.files))
        .transpose()?;
    let pieces = arguments.files.into_iter().map(|file| Piece::open(Input::named(file)));
    let mut pieces = pieces.collect::<Result<Vec<_>, _>>()?;
    if let Some(words) = order.request.vague_reference() {
        console.note(&say!(console.language, "vague-reference", words = words));
    }
    if let Some(model) = &order.model {
        console.note_if_unknown(model, workbench);
    }
    let mut printed = None;
    loop {
        for piece in pieces.iter_mut().filter(|piece| !(tail && piece.allows_glance())) {
            let (mut bar, mut last) = (Bar::new(), None);
            while !piece.is_read() {
                let progress = piece.advance(PACE)?;
                bar.show(progress);
                // A pipe that is followed is shown whenever it pauses.
                if follow && last.replace(progress) == Some(progress) {
                    break;
                }
            }
        }
        let outgoing = workbench.compose(&mut pieces, &order, masker.as_mut())?;
        if printed.as_ref() != Some(&outgoing.text) {
            if follow && io::stdout().is_terminal() {
                terminal::clear()?;
            }
            console.pass_on(&outgoing.text)?;
            if io::stderr().is_terminal() {
                let saving = wording::send::saving(
                    console.language,
                    workbench.saving(&mut pieces, &outgoing.text, &order)?,
                );
                let masked = masker
                    .as_ref()
                    .map(|_| say!(console.language, "masked-count", count = outgoing.masked.len()));
                console.note(&[saving].into_iter().chain(masked).collect::<Vec<_>>().join(" · "));
            }
            printed = Some(outgoing.text);
        }
        if !follow || pieces.iter().all(|piece| piece.is_read() && !piece.is_file()) {
            return Ok(());
        }
        std::thread::sleep(PACE);
        pieces.iter_mut().try_for_each(|piece| piece.follow().map(drop))?;
    }
}
