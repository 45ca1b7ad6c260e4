use std::cmp::Reverse;

use anstyle::{Ansi256Color, AnsiColor, Style};
use ctxpane_language::figures::{about, exact, percent};
use ctxpane_language::{Language, say};
use ctxpane_workbench::{Block, Category, Snapshot, wording};

use super::{MUTED, STRONG, WARNING, cell, columns, styled};

const ROWS: usize = 3;
const LISTED: usize = 5;
/// The columns that a swatch, a size and a share take beside a name.
const FIGURES: usize = 17;

pub fn context_box(snapshot: &Snapshot, language: Language) -> String {
    let width = columns();
    let sections = [
        heading(snapshot, language),
        map(snapshot, width),
        categories(snapshot, width, language),
        largest(snapshot, width, language),
        advice(snapshot, language),
        subagents(snapshot, language),
        wording::notes(language, snapshot).iter().map(|note| styled(MUTED, note)).collect(),
    ];
    let shown = sections.iter().filter(|lines| !lines.is_empty());
    shown.map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

/// Mid tones, which can be seen on light and dark terminals alike.
fn mark(category: Category, count: usize) -> String {
    let (colour, glyph) = match category {
        Category::System => (244, "█"),
        Category::Tools => (98, "█"),
        Category::Instructions => (142, "█"),
        Category::Skills => (168, "█"),
        Category::Unattributed => (244, "▒"),
        Category::Summary => (166, "█"),
        Category::User => (27, "█"),
        Category::Agent => (35, "█"),
        Category::Results => (38, "█"),
    };
    styled(Ansi256Color(colour).on_default(), glyph.repeat(count))
}

fn heading(snapshot: &Snapshot, language: Language) -> Vec<String> {
    let (total, window) = (snapshot.contents.total, snapshot.window.tokens);
    let figures = format!(
        "{} / {} ({})",
        styled(STRONG, wording::total(snapshot)),
        exact(window),
        percent(total, window)
    );
    let is_near = snapshot.headroom.is_some_and(|room| room.tokens * 3 <= total);
    let headroom = styled(
        if is_near { WARNING } else { Style::new() },
        wording::headroom(language, snapshot.headroom),
    );
    vec![
        styled(STRONG, wording::title(language, snapshot.outline.title.as_deref())),
        styled(
            MUTED,
            format!("{} · {}", wording::whereabouts(snapshot), wording::moment(language, snapshot)),
        ),
        format!("{figures} · {headroom}"),
    ]
}

/// The whole window in order. Each character shows the block at its middle.
fn map(snapshot: &Snapshot, width: usize) -> Vec<String> {
    let (contents, window) = (&snapshot.contents, snapshot.window);
    let per_place = window.tokens.max(contents.total) as f64 / (ROWS * width) as f64;
    let line = window.compacts_at.map(|tokens| (tokens as f64 / per_place) as usize);
    let (mut blocks, mut passed) = (contents.blocks.iter().peekable(), 0);
    let mut character = |place: usize| {
        let middle = ((place as f64 + 0.5) * per_place) as u64;
        while let Some(block) = blocks.next_if(|block| passed + block.tokens <= middle) {
            passed += block.tokens;
        }
        match blocks.peek() {
            _ if Some(place) == line => styled(AnsiColor::Red.on_default(), "┃"),
            Some(block) => mark(block.category, 1),
            None => styled(MUTED, if line.is_some_and(|line| place > line) { "╱" } else { "·" }),
        }
    };
    (0..ROWS).map(|row| (row * width..(row + 1) * width).map(&mut character).collect()).collect()
}

fn sized(category: Category, name: &str, tokens: u64, total: u64) -> String {
    format!(
        "{} {name} {:>7} {}",
        mark(category, 1),
        about(tokens),
        styled(MUTED, format!("{:>4}", percent(tokens, total)))
    )
}

fn categories(snapshot: &Snapshot, width: usize, language: Language) -> Vec<String> {
    const NAME: usize = 20;
    let (shares, total) = (snapshot.contents.shares(), snapshot.contents.total);
    let row = |(category, tokens): (Category, u64)| {
        let bar = mark(
            category,
            (tokens as f64 / total as f64 * (width - NAME - FIGURES) as f64).round() as usize,
        );
        format!(
            "{}  {bar}",
            sized(category, &cell(&wording::category(language, category), NAME), tokens, total)
        )
    };
    Category::ALL.into_iter().zip(shares).filter(|&(_, tokens)| tokens > 0).map(row).collect()
}

fn titled(title: String, lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines = lines.peekable();
    lines.peek().map(|_| styled(STRONG, title)).into_iter().chain(lines).collect()
}

fn largest(snapshot: &Snapshot, width: usize, language: Language) -> Vec<String> {
    let mut blocks: Vec<&Block> = snapshot.contents.blocks.iter().collect();
    blocks.sort_by_key(|block| Reverse(block.tokens));
    let row = |block: &Block| {
        let name = cell(&wording::label(language, block), (width - FIGURES).min(48));
        sized(block.category, &name, block.tokens, snapshot.contents.total)
    };
    titled(say!(language, "largest-blocks"), blocks.into_iter().take(LISTED).map(row))
}

fn advice(snapshot: &Snapshot, language: Language) -> Vec<String> {
    let counsels = snapshot
        .advice
        .iter()
        .take(LISTED)
        .map(|advice| wording::counsel(language, snapshot, advice));
    let rows =
        counsels.map(|counsel| format!("• {}\n  {}", counsel.title, styled(MUTED, counsel.detail)));
    titled(say!(language, "advice-title"), rows)
}

fn subagents(snapshot: &Snapshot, language: Language) -> Vec<String> {
    let rows = snapshot.subagents.iter().rev().take(LISTED).map(|run| {
        let detail = format!(
            "{} --subagent {}",
            wording::subagent(language, run),
            ctxpane_text::one_line(&run.id, 80)
        );
        format!("• {}\n  {}", wording::title(language, run.task.as_deref()), styled(MUTED, detail))
    });
    titled(say!(language, "subagents-title"), rows)
}
