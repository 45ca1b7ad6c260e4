//! Writes facts into a project's files, in such a way that the agent loads them again.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use ctxpane_documents::instructions::{self, inert};
use ctxpane_language::{Language, say};
use ctxpane_store::{Change, TextFile};
use ctxpane_text::{DiffLine, diff, shorten};

use super::loaded::real;
use super::{Conflict, Fact, FactId, Kind, Loads, Outlook, Places};
use crate::files::{Edit, Selector, decisions, memory, progress};
use crate::{Error, Workbench, wording};

/// A longer file costs too much on every request to be imported for the sake of a few lines.
const LARGEST_IMPORT_TOKENS: u64 = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Decisions,
    Memory,
    Instructions,
    Progress,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub facts: Vec<FactId>,
    /// With none, each goes where its kind belongs, and one that is in a file already stays there.
    pub target: Option<Target>,
    /// Adds an import or a pinned line where the agent would not load the file by itself.
    pub reloads: bool,
}

#[derive(Clone, Debug)]
pub struct Keeping {
    pub changes: Vec<Change>,
    pub diffs: Vec<FileDiff>,
    /// What it adds to every request.
    pub tokens: u64,
}

#[derive(Clone, Debug)]
pub struct FileDiff {
    pub name: String,
    pub lines: Vec<DiffLine>,
}

impl Target {
    pub const ALL: [Self; 4] = [Self::Decisions, Self::Memory, Self::Instructions, Self::Progress];

    pub fn usual(fact: &Fact) -> Self {
        if fact.said.kind == Kind::Todo { Self::Progress } else { Self::Decisions }
    }
}

/// The files as they would be.
struct Draft<'a> {
    workbench: &'a Workbench,
    places: &'a Places,
    model: &'a str,
    files: Vec<(PathBuf, TextFile, String)>,
    others: Vec<Change>,
}

impl Workbench {
    /// What an order would change. Nothing is written.
    pub fn plan_keeping(&self, outlook: &Outlook, order: &Order) -> Result<Keeping, Error> {
        let folder = || outlook.snapshot.outline.folder.clone().unwrap_or_default();
        let places =
            outlook.places.as_ref().ok_or_else(|| Error::NoProject { folder: folder() })?;
        let mut draft = Draft {
            workbench: self,
            places,
            model: &outlook.snapshot.contents.model,
            files: Vec::new(),
            others: Vec::new(),
        };
        let before = draft.loaded_tokens();
        let (mut homes, mut todos) = (Vec::<(PathBuf, String)>::new(), Vec::new());
        let (mut replaced, mut outdated) = (HashSet::new(), Vec::new());
        for &id in &order.facts {
            let fact = outlook.fact(id).ok_or_else(|| Error::NoSuchFact { name: id.short() })?;
            let (target, words) =
                (order.target.unwrap_or(Target::usual(fact)), inert(&fact.statement()));
            let path = real(places.file(target));
            let original = fact.wording.as_ref().map(|_| &fact.said);
            outdated
                .extend(fact.replaces.iter().chain(original).map(|old| inert(&old.statement())));
            if let Some(file) =
                fact.file.as_ref().filter(|file| order.target.is_none() || file.path == path)
            {
                homes.extend((file.loads >= Loads::Garbled).then(|| (file.path.clone(), words)));
                continue;
            }
            match target {
                Target::Decisions => {
                    let replaces = fact.conflict.as_ref().filter(|conflict| {
                        conflict.place.path == path && replaced.insert(conflict.index)
                    });
                    draft.edit(&path, &decision(outlook, fact, replaces))?;
                }
                Target::Memory => {
                    let (title, file) = (
                        wording::compaction::kind(language_of(&words), fact.said.kind),
                        format!("fact-{}.md", id.short()),
                    );
                    let entry = memory::Text {
                        title: Some(title),
                        file: Some(file),
                        hook: Some(words.clone()),
                        section: None,
                    };
                    draft.edit(&path, &Edit::Memory(memory::Edit::Add(entry)))?;
                }
                Target::Progress => todos.push(words.clone()),
                Target::Instructions => {}
            }
            homes
                .extend((order.reloads || target == Target::Instructions).then_some((path, words)));
        }
        if !todos.is_empty() {
            let what = if let [only] = &todos[..] {
                only.clone()
            } else {
                format!(
                    "{}\n- {}",
                    say!(language_of(&todos[0]), "kept-from-session"),
                    todos.join("\n- ")
                )
            };
            draft.edit(
                &real(places.file(Target::Progress)),
                &Edit::Progress(progress::Note { what, ..Default::default() }),
            )?;
        }
        for words in outdated {
            let (.., text) = draft.file(&real(&places.loading.instructions))?;
            *text = instructions::unpin(text, &words);
        }
        draft.make_loaded(&homes)?;
        let tokens = draft.loaded_tokens().saturating_sub(before);
        draft.finish(tokens)
    }

    /// As one action. If someone else writes first, it is planned again on what they wrote.
    pub fn keep(&self, outlook: &Outlook, order: &Order) -> Result<Keeping, Error> {
        const ATTEMPTS: usize = 20;
        let attempt = || {
            let keeping = self.plan_keeping(outlook, order)?;
            let root = outlook.places.as_ref().map_or(Path::new("."), |places| &places.root);
            self.save("compaction save".to_owned(), root, keeping.changes.clone()).map(|()| keeping)
        };
        (1..ATTEMPTS)
            .map(|_| attempt())
            .find(|outcome| !outcome.as_ref().is_err_and(Error::is_outside_change))
            .unwrap_or_else(attempt)
    }

    /// Takes back this very save, whatever was saved elsewhere since. Refuses if one of its files has changed.
    pub fn take_back(&self, outlook: &Outlook, keeping: &Keeping) -> Result<(), Error> {
        let root = outlook.places.as_ref().map_or(Path::new("."), |places| &places.root);
        self.save("undo".to_owned(), root, keeping.changes.iter().map(Change::reversed).collect())
    }
}

/// What goes into a file is in the fact's own language, whatever that of the interface.
fn language_of(words: &str) -> Language {
    if ctxpane_documents::is_korean(words) { Language::Korean } else { Language::English }
}

fn decision(outlook: &Outlook, fact: &Fact, replaced: Option<&Conflict>) -> Edit {
    const LONGEST_TITLE: usize = 70;
    let has_reason = fact.wording.is_none() && fact.said.reason.is_some();
    let point = inert(&if has_reason { fact.said.point() } else { fact.statement() });
    let title = inert(&shorten(&point, LONGEST_TITLE));
    let why = inert(&wording::compaction::reason(language_of(&point), fact, &outlook.snapshot));
    let entry = decisions::Text {
        what: (point != title).then_some(point),
        title: Some(title),
        why: Some(why),
        status: None,
    };
    Edit::Decisions(match replaced {
        Some(conflict) => decisions::Edit::Supersede(
            Selector::Seen { index: conflict.index, title: conflict.title.clone() },
            entry,
        ),
        None => decisions::Edit::Add(entry),
    })
}

impl Draft<'_> {
    fn file(&mut self, path: &Path) -> Result<&mut (PathBuf, TextFile, String), Error> {
        let place = self.files.iter().position(|(own, ..)| own == path).unwrap_or(self.files.len());
        if place == self.files.len() {
            let file = TextFile::read(path)?;
            self.files.push((path.to_owned(), file.clone(), file.text));
        }
        Ok(&mut self.files[place])
    }

    fn edit(&mut self, path: &Path, edit: &Edit) -> Result<(), Error> {
        let (_, file, text) = self.file(path)?;
        let plan = edit.plan(path, file, text)?;
        *text = plan.text;
        self.others.extend(plan.others);
        Ok(())
    }

    fn loaded(&self) -> Vec<super::loaded::Part> {
        let planned = |path: &Path| {
            self.files.iter().find(|(own, ..)| own == path).map(|(.., text)| text.clone())
        };
        self.workbench.loaded(&self.places.loading, &planned)
    }

    fn loaded_tokens(&self) -> u64 {
        self.loaded().iter().map(|part| self.workbench.tokens(part.text.trim(), self.model)).sum()
    }

    fn is_loaded(&self, path: &Path) -> bool {
        self.loaded().iter().any(|part| part.path == path && part.is_whole)
    }

    /// `homes` are the words of each fact, with the file that they are in.
    fn make_loaded(&mut self, homes: &[(PathBuf, String)]) -> Result<(), Error> {
        let instructions = real(&self.places.loading.instructions);
        let (mut pinned, mut known) = (Vec::new(), HashMap::new());
        for (path, words) in homes {
            if !known.contains_key(path) {
                known.insert(
                    path,
                    *path != instructions
                        && (self.is_loaded(path) || self.import(path, &instructions)?),
                );
            }
            pinned.extend((!known[path]).then(|| words.clone()));
        }
        if pinned.is_empty() {
            return Ok(());
        }
        // The end of the file may be past the agent's limit, or in a comment that is never closed.
        for is_first in [false, true] {
            let (.., text) = self.file(&instructions)?;
            let before = std::mem::replace(text, instructions::pin(text, &pinned, is_first));
            let loaded = self
                .loaded()
                .into_iter()
                .find(|part| part.path == instructions)
                .map(|part| part.text)
                .unwrap_or_default();
            if pinned.iter().all(|words| loaded.contains(&instructions::bullet(words))) {
                return Ok(());
            }
            self.file(&instructions)?.2 = before;
        }
        let is_utf8 = self.file(&instructions)?.1.is_utf8();
        Err(Error::NotLoaded { path: instructions, is_utf8 })
    }

    /// Whether it could be imported. Progress notes only grow, and a file's secrets stay out of the box.
    fn import(&mut self, path: &Path, instructions: &Path) -> Result<bool, Error> {
        let is_lasting = [Target::Decisions, Target::Memory]
            .iter()
            .any(|&target| real(self.places.file(target)) == path);
        let inside = instructions
            .parent()
            .and_then(|folder| path.strip_prefix(folder).ok())
            .and_then(Path::to_str);
        let Some(name) = inside.filter(|name| {
            is_lasting
                && self.places.loading.import_depth > 0
                && !name.contains(char::is_whitespace)
        }) else {
            return Ok(false);
        };
        let text = self.file(path)?.2.clone();
        if self.workbench.tokens(&text, self.model) > LARGEST_IMPORT_TOKENS
            || !ctxpane_redact::secrets(&text).is_empty()
            || !instructions::imports(&text).is_empty()
        {
            return Ok(false);
        }
        let (.., own) = self.file(instructions)?;
        let before = std::mem::replace(
            own,
            instructions::pin(own, &[format!("@./{}", name.replace('\\', "/"))], false),
        );
        let is_loaded = self.is_loaded(path);
        if !is_loaded {
            self.file(instructions)?.2 = before;
        }
        Ok(is_loaded)
    }

    fn finish(self, tokens: u64) -> Result<Keeping, Error> {
        let (mut changes, mut diffs) = (Vec::new(), Vec::new());
        let name = |path: &Path| self.places.name(path, self.workbench);
        let is_linked_out = |own: &&Path| {
            own.starts_with(&self.places.root) && !real(own).starts_with(&self.places.root)
        };
        for (path, file, text) in self.files.iter().filter(|(_, file, text)| file.text != *text) {
            if let Some(link) = Target::ALL
                .map(|target| self.places.file(target))
                .into_iter()
                .filter(is_linked_out)
                .find(|own| real(own) == *path)
            {
                return Err(Error::LinkedOut { path: link.to_owned() });
            }
            changes.push(Change::new(
                path,
                file.bytes.clone(),
                Some(file.encode(text).map_err(|cause| cause.at(path))?),
            ));
            diffs.push(FileDiff { name: name(path), lines: diff(&file.text, text) });
        }
        for change in self.others {
            let [before, after] = [&change.before, &change.after]
                .map(|bytes| TextFile::from_bytes(bytes.clone()).text);
            diffs.push(FileDiff { name: name(&change.path), lines: diff(&before, &after) });
            changes.push(change);
        }
        Ok(Keeping { changes, diffs, tokens })
    }
}
