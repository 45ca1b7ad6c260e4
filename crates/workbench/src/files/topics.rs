//! The files beside a memory index.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ctxpane_documents::memory::{Folder, TopicChange};
use ctxpane_store::{Cause, Change, TextFile};
use ctxpane_text::composed;

use super::kind::is_memory_folder;
use super::{DocumentError, FileKind};
use crate::Error;

pub(super) fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

pub(super) struct Topics {
    index: PathBuf,
    /// By composed name, as a file made on macOS may have its Hangul decomposed.
    beside: BTreeMap<String, PathBuf>,
}

impl Topics {
    pub fn of(index: &Path) -> Self {
        let index = std::path::absolute(index).unwrap_or_else(|_| index.to_owned());
        let named =
            |path: PathBuf| Some((composed(path.file_name()?.to_str()?).into_owned(), path));
        Self {
            beside: children(index.parent().unwrap_or(&index))
                .into_iter()
                .filter_map(named)
                .collect(),
            index,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.beside.get(name).cloned().unwrap_or_else(|| self.index.with_file_name(name))
    }

    pub fn with_folder<T>(&self, work: impl FnOnce(&Folder<'_>) -> T) -> T {
        let is_own_folder = self.index.parent().is_some_and(is_memory_folder);
        // Beside an index at the top of a project lie README.md and its like.
        let is_topic = |name: &str| match FileKind::of(Path::new(name)) {
            None if name.to_lowercase().ends_with(".md") => {
                is_own_folder && !name.eq_ignore_ascii_case("README.md")
                    || name[..name.len() - 3]
                        .contains(|c: char| c.is_alphabetic() && !c.is_uppercase())
                        && !name.to_lowercase().starts_with("readme")
            }
            _ => false,
        };
        let topics =
            self.beside.iter().filter(|(name, path)| is_topic(name) && **path != self.index);
        let topics = topics
            .filter_map(|(name, path)| Some((name.clone(), TextFile::read(path).ok()?.text)))
            .collect();
        work(&Folder { topics, exists: Some(&|name| self.path(name).exists()) })
    }

    pub fn changes(&self, changes: Vec<TopicChange>) -> Result<Vec<Change>, Error> {
        // For each file: as it is, the file whose encoding it is to have, and its new text.
        let mut planned: BTreeMap<PathBuf, (TextFile, TextFile, Option<String>)> = BTreeMap::new();
        let mut sources = BTreeMap::new();
        let open = |name: &str| -> Result<PathBuf, Error> {
            let path = self.path(name);
            // A link could lead an edit out of the folder.
            if path.is_symlink() {
                return Err(Error::Document {
                    path: self.index.clone(),
                    cause: DocumentError::BadTopicName { name: name.to_owned() },
                });
            }
            Ok(path)
        };
        for change in changes {
            let (TopicChange::Append { name, .. }
            | TopicChange::Rewrite { name, .. }
            | TopicChange::Rename { from: name, .. }) = &change;
            let path = open(name)?;
            let (file, form, text) = match planned.remove(&path) {
                Some(known) => known,
                None => TextFile::read(&path)
                    .map(|file| (file.clone(), file.clone(), Some(file.text)))?,
            };
            let text = match change {
                TopicChange::Append { text: added, .. } => {
                    Some(TopicChange::appended(&text.unwrap_or_default(), &added))
                }
                TopicChange::Rewrite { text, .. } => Some(text),
                TopicChange::Rename { .. } if !file.exists() => {
                    return Err(Cause::Missing.at(path).into());
                }
                TopicChange::Rename { to, .. } => {
                    planned.insert(open(&to)?, (TextFile::from_bytes(None), form.clone(), text));
                    sources.insert(self.path(&to), path.clone());
                    None
                }
            };
            planned.insert(path, (file, form, text));
        }
        let change =
            |(path, (file, form, text)): (PathBuf, (TextFile, TextFile, Option<String>))| {
                let bytes = text
                    .map(|text| form.encode(&text))
                    .transpose()
                    .map_err(|cause| cause.at(&path))?;
                Ok(Change::new(&path, file.bytes, bytes)
                    .as_private_as(sources.get(&path).unwrap_or(&self.index)))
            };
        planned.into_iter().map(change).collect()
    }
}
