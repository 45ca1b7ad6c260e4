use super::bodies::Body;
use super::links::{Link, links};
use super::{Entry, Limits, Memory, Part, Place};
use crate::markdown::{self, Line, Zone, item, plain, span};
use crate::splice::trimmed;

/// The agent leaves out front matter, comments and the blank lines at either end, and then cuts.
fn counted<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let mut kept: Vec<Line<'_>> = Vec::new();
    let mut follows_comment = false;
    for line in lines {
        // Blank lines after a comment go with it.
        follows_comment = line.zone == Zone::Comment || follows_comment && line.is_blank();
        if !follows_comment
            && line.zone != Zone::FrontMatter
            && !(kept.is_empty() && line.is_blank())
        {
            kept.push(*line);
        }
    }
    kept.truncate(kept.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1));
    kept
}

/// The last line that is loaded, and how many with text in them are not.
fn cut(lines: &[Line<'_>], limits: Limits) -> (usize, usize) {
    let (kept, mut units) = (counted(lines), 0);
    let fits = |line: &&Line<'_>| {
        units += line.text.encode_utf16().count() + limits.units_per_line_end;
        units <= limits.utf16_units + 1
    };
    let loaded = kept.iter().take(limits.lines).take_while(fits).count();
    let lost = kept[loaded..].iter().filter(|line| !line.is_blank()).count();
    (
        if lost == 0 {
            lines.len()
        } else {
            loaded.checked_sub(1).map_or(0, |last| kept[last].number)
        },
        lost,
    )
}

/// The last line that the agent loads, if it does not load all. Quick enough for every keystroke.
pub fn loaded_lines(text: &str, limits: Limits) -> Option<usize> {
    let (last, lost) = cut(&markdown::lines(text), limits);
    (lost > 0).then_some(last)
}

pub(super) fn entry_files(text: &str) -> Vec<String> {
    let all = Limits { lines: usize::MAX, utf16_units: usize::MAX - 1, units_per_line_end: 1 };
    Memory::parse(text, all).entries.into_iter().map(|entry| entry.file).collect()
}

/// The link that makes a line an entry: one that nothing but marks and symbols comes before.
fn leading_link<'a>(text: &str, line: &Line<'_>, links: &'a [Link]) -> Option<&'a Link> {
    let link = links.get(links.partition_point(|link| link.span.start < line.start))?;
    let start = line.bullet().map_or(line.start, |words| words.start);
    let is_first = link.span.end <= line.end()
        && line.heading().is_none()
        && !text.get(start..link.span.start)?.contains(|c: char| c.is_alphanumeric() || c == '|');
    (is_first && line.is_prose() && link.file.is_some()).then_some(link)
}

impl Memory {
    pub fn parse(text: &str, limits: Limits) -> Self {
        let lines = markdown::lines(text);
        let mut links = links(&without_wrapping_fence(text, &lines));
        let line_at = |offset| lines.partition_point(|line| line.start <= offset);
        links.retain(|link| lines[line_at(link.span.start) - 1].is_prose());
        let (loaded_lines, lost_lines) = cut(&lines, limits);
        let mut memory = Self {
            entries: Vec::new(),
            parts: Vec::new(),
            lines: lines.len(),
            utf16_units: text.encode_utf16().count()
                + text.matches('\n').count() * (limits.units_per_line_end - 1),
            loaded_lines,
            lost_lines,
            links: links.iter().filter(|link| link.is_inline()).count(),
            local_links: links
                .iter()
                .filter_map(|link| Some((line_at(link.span.start), link.file.clone()?)))
                .collect(),
            bodies: Vec::new(),
        };
        let is_entry = |line: &Line<'_>| leading_link(text, line, &links).is_some();
        let (mut index, mut section, mut is_preface) = (0, None, true);
        while index < lines.len() {
            let (line, rest) = (&lines[index], &lines[index..]);
            let mut own = &rest[..1];
            if let Some((level, words)) = line.heading() {
                let title = plain(&text[words]);
                is_preface &= level == 1;
                section = (!is_preface).then(|| title.clone());
                memory.parts.push(Part::Heading { title, line: line.number });
            } else if let Some(link) = leading_link(text, line, &links) {
                own = item(rest);
                own = markdown::without_trailer(
                    &own[..own[1..]
                        .iter()
                        .position(is_entry)
                        .map_or(own.len(), |nested| nested + 1)],
                );
                let after = text[link.span.end..line.end()]
                    .trim_start_matches(['*', '_'])
                    .trim_start()
                    .trim_start_matches(['—', '–', '―', '-', ':']);
                let place = Place {
                    span: span(own),
                    link: link.clone(),
                    hook: trimmed(text, line.end() - after.len()..line.end()),
                };
                let (title, hook) =
                    (plain(&text[link.title.clone()]), plain(&text[place.hook.clone()]));
                memory.bodies.extend(Body::of_entry(memory.entries.len(), own, &hook));
                memory.parts.push(Part::Entry(memory.entries.len()));
                memory.entries.push(Entry {
                    title,
                    file: link.file.clone().unwrap_or_default(),
                    hook,
                    section: section.clone(),
                    line: line.number,
                    place,
                });
                is_preface = false;
            } else if !line.is_blank()
                && !line.is_rule()
                && matches!(line.zone, Zone::Prose | Zone::Code)
            {
                own = markdown::without_trailer(
                    &rest[..rest
                        .iter()
                        .position(|line| line.heading().is_some() || is_entry(line))
                        .unwrap_or(rest.len())],
                );
                memory.parts.push(Part::Text {
                    opening: plain(line.bullet().map_or(line.text, |words| &text[words])),
                    line: line.number,
                    lines: own.len(),
                });
                memory.bodies.push(Body::of_text(own, section.clone(), is_preface));
            }
            index += own.len();
        }
        memory
    }
}

/// The same offsets, with a fence that wraps the whole text blanked out.
fn without_wrapping_fence<'a>(text: &'a str, lines: &[Line<'_>]) -> std::borrow::Cow<'a, str> {
    match lines {
        [first, second, ..] if first.zone == Zone::Code && second.zone != Zone::Code => {
            (" ".repeat(first.text.len()) + &text[first.end()..]).into()
        }
        _ => text.into(),
    }
}
