//! A bar on stderr, for input that takes a while.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use ctxpane_workbench::send::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);

/// It is cleared away when dropped.
pub struct Bar {
    /// `None` where no bar is wanted.
    since: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Bar {
    pub fn new() -> Self {
        Self { since: io::stderr().is_terminal().then(Instant::now), bar: None }
    }

    /// Output that flows to the same terminal is its own sign of progress.
    pub fn beside_output() -> Self {
        Self { since: Self::new().since.filter(|_| !io::stdout().is_terminal()), bar: None }
    }

    pub fn show(&mut self, Progress { read, total }: Progress) {
        if self.since.is_none_or(|since| since.elapsed() < PATIENCE) {
            return;
        }
        let create = || {
            let template = if total.is_some() {
                "{wide_bar} {decimal_bytes} / {decimal_total_bytes}"
            } else {
                "{spinner} {decimal_bytes}"
            };
            let style = ProgressStyle::with_template(template).expect("a valid template");
            ProgressBar::new(total.unwrap_or(0))
                .with_style(style)
                .with_finish(ProgressFinish::AndClear)
        };
        self.bar.get_or_insert_with(create).set_position(read);
    }
}
