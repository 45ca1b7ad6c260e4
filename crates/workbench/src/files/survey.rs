//! All of a project's files, each with what is wrong in it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctxpane_store::{Cause, TextFile};
use rayon::prelude::*;

use super::topics::Topics;
use super::{Document, DocumentError, FileKind, Finding, progress};
use crate::{Error, Workbench};

#[derive(Debug)]
pub struct Survey {
    pub root: PathBuf,
    pub files: Vec<Surveyed>,
    /// Where each kind that the project lacks would go.
    pub missing: Vec<(FileKind, PathBuf)>,
}

#[derive(Debug)]
pub struct Surveyed {
    pub path: PathBuf,
    /// Its path from the project, or from the home folder.
    pub name: String,
    pub kind: FileKind,
    pub is_user_wide: bool,
    pub read: Result<Examined, Error>,
}

#[derive(Debug)]
pub struct Examined {
    pub text: Arc<str>,
    pub document: Document,
    pub tokens: u64,
    pub checks: Vec<Check>,
}

/// A finding, and the file that its line is in.
#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub path: PathBuf,
    pub finding: Finding,
}

impl Workbench {
    /// `folder` and all below it, with what the agents keep about its project elsewhere.
    pub fn survey(&self, folder: &Path, model: &str) -> Result<Survey, Error> {
        let root = dunce::canonicalize(folder).map_err(Error::at(folder))?;
        if !root.is_dir() {
            return Err(Cause::Io(std::io::ErrorKind::NotADirectory.into()).at(root).into());
        }
        let read = |file: super::discover::Located| Surveyed {
            name: file
                .path
                .strip_prefix(&root)
                .map_or_else(|_| self.abbreviate(&file.path), |inside| self.abbreviate(inside)),
            read: TextFile::read(&file.path)
                .map(|own| {
                    self.examine(&file.path, file.kind, &own, own.text.as_str().into(), model)
                })
                .map_err(Error::from),
            path: file.path,
            kind: file.kind,
            is_user_wide: file.is_user_wide,
        };
        let mut survey = Survey {
            files: self.discover(&root).into_par_iter().map(read).collect(),
            missing: Vec::new(),
            root,
        };
        // Many tools have a features.json that has nothing to do with ours.
        let is_list = |own: &Examined| {
            !matches!(own.document, Document::Invalid(DocumentError::NoFeatureList))
        };
        survey.files.retain(|file| {
            !file.path.ends_with("features.json") || file.read.as_ref().is_ok_and(is_list)
        });
        let across: Vec<Vec<Check>> = survey
            .files
            .iter()
            .map(|file| {
                file.read.as_ref().map(|own| survey.across(&file.path, own)).unwrap_or_default()
            })
            .collect();
        for (file, checks) in survey.files.iter_mut().zip(across) {
            file.read.iter_mut().for_each(|own| own.checks.extend(checks.clone()));
        }
        let memory =
            self.memory_folders(&survey.root).into_iter().next().unwrap_or(survey.root.clone());
        let usual = [
            survey.root.join("feature_list.json"),
            survey.root.join("decisions.md"),
            survey.root.join("progress.md"),
            memory.join("MEMORY.md"),
        ];
        survey.missing = FileKind::HANDOFF
            .into_iter()
            .zip(usual)
            .filter(|(kind, _)| survey.main(*kind).is_none())
            .collect();
        Ok(survey)
    }

    /// With the findings that need no other document.
    pub(super) fn examine(
        &self,
        path: &Path,
        kind: FileKind,
        file: &TextFile,
        text: Arc<str>,
        model: &str,
    ) -> Examined {
        let document = Document::parse(kind, file, &text);
        let mut findings = match &document {
            Document::Features(features) => features.findings(),
            Document::Decisions(decisions) => decisions.findings(),
            Document::Memory(memory) => {
                Topics::of(path).with_folder(|folder| memory.findings(folder))
            }
            _ => Vec::new(),
        };
        findings.sort_by_key(|finding| finding.line);
        let checks =
            findings.into_iter().map(|finding| Check { path: path.to_owned(), finding }).collect();
        Examined { tokens: self.tokens(&text, model), text, document, checks }
    }

    /// With no model named, as Claude counts.
    pub fn tokens(&self, text: &str, model: &str) -> u64 {
        self.models.lookup(if model.is_empty() { "claude" } else { model }).counter.count(text)
    }
}

impl Survey {
    /// The project's own file of that kind: the one nearest to its top.
    pub fn main(&self, kind: FileKind) -> Option<&Surveyed> {
        self.files.iter().find(|file| file.kind == kind && !file.is_user_wide)
    }

    /// Where a progress entry for the project goes.
    pub fn progress_path(&self) -> PathBuf {
        self.main(FileKind::Progress)
            .map_or_else(|| self.root.join("progress.md"), |file| file.path.clone())
    }

    /// The feature list that these notes are about: of those that are nearest, the least deep.
    fn list_for(&self, notes: &Path) -> Option<&Surveyed> {
        let shared =
            |file: &&Surveyed| file.path.iter().zip(notes).take_while(|(a, b)| a == b).count();
        self.files.iter().rev().filter(|file| file.kind == FileKind::Features).max_by_key(shared)
    }

    /// Where notes and their feature list overlap, seen from either.
    pub(super) fn across(&self, path: &Path, own: &Examined) -> Vec<Check> {
        let compare = |notes_path: &Path, notes: &Examined, list: &Examined| match (
            &notes.document,
            &list.document,
        ) {
            (Document::Progress(log), Document::Features(features)) => {
                progress::compare(&notes.text, log, features)
                    .into_iter()
                    .map(|finding| Check { path: notes_path.to_owned(), finding })
                    .collect()
            }
            _ => Vec::new(),
        };
        match own.document {
            Document::Progress(_) => self
                .list_for(path)
                .and_then(|list| list.read.as_ref().ok())
                .map(|list| compare(path, own, list))
                .unwrap_or_default(),
            Document::Features(_) => {
                let notes = self.files.iter().filter(|file| {
                    file.kind == FileKind::Progress
                        && self.list_for(&file.path).is_some_and(|list| list.path == path)
                });
                notes
                    .filter_map(|file| Some(compare(&file.path, file.read.as_ref().ok()?, own)))
                    .flatten()
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}
