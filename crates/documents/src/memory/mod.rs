//! A memory index: a line for each topic file, of which an agent loads only the first so many.

mod bodies;
mod edit;
mod links;
mod read;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use serde::Serialize;

pub use edit::{Edit, Edited, Text, TopicChange};
pub use read::loaded_lines;

use crate::select::Selectable;
use crate::{Finding, Flaw};

/// How much of an index the agent loads.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub lines: usize,
    pub utf16_units: usize,
    /// Two where the file has CRLF.
    pub units_per_line_end: usize,
}

/// What is beside an index on disk.
#[derive(Default)]
pub struct Folder<'a> {
    /// Markdown files that the index should lead to, with their text.
    pub topics: Vec<(String, String)>,
    /// Whether a path from the index's folder exists. With none, nothing does.
    pub exists: Option<&'a dyn Fn(&str) -> bool>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    pub title: String,
    /// Its path from the index's folder.
    pub file: String,
    pub hook: String,
    pub section: Option<String>,
    pub line: usize,
    #[serde(skip)]
    place: Place,
}

#[derive(Clone, Debug)]
struct Place {
    /// With the lines indented under it.
    span: Range<usize>,
    link: links::Link,
    /// To the end of its first line.
    hook: Range<usize>,
}

/// A heading, an entry or other text, in the order of the file.
#[derive(Clone, Debug)]
pub enum Part {
    Heading { title: String, line: usize },
    Entry(usize),
    Text { opening: String, line: usize, lines: usize },
}

#[derive(Clone, Debug)]
pub struct Memory {
    pub entries: Vec<Entry>,
    pub parts: Vec<Part>,
    pub lines: usize,
    pub utf16_units: usize,
    /// The last line that the agent loads.
    pub loaded_lines: usize,
    /// Links of any kind, outside code and comments.
    pub links: usize,
    /// Lines with text in them that are past `loaded_lines`.
    pub lost_lines: usize,
    local_links: Vec<(usize, String)>,
    bodies: Vec<bodies::Body>,
}

impl Folder<'_> {
    fn has(&self, path: &str) -> bool {
        self.exists.is_some_and(|exists| exists(path))
    }
}

impl Memory {
    pub fn line_of(&self, part: &Part) -> usize {
        match part {
            Part::Heading { line, .. } | Part::Text { line, .. } => *line,
            Part::Entry(index) => self.entries[*index].line,
        }
    }

    pub fn findings(&self, folder: &Folder<'_>) -> Vec<Finding> {
        let mut findings = Vec::from_iter(
            (self.lost_lines > 0)
                .then(|| Flaw::PastCutOff { lines: self.lost_lines }.at(self.loaded_lines + 1)),
        );
        let dead = self.local_links.iter().filter(|(_, target)| !folder.has(target));
        findings
            .extend(dead.map(|(line, target)| Flaw::DeadLink { target: target.clone() }.at(*line)));
        let mut seen = HashMap::new();
        for entry in &self.entries {
            let first_line = *seen.entry(entry.place.link.identity()).or_insert(entry.line);
            findings.extend((first_line != entry.line).then(|| {
                Flaw::DuplicateEntry { target: entry.file.clone(), first_line }.at(entry.line)
            }));
        }
        findings.extend(self.bodies.iter().filter(|body| body.is_long).map(|body| {
            Flaw::BodyInIndex { lines: body.lines, characters: body.characters }.at(body.line)
        }));
        findings.extend(
            self.unlisted(folder).into_iter().map(|file| Flaw::UnlistedTopic { file }.at(1)),
        );
        findings
    }

    /// Topic files to which no link leads, whether from the index or through a list that it links to.
    fn unlisted(&self, folder: &Folder<'_>) -> Vec<String> {
        let mut unseen: HashMap<&str, &str> =
            folder.topics.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
        let mut leads: Vec<String> =
            self.local_links.iter().map(|(_, target)| target.clone()).collect();
        while let Some(name) = leads.pop() {
            let listed = unseen.remove(name.as_str()).map(read::entry_files).unwrap_or_default();
            leads.extend(listed);
        }
        let unseen: HashSet<&str> = unseen.into_keys().collect();
        folder
            .topics
            .iter()
            .map(|(name, _)| name.clone())
            .filter(|name| unseen.contains(name.as_str()))
            .collect()
    }
}

impl Selectable for Entry {
    fn title(&self) -> &str {
        &self.title
    }

    fn line(&self) -> usize {
        self.line
    }

    fn name(&self) -> Option<&str> {
        Some(&self.file)
    }
}
