//! The files that are open in the window. It lives on the window's thread and never waits: all
//! reading, counting and saving is handed to a worker, whose answers [`Desk::poll`] takes in.

mod draft;
mod saving;
mod worker;

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctxpane_store::{Cause, TextFile, Version};
use ctxpane_text::{DiffLine, diff};

pub use draft::{Analysis, Choice, Draft};

use super::{Brief, Edit, FileKind, Survey};
use crate::{Error, Workbench};
use worker::Worker;

pub struct Desk {
    pub survey: Option<Arc<Survey>>,
    /// Of the current file, newest first, once asked for.
    pub versions: Option<Vec<Version>>,
    /// A version's number, its text, and how that differs from the editor's.
    pub version: Option<(usize, String, Vec<DiffLine>)>,
    /// What has happened that the user should be told.
    pub news: Vec<News>,
    /// Whose tokens are counted.
    pub model: Arc<str>,
    folder: Option<PathBuf>,
    current: Option<PathBuf>,
    drafts: BTreeMap<PathBuf, Draft>,
    /// Each waits for the text that the one before it leaves.
    edits: VecDeque<(PathBuf, Edit)>,
    is_editing: bool,
    is_analysing: bool,
    is_surveying: bool,
    needs_survey: bool,
    unanswered: usize,
    worker: Worker,
}

pub enum News {
    Edited,
    Saved(Vec<PathBuf>),
    Undone(Vec<PathBuf>),
    Handoff(String),
    Failed(Error),
}

impl Desk {
    /// `wake` is called when there is something to poll.
    pub fn new(workbench: Workbench, wake: impl Fn() + Send + 'static) -> Self {
        Self {
            survey: None,
            versions: None,
            version: None,
            news: Vec::new(),
            model: Arc::default(),
            folder: None,
            current: None,
            drafts: BTreeMap::new(),
            edits: VecDeque::new(),
            is_editing: false,
            is_analysing: false,
            is_surveying: false,
            needs_survey: false,
            unanswered: 0,
            worker: Worker::start(workbench, wake),
        }
    }

    fn ask<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Workbench) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.unanswered += 1;
        self.worker.run(move |workbench| {
            let found = work(workbench);
            Box::new(move |desk| {
                desk.unanswered -= 1;
                then(desk, found);
            })
        });
    }

    /// As [`Self::ask`], with a failure becoming news.
    fn try_to<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Workbench) -> Result<T, Error> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.ask(work, |desk, outcome| match outcome {
            Ok(found) => then(desk, found),
            Err(error) => desk.news.push(News::Failed(error)),
        });
    }

    /// Call before showing the desk, and again after changing a draft.
    pub fn poll(&mut self) {
        while let Ok(reply) = self.worker.replies.try_recv() {
            reply(self);
        }
        self.start_edit();
        self.start_analysis();
        self.start_survey();
    }

    pub fn is_idle(&self) -> bool {
        self.unanswered == 0
    }

    pub fn current(&self) -> Option<&Draft> {
        self.drafts.get(self.current.as_ref()?)
    }

    pub fn current_mut(&mut self) -> Option<&mut Draft> {
        self.drafts.get_mut(self.current.as_ref()?)
    }

    pub fn drafts(&self) -> impl Iterator<Item = &Draft> {
        self.drafts.values()
    }

    /// Turns to the work tree that `folder` is in. Unsaved text of other projects is kept.
    pub fn show_project(&mut self, folder: PathBuf) {
        self.ask(
            move |workbench| workbench.work_tree(&folder).ok_or(Cause::Missing.at(folder)),
            |desk, root| match root {
                Ok(root) if desk.folder.as_ref() == Some(&root) => desk.needs_survey = true,
                Ok(root) => {
                    (desk.folder, desk.needs_survey, desk.survey, desk.current) =
                        (Some(root), true, None, None)
                }
                Err(error) => {
                    (desk.folder, desk.survey, desk.current) = (None, None, None);
                    desk.news.push(News::Failed(error.into()));
                }
            },
        );
    }

    /// Turns to the project that the file is in, too.
    pub fn show_file(&mut self, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        self.show_project(path.parent().unwrap_or(&path).to_owned());
        self.open(path);
    }

    pub fn open(&mut self, path: PathBuf) {
        self.load(path, true);
    }

    fn load(&mut self, path: PathBuf, shows: bool) {
        let listed = self
            .survey
            .iter()
            .flat_map(|survey| &survey.files)
            .find(|file| file.path == path)
            .map(|file| file.kind);
        let read = move |workbench: &Workbench| {
            let folder = path.parent().and_then(|folder| dunce::canonicalize(folder).ok());
            let path = folder
                .zip(path.file_name())
                .filter(|_| listed.is_none())
                .map_or(path.clone(), |(folder, name)| folder.join(name));
            let disk = Arc::new(TextFile::read(&path)?);
            // A file must open even where our own database does not; saving will say what is wrong.
            let kept = workbench
                .existing_store()
                .ok()
                .flatten()
                .and_then(|store| store.draft(&path).ok()?);
            let (base, text) = match kept {
                Some((base, text)) => (Arc::new(base), text),
                None if disk.exists() => (disk.clone(), disk.text.clone()),
                None => return Err(Cause::Missing.at(path).into()),
            };
            let kind = listed.or(FileKind::for_opening(&path)).unwrap_or(FileKind::Other);
            let mut draft = Draft::new(path, kind, base, text);
            draft.reload(disk);
            Ok(draft)
        };
        self.try_to(read, move |desk, draft| {
            if shows {
                (desk.current, desk.versions, desk.version) =
                    (Some(draft.path.clone()), None, None);
            }
            let disk = draft.disk.clone();
            desk.drafts.entry(draft.path.clone()).or_insert(draft).reload(disk);
            desk.watch();
        });
    }

    /// Opens the topic file that the current index names.
    pub fn open_topic(&mut self, name: String) {
        let Some(index) = self.current.clone() else { return };
        self.ask(move |_| super::topics::Topics::of(&index).path(&name), Self::open);
    }

    fn watch(&self) {
        let surveyed = self.survey.iter().flat_map(|survey| {
            survey
                .files
                .iter()
                .map(|file| &file.path)
                .chain(survey.missing.iter().map(|(_, path)| path))
        });
        self.worker.watch(surveyed.chain(self.drafts.keys()).cloned().collect());
    }

    /// Something has changed on disk.
    fn refresh(&mut self) {
        self.needs_survey = true;
        for path in Vec::from_iter(self.drafts.keys().cloned()) {
            self.reload(path, |_| {});
        }
    }

    fn reload(&mut self, path: PathBuf, then: impl FnOnce(&mut Self) + Send + 'static) {
        self.try_to(
            move |_| Ok((TextFile::read(&path)?, path)),
            |desk, (disk, path)| {
                let Some(draft) = desk.drafts.get_mut(&path) else { return };
                draft.reload(Arc::new(disk));
                if draft.is_gone() && !draft.is_edited() {
                    desk.drafts.remove(&path);
                    desk.current.take_if(|current| *current == path);
                }
                then(desk);
            },
        );
    }

    fn start_survey(&mut self) {
        let Some(folder) = self.folder.clone().filter(|_| self.needs_survey && !self.is_surveying)
        else {
            return;
        };
        let model = self.model.clone();
        (self.needs_survey, self.is_surveying) = (false, true);
        let survey = move |workbench: &Workbench| {
            let (survey, store) =
                (workbench.survey(&folder, &model)?, workbench.existing_store().ok().flatten());
            let has_draft = |path: &PathBuf| {
                store.as_ref().is_some_and(|store| matches!(store.draft(path), Ok(Some(_))))
            };
            Ok((
                survey.files.iter().map(|file| file.path.clone()).filter(has_draft).collect(),
                survey,
            ))
        };
        self.ask(survey, |desk, outcome| {
            desk.is_surveying = false;
            match outcome {
                Ok((unsaved, survey)) if desk.folder.as_ref() == Some(&survey.root) => {
                    desk.take_survey(survey, unsaved)
                }
                Ok(_) => {}
                Err(error) => desk.news.push(News::Failed(error)),
            }
        });
    }

    /// Files with unsaved text from before are opened at once, so that it is not forgotten.
    fn take_survey(&mut self, survey: Survey, mut unsaved: Vec<PathBuf>) {
        let readable = survey
            .files
            .iter()
            .find(|file| file.read.is_ok() && !file.is_user_wide)
            .map(|file| &file.path);
        let first = unsaved
            .first()
            .or(readable)
            .filter(|_| self.current.is_none() && self.is_idle())
            .cloned();
        let old = self.survey.replace(Arc::new(survey));
        self.ask(move |_| drop(old), |_, ()| {});
        self.watch();
        unsaved.retain(|path| !self.drafts.contains_key(path));
        first.into_iter().for_each(|path| self.open(path));
        unsaved.into_iter().for_each(|path| self.load(path, false));
        // What is wrong in a file depends on those around it.
        self.drafts.values_mut().for_each(Draft::outdate);
    }

    /// Also keeps the unsaved text, so that a crash loses at most the last keystroke.
    fn start_analysis(&mut self) {
        let is_due = |draft: &&Draft| {
            draft.analysis.as_ref().is_none_or(|analysis| analysis.revision != draft.revision())
        };
        let Some(draft) = self.drafts.values().find(is_due).filter(|_| !self.is_analysing) else {
            return;
        };
        let (path, kind, base, revision) =
            (draft.path.clone(), draft.kind, draft.base.clone(), draft.revision());
        let (text, survey, model): (Arc<str>, _, _) =
            (draft.text().into(), self.survey.clone(), self.model.clone());
        let analyse = move |workbench: &Workbench| {
            let kept = workbench.keep_draft(&path, &base, &text);
            let mut examined = workbench.examine(&path, kind, &base, text.clone(), &model);
            examined
                .checks
                .extend(survey.map(|survey| survey.across(&path, &examined)).unwrap_or_default());
            (Analysis { revision, examined, diff: diff(&base.text, &text) }, kept, path)
        };
        self.is_analysing = true;
        self.ask(analyse, |desk, (analysis, kept, path)| {
            desk.is_analysing = false;
            let Some(draft) = desk.drafts.get_mut(&path) else { return };
            draft.error = draft.error.take().or(kept.err());
            // Freeing thousands of entries takes longer than a frame.
            let old = draft.analysis.replace(Arc::new(analysis));
            desk.ask(move |_| drop(old), |_, ()| {});
        });
    }

    pub fn load_versions(&mut self) {
        let Some(path) = self.current.clone() else { return };
        self.try_to(
            move |workbench| workbench.versions(&path),
            |desk, versions| desk.versions = Some(versions),
        );
    }

    /// Numbered from 1 for the oldest.
    pub fn load_version(&mut self, number: usize) {
        let Some((path, present)) =
            self.current().map(|draft| (draft.path.clone(), draft.text().to_owned()))
        else {
            return;
        };
        let read = move |workbench: &Workbench| {
            let text = TextFile::from_bytes(workbench.way_back(&path, number)?.after).text;
            let changes = diff(&present, &text);
            Ok((path, (number, text, changes)))
        };
        self.try_to(read, |desk, (path, version)| {
            desk.version = (desk.current == Some(path)).then_some(version)
        });
    }

    pub fn draft_handoff(&mut self, brief: Brief) {
        let Some((survey, model)) = self.survey.clone().map(|survey| (survey, self.model.clone()))
        else {
            return;
        };
        self.try_to(
            move |workbench| workbench.handoff(&survey, &brief, &model),
            |desk, note| desk.news.push(News::Handoff(note)),
        );
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        for (path, draft) in std::mem::take(&mut self.drafts) {
            self.ask(
                move |workbench| workbench.keep_draft(&path, &draft.base, draft.text()),
                |_, _| {},
            );
        }
    }
}

impl Workbench {
    fn keep_draft(&self, path: &Path, base: &TextFile, text: &str) -> Result<(), Error> {
        if text != base.text {
            return Ok(self.store()?.keep_draft(path, base, text)?);
        }
        Ok(self.existing_store()?.map_or(Ok(()), |store| store.drop_draft(path))?)
    }
}
