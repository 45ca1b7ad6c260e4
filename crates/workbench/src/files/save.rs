//! Reading, changing and reverting files, each change as one action of the store.

use std::path::Path;

use ctxpane_store::{Action, Cause, Change, Store, TextFile, Version};

use super::document::Plan;
use super::{Document, Edit, FileKind};
use crate::{Error, Workbench, own_folder};

impl Workbench {
    pub(crate) fn store(&self) -> Result<Store, Error> {
        Ok(Store::open(&own_folder(&self.environment))?)
    }

    pub(crate) fn existing_store(&self) -> Result<Option<Store>, Error> {
        Ok(Store::existing(&own_folder(&self.environment))?)
    }

    /// Reads a file as that kind, whatever its name.
    pub fn document(&self, kind: FileKind, path: &Path) -> Result<(TextFile, Document), Error> {
        let file =
            Some(TextFile::read(path)?).filter(TextFile::exists).ok_or(Cause::Missing.at(path))?;
        match Document::parse(kind, &file, &file.text) {
            Document::Invalid(cause) => Err(Error::Document { path: path.to_owned(), cause }),
            document => Ok((file, document)),
        }
    }

    /// What an edit would change, the file itself first.
    pub fn preview(&self, path: &Path, edit: &Edit) -> Result<Vec<Change>, Error> {
        let file = TextFile::read(path)?;
        if !file.exists() && !edit.adds() {
            return Err(Cause::Missing.at(path).into());
        }
        edit.plan(path, &file, &file.text)?.changes(path, &file, &file)
    }

    /// Makes an edit from `folder`. If someone else writes first, it is made again on what they wrote.
    pub fn edit(&self, path: &Path, edit: &Edit, folder: &Path) -> Result<Vec<Change>, Error> {
        const ATTEMPTS: usize = 200;
        let attempt = || {
            let changes = self.preview(path, edit)?;
            self.save(edit.label(), folder, changes.clone()).map(|()| changes)
        };
        let mut outcomes = std::iter::repeat_with(attempt).take(ATTEMPTS);
        outcomes
            .find(|outcome| !outcome.as_ref().is_err_and(Error::is_outside_change))
            .unwrap_or_else(|| Err(Cause::Changed.at(path).into()))
    }

    pub(crate) fn save(
        &self,
        label: String,
        folder: &Path,
        changes: Vec<Change>,
    ) -> Result<(), Error> {
        Ok(self.store()?.save(&Action { label, folder: folder.to_owned(), changes })?)
    }

    /// The label of the action that was reverted, and the changes that reverted it.
    pub fn undo(&self, folder: &Path) -> Result<(String, Vec<Change>), Error> {
        let undone =
            self.existing_store()?.ok_or(ctxpane_store::Error::NothingToUndo)?.undo(folder)?;
        Ok((undone.label, undone.changes))
    }

    /// Newest first.
    pub fn versions(&self, path: &Path) -> Result<Vec<Version>, Error> {
        Ok(self
            .existing_store()?
            .map(|store| store.versions(path))
            .transpose()?
            .unwrap_or_default())
    }

    /// The change that would bring back a version, numbered from 1 for the oldest.
    pub fn way_back(&self, path: &Path, number: usize) -> Result<Change, Error> {
        let versions = self.versions(path)?;
        let version = versions.len().checked_sub(number).and_then(|index| versions.get(index));
        let bytes = self.store()?.bytes_of(
            version.ok_or(Error::NoSuchVersion { asked: number, versions: versions.len() })?,
        )?;
        Ok(Change::new(path, TextFile::read(path)?.bytes, Some(bytes)))
    }

    pub fn restore(&self, change: Change, folder: &Path) -> Result<(), Error> {
        self.save("restore".to_owned(), folder, vec![change])
    }
}

impl Plan {
    /// The text is written as `form` was, over `present`.
    pub fn changes(
        self,
        path: &Path,
        form: &TextFile,
        present: &TextFile,
    ) -> Result<Vec<Change>, Error> {
        let is_same = present.exists() && self.text == present.text;
        let bytes = if is_same {
            present.bytes.clone()
        } else {
            Some(form.encode(&self.text).map_err(|cause| cause.at(path))?)
        };
        Ok([Change::new(path, present.bytes.clone(), bytes)]
            .into_iter()
            .chain(self.others)
            .collect())
    }
}
