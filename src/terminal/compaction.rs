use anstyle::{AnsiColor, Style};
use ctxpane_language::figures::about;
use ctxpane_language::{Language, say};
use ctxpane_text::one_line;
use ctxpane_workbench::compaction::{Fact, Fate, Outlook, Review, Reviewed, Verdict, Whereabouts};
use ctxpane_workbench::wording::{self, compaction as words};

use super::{GOOD, MUTED, STRONG, WARNING, cell, styled};

const BAD: Style = AnsiColor::Red.on_default();
const LISTED: usize = 20;
/// Under a fact's words.
const INDENT: &str = "                   ";

fn row(fact: &Fact, status: String, language: Language) -> String {
    let (id, kind) =
        (styled(MUTED, fact.said.id.short()), cell(&words::kind(language, fact.said.kind), 10));
    format!(
        "{id}  {kind} {}\n{INDENT}{status}{}\n",
        words::words(fact),
        styled(MUTED, format!(" · {}", words::details(language, fact).join(" · ")))
    )
}

pub fn fact(fact: &Fact, language: Language) -> String {
    let style = match fact.whereabouts {
        _ if !fact.is_in_force() => MUTED,
        _ if !fact.is_at_risk() => GOOD,
        Whereabouts::File => WARNING,
        _ => BAD,
    };
    row(fact, styled(style, words::standing(language, fact)), language)
}

pub fn preview(outlook: &Outlook, all: bool, language: Language) -> String {
    let ((headline, detail), forecast) = (words::headline(language, outlook), &outlook.forecast);
    let share = |fate: Fate| {
        format!("{} {}", words::fate(language, fate), about(forecast.tokens[fate as usize]))
    };
    let mut text = format!(
        "{}\n{detail}\n\n{} → {}\n{}\n",
        styled(STRONG, headline),
        say!(language, "box-now", tokens = wording::total(&outlook.snapshot)),
        say!(language, "box-after", tokens = about(forecast.total)),
        styled(MUTED, [Fate::Reloaded, Fate::Verbatim, Fate::Summarised].map(share).join(" · ")),
    );
    let facts: Vec<&Fact> =
        outlook.account.facts.iter().filter(|fact| all || !fact.is_dismissed).collect();
    let (shown, rest) = facts.split_at(if all { facts.len() } else { facts.len().min(LISTED) });
    text.extend((!shown.is_empty()).then_some("\n"));
    text.extend(shown.iter().map(|own| fact(own, language)));
    text.extend(
        (!rest.is_empty())
            .then(|| styled(MUTED, say!(language, "facts-more", count = rest.len())) + "\n"),
    );
    text
}

pub fn review(outlook: &Outlook, review: &Review, language: Language) -> String {
    let reviewed = |reviewed: &Reviewed| {
        let style = match reviewed.verdict {
            Verdict::Kept => GOOD,
            Verdict::Lost => BAD,
            Verdict::Unknown => WARNING,
        };
        let nearest = review
            .nearest(reviewed)
            .map(|words| say!(language, "review-nearest", words = one_line(words, 200)));
        row(
            &outlook.account.facts[reviewed.fact],
            styled(style, words::outcome(language, reviewed)),
            language,
        ) + &nearest
            .map(|nearest| format!("{INDENT}{}\n", styled(MUTED, nearest)))
            .unwrap_or_default()
    };
    let sealed = if review.summary.text().is_none() {
        say!(language, "review-sealed") + "\n"
    } else {
        Default::default()
    };
    let title = styled(STRONG, words::review_title(language, review, &outlook.snapshot));
    format!(
        "{title}: {}\n{sealed}{}",
        words::tally(language, review),
        review.facts.iter().map(reviewed).collect::<String>()
    )
}
