//! The user's and the project's glossary, which are kept in the vault in the form of their export.

use std::collections::BTreeSet;
use std::path::Path;

use ctxpane_redact::{Detector, Kind, Matching, Term};
use ctxpane_store::{Cause, Store, TextFile};
use serde::{Deserialize, Serialize};

use super::masker::Masker;
use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Project,
    /// It holds in every project.
    User,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub owner: Owner,
    pub term: Term,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    term: Vec<Written>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Written {
    words: Option<String>,
    pattern: Option<String>,
    figure_after: Option<String>,
    kind: Option<String>,
    phrase: Option<String>,
}

fn parse(text: &str, path: &Path) -> Result<Vec<Term>, Error> {
    let invalid = |reason: String| Error::Glossary { path: path.to_owned(), reason };
    let read = |Written { words, pattern, figure_after, kind, phrase }| {
        let (text, matching) = match (words, pattern, figure_after) {
            (Some(text), None, None) => (text, Matching::Words),
            (None, Some(text), None) => (text, Matching::Pattern),
            (None, None, Some(text)) => (text, Matching::Figure),
            _ => {
                return Err(invalid(
                    "a term has one of words, pattern and figure_after".to_owned(),
                ));
            }
        };
        let named = kind
            .map(|name| Kind::named(&name).ok_or_else(|| invalid(format!("unknown kind “{name}”"))))
            .transpose()?;
        Ok(Term { text, matching, kind: named.unwrap_or(matching.usual_kind()), phrase })
    };
    let file: File = toml::from_str(text).map_err(|error| invalid(error.to_string()))?;
    file.term.into_iter().map(read).collect()
}

fn written(terms: &[Term]) -> String {
    let write = |term: &Term| {
        let text = |matching| (term.matching == matching).then(|| term.text.clone());
        let (words, pattern, figure_after) =
            (text(Matching::Words), text(Matching::Pattern), text(Matching::Figure));
        Written {
            words,
            pattern,
            figure_after,
            kind: Some(term.kind.id()),
            phrase: term.phrase.clone(),
        }
    };
    toml::to_string(&File { term: terms.iter().map(write).collect() }).expect("strings alone")
}

fn is_same(a: &str, b: &str) -> bool {
    ctxpane_text::composed(a.trim()).to_lowercase()
        == ctxpane_text::composed(b.trim()).to_lowercase()
}

impl Masker {
    fn shelf(&self, owner: Owner) -> String {
        if owner == Owner::Project { self.project_name() } else { String::new() }
    }

    /// The project's and the user's, and then the terms of the folders at and above `places`.
    pub(super) fn read_glossaries(&mut self, store: &Store, places: &[&Path]) -> Result<(), Error> {
        let own = [Owner::Project, Owner::User].map(|owner| (self.shelf(owner), Some(owner)));
        let home = self.workbench.project_of(&self.workbench.environment.home).root;
        let roots: Vec<_> =
            places.iter().map(|place| self.workbench.project_of(place).root).collect();
        let folders = roots
            .iter()
            .flat_map(|root| root.ancestors().take_while(|folder| !home.starts_with(folder)));
        let others: BTreeSet<_> = folders
            .filter(|folder| *folder != self.project.root)
            .map(|folder| folder.to_string_lossy().into_owned())
            .collect();
        for (shelf, owner) in own.into_iter().chain(others.into_iter().map(|shelf| (shelf, None))) {
            if store.has_glossary(&shelf)? {
                let terms = parse(&self.vault()?.glossary(&shelf)?, Path::new(&shelf))?;
                self.terms.extend_from_slice(&terms);
                self.glossary.extend(
                    terms.into_iter().filter_map(|term| Some(Entry { owner: owner?, term })),
                );
            }
        }
        Ok(())
    }

    fn change(
        &mut self,
        owner: Owner,
        change: impl FnOnce(&mut Vec<Term>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let shelf = self.shelf(owner);
        self.vault()?.change_glossary(&shelf, |text| {
            let mut terms = parse(text, Path::new(&shelf))?;
            change(&mut terms).map(|()| written(&terms))
        })
    }

    /// Each takes the place of one with the same text. If any is bad, none is added.
    pub fn add_terms(&mut self, owner: Owner, new: Vec<Term>) -> Result<(), Error> {
        Detector::new(&new).map_err(Error::BadTerm)?;
        self.change(owner, |terms| {
            for mut term in new {
                term.text = ctxpane_text::composed(term.text.trim()).into_owned();
                term.phrase = term
                    .phrase
                    .map(|phrase| ctxpane_text::one_line(&phrase, 200))
                    .filter(|phrase| !phrase.is_empty());
                terms
                    .retain(|old| old.matching != term.matching || !is_same(&old.text, &term.text));
                terms.push(term);
            }
            Ok(())
        })
    }

    pub fn remove_term(&mut self, owner: Owner, text: &str) -> Result<(), Error> {
        self.change(owner, |terms| {
            match terms.extract_if(.., |term| is_same(&term.text, text)).count() {
                0 => Err(Error::NoSuchTerm { text: text.to_owned() }),
                _ => Ok(()),
            }
        })
    }

    /// As TOML, and in the clear.
    pub fn export(&self, owner: Owner) -> String {
        let entries = self.glossary.iter().filter(|entry| entry.owner == owner);
        written(&entries.map(|entry| entry.term.clone()).collect::<Vec<_>>())
    }

    /// How many terms the file had.
    pub fn import(&mut self, owner: Owner, path: &Path) -> Result<usize, Error> {
        let file =
            Some(TextFile::read(path)?).filter(TextFile::exists).ok_or(Cause::Missing.at(path))?;
        let terms = parse(&file.text, path)?;
        let count = terms.len();
        self.add_terms(owner, terms).map(|()| count)
    }
}
