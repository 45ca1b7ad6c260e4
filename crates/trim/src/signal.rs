//! What one line says, read by itself.

use std::ops::Range;

use crate::clean::unlabelled;
use crate::cues::{self, Cue};

/// How surely a line tells of a failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Alarm {
    Success,
    #[default]
    None,
    Warning,
    Hint,
    Symptom,
    Error,
    Crash,
}

/// The line's place among the steps of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Step {
    #[default]
    Within,
    Begins,
    Passed,
    Failed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Part {
    #[default]
    Start,
    Indented,
    /// A call in a stack trace, in the program's own code.
    Frame,
    LibraryFrame,
    /// Leads from one exception to the next.
    Cause,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Signal {
    pub alarm: Alarm,
    pub step: Step,
    pub part: Part,
    /// It names a file and a line in it, as compilers and linters do.
    pub has_location: bool,
    /// It only says that one test of many has failed.
    pub is_roll_call: bool,
    /// Where its last strong cue is.
    pub focus: usize,
}

impl Part {
    pub fn is_frame(self) -> bool {
        matches!(self, Self::Frame | Self::LibraryFrame)
    }
}

pub(crate) fn read(line: &str) -> Signal {
    let mut signal =
        Signal { part: part(line), has_location: has_location(line), ..Signal::default() };
    let (mut is_success, mut level) = (false, None);
    for (cue, range) in cues::in_line(line) {
        let is_word = stands_alone(line, &range);
        let alarm = match cue {
            Cue::Status => {
                signal.step = status(&line[range.end..]).unwrap_or(signal.step);
                continue;
            }
            Cue::Verdict => {
                signal.step = Step::Failed;
                Alarm::Error
            }
            Cue::Failure if is_denied(line, &range) => continue,
            Cue::Failure => failure(line, &range, is_word),
            _ if !is_word => continue,
            Cue::Level => {
                level = level.or_else(|| field_level(&line[range.end..]));
                continue;
            }
            Cue::Success => {
                is_success |= cue_leads_or_ends(line, &range);
                continue;
            }
            Cue::Warning => {
                if signal.alarm < Alarm::Error && is_marked(line, &range) {
                    level = level.or(Some(Alarm::Warning));
                }
                Alarm::Warning
            }
            Cue::Crash => Alarm::Crash,
            // A cross at the start of a line is a runner's verdict on it.
            Cue::Symptom if range.len() == 3 && line[..range.start].trim_ascii().is_empty() => {
                Alarm::Error
            }
            Cue::Symptom => Alarm::Symptom,
            Cue::Hint => Alarm::Hint,
        };
        signal.focus = if alarm >= Alarm::Symptom { range.start } else { signal.focus };
        signal.alarm = signal.alarm.max(alarm);
    }
    signal.is_roll_call =
        line.ends_with(" FAILED") || line.contains(" FAILED  ") || line.contains(" FAILED [");
    // pytest marks the lines that explain a failure so.
    if line.starts_with("E   ") || line.starts_with(">   ") {
        signal.alarm = signal.alarm.max(Alarm::Error);
    }
    let level = level.or_else(|| is_routine(line).then_some(Alarm::None));
    signal.alarm = match (level, signal.alarm) {
        _ if signal.part.is_frame() => Alarm::None,
        (Some(level @ (Alarm::Error | Alarm::Crash)), alarm) => alarm.max(level),
        (_, alarm) if is_success && alarm < Alarm::Error => Alarm::Success,
        (Some(_), Alarm::Error | Alarm::Crash) => Alarm::Symptom,
        (Some(level), Alarm::Symptom) => {
            if level == Alarm::Warning {
                Alarm::Hint
            } else {
                Alarm::Warning
            }
        }
        (Some(level), _) => level,
        (None, alarm) => alarm,
    };
    if ["$ ", "##[group]Run ", "##[section]Starting", "[Pipeline] sh"]
        .iter()
        .any(|start| line.starts_with(start))
    {
        (signal.step, signal.alarm) = (Step::Begins, Alarm::None);
    }
    signal
}

fn neighbours<'a>(line: &'a str, range: &Range<usize>) -> (&'a [u8], &'a [u8]) {
    (&line.as_bytes()[..range.start], &line.as_bytes()[range.end..])
}

/// Not a part of a longer word, a path, an option or a file's name.
fn stands_alone(line: &str, range: &Range<usize>) -> bool {
    let (before, after) = neighbours(line, range);
    let word = &line.as_bytes()[range.clone()];
    let joins = |byte: &u8| byte.is_ascii_alphanumeric() || b"_/\\-".contains(byte);
    let opens = !word[0].is_ascii_alphabetic()
        || !before.last().is_some_and(|byte| joins(byte) || *byte == b'.');
    let is_name = matches!(after, [b'.', next, ..] if next.is_ascii_alphabetic());
    let closes = !word[word.len() - 1].is_ascii_alphabetic()
        || !(is_name || after.first().is_some_and(joins));
    opens && closes
}

/// In capitals, in brackets, or before a colon or a code.
fn is_marked(line: &str, range: &Range<usize>) -> bool {
    let (before, after) = neighbours(line, range);
    !line[range.clone()].contains(|c: char| c.is_ascii_lowercase())
        || matches!(after, [b':', ..] | [b'[', ..] | [b' ', b':', ..] | [b' ', b'A'..=b'Z', b'A'..=b'Z' | b'0'..=b'9', ..])
        || before.ends_with(b"[") && after.starts_with(b"]")
}

fn failure(line: &str, range: &Range<usize>, is_word: bool) -> Alarm {
    let (before, after) = neighbours(line, range);
    let ends_a_type = matches!(&line[range.clone()], "Error" | "Exception" | "Failure")
        && before.last().is_some_and(u8::is_ascii_alphabetic);
    let is_counted = matches!(before, [.., b'0'..=b'9', b' ']);
    match after {
        _ if is_word
            && (is_marked(line, range) || before.len() < 16 && before.trim_ascii().is_empty()) =>
        {
            Alarm::Error
        }
        [b' ', ..] if is_word && is_counted => Alarm::Error,
        [b']'] if is_word => Alarm::Error,
        _ if is_word => Alarm::Symptom,
        [b':', b' ', ..] | [b':'] if ends_a_type => Alarm::Error,
        [] | [b' ', ..] if ends_a_type => Alarm::Symptom,
        _ => Alarm::None,
    }
}

/// As in `0 errors`, `failures: 0`, `no error` and `"error": null`.
fn is_denied(line: &str, range: &Range<usize>) -> bool {
    let before = line[line.floor_char_boundary(range.start.saturating_sub(16))..range.start]
        .trim_end()
        .rsplit([' ', '(', ','])
        .next()
        .unwrap_or_default();
    let after = &line[range.end..];
    let value = after.trim_start_matches([':', '=', '"', ' ']);
    let is_field = after.starts_with([':', '=', '"']);
    let is_none = |none: &str| {
        value.strip_prefix(none).is_some_and(|rest| {
            !rest.starts_with(|c: char| c.is_alphanumeric() || c == '.' || c == ':')
        })
    };
    ["0", "no", "No", "without"].contains(&before)
        || is_field
            && ["0", "null", "nil", "<nil>", "false", "None", "[]", ","].into_iter().any(is_none)
}

/// A word of success counts where a tool would put it, not in the middle of a sentence.
fn cue_leads_or_ends(line: &str, range: &Range<usize>) -> bool {
    let has_few_letters = |text: &str| {
        text.len() < 200 && text.bytes().filter(u8::is_ascii_alphabetic).nth(5).is_none()
    };
    has_few_letters(&line[..range.start]) || has_few_letters(&line[range.end..])
}

/// From what follows `exit code` and the like.
fn status(rest: &str) -> Option<Step> {
    let code = rest.trim_start_matches(|c: char| " :='\"(-".contains(c));
    let code = ["code", "status"].iter().find_map(|word| code.strip_prefix(word)).unwrap_or(code);
    match code.trim_start_matches([' ', ':']).as_bytes() {
        [b'0', b'x', ..] | [b'1'..=b'9', ..] => Some(Step::Failed),
        [b'0', ..] => Some(Step::Passed),
        _ => None,
    }
}

/// From what follows `level` in JSON or logfmt. Pino and Bunyan count in tens.
fn field_level(rest: &str) -> Option<Alarm> {
    let value =
        rest.trim_start_matches('"').strip_prefix([':', '='])?.trim_start_matches([' ', '"']);
    let word = value.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
    match word.to_ascii_lowercase().as_str() {
        "fatal" | "panic" | "critical" | "emergency" | "60" => Some(Alarm::Crash),
        "error" | "err" | "severe" | "50" => Some(Alarm::Error),
        "warn" | "warning" | "40" => Some(Alarm::Warning),
        "info" | "information" | "notice" | "debug" | "trace" | "30" | "20" | "10" => {
            Some(Alarm::None)
        }
        _ => None,
    }
}

/// Logged at a level below a warning.
fn is_routine(line: &str) -> bool {
    let start = &line[..line.floor_char_boundary(64)];
    start
        .split(|c: char| !c.is_ascii_alphabetic())
        .any(|word| matches!(word, "INFO" | "DEBUG" | "TRACE"))
}

/// As in `main.rs:12` and `App.tsx(12,5)`, but not in a URL's port.
fn has_location(line: &str) -> bool {
    let bytes = line.as_bytes();
    memchr::memchr2_iter(b':', b'(', bytes).any(|at| {
        let next = at + 1;
        let at = at - usize::from(bytes[at] == b'(' && bytes[..at].ends_with(b" "));
        let extension =
            bytes[..at].iter().rev().take_while(|byte| byte.is_ascii_lowercase()).count();
        let word = || {
            line[line.floor_char_boundary(at.saturating_sub(200))..at]
                .rsplit(' ')
                .next()
                .unwrap_or_default()
        };
        bytes.get(next).is_some_and(u8::is_ascii_digit)
            && (1..=6).contains(&extension)
            && bytes[..at - extension].ends_with(b".")
            && !word().starts_with("http")
    })
}

fn part(line: &str) -> Part {
    const LIBRARIES: [&str; 16] = [
        "java.",
        "jdk.",
        "sun.",
        "jakarta.",
        "org.springframework.",
        "org.apache.",
        "org.junit.",
        "org.gradle.",
        "org.hibernate.",
        "node_modules",
        "node:",
        "site-packages",
        "/lib/python",
        "/rustc/",
        "/gems/",
        "/go/src/runtime",
    ];
    let body = unlabelled(line);
    let text = body.trim_start();
    let is_frame = text.strip_prefix("at ").is_some_and(|call| call.contains(['(', ':']))
        || text.starts_with("File \"")
        || text.starts_with('#')
            && text.split(' ').nth(1).is_some_and(|address| address.starts_with("0x"))
        || text.contains(":in `")
        || text.contains(":in '")
        || text.starts_with('/') && text.contains(".go:");
    let causes = [
        "Caused by",
        "Suppressed:",
        "During handling of the above",
        "The above exception was",
        "[cause]",
    ];
    if is_frame {
        let call =
            text.split_once('(').filter(|_| text.contains(".java:")).map_or(text, |split| split.0);
        if LIBRARIES.iter().any(|name| call.contains(name)) {
            Part::LibraryFrame
        } else {
            Part::Frame
        }
    } else if causes.iter().any(|start| text.starts_with(start)) {
        Part::Cause
    } else if text.len() < body.len() {
        Part::Indented
    } else {
        Part::Start
    }
}
