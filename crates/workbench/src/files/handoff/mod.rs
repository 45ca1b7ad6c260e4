//! The note that lets a fresh session, of any agent, carry on.

mod budget;
mod excerpts;
mod work;

use std::path::Path;

use ctxpane_language::{Language, say};
use ctxpane_text::one_line;

use super::{Change, Document, Edit, FileKind, Survey, progress};
use crate::compaction::{Fact, Kind, Speaker, Whereabouts};
use crate::{Agent, Error, Locator, Workbench};
use budget::Section;
pub use excerpts::Excerpt;
use work::Work;

pub const USUAL_BUDGET: u64 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// Sees the whole plan, and the reasons behind it.
    Designer,
    /// Sees one feature, and the decisions as givens.
    Coder,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Brief {
    pub session: Option<Locator>,
    pub reader: Reader,
    /// The agent that will read it, if that is another.
    pub agent: Option<&'static dyn Agent>,
    pub budget: u64,
    pub language: Language,
    /// Blocks that the user has ticked in the Box.
    pub excerpts: Vec<Excerpt>,
}

impl Workbench {
    /// Where a session's files are: the work tree that it ran in, if that is on this machine.
    pub fn work_tree(&self, folder: &Path) -> Option<std::path::PathBuf> {
        Some(crate::project::work_tree(&dunce::canonicalize(folder).ok()?, &self.environment.home))
    }

    pub fn handoff(&self, survey: &Survey, brief: &Brief, model: &str) -> Result<String, Error> {
        let mut session = brief.session.as_ref().map(|locator| self.open(locator)).transpose()?;
        let work = session.as_mut().map(crate::OpenSession::work).unwrap_or_default();
        let recorded = session.as_ref().and_then(|open| open.session.outline().folder.clone());
        let mut sections =
            sections(survey, brief, &work, recorded.as_deref().unwrap_or(&survey.root));
        if sections
            .iter()
            .filter(|section| !section.lead.is_empty() || !section.items.is_empty())
            .count()
            <= 1
            && brief.excerpts.is_empty()
        {
            return Err(Error::NothingToHandOff);
        }
        // Before anything is shortened, which could cut a secret past recognition.
        for words in sections
            .iter_mut()
            .flat_map(|section| section.items.iter_mut().chain([&mut section.lead]))
        {
            *words = one_line(&Self::without_secrets(words, brief.language), 400);
        }
        let title =
            say!(brief.language, "handoff-heading", project = self.project_of(&survey.root).name());
        let quoted = self.quote(brief, model)?;
        let fits = |note: &str| self.tokens(&format!("{note}{quoted}"), model) <= brief.budget;
        Ok(budget::fit(&title, sections, fits, brief.language) + &quoted)
    }

    /// For text that is copied, or added to a project's files.
    pub fn without_secrets(text: &str, language: Language) -> String {
        ctxpane_redact::leave_out(text, &say!(language, "left-out"))
    }

    /// Adds the note to the project's progress notes.
    pub fn append_handoff(
        &self,
        survey: &Survey,
        note: &str,
        language: Language,
    ) -> Result<Vec<Change>, Error> {
        let note =
            progress::Note { what: Self::without_secrets(note, language), ..Default::default() };
        self.edit(&survey.progress_path(), &Edit::Progress(note), &survey.root)
    }
}

fn sections(survey: &Survey, brief: &Brief, work: &Work, folder: &Path) -> Vec<Section> {
    let (language, is_coder) = (brief.language, brief.reader == Reader::Coder);
    let section = |key: &str, weight, lead: Option<String>, items: Vec<String>| Section {
        label: say!(language, key),
        lead: lead.unwrap_or_default(),
        items,
        weight,
    };
    let document = |kind| Some(&survey.main(kind)?.read.as_ref().ok()?.document);
    let features = if let Some(Document::Features(features)) = document(FileKind::Features) {
        Some(features)
    } else {
        None
    };
    let next = features.and_then(|features| features.items.get(features.next()?));
    let named = |item: &super::features::Feature| format!("{} {}", item.id, item.title);
    let mut decisions = Vec::new();
    if let Some(Document::Decisions(log)) = document(FileKind::Decisions) {
        let line = |entry: &super::decisions::Decision| {
            let what = Some(&entry.what)
                .filter(|what| !entry.title.starts_with(*what))
                .map(|what| format!(": {what}"))
                .unwrap_or_default();
            let why = Some(&entry.why)
                .filter(|why| !why.is_empty() && !is_coder)
                .map(|why| format!(" ({why})"))
                .unwrap_or_default();
            format!("{} {}{what}{why}", entry.id.as_deref().unwrap_or_default(), entry.title)
        };
        decisions = if log.is_newest_first {
            log.active().map(line).collect()
        } else {
            log.active().rev().map(line).collect()
        };
    }
    let noted = if let Some(Document::Progress(log)) = document(FileKind::Progress) {
        log.next.as_deref()
    } else {
        None
    };
    let steps: Vec<String> = match noted {
        _ if !work.tasks.is_empty() => work.tasks.clone(),
        Some(noted) => {
            noted.lines().map(|line| line.trim_start_matches(['-', '*', ' ']).to_owned()).collect()
        }
        None => Vec::new(),
    };
    let relative = |path: &String| {
        let inside = path
            .strip_prefix(&*folder.to_string_lossy())
            .and_then(|rest| rest.strip_prefix(['/', '\\']));
        inside.unwrap_or(path).to_owned()
    };
    // The reader's own agent loads its instructions by itself; anything else it must be told about.
    let from = brief.session.as_ref().map(|locator| locator.agent);
    let moves = brief.agent.filter(|&agent| Some(agent) != from);
    let is_unseen = |file: &&super::Surveyed| {
        moves.is_some_and(|agent| !file.path.ends_with(agent.instruction_file()))
    };
    let instructions = survey.files.iter().filter(|file| {
        file.kind == FileKind::Instructions && file.path.parent() == Some(&survey.root)
    });
    let unseen = instructions.chain(survey.main(FileKind::Memory)).filter(is_unseen);
    let sources = FileKind::HANDOFF[..3]
        .iter()
        .filter_map(|&kind| survey.main(kind))
        .chain(unseen)
        .map(|file| file.name.as_str());

    let (lead, rest) =
        if let [only] = &steps[..] { (Some(only.clone()), Vec::new()) } else { (None, steps) };
    let has_step = lead.is_some() || !rest.is_empty();
    let open = features
        .iter()
        .flat_map(|features| features.items.iter().filter(|item| item.is_open()).skip(1))
        .map(named);
    let task = match (is_coder, next) {
        (true, Some(_)) => "handoff-task-feature",
        (true, None) => "handoff-task-step",
        (false, _) => "handoff-task-design",
    };
    // The conversation may be full of plans that were not taken up. With a feature in hand, a coder needs none of it.
    let has_talk = !is_coder || next.is_none();
    // The decisions have a section of their own, and the same agent loads the same files.
    let is_told = |fact: &&Fact| {
        let in_decisions = fact
            .file
            .as_ref()
            .zip(survey.main(FileKind::Decisions))
            .is_some_and(|(file, log)| file.path == log.path);
        in_decisions || fact.whereabouts == Whereabouts::Reloaded && moves.is_none()
    };
    let is_given = |fact: &&Fact| {
        has_talk
            || fact.said.speaker == Speaker::User
                && matches!(fact.said.kind, Kind::Rule | Kind::Value)
    };
    let facts =
        work.facts.iter().filter(|fact| fact.is_in_force() && !is_told(fact)).filter(is_given);
    let line = |fact: &Fact| {
        format!(
            "{}: {}",
            crate::wording::compaction::kind(language, fact.said.kind),
            fact.statement()
        )
    };
    let talk = |words: &Option<String>| words.clone().filter(|_| has_talk);
    vec![
        section(
            "handoff-goal",
            9,
            if has_talk {
                work.goal.clone()
            } else {
                next.map(|item| item.description.clone().unwrap_or(item.title.clone()))
            },
            Vec::new(),
        ),
        section("handoff-last-request", 4, talk(&work.last_request), Vec::new()),
        section("handoff-facts", 7, None, facts.map(line).collect()),
        section("handoff-decisions", 6, None, decisions),
        section("handoff-files", 2, None, work.files.iter().map(relative).collect()),
        section(
            "handoff-feature",
            10,
            next.map(named),
            next.map(|item| item.steps.clone()).unwrap_or_default(),
        ),
        section("handoff-open-features", 1, None, open.filter(|_| !is_coder).collect()),
        section("handoff-stopped", 3, talk(&work.last_reply), Vec::new()),
        match next.filter(|_| is_coder || !has_step) {
            Some(item) => section(
                "handoff-next-step",
                8,
                Some(say!(language, "handoff-build", id = item.id.as_str())),
                Vec::new(),
            ),
            None => section("handoff-next-step", 8, lead, rest),
        },
        section("handoff-sources", 5, Some(sources.collect::<Vec<_>>().join(", ")), Vec::new()),
        section("handoff-task", 7, Some(say!(language, task)), Vec::new()),
    ]
}
