//! The lines of a message that someone wrote, as against code, logs and injected text.

use std::ops::Range;

use super::words::is_hangul;

pub struct Line {
    /// Without its bullet, number or heading mark.
    pub words: Range<usize>,
    pub form: Form,
    /// The line that introduces it, such as a heading or "Ground rules:".
    pub lead: Option<Range<usize>>,
    pub follows_output: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Plain,
    Bullet,
    Numbered,
    Heading,
}

/// What programs print first on a line.
const OUTPUT_OPENINGS: [&str; 48] = [
    "ERROR",
    "WARN",
    "INFO",
    "DEBUG",
    "TRACE",
    "FATAL",
    "FAIL",
    "PASS",
    "Traceback",
    "Exception",
    "Caused by:",
    "error:",
    "error[",
    "error TS",
    "Error:",
    "warning:",
    "Warning:",
    "note:",
    "help:",
    "hint:",
    "fatal:",
    "panic:",
    "remote:",
    "npm ERR",
    "npm WARN",
    "npm warn",
    "npm error",
    "File \"",
    "$ ",
    "//",
    "/*",
    "*/",
    "#include",
    "#!",
    "@@",
    "==",
    "---",
    "+++",
    "diff --",
    "{",
    "}",
    "⎿",
    "⏺",
    "│",
    "✓",
    "✔",
    "✗",
    "✘",
];

pub fn lines(text: &str) -> Vec<Line> {
    let (mut found, mut next) = (Vec::<Line>::new(), 0);
    let (mut hidden_until, mut lead, mut follows_output) = (0, None, false);
    let mut unclosed: Vec<&str> = Vec::new();
    for whole in text.split_inclusive('\n') {
        let (mut start, end) = (next, next + whole.trim_end().len());
        next += whole.len();
        start = start.max(hidden_until).min(end);
        start = end - text[start..end].trim_start().len();
        if let Some(length) = hidden_block(&text[start..], &mut unclosed).filter(|_| start < end) {
            hidden_until = start + length;
            start = end - text[hidden_until.min(end)..end].trim_start().len();
        }
        let line = &text[start..end];
        if line.is_empty() {
            follows_output = false;
        } else if is_output(line, whole) {
            // What a program printed between two of its other lines is its own too.
            if found.last().is_some_and(|last| {
                last.follows_output
                    && text[last.words.end..start].matches('\n').count() == 1
                    && !text[last.words.clone()].contains(is_hangul)
            }) {
                found.pop();
            }
            follows_output = true;
        } else {
            let (form, marks) = form_of(line);
            let words = start + marks..end;
            let introduces = form == Form::Heading
                || form == Form::Plain
                    && (line.trim_end_matches('*').ends_with(':')
                        || text[next..].trim_start().starts_with("- "));
            found.push(Line {
                words: words.clone(),
                form,
                lead: lead.clone().filter(|_| !introduces),
                follows_output,
            });
            if introduces {
                lead = Some(words);
            } else if form == Form::Plain && text[next..].starts_with(['\n', '\r']) {
                lead = None;
            }
        }
    }
    found
}

/// The length of a fenced block, or of an element such as `<system-reminder>`, that starts here.
fn hidden_block<'a>(text: &'a str, unclosed: &mut Vec<&'a str>) -> Option<usize> {
    /// Each tag that never closes costs a search of the whole message.
    const MOST_UNCLOSED: usize = 16;
    if let Some(fence) = ["```", "~~~"].into_iter().find(|fence| text.starts_with(fence)) {
        return Some(text[3..].find(fence).map_or(text.len(), |at| at + 6));
    }
    let rest = text.strip_prefix('<')?;
    let name = &rest[..rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_')?];
    // People wrap their own rules in tags of one word. Those of agents and editors have two.
    if !name.contains(['-', '_']) || unclosed.contains(&name) || unclosed.len() == MOST_UNCLOSED {
        return None;
    }
    let closing = format!("</{name}>");
    let length = text.find(&closing).map(|at| at + closing.len());
    unclosed.extend(length.is_none().then_some(name));
    length
}

fn form_of(line: &str) -> (Form, usize) {
    let after = |rest: &str| line.len() - rest.trim_start().trim_start_matches("[ ] ").len();
    let digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let hashes = line.trim_start_matches('#');
    match line.strip_prefix(['-', '*', '•', '·', '+']) {
        Some(rest) if rest.starts_with(' ') || rest.starts_with(is_hangul) => {
            (Form::Bullet, after(rest))
        }
        _ if hashes.len() < line.len() && hashes.starts_with(' ') => (Form::Heading, after(hashes)),
        _ if (1..=2).contains(&(line.len() - digits.len()))
            && (digits.starts_with(". ") || digits.starts_with(") ")) =>
        {
            (Form::Numbered, after(&digits[1..]))
        }
        _ if line.starts_with('[') && line.ends_with(']') => (Form::Heading, 0),
        _ => (Form::Plain, 0),
    }
}

fn is_output(line: &str, whole: &str) -> bool {
    let bare = line.trim_start_matches(['[', '(']);
    let first = bare.split(' ').next().unwrap_or_default();
    let is_timed = first.starts_with(|c: char| c.is_ascii_digit())
        && first.matches([':', '-', '/']).count() >= 2
        && bare.bytes().take(22).filter(|&byte| byte == b':').count() >= 2;
    let is_raised =
        ["Error:", "Exception:", "Warning:"].iter().any(|ending| first.ends_with(ending));
    let is_located = first.ends_with(':') && first.matches(':').count() >= 2;
    let is_frame =
        line.starts_with("at ") && line.contains(['(', '/']) && line.contains([':', '.']);
    let is_indented = (whole.starts_with("    ") || whole.starts_with('\t'))
        && form_of(line).0 == Form::Plain
        && line.is_ascii();
    let is_statement = line.ends_with(['{', ';']) || line.starts_with('"') && line.contains("\": ");
    let is_markup = line.starts_with('<') && line.ends_with('>');
    let is_patch = line.starts_with(['+', '-'])
        && line[1..].starts_with(['\t', ' '])
        && line[2..].starts_with(['\t', ' ']);
    let signs = line
        .split('`')
        .step_by(2)
        .flat_map(str::bytes)
        .filter(|byte| b"=(){}[]<>|;\\$&".contains(byte))
        .count();
    OUTPUT_OPENINGS.iter().any(|opening| bare.starts_with(opening))
        || line.starts_with(['>', '|'])
        || signs >= 4 && signs * 8 > line.len()
        || is_timed
        || is_raised
        || is_located
        || is_frame
        || is_indented
        || is_statement
        || is_markup
        || is_patch
}
