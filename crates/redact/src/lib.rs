//! Text to findings; mask and restore.
//!
//! A [`Detector`] finds what should not leave the machine, in a whole text or through a [`Scanner`].
//! [`mask`] puts placeholders there, and [`restore`] takes them out again.

mod around;
mod detector;
mod figures;
mod fold;
mod glossary;
mod kind;
mod known;
mod placeholder;
mod rules;
mod scanner;

pub use detector::{Detector, Finding, secrets};
pub use glossary::{BadTerm, Matching, Term};
pub use kind::Kind;
pub use known::{Known, skim};
pub use placeholder::{
    Placeholder, Span, escape, mask, placeholders, restore, settled_for_restoring,
};
pub use scanner::Scanner;

/// The text with `gap` in place of each secret and personal number. Paths and names stay.
pub fn leave_out(text: &str, gap: &str) -> String {
    let mut findings = Detector::default().find(text);
    findings.retain(|finding| finding.kind.is_secret() || finding.kind.is_personal_detail());
    blank(text, &findings, gap)
}

pub fn blank(text: &str, findings: &[Finding], gap: &str) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for Finding { range, .. } in findings {
        result.extend([&text[copied..range.start], gap]);
        copied = range.end;
    }
    result + &text[copied..]
}

/// The start of a message as a name for it, which is listed and exported where the message is not.
pub fn opening(text: &str, graphemes: usize) -> String {
    /// Enough to hold the whole of any secret that begins within the name.
    const LOOKED_AT_BYTES: usize = 1_000;
    let text = text.trim_start();
    let start = &text[..text.floor_char_boundary(LOOKED_AT_BYTES)];
    ctxpane_text::one_line(&leave_out(start, "•••"), graphemes)
}
