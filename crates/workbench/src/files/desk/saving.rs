//! The desk's edits to entries, and all that it writes.

use std::path::PathBuf;
use std::sync::Arc;

use ctxpane_language::{Language, say};
use ctxpane_store::{Cause, Change, TextFile};

use super::{Desk, News};
use crate::Workbench;
use crate::files::document::{EMPTY_FEATURE_LIST, Plan};
use crate::files::{Edit, FileKind};

fn paths(changes: Vec<Change>) -> Vec<PathBuf> {
    changes.into_iter().map(|change| change.path).collect()
}

impl Desk {
    /// Changes the current file's text. An edit that reaches other files is saved at once, as one action.
    pub fn apply(&mut self, edit: Edit) {
        self.edits.extend(self.current.clone().map(|path| (path, edit)));
    }

    pub(super) fn start_edit(&mut self) {
        let Some((path, edit)) = self.edits.pop_front_if(|_| !self.is_editing) else { return };
        let Some(draft) = self.drafts.get(&path) else { return };
        let (base, text) = (draft.base.clone(), draft.text().to_owned());
        self.is_editing = true;
        self.ask(
            move |_| (edit.plan(&path, &base, &text), text, path, edit),
            |desk, (plan, text, path, edit)| {
                desk.is_editing = false;
                match (plan, desk.drafts.get_mut(&path)) {
                    (_, Some(draft)) if draft.text() != text => desk.edits.push_front((path, edit)),
                    (Ok(plan), Some(draft)) if plan.others.is_empty() => {
                        draft.set_text(&plan.text);
                        desk.news.push(News::Edited);
                    }
                    (Ok(plan), Some(_)) => desk.write(path, plan, Some(edit)),
                    (Err(error), _) => desk.news.push(News::Failed(error)),
                    (_, None) => {}
                }
            },
        );
    }

    pub fn save(&mut self) {
        if let Some(draft) = self.current() {
            self.write(
                draft.path.clone(),
                Plan { text: draft.text().to_owned(), others: Vec::new() },
                None,
            );
        }
    }

    fn write(&mut self, path: PathBuf, plan: Plan, edit: Option<Edit>) {
        let Some(draft) = self.drafts.get(&path) else { return };
        if draft.conflicts().is_some() {
            return self.news.push(News::Failed(Cause::Changed.at(path).into()));
        }
        let (base, disk, before) =
            (draft.base.clone(), draft.disk.clone(), draft.text().to_owned());
        let (label, folder, own) = (
            edit.as_ref().map_or("save".to_owned(), Edit::label),
            self.folder.clone().unwrap_or(path.clone()),
            path.clone(),
        );
        let save = move |workbench: &Workbench| {
            let changes = plan.changes(&own, &base, &disk)?;
            workbench.save(label, &folder, changes.clone())?;
            Ok((Arc::new(TextFile::from_bytes(changes[0].after.clone())), paths(changes)))
        };
        self.ask(save, move |desk, outcome: Result<_, crate::Error>| {
            let Some(draft) = desk.drafts.get_mut(&path) else { return };
            match (outcome, edit) {
                (Ok((file, saved)), edit) => {
                    match edit {
                        Some(_) => draft.take_up(&before, file),
                        None => draft.rest_on(file),
                    }
                    desk.news.push(News::Saved(saved));
                    desk.versions.is_some().then(|| desk.load_versions());
                    desk.refresh();
                }
                (Err(error), edit) if error.is_outside_change() => {
                    desk.reload(path.clone(), move |desk| match (edit, desk.drafts.get(&path)) {
                        (Some(edit), _) => desk.edits.push_front((path, edit)),
                        (None, Some(draft)) if draft.conflicts().is_none() => desk.write(
                            path,
                            Plan { text: draft.text().to_owned(), others: Vec::new() },
                            None,
                        ),
                        _ => {}
                    })
                }
                (Err(error), Some(_)) => desk.news.push(News::Failed(error)),
                (Err(error), None) => draft.error = Some(error),
            }
        });
    }

    pub fn create(&mut self, kind: FileKind, path: PathBuf, language: Language) {
        let text = match kind {
            FileKind::Features => EMPTY_FEATURE_LIST.to_owned(),
            kind => format!("# {}\n", say!(language, &format!("kind-{}", kind.id()))),
        };
        let folder = self.folder.clone().unwrap_or(path.clone());
        let create = move |workbench: &Workbench| {
            workbench
                .save(
                    "create".to_owned(),
                    &folder,
                    vec![Change::new(&path, None, Some(text.into()))],
                )
                .map(|()| path)
        };
        self.try_to(create, |desk, path| {
            desk.open(path);
            desk.refresh();
        });
    }

    /// Reverts the project's last save, in every file that it touched.
    pub fn undo_save(&mut self) {
        let Some(folder) = self.folder.clone() else { return };
        self.try_to(
            move |workbench| workbench.undo(&folder),
            |desk, (_, changes)| {
                desk.news.push(News::Undone(paths(changes)));
                desk.versions.is_some().then(|| desk.load_versions());
                desk.refresh();
            },
        );
    }

    pub fn append_handoff(&mut self, note: String, language: Language) {
        let Some(survey) = self.survey.clone() else { return };
        self.try_to(
            move |workbench| workbench.append_handoff(&survey, &note, language),
            |desk, changes| {
                desk.open(changes[0].path.clone());
                desk.news.push(News::Saved(paths(changes)));
                desk.refresh();
            },
        );
    }
}
