use super::links::{encode, is_markdown, links};
use super::{Entry, Folder, Limits, Memory, Part};
use crate::markdown::{self, inline};
use crate::splice::{Splices, append};
use crate::{Error, Selector, folded};

/// A part that is `None` is left as it is, or left out.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub title: Option<String>,
    pub file: Option<String>,
    pub hook: Option<String>,
    pub section: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Edit {
    /// Creates its topic file too, if there is none.
    Add(Text),
    Change(Selector, Text),
    /// Puts the first where the second is.
    Move(Selector, Selector),
    /// Leaves its topic file.
    Remove(Selector),
    /// Renames its topic file, and every link to that.
    Rename(Selector, String),
    /// Moves the text at this line into a topic file.
    Extract(usize),
    /// Moves text out until the index fits.
    Tidy,
}

pub struct Edited {
    pub text: String,
    pub changes: Vec<TopicChange>,
}

/// What an edit does to the files beside the index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TopicChange {
    /// Adds a paragraph, creating the file if need be.
    Append {
        name: String,
        text: String,
    },
    Rewrite {
        name: String,
        text: String,
    },
    Rename {
        from: String,
        to: String,
    },
}

impl TopicChange {
    /// What [`Self::Append`] makes of a file.
    pub fn appended(existing: &str, text: &str) -> String {
        append(existing, text)
    }
}

impl Edit {
    pub fn apply(&self, text: &str, limits: Limits, folder: &Folder<'_>) -> Result<Edited, Error> {
        let memory = Memory::parse(text, limits);
        let find = |selector: &Selector| Ok(&memory.entries[selector.find(&memory.entries)?]);
        let mut writer = Writer { folder, changes: Vec::new() };
        let text = match self {
            Self::Add(new) => writer.add(&memory, text, new)?,
            Self::Change(entry, new) => change(&memory, text, find(entry)?, new, limits)?,
            Self::Move(entry, to) => {
                let (entry, to, mut splices) = (find(entry)?, find(to)?, Splices::default());
                let moved = &text[entry.place.span.clone()];
                match entry.line.cmp(&to.line) {
                    std::cmp::Ordering::Less => {
                        splices.insert(to.place.span.end, format!("\n{moved}"))
                    }
                    _ => splices.insert(to.place.span.start, format!("{moved}\n")),
                }
                if entry.line == to.line { text.to_owned() } else { remove(text, entry, splices) }
            }
            Self::Remove(entry) => remove(text, find(entry)?, Splices::default()),
            Self::Rename(entry, name) => writer.rename(text, &find(entry)?.file, name)?,
            Self::Extract(line) => writer.extract(&memory, text, *line)?,
            Self::Tidy => writer.tidy(&memory, text, limits),
        };
        Ok(Edited { text, changes: writer.changes })
    }
}

impl Entry {
    /// Its parts as they are written, for a form to start from.
    pub fn source(&self, text: &str) -> Text {
        let (title, hook) = (&text[self.place.link.title.clone()], &text[self.place.hook.clone()]);
        Text {
            title: Some(title.to_owned()),
            file: Some(self.file.clone()),
            hook: Some(hook.to_owned()),
            section: self.section.clone(),
        }
    }
}

fn link_title(title: &str) -> String {
    let bare = inline(title)
        .replace(r"\[", "[")
        .replace(r"\]", "]")
        .replace('[', r"\[")
        .replace(']', r"\]");
    // An unpaired backtick, or a last backslash, would swallow the bracket that ends the title.
    let bare = if bare.matches('`').count() % 2 == 1 { bare.replace('`', "'") } else { bare };
    if bare.ends_with('\\') { bare + " " } else { bare }
}

/// The file's own way of parting a link from its hook.
fn separator<'a>(memory: &Memory, text: &'a str) -> &'a str {
    let between = |entry: &Entry| &text[entry.place.link.span.end..entry.place.hook.start];
    memory
        .entries
        .iter()
        .rev()
        .map(between)
        .find(|own| own.ends_with(' ') && !own.trim().is_empty() && !own.contains(['*', '_']))
        .unwrap_or(" — ")
}

fn entry_line(memory: &Memory, text: &str, title: &str, file: &str, hook: &str) -> String {
    let model = memory.entries.last().map(|entry| &entry.place);
    let bullet = model
        .and_then(|place| {
            ["* ", "+ "].into_iter().find(|mark| text[place.span.clone()].starts_with(mark))
        })
        .unwrap_or("- ");
    let is_dotted = model.is_none_or(|place| text[place.link.target.clone()].starts_with("./"));
    let hook =
        if hook.is_empty() { String::new() } else { format!("{}{hook}", separator(memory, text)) };
    format!(
        "{bullet}[{}]({}{}){hook}",
        link_title(title),
        if is_dotted { "./" } else { "" },
        encode(file)
    )
}

fn remove(text: &str, entry: &Entry, mut splices: Splices) -> String {
    let span = &entry.place.span;
    splices.replace(
        if span.end < text.len() {
            span.start..span.end + 1
        } else {
            span.start.saturating_sub(1)..span.end
        },
        "",
    );
    splices.apply(text)
}

/// At the end of that section, which is added if it is new, or else after the last entry.
fn insert(memory: &Memory, text: &str, section: Option<&str>, entry: &str) -> String {
    let section = section.map(str::trim).filter(|name| !name.is_empty());
    let is_it = |name: &str| section.is_none_or(|wanted| folded(wanted) == folded(name));
    let mut splices = Splices::default();
    let heading = memory.parts.iter().find_map(|part| {
        if let Part::Heading { title, line } = part { is_it(title).then_some(*line) } else { None }
    });
    match (
        memory.entries.iter().rfind(|entry| is_it(entry.section.as_deref().unwrap_or_default())),
        section,
        heading,
    ) {
        (Some(last), ..) => splices.insert(last.place.span.end, format!("\n{entry}")),
        (None, Some(_), Some(line)) => {
            let lines = markdown::lines(text);
            let own = lines[line..]
                .iter()
                .position(|line| line.heading().is_some())
                .map_or(lines.len(), |next| line + next);
            splices.insert(
                markdown::span(markdown::without_trailer(&lines[line - 1..own])).end,
                format!("\n\n{entry}"),
            );
        }
        (None, Some(name), None) => {
            return append(text, &format!("## {}\n\n{entry}", inline(name)));
        }
        (None, None, _) => return append(text, entry),
    }
    splices.apply(text)
}

fn change(
    memory: &Memory,
    text: &str,
    entry: &Entry,
    new: &Text,
    limits: Limits,
) -> Result<String, Error> {
    let (place, mut splices) = (&entry.place, Splices::default());
    if [&new.title, &new.file].into_iter().flatten().any(|words| words.trim().is_empty()) {
        return Err(Error::EmptyText);
    }
    if place.link.is_inline() {
        new.title
            .iter()
            .for_each(|title| splices.replace(place.link.title.clone(), link_title(title)));
        new.file.iter().for_each(|file| {
            splices.replace(
                place.link.target.clone(),
                place.link.retarget(text, file.trim().trim_start_matches("./")),
            )
        });
    } else if new.title.is_some() || new.file.is_some() {
        let (title, file) =
            (new.title.as_ref().unwrap_or(&entry.title), new.file.as_ref().unwrap_or(&entry.file));
        splices.replace(
            place.link.span.clone(),
            format!("[{}]({})", link_title(title), encode(file.trim())),
        );
    }
    if let Some(hook) = &new.hook {
        let is_bare =
            text[place.link.span.end..place.hook.start].trim_matches(['*', '_', ' ']).is_empty()
                && place.hook.is_empty();
        splices.replace(
            place.hook.clone(),
            format!("{}{}", if is_bare { separator(memory, text) } else { "" }, inline(hook)),
        );
    }
    if new.section.is_none() || new.section == entry.section {
        return Ok(splices.apply(text));
    }
    let (moved, rest) =
        (splices.apply_within(text, place.span.clone()), remove(text, entry, Splices::default()));
    Ok(insert(&Memory::parse(&rest, limits), &rest, new.section.as_deref(), &moved))
}

/// Makes the edits that reach beyond the index.
pub(super) struct Writer<'a> {
    folder: &'a Folder<'a>,
    pub changes: Vec<TopicChange>,
}

impl Writer<'_> {
    /// A plain name that every system accepts, so that no edit can reach outside the folder.
    pub fn is_topic_name(name: &str) -> bool {
        is_markdown(name)
            && !name.starts_with('.')
            && name.len() <= 200
            && folded(name) != "memory.md"
            && !name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c))
    }

    fn unused_name(&self, title: &str) -> String {
        let words = folded(title);
        let words: Vec<&str> =
            words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let slug: String = words.join("-").chars().take(40).collect();
        // On a system that ignores case, these would be files that an agent loads by itself.
        let stem = if ["", "memory", "claude", "agents", "gemini", "con", "aux", "nul", "prn"]
            .contains(&slug.as_str())
        {
            "notes"
        } else {
            slug.trim_end_matches('-')
        };
        let is_planned = |name: &str| {
            self.changes.iter().any(
                |change| matches!(change, TopicChange::Append { name: own, .. } if own == name),
            )
        };
        let mut names =
            (1..).map(
                |count| {
                    if count == 1 { format!("{stem}.md") } else { format!("{stem}-{count}.md") }
                },
            );
        names
            .find(|name| !self.folder.has(name) && !is_planned(name))
            .expect("the names do not run out")
    }

    fn write_topic(&mut self, name: &str, title: &str, hook: &str, body: &str) {
        let quoted = |words: &str| serde_json::Value::from(markdown::plain(words));
        let text = format!(
            "---\nname: {}\ndescription: {}\ntype: project\n---\n\n{body}",
            quoted(title),
            quoted(hook)
        );
        self.changes.push(TopicChange::Append { name: name.to_owned(), text });
    }

    /// A new topic file with this body. Returns the line for the index.
    pub fn create(
        &mut self,
        memory: &Memory,
        text: &str,
        title: &str,
        hook: &str,
        body: &str,
    ) -> String {
        let name = self.unused_name(title);
        self.write_topic(&name, title, hook, body);
        entry_line(memory, text, title, &name, hook)
    }

    fn add(&mut self, memory: &Memory, text: &str, new: &Text) -> Result<String, Error> {
        let title = new
            .title
            .as_deref()
            .filter(|title| !title.trim().is_empty())
            .ok_or(Error::EmptyText)?;
        let hook = inline(new.hook.as_deref().unwrap_or_default());
        let given = new
            .file
            .as_deref()
            .map(|name| name.trim().trim_start_matches("./"))
            .filter(|name| !name.is_empty());
        let name = given.map_or_else(|| self.unused_name(title), str::to_owned);
        if !self.folder.has(&name) {
            if !Self::is_topic_name(&name) {
                return Err(Error::BadTopicName { name });
            }
            self.write_topic(
                &name,
                title,
                &hook,
                &markdown::block(if hook.is_empty() { title } else { &hook }, 0),
            );
        }
        Ok(insert(
            memory,
            text,
            new.section.as_deref(),
            &entry_line(memory, text, title, &name, &hook),
        ))
    }

    fn rename(&mut self, text: &str, from: &str, to: &str) -> Result<String, Error> {
        let to = to.trim().trim_start_matches("./");
        let to = if is_markdown(to) { to.to_owned() } else { format!("{to}.md") };
        if let Some(bad) = [from, &to].into_iter().find(|name| !Self::is_topic_name(name)) {
            return Err(Error::BadTopicName { name: bad.to_owned() });
        } else if self.folder.has(&to) {
            return Err(Error::TopicExists { name: to });
        }
        let relink = |text: &str| {
            let mut splices = Splices::default();
            for link in links(text).iter().filter(|link| link.file.as_deref() == Some(from)) {
                splices.replace(link.target.clone(), link.retarget(text, &to));
            }
            splices.apply(text)
        };
        self.changes.push(TopicChange::Rename { from: from.to_owned(), to: to.clone() });
        for (name, old) in &self.folder.topics {
            let (name, text) = (if name == from { &to } else { name }.clone(), relink(old));
            self.changes.extend((text != *old).then_some(TopicChange::Rewrite { name, text }));
        }
        Ok(relink(text))
    }
}
