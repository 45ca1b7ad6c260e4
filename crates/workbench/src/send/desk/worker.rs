use std::io::Write;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use ctxpane_language::Language;
use ctxpane_store::Cause;
use ctxpane_text::Query;

use super::{Composed, Event, Job, Listed, Listing, Summary};
use crate::send::{Input, Kind, Masker, Matching, Order, Outgoing, Piece, Term};
use crate::{Error, Workbench};

/// How often a followed file is looked at, and a stream's result is renewed while it comes.
const PACE: Duration = Duration::from_millis(400);
const STREAM_PATIENCE: Duration = Duration::from_millis(40);
const MINIMAP_STRETCHES: u64 = 240;

pub struct Worker {
    workbench: Workbench,
    publish: Box<dyn Fn(Event)>,
    pieces: Vec<Piece>,
    order: Order,
    folder: PathBuf,
    masker: Option<Masker>,
    masked_for_now: Vec<Term>,
    search: Option<Search>,
    listed: Option<(usize, Range<u64>)>,
    is_following: bool,
    is_paused: bool,
    is_stale: bool,
    is_in_use: bool,
    /// Since when a stream has had more than the result shows.
    growing_since: Option<Instant>,
}

struct Search {
    piece: usize,
    query: Query,
    from: u64,
    is_backwards: bool,
    pages_done: usize,
}

impl Worker {
    pub fn new(workbench: Workbench, publish: Box<dyn Fn(Event)>) -> Self {
        Self {
            workbench,
            publish,
            pieces: Vec::new(),
            order: Order::new(Language::English),
            folder: ".".into(),
            masker: None,
            masked_for_now: Vec::new(),
            search: None,
            listed: None,
            is_following: false,
            is_paused: false,
            is_stale: false,
            is_in_use: false,
            growing_since: None,
        }
    }

    pub fn run(mut self, jobs: &Receiver<Job>) {
        let (mut done, mut told) = (0, 0);
        loop {
            let wait = match () {
                () if self.unread().is_some() || self.search.is_some() => Duration::ZERO,
                () if self.is_following => PACE,
                () => Duration::MAX,
            };
            match jobs.recv_timeout(wait) {
                Ok(first) => {
                    for job in std::iter::once(first).chain(jobs.try_iter()) {
                        self.attempt(|worker| worker.carry_out(job));
                        done += 1;
                    }
                }
                Err(RecvTimeoutError::Timeout) => self.attempt(Self::look_for_growth),
                Err(RecvTimeoutError::Disconnected) => return,
            }
            self.attempt(Self::read_on);
            self.attempt(Self::search_on);
            // Until the view is used, the keychain and the vocabulary are left alone.
            if self.is_in_use && std::mem::take(&mut self.is_stale) {
                self.attempt(Self::show);
            }
            if told != done && self.search.is_none() {
                (self.publish)(Event::Done(done));
                told = done;
            }
        }
    }

    /// A fault of ours costs the job, and not the window.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Error>) {
        let outcome = catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|_| {
            (self.is_paused, self.search) = (true, None);
            Err(Error::Interrupted)
        });
        outcome.unwrap_or_else(|error| (self.publish)(Event::Failed(error)));
    }

    fn carry_out(&mut self, job: Job) -> Result<(), Error> {
        let changes_nothing = matches!(
            job,
            Job::List { .. }
                | Job::Find { .. }
                | Job::Restore(_)
                | Job::CopyRedacted(_)
                | Job::Export(..)
        );
        self.is_stale |= !changes_nothing;
        match job {
            Job::Offer(path) if !Workbench::is_log(&path) => (self.publish)(Event::Session(path)),
            Job::Offer(path) => self.carry_out(Job::Add(Input::File(path)))?,
            Job::Paste { name, text } => {
                let path = Path::new(text.trim());
                let is_file = path.is_absolute() && path.is_file();
                self.carry_out(Job::Add(if is_file {
                    Input::File(path.into())
                } else {
                    Input::Text { name, text: text.into() }
                }))?;
            }
            Job::Add(input) => {
                (self.publish)(Event::Added);
                self.pieces.push(Piece::open(input)?);
                (self.is_paused, self.is_in_use, self.masker) = (false, true, None);
            }
            Job::Remove(piece) if piece < self.pieces.len() => {
                self.pieces.remove(piece);
                (self.search, self.listed) = (None, None);
            }
            Job::Remove(_) => {}
            Job::Clear => {
                (self.pieces, self.masked_for_now, self.search, self.listed, self.masker) =
                    Default::default()
            }
            Job::Begin => self.is_in_use = true,
            Job::Order(order) => {
                // Half-typed values are not to be remembered.
                self.masker.take_if(|_| order.request != self.order.request);
                self.order = order;
            }
            Job::Project(folder) => (self.folder, self.masker) = (folder, None),
            Job::Choose { piece, lines, is_pinned } => self
                .pieces
                .get_mut(piece)
                .into_iter()
                .for_each(|piece| piece.choose(lines.clone(), is_pinned)),
            Job::Follow(is_on) => self.is_following = is_on,
            Job::Pause(is_on) => self.is_paused = is_on,
            Job::List { piece, lines } => {
                self.listed = Some((piece, lines));
                self.list()?;
            }
            Job::Find { piece, words, from, is_backwards } => {
                self.search = Query::new(&words).map(|query| Search {
                    piece,
                    query,
                    from,
                    is_backwards,
                    pages_done: 0,
                });
            }
            Job::Mask(text) => {
                let term = Term { text, matching: Matching::Words, kind: Kind::Term, phrase: None };
                ctxpane_redact::Detector::new(std::slice::from_ref(&term))
                    .map_err(Error::BadTerm)?;
                self.masked_for_now.push(term);
                self.masker = None;
            }
            Job::AddTerm(entry) => {
                self.change_glossary(|masker| masker.add_terms(entry.owner, vec![entry.term]))?
            }
            Job::RemoveTerm(entry) => {
                self.change_glossary(|masker| masker.remove_term(entry.owner, &entry.term.text))?
            }
            Job::Import(owner, path) => {
                self.change_glossary(|masker| masker.import(owner, &path).map(drop))?
            }
            Job::Export(owner, path) => {
                let glossary = self.masker()?.export(owner);
                self.save(path, &glossary)?;
            }
            Job::Restore(answer) => {
                let (text, spans) = self.masker()?.restore(&answer)?;
                (self.publish)(Event::Restored(text, spans));
            }
            Job::Copy => {
                let text =
                    self.compose_afresh().map_err(|cause| Error::NotCopied(cause.into()))?.text;
                (self.publish)(Event::Clipboard { text, original: None });
            }
            Job::Save(path) => {
                let text = self.compose_afresh()?.text;
                self.save(path, &text)?;
            }
            Job::CopyRedacted(original) => {
                self.masker = None;
                let redacted = self.masker().and_then(|masker| masker.redact(&original));
                let text = redacted.map_err(|cause| Error::NotCopied(cause.into()))?;
                (self.publish)(Event::Clipboard { text, original: Some(original) });
            }
        }
        Ok(())
    }

    fn masker(&mut self) -> Result<&mut Masker, Error> {
        let masker = match self.masker.take() {
            Some(masker) => masker,
            None => {
                let files = self
                    .pieces
                    .iter()
                    .filter(|piece| piece.is_file())
                    .map(|piece| piece.log.input.path());
                let masker =
                    self.workbench.masker_for(&self.folder, files, &self.masked_for_now)?;
                self.pieces.iter_mut().for_each(Piece::forget_findings);
                (self.publish)(Event::Glossary(masker.glossary.clone()));
                masker
            }
        };
        Ok(self.masker.insert(masker))
    }

    fn change_glossary(
        &mut self,
        change: impl FnOnce(&mut Masker) -> Result<(), Error>,
    ) -> Result<(), Error> {
        change(self.masker()?)?;
        self.masker = None;
        self.masker().map(drop)
    }

    fn compose(&mut self) -> Result<Outgoing, Error> {
        self.masker()?;
        let masker = self.masker.as_mut().ok_or(Error::Interrupted)?;
        self.workbench.compose(&mut self.pieces, &self.order, Some(masker))
    }

    /// A command may have changed the glossary, or forgotten the placeholders, in the meantime.
    fn compose_afresh(&mut self) -> Result<Outgoing, Error> {
        self.masker = None;
        self.compose()
    }

    /// For the user's eyes alone, as it may hold what they chose not to mask.
    fn save(&self, path: PathBuf, text: &str) -> Result<(), Error> {
        let write = || {
            let mut file =
                tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
            file.write_all(text.as_bytes())?;
            file.persist(&path).map_err(|failure| failure.error)
        };
        write().map_err(|error| Cause::Io(error).at(&path))?;
        (self.publish)(Event::Saved);
        Ok(())
    }

    fn show(&mut self) -> Result<(), Error> {
        let outgoing = self.compose();
        let text = outgoing.as_ref().map_or("", |outgoing| &outgoing.text);
        let tokens = self.workbench.saving(&mut self.pieces, text, &self.order).unwrap_or_default();
        let summary = |piece: &Piece| Summary {
            name: piece.name(),
            lines: piece.line_count(),
            is_file: piece.is_file(),
            minimap: piece.minimap(MINIMAP_STRETCHES),
            choices: piece.choices.clone(),
        };
        let (pieces, vague_reference) =
            (self.pieces.iter().map(summary).collect(), self.order.request.vague_reference());
        let project = self.workbench.project_of(&self.folder).name();
        (self.publish)(Event::Composed(Box::new(Composed {
            outgoing,
            pieces,
            tokens,
            vague_reference,
            project,
        })));
        self.tell_progress();
        self.growing_since = None;
        if self.masker.is_some() { self.list() } else { Ok(()) }
    }

    fn tell_progress(&self) {
        let unread = self.pieces.iter().find(|piece| !piece.is_read());
        (self.publish)(Event::Progress(unread.map(|piece| piece.log.progress())));
    }

    /// A file comes before a stream, which may never end.
    fn unread(&self) -> Option<usize> {
        let unread =
            self.pieces.iter().enumerate().filter(|(_, piece)| !piece.is_read() && !self.is_paused);
        unread.min_by_key(|(_, piece)| piece.log.progress().total.is_none()).map(|(place, _)| place)
    }

    fn read_on(&mut self) -> Result<(), Error> {
        let Some(place) = self.unread() else { return Ok(()) };
        let piece = &mut self.pieces[place];
        // Its end is on screen before the survey starts.
        if self.is_stale && piece.allows_glance() && piece.reading.is_none() {
            return Ok(());
        }
        let (before, length) = (piece.log.progress(), piece.log.length);
        let after = piece.advance(STREAM_PATIENCE);
        let (is_read, has_grown) = (piece.is_read(), piece.log.length != length);
        if after.is_err() {
            (self.is_stale, self.search, self.listed) = (true, None, None);
            self.pieces.remove(place);
        }
        let is_due =
            self.growing_since.is_some_and(|since| !has_grown || since.elapsed() > 2 * PACE);
        self.is_stale |= is_read || is_due;
        self.growing_since = self.growing_since.or(has_grown.then(Instant::now));
        if after? != before {
            self.tell_progress();
        }
        Ok(())
    }

    fn look_for_growth(&mut self) -> Result<(), Error> {
        let followed = self.pieces.iter_mut().filter(|piece| self.is_following && piece.is_read());
        let outcome = followed.into_iter().try_for_each(|piece| piece.follow().map(drop));
        self.is_following &= outcome.is_ok();
        outcome
    }

    fn search_on(&mut self) -> Result<(), Error> {
        const PAGES_AT_A_TIME: usize = 200;
        let Some(mut search) = self.search.take() else { return Ok(()) };
        let Some(piece) = self.pieces.get_mut(search.piece) else { return Ok(()) };
        let (pages, first) = (piece.log.pages(), piece.log.page_of(search.from));
        // The page that it starts on comes again at the end, for the lines on the other side.
        for step in (search.pages_done..=pages).take(PAGES_AT_A_TIME) {
            let page =
                if search.is_backwards { first + pages - step % pages } else { first + step }
                    % pages;
            let is_ahead = |line: u64| {
                step > 0
                    || if search.is_backwards { line <= search.from } else { line >= search.from }
            };
            let found = piece.find_on(page, &search.query, search.is_backwards, is_ahead)?;
            if found.is_some() || step == pages {
                (self.publish)(Event::Found(found));
                return Ok(());
            }
            search.pages_done += 1;
        }
        self.search = Some(search);
        Ok(())
    }

    fn list(&mut self) -> Result<(), Error> {
        const LONGEST_BYTES: usize = 600;
        let Some((place, wanted)) =
            self.listed.clone().filter(|(place, _)| *place < self.pieces.len())
        else {
            return Ok(());
        };
        let excerpt = self.pieces[place].around(wanted.clone())?;
        let findings = self.masker()?.detector.find(&excerpt.text);
        let listed = |line: &ctxpane_trim::Line| {
            let (start, end) = (
                line.range.start,
                excerpt
                    .text
                    .floor_char_boundary(line.range.end.min(line.range.start + LONGEST_BYTES)),
            );
            let within = findings[findings.partition_point(|found| found.range.end <= start)..]
                .iter()
                .take_while(|found| found.range.start < end);
            let findings = within
                .map(|found| {
                    found.range.start.saturating_sub(start)..found.range.end.min(end) - start
                })
                .collect();
            Listed { number: line.number, text: excerpt.text[start..end].to_owned(), findings }
        };
        let lines =
            excerpt.lines.iter().filter(|line| wanted.contains(&line.number)).map(listed).collect();
        (self.publish)(Event::Listing(Listing { piece: place, lines }));
        Ok(())
    }
}
