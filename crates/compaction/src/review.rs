//! A summary, and the verdict on each fact that it had to carry.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ctxpane_facts::{Judgement, Passage};
use foldhash::HashMap;

use crate::hearing::harmless;
use crate::{Fact, FactId, Verdict};

#[derive(Debug)]
pub struct Summary {
    raw: Option<Box<str>>,
    text: OnceLock<Option<Arc<str>>>,
    passage: OnceLock<Passage>,
    judged: Mutex<HashMap<FactId, Judgement>>,
}

#[derive(Clone, Debug)]
pub struct Review {
    /// Its place among the session's compactions, or `None` for a rehearsal.
    pub compaction: Option<usize>,
    pub summary: Arc<Summary>,
    /// The lost first, each group by importance.
    pub facts: Vec<Reviewed>,
}

#[derive(Clone, Debug)]
pub struct Reviewed {
    /// Its place in the account.
    pub fact: usize,
    pub verdict: Verdict,
    /// Its whole message came through, whatever the summary says.
    pub is_verbatim: bool,
    /// The bytes of the summary's nearest sentence.
    pub nearest: Option<Range<usize>>,
}

impl Summary {
    /// `None` for one that cannot be read.
    pub fn new(text: Option<&str>) -> Self {
        Self {
            raw: text.map(Into::into),
            text: OnceLock::new(),
            passage: OnceLock::new(),
            judged: Mutex::default(),
        }
    }

    /// Without secrets.
    pub fn text(&self) -> Option<&Arc<str>> {
        self.text.get_or_init(|| Some(harmless(self.raw.as_ref()?).into())).as_ref()
    }

    pub(crate) fn passage(&self) -> Option<&Passage> {
        self.text().map(|text| self.passage.get_or_init(|| Passage::new(text)))
    }

    pub(crate) fn review(&self, place: usize, fact: &Fact, is_verbatim: bool) -> Reviewed {
        let said = fact.meaning();
        let judge = |passage: &Passage| {
            passage
                .quotation(&said.text)
                .filter(|_| said.question.is_none())
                .unwrap_or_else(|| passage.judge(&said.gist, said.kind))
        };
        let judged = self.passage().filter(|_| !is_verbatim).map(|passage| {
            let judged = || self.judged.lock().unwrap_or_else(PoisonError::into_inner);
            // The lock is not held while judging, so that other threads can judge too.
            let known = judged().get(&said.id).cloned();
            known.unwrap_or_else(|| {
                let judgement = judge(passage);
                judged().insert(said.id, judgement.clone());
                judgement
            })
        });
        let unread = if is_verbatim { Verdict::Kept } else { Verdict::Unknown };
        Reviewed {
            fact: place,
            verdict: judged.as_ref().map_or(unread, |judged| judged.verdict),
            is_verbatim,
            nearest: judged.and_then(|judged| Some(judged.nearest?.0)),
        }
    }
}

impl Review {
    pub fn count(&self, verdict: Verdict) -> usize {
        self.facts.iter().filter(|reviewed| reviewed.verdict == verdict).count()
    }

    /// The sentence of the summary that comes nearest to a fact.
    pub fn nearest(&self, reviewed: &Reviewed) -> Option<&str> {
        Some(&self.summary.text()?[reviewed.nearest.clone()?])
    }

    pub(crate) fn sort(&mut self) {
        let order = |verdict| {
            [Verdict::Lost, Verdict::Unknown, Verdict::Kept].iter().position(|&own| own == verdict)
        };
        self.facts.sort_by_key(|reviewed| (order(reviewed.verdict), reviewed.fact));
    }
}
