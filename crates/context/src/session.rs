use std::sync::Arc;

use ctxpane_agents::{
    Change, Environment, Error, Locator, Moment, Outline, Piece, Subagent, Transcript,
};
use ctxpane_tokens::{Counter, ModelTable};
use foldhash::{HashMap, HashSet};

use crate::assemble::assemble;
use crate::fit::{add_unattributed, fit, sum};
use crate::ledger::Ledger;
use crate::{Basis, Block, BlockId, ContextBox, Headroom, Window};

/// An open session, from which the box can be rebuilt at any moment.
pub struct Session {
    pub locator: Locator,
    transcript: Box<dyn Transcript>,
    models: Arc<ModelTable>,
    ledger: Ledger,
}

impl Session {
    pub fn open(locator: &Locator, models: Arc<ModelTable>) -> Result<Self, Error> {
        let transcript = locator.open()?;
        Ok(Self { locator: locator.clone(), transcript, models, ledger: Ledger::default() })
    }

    pub fn refresh(&mut self) -> Result<Change, Error> {
        let change = self.transcript.refresh()?;
        if change == Change::Restarted {
            self.ledger = Ledger::default();
        }
        Ok(change)
    }

    pub fn outline(&self) -> &Outline {
        self.transcript.outline()
    }

    pub fn transcript(&self) -> &dyn Transcript {
        &*self.transcript
    }

    pub fn subagents(&self) -> Vec<Subagent> {
        self.transcript.subagents()
    }

    /// The pieces of the record that a block was cut from, read from disk.
    pub fn pieces(&self, record: ctxpane_agents::RecordId) -> Vec<Piece> {
        self.transcript.pieces(record)
    }

    pub fn window(&self, contents: &ContextBox, environment: &Environment) -> Window {
        crate::window(
            self.locator.agent,
            self.outline(),
            &contents.model,
            &self.models,
            environment,
        )
    }

    pub fn headroom(&self, contents: &ContextBox, window: Window) -> Option<Headroom> {
        let requests = &self.outline().requests[..self.requests_by(contents.moment)];
        Some(Headroom::new(window.compacts_at?, contents.total, requests))
    }

    /// How many requests had been made, the one at `moment` included.
    pub fn requests_by(&self, moment: Moment) -> usize {
        match moment {
            Moment::Request(index) => index + 1,
            Moment::Now => self.outline().requests.len(),
        }
    }

    /// A request must be one of the outline's.
    pub fn box_at(&mut self, moment: Moment) -> ContextBox {
        let request = self.requests_by(moment).checked_sub(1);
        let outline = self.outline();
        let model = request.map(|index| outline.requests[index].model.clone());
        let model =
            model.filter(|name| !name.is_empty()).or(outline.model.clone()).unwrap_or_default();
        let counter = self.models.lookup(&model).counter;
        let mut blocks = self.counted(moment, counter);
        let (basis, scaled) = match (moment, request) {
            (_, None) => (Basis::Estimated, None),
            (Moment::Request(index), _) => {
                (Basis::Reported, fit(&mut blocks, self.outline().requests[index].prompt))
            }
            (Moment::Now, Some(last)) => self.carry_forward(&mut blocks, last, counter),
        };
        let total = sum(&blocks);
        ContextBox { moment, model, accuracy: counter.accuracy(), total, basis, scaled, blocks }
    }

    fn counted(&mut self, moment: Moment, counter: Counter) -> Vec<Block> {
        let entries = self.transcript.entries(moment);
        let measures = self.ledger.measure(&entries, counter, &*self.transcript);
        assemble(&entries, measures, &self.transcript.outline().requests, counter)
    }

    /// Ties the present blocks, for which nothing is reported yet, to the last figure that was.
    fn carry_forward(
        &mut self,
        blocks: &mut Vec<Block>,
        last: usize,
        counter: Counter,
    ) -> (Basis, Option<f64>) {
        let outline = self.outline();
        let (reported, just_compacted) = (outline.requests[last].prompt, outline.just_compacted());
        if just_compacted {
            // Unrecorded reminders pile up as a session runs, and a compaction takes them along:
            // what goes unexplained now is nearest to what did when this history began.
            let earlier = outline.compactions.iter().rfind(|compaction| compaction.after <= last);
            let first = earlier.map_or(0, |compaction| compaction.after);
            let prompt = outline.requests[first].prompt;
            add_unattributed(
                blocks,
                prompt.saturating_sub(sum(&self.counted(Moment::Request(first), counter))),
            );
            return (Basis::Estimated, None);
        }
        let mut sent = self.counted(Moment::Request(last), counter);
        let scaled = fit(&mut sent, reported);
        let sizes: HashMap<BlockId, u64> =
            sent.iter().map(|block| (block.id, block.tokens)).collect();
        for block in blocks.iter_mut() {
            block.tokens = sizes.get(&block.id).copied().unwrap_or(block.tokens);
        }
        add_unattributed(blocks, sizes.get(&BlockId::Unattributed).copied().unwrap_or(0));
        let present: HashSet<BlockId> = blocks.iter().map(|block| block.id).collect();
        let basis =
            match (sent.iter().all(|block| present.contains(&block.id)), sum(blocks) == reported) {
                (true, true) => Basis::Reported,
                (true, false) => Basis::ReportedPlusNew,
                (false, _) => Basis::Estimated,
            };
        (basis, scaled)
    }
}
