//! The conversation that led to a moment: the box then, and each box that a compaction replaced.

use std::sync::Arc;

use ctxpane_agents::{Entry, Moment, RecordId};
use ctxpane_context::Session;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::Summary;
use crate::hearing::{Heard, Hearing};

pub(crate) struct Stretch {
    /// The records in which something was said, in the order sent.
    pub speech: Vec<(Entry, Arc<Heard>)>,
    /// The last moment at which the Box can show it.
    pub moment: Option<Moment>,
    /// The compaction that ended it.
    pub compaction: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Stretches {
    hearing: Hearing,
    /// By compaction, and by the requests before it in case the agent has rewritten its history.
    ended: HashMap<(usize, usize), Arc<Stretch>>,
}

impl Stretches {
    /// Oldest first. A compaction on a branch that was rewound is left out.
    pub fn leading_to(&mut self, moment: Moment, session: &Session) -> Vec<Arc<Stretch>> {
        let (transcript, compactions) = (session.transcript(), &session.outline().compactions);
        let requests_before = if let Moment::Request(index) = moment { index } else { usize::MAX };
        let key = |index: usize| (index, compactions[index].after);
        let is_unread = |&index: &usize| {
            compactions[index].after <= requests_before && !self.ended.contains_key(&key(index))
        };
        let unread: Vec<usize> = (0..compactions.len()).filter(is_unread).collect();
        let mut boxes: Vec<Vec<Entry>> =
            unread.par_iter().map(|&index| transcript.before_compaction(index)).collect();
        boxes.push(transcript.entries(moment));
        self.hearing.listen(&boxes, session.locator.agent, transcript);
        let stretch = |entries: &[Entry], moment, compaction| {
            let speech = entries
                .iter()
                .filter_map(|&entry| Some((entry, self.hearing.of(entry.record)?.clone())));
            Arc::new(Stretch { speech: speech.collect(), moment, compaction })
        };
        for (&index, entries) in unread.iter().zip(&boxes) {
            let last = compactions[index].after.checked_sub(1).map(Moment::Request);
            self.ended.insert(key(index), stretch(entries, last, Some(index)));
        }

        let (mut stretches, mut bound) =
            (vec![stretch(&boxes[unread.len()], Some(moment), None)], compactions.len());
        while let Some(began) = stretches.last().map(|last| last.began().min(requests_before))
            && let Some(index) =
                compactions[..bound].iter().rposition(|compaction| compaction.after <= began)
        {
            stretches.push(self.ended[&key(index)].clone());
            bound = index;
        }
        stretches.reverse();
        stretches
    }
}

impl Stretch {
    /// The newest, as Codex keeps an older one among the user's messages.
    fn summary_place(&self) -> Option<usize> {
        self.speech.iter().rposition(|(_, heard)| heard.summary.is_some())
    }

    /// One that was not recorded cannot be read.
    pub fn summary(&self) -> Arc<Summary> {
        let recorded = self.summary_place().and_then(|place| self.speech[place].1.summary.clone());
        recorded.unwrap_or_else(|| Arc::new(Summary::new(None)))
    }

    /// How many requests had been made when it began.
    fn began(&self) -> usize {
        self.speech
            .get(self.summary_place().unwrap_or(0))
            .map_or(usize::MAX, |(entry, _)| entry.since as usize)
    }

    /// The places of the records that came through from `earlier` word for word.
    pub fn carried_from(&self, earlier: &Self) -> HashSet<usize> {
        let (began, summary) = (self.began(), self.summary_place());
        let own: HashMap<RecordId, usize> =
            self.speech.iter().map(|(entry, _)| entry.record).zip(0..).collect();
        let is_old =
            |place: usize, entry: &Entry| (entry.since as usize) < began || Some(place) < summary;
        let copies: HashMap<u64, usize> = self
            .speech
            .iter()
            .zip(0..)
            .filter(|((entry, _), place)| is_old(*place, entry))
            .filter_map(|((_, heard), place)| Some((heard.prompt?, place)))
            .collect();
        let find = |(entry, heard): &(Entry, Arc<Heard>)| {
            own.get(&entry.record).or(copies.get(&heard.prompt.unwrap_or_default())).copied()
        };
        earlier.speech.iter().filter_map(find).collect()
    }
}
