//! One open file: its text as edited, and how that stands to the disk.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ctxpane_store::TextFile;
use ctxpane_text::{DiffLine, Merged, changed_bytes, follow_offsets, merge};

use crate::Error;
use crate::files::document::memory_limits;
use crate::files::{Examined, FileKind, memory};

pub struct Draft {
    pub path: PathBuf,
    pub kind: FileKind,
    /// The end that stays, and the one that moves.
    pub selection: [usize; 2],
    /// The syllable that an input method is still putting together. It is part of the text.
    pub composing: Option<Range<usize>>,
    /// Of the text as it was a moment ago.
    pub analysis: Option<Arc<Analysis>>,
    /// Why the last save failed.
    pub error: Option<Error>,
    /// Its text had not been saved when ctxpane last ended.
    pub is_recovered: bool,
    text: String,
    revision: u64,
    /// What the edits were made to.
    pub(super) base: Arc<TextFile>,
    /// Differs from `base` while there is a conflict, or the file is gone.
    pub(super) disk: Arc<TextFile>,
    conflict: Option<Vec<Merged>>,
    done: Vec<Step>,
    undone: Vec<Step>,
}

#[derive(Debug)]
pub struct Analysis {
    pub revision: u64,
    pub examined: Examined,
    /// What saving would change.
    pub diff: Vec<DiffLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Mine,
    Theirs,
    Both,
}

struct Step {
    at: usize,
    removed: String,
    inserted: String,
}

/// Never the same twice, so that a view cannot take a reopened file for the one that it knew.
fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}

impl Draft {
    pub(super) fn new(path: PathBuf, kind: FileKind, base: Arc<TextFile>, text: String) -> Self {
        let (is_recovered, disk) = (text != base.text, base.clone());
        Self {
            path,
            kind,
            selection: [0; 2],
            composing: None,
            analysis: None,
            error: None,
            is_recovered,
            text,
            revision: next_revision(),
            base,
            disk,
            conflict: None,
            done: Vec::new(),
            undone: Vec::new(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Changes whenever the text does, or what it is compared with.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_edited(&self) -> bool {
        self.text != self.base.text
    }

    pub fn is_gone(&self) -> bool {
        !self.disk.exists()
    }

    pub fn selected(&self) -> Range<usize> {
        let [anchor, head] = self.selection;
        anchor.min(head)..anchor.max(head)
    }

    /// For a memory index that is too long, the last line that the agent loads.
    pub fn cut_off(&self) -> Option<usize> {
        (self.kind == FileKind::Memory)
            .then(|| memory::loaded_lines(&self.text, memory_limits(&self.base)))?
    }

    /// Leaves the caret after the new text. The letters of one word are undone together.
    pub fn replace(&mut self, range: Range<usize>, with: &str) {
        let step = Step {
            at: range.start,
            removed: self.text[range.clone()].to_owned(),
            inserted: with.to_owned(),
        };
        let is_typing = with.chars().nth(1).is_none()
            && !with.contains(char::is_whitespace)
            && self.undone.is_empty();
        let goes_on = |last: &&mut Step| {
            is_typing
                && range.end == last.at + last.inserted.len()
                && range.start >= last.at
                && last.inserted.len() < 60
        };
        match self.done.last_mut().filter(goes_on) {
            Some(last) => last.inserted.replace_range(range.start - last.at.., with),
            None => self.done.push(step),
        }
        self.undone.clear();
        self.splice(range, with);
    }

    /// Leaves the caret at the first difference.
    pub fn set_text(&mut self, text: &str) {
        let (old, new) = changed_bytes(&self.text, text);
        if self.text != text {
            self.done.push(Step {
                at: old.start,
                removed: self.text[old.clone()].to_owned(),
                inserted: text[new.clone()].to_owned(),
            });
            self.undone.clear();
            self.splice(old, &text[new.clone()]);
            self.selection = [new.start; 2];
        }
    }

    fn splice(&mut self, range: Range<usize>, with: &str) {
        (self.selection, self.composing) = ([range.start + with.len(); 2], None);
        self.text.replace_range(range, with);
        self.outdate();
        self.conflict = self.conflict.is_some().then(|| self.merged());
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.done.pop() {
            self.splice(step.at..step.at + step.inserted.len(), &step.removed);
            self.undone.push(step);
        }
    }

    pub fn redo(&mut self) {
        if let Some(step) = self.undone.pop() {
            self.splice(step.at..step.at + step.removed.len(), &step.inserted);
            self.done.push(step);
        }
    }

    /// Back to what is on disk. Unless there was a conflict, this can be undone.
    pub fn discard(&mut self) {
        let disk = self.disk.clone();
        if self.conflict.is_some() {
            self.rebase(disk.text.clone())
        } else {
            self.set_text(&disk.text)
        }
        self.rest_on(disk);
    }

    /// The file on disk now holds this, by our own doing.
    pub(super) fn rest_on(&mut self, file: Arc<TextFile>) {
        (self.base, self.disk, self.conflict) = (file.clone(), file, None);
        (self.error, self.is_recovered) = (None, false);
        self.outdate();
    }

    /// The file now holds our edit of `before`. Whatever was typed in the meantime is merged in.
    pub(super) fn take_up(&mut self, before: &str, file: Arc<TextFile>) {
        self.rest_on(Arc::new(TextFile::from_bytes(Some(before.into()))));
        self.reload(file);
    }

    pub(super) fn outdate(&mut self) {
        self.revision = next_revision();
    }

    /// Takes in what someone else wrote, unless it clashes with the edits here.
    pub(super) fn reload(&mut self, disk: Arc<TextFile>) {
        if disk.bytes == self.disk.bytes {
            return;
        }
        (self.disk, self.revision) = (disk, next_revision());
        self.conflict = self.disk.exists().then(|| self.merged());
        if self.conflicts().is_some_and(|conflicts| conflicts.is_empty()) {
            self.resolve(&[]);
        }
    }

    fn merged(&self) -> Vec<Merged> {
        merge(&self.base.text, &self.text, &self.disk.text)
    }

    /// Mine and theirs for each clash, while an outside change waits to be merged.
    pub fn conflicts(&self) -> Option<Vec<(&str, &str)>> {
        let parts = self.conflict.as_ref()?.iter();
        Some(
            parts
                .filter_map(|part| {
                    if let Merged::Conflict { mine, theirs } = part {
                        Some((mine.as_str(), theirs.as_str()))
                    } else {
                        None
                    }
                })
                .collect(),
        )
    }

    /// A clash with no choice keeps both.
    pub fn resolve(&mut self, choices: &[Choice]) {
        let Some(parts) = self.conflict.take() else { return };
        let mut choices = choices.iter();
        let settle = |part: Merged| match part {
            Merged::Agreed(text) => text,
            Merged::Conflict { mine, theirs } => match choices.next() {
                Some(Choice::Mine) => mine,
                Some(Choice::Theirs) => theirs,
                _ if theirs.is_empty() || theirs.ends_with('\n') => theirs + &mine,
                _ => format!("{theirs}\n{mine}"),
            },
        };
        self.rebase(parts.into_iter().map(settle).collect());
    }

    fn rebase(&mut self, text: String) {
        if text != self.text {
            let composed = self.composing.clone().map(|range| self.text[range].to_owned());
            let composing =
                self.composing.iter_mut().flat_map(|range| [&mut range.start, &mut range.end]);
            follow_offsets(&self.text, &text, self.selection.iter_mut().chain(composing));
            self.composing.take_if(|range| text.get(range.clone()) != composed.as_deref());
            // Undoing across this point would quietly take back what the other writer did.
            (self.text, self.done, self.undone) = (text, Vec::new(), Vec::new());
        }
        (self.base, self.conflict, self.revision) = (self.disk.clone(), None, next_revision());
    }
}
