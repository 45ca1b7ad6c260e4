//! Text that was written into the index, and moving it out into topic files.

use std::cmp::Reverse;
use std::ops::Range;

use super::edit::{TopicChange, Writer};
use super::{Limits, Memory};
use crate::markdown::{self, Line, Zone, inline, plain, span};
use crate::splice::Splices;
use crate::{Error, is_korean};

const LONG_LINES: usize = 4;
const LONG_CHARACTERS: usize = 400;
/// What stands above the first section explains the file, and may be this many times longer.
const PREFACE_ALLOWANCE: usize = 4;
const HOOK_GRAPHEMES: usize = 80;

#[derive(Clone, Debug)]
pub(super) struct Body {
    span: Range<usize>,
    owner: Owner,
    pub line: usize,
    pub lines: usize,
    pub characters: usize,
    /// Long enough to be pointed out. Shorter ones are moved only to make an index fit.
    pub is_long: bool,
}

#[derive(Clone, Debug)]
enum Owner {
    Entry(usize),
    Section(Option<String>),
}

impl Body {
    fn new(lines: &[Line<'_>], owner: Owner, allowance: usize) -> Self {
        let characters =
            lines.iter().map(|line| ctxpane_text::composed(line.text).chars().count()).sum();
        let is_long = lines.iter().filter(|line| !line.is_blank()).count()
            >= LONG_LINES * allowance
            || characters >= LONG_CHARACTERS * allowance;
        Self {
            span: span(lines),
            owner,
            line: lines[0].number,
            lines: lines.len(),
            characters,
            is_long,
        }
    }

    pub fn of_entry(entry: usize, lines: &[Line<'_>], hook: &str) -> Option<Self> {
        (lines.len() > 1 || hook.chars().count() > HOOK_GRAPHEMES * 2)
            .then(|| Self::new(lines, Owner::Entry(entry), 1))
    }

    pub fn of_text(lines: &[Line<'_>], section: Option<String>, is_preface: bool) -> Self {
        Self::new(lines, Owner::Section(section), if is_preface { PREFACE_ALLOWANCE } else { 1 })
    }
}

/// The start of some text as a hook, with no link or code span cut in half.
fn hook_from(words: &str) -> String {
    let bare = crate::pattern!(r"!?\[([^\]]*)\]\([^)]*\)")
        .replace_all(words, "$1")
        .replace(['`', '[', ']'], "");
    inline(&ctxpane_text::one_line(&plain(&bare), HOOK_GRAPHEMES))
}

impl Writer<'_> {
    pub fn extract(&mut self, memory: &Memory, text: &str, line: usize) -> Result<String, Error> {
        let body = memory
            .bodies
            .iter()
            .find(|body| (body.line..body.line + body.lines).contains(&line))
            .ok_or(Error::NoBodyAt { line })?;
        let mut splices = Splices::default();
        self.move_out(memory, text, body, &mut splices);
        Ok(splices.apply(text))
    }

    fn move_out(&mut self, memory: &Memory, text: &str, body: &Body, splices: &mut Splices) {
        let words = &text[body.span.clone()];
        match &body.owner {
            Owner::Entry(index) => {
                let entry = &memory.entries[*index];
                let (moved, hook) = (entry.place.hook.start..body.span.end, hook_from(&entry.hook));
                if Self::is_topic_name(&entry.file) {
                    self.changes.push(TopicChange::Append {
                        name: entry.file.clone(),
                        text: text[moved.clone()].trim_start_matches('\n').to_owned(),
                    });
                    splices.replace(moved, hook);
                } else {
                    // The file that it links to is not ours to add to.
                    let line = self.create(memory, text, &entry.title, &hook, words);
                    splices.replace(body.span.clone(), line);
                }
            }
            Owner::Section(section) => {
                let first = markdown::lines(words)
                    .into_iter()
                    .find(|line| line.is_prose() && !line.is_blank());
                let hook = first
                    .map(|line| hook_from(line.bullet().map_or(line.text, |item| &words[item])))
                    .unwrap_or_default();
                let title = section.clone().unwrap_or_else(|| {
                    (if is_korean(words) { "메모" } else { "Notes" }).to_owned()
                });
                let line = self.create(memory, text, &title, &hook, words);
                splices.replace(body.span.clone(), line);
            }
        }
    }

    /// Moves out the largest bodies, and then if need be the end of the index itself.
    pub fn tidy(&mut self, memory: &Memory, text: &str, limits: Limits) -> String {
        const LINK_UNITS: usize = HOOK_GRAPHEMES * 2;
        if memory.lost_lines == 0 {
            return text.to_owned();
        }
        let saving = |body: &Body| (body.lines - 1, body.characters.saturating_sub(LINK_UNITS));
        let (mut lines, mut units) = (
            memory.lines.saturating_sub(limits.lines),
            memory.utf16_units.saturating_sub(limits.utf16_units),
        );
        let mut bodies = Vec::from_iter(&memory.bodies);
        bodies.sort_by_key(|body| {
            Reverse(if lines > 0 { saving(body) } else { (0, saving(body).1) })
        });
        let mut splices = Splices::default();
        // An index cannot name more files than it has lines.
        for body in bodies.into_iter().take(limits.lines) {
            if lines > 0 && saving(body).0 > 0 || units > 0 && saving(body).1 > 0 {
                self.move_out(memory, text, body, &mut splices);
                (lines, units) =
                    (lines.saturating_sub(saving(body).0), units.saturating_sub(saving(body).1));
            }
        }
        self.move_tail(splices.apply(text), limits)
    }

    fn move_tail(&mut self, text: String, limits: Limits) -> String {
        let memory = Memory::parse(&text, limits);
        if memory.lost_lines == 0 {
            return text;
        }
        let room = Limits {
            lines: limits.lines.saturating_sub(2),
            utf16_units: limits.utf16_units.saturating_sub(600),
            ..limits
        };
        let lines = markdown::lines(&text);
        let kept = super::loaded_lines(&text, room).unwrap_or(0);
        // The cut falls between entries, and leaves no heading behind with nothing under it.
        let may_start = |&index: &usize| {
            lines[index].is_prose()
                && !lines[index].is_blank()
                && lines[index].indent() == 0
                && lines[..index]
                    .iter()
                    .rfind(|line| !line.is_blank())
                    .is_none_or(|line| line.heading().is_none())
        };
        let after_front_matter =
            lines.iter().take_while(|line| line.zone == Zone::FrontMatter).count();
        let cut =
            lines[(after_front_matter..=kept).rfind(may_start).unwrap_or(after_front_matter)].start;
        let named = memory
            .entries
            .iter()
            .filter(|entry| entry.place.span.start >= cut)
            .map(|entry| entry.title.as_str());
        let hook = hook_from(&named.take(20).collect::<Vec<_>>().join(", "));
        let line = self.create(
            &memory,
            &text,
            if is_korean(&text) { "그 밖의 메모" } else { "More memory" },
            &hook,
            text[cut..].trim_end_matches('\n'),
        );
        format!("{}{line}\n", &text[..cut])
    }
}
