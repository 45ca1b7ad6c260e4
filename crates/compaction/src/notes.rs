//! The project's files, as far as they hold a fact or contradict it.

use std::path::PathBuf;
use std::sync::OnceLock;

use ctxpane_documents::decisions::{Claim, Decision, Status};
use ctxpane_facts::{Gist, Passage};
use foldhash::HashMap;
use rayon::prelude::*;

use crate::{Fact, FactId};

#[derive(Default)]
pub struct Notes {
    files: Vec<Note>,
    decisions: Vec<Standing>,
    looked_up: HashMap<(FactId, Option<String>), Found>,
}

type Found = (Option<Mention>, Option<Conflict>);

pub struct Note {
    pub path: PathBuf,
    /// As it is shown.
    pub name: String,
    pub loads: Loads,
    text: String,
    passage: OnceLock<Passage>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub path: PathBuf,
    pub name: String,
    pub line: usize,
    pub loads: Loads,
}

/// When the agent reads a file by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loads {
    Always,
    /// The running session goes on with what the file said at its start.
    OnResume,
    /// Agents read UTF-8, and these words are in another encoding.
    Garbled,
    Never,
}

/// A decision in force that says otherwise.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// Its place among the entries of its file.
    pub index: usize,
    pub id: Option<String>,
    pub title: String,
    pub place: Mention,
}

struct Standing {
    conflict: Conflict,
    what: String,
    meaning: OnceLock<(Claim, Gist)>,
}

impl Note {
    /// `text` has a blank line in place of each that does not count.
    pub fn new(path: PathBuf, name: String, text: &str, loads: Loads) -> Self {
        Self {
            path,
            name,
            loads,
            text: ctxpane_text::composed(text).into_owned(),
            passage: OnceLock::new(),
        }
    }

    fn at(&self, line: usize) -> Mention {
        Mention { path: self.path.clone(), name: self.name.clone(), line, loads: self.loads }
    }

    /// A file has many lines to match by chance, so only much the same words count.
    fn mention(&self, fact: &Fact) -> Option<Mention> {
        let (passage, said) =
            (self.passage.get_or_init(|| Passage::new(&self.text)), fact.meaning());
        let quoted =
            [said.statement(), said.point()].iter().find_map(|words| passage.quotation(words));
        let judged = quoted
            .or_else(|| said.gist.stands_alone(2).then(|| passage.judge(&said.gist, said.kind)))?;
        Some(self.at(judged.nearest.filter(|_| judged.is_close)?.1))
    }
}

impl Notes {
    pub fn add(&mut self, note: Note, decisions: &[Decision]) {
        let active =
            decisions.iter().enumerate().filter(|(_, entry)| entry.status == Status::Active);
        self.decisions.extend(active.map(|(index, entry)| Standing {
            conflict: Conflict {
                index,
                id: entry.id.clone(),
                title: entry.title.clone(),
                place: note.at(entry.line),
            },
            what: entry.what.clone(),
            meaning: OnceLock::new(),
        }));
        self.files.push(note);
        self.files.sort_by_key(|note| note.loads);
    }

    pub(crate) fn look_up(&mut self, facts: &mut [Fact]) {
        let key = |fact: &Fact| (fact.said.id, fact.wording.clone());
        let missing: Vec<&Fact> =
            facts.iter().filter(|fact| !self.looked_up.contains_key(&key(fact))).collect();
        let find = |fact: &Fact| {
            (
                key(fact),
                (self.files.iter().find_map(|note| note.mention(fact)), self.conflict_with(fact)),
            )
        };
        let found: Vec<_> = missing.into_par_iter().with_min_len(16).map(find).collect();
        self.looked_up.extend(found);
        for fact in facts {
            (fact.file, fact.conflict) = self.looked_up[&key(fact)].clone();
        }
    }

    fn conflict_with(&self, fact: &Fact) -> Option<Conflict> {
        let said = fact.meaning();
        let contradicts = |standing: &&Standing| {
            let title = &standing.conflict.title;
            let (claim, gist) = standing
                .meaning
                .get_or_init(|| (Claim::of(title, &standing.what), Gist::of(title)));
            said.claim().contradicts(claim) || said.gist.revises(gist, false)
        };
        Some(
            self.decisions
                .iter()
                .filter(|_| said.kind.settles())
                .rfind(contradicts)?
                .conflict
                .clone(),
        )
    }
}
