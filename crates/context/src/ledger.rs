//! Counts each record once.

use std::sync::Arc;

use ctxpane_agents::{Body, Entry, Kind, Piece, RecordId, Transcript};
use ctxpane_tokens::Counter;
use foldhash::HashMap;
use rayon::prelude::*;

use crate::{Measure, Shape};

pub(crate) type Measures = HashMap<RecordId, Vec<Arc<Measure>>>;

#[derive(Default)]
pub(crate) struct Ledger(HashMap<Counter, Measures>);

impl Ledger {
    /// The measures of at least these entries.
    pub fn measure(
        &mut self,
        entries: &[Entry],
        counter: Counter,
        from: &dyn Transcript,
    ) -> &Measures {
        let known = self.0.entry(counter).or_default();
        let records = entries.iter().map(|entry| entry.record);
        let missing: Vec<RecordId> = records.filter(|record| !known.contains_key(record)).collect();
        let count = |record: RecordId| {
            let pieces = from.pieces(record).into_iter();
            (record, pieces.map(|piece| Arc::new(measure(piece, counter))).collect())
        };
        // A live session's few new records are not worth waking other threads for.
        known.extend(missing.into_par_iter().with_min_len(8).map(count).collect::<Vec<_>>());
        known
    }
}

fn measure(Piece { kind, body }: Piece, counter: Counter) -> Measure {
    let (shape, tokens) = match &body {
        Body::Text(text) => {
            let is_speech = matches!(kind, Kind::Prompt | Kind::Reply);
            let opening = if is_speech { ctxpane_redact::opening(text, 60) } else { String::new() };
            (Shape::Text { lines: text.lines().count(), opening }, counter.count(text))
        }
        Body::Arguments(arguments) => {
            let values: u64 = arguments.iter().map(|(_, value)| counter.count(value)).sum();
            (Shape::Arguments, values + counter.call_frame(arguments.len()))
        }
        Body::Definitions(tools) => {
            let tokens = tools.iter().map(|tool| counter.count(&tool.0)).sum();
            (Shape::Definitions { tools: tools.len() }, tokens)
        }
        Body::Image(size) => (Shape::Image(*size), counter.image(*size)),
        Body::Hidden => (Shape::Hidden, 0),
        Body::Sealed(tokens) => (Shape::Hidden, *tokens),
    };
    let first_secret = |text: &str| Some(ctxpane_redact::secrets(text).first()?.kind);
    let secret = match &body {
        Body::Text(text) => first_secret(text),
        Body::Arguments(arguments) => {
            arguments.iter().find_map(|(name, value)| first_secret(&format!("{name}: {value}")))
        }
        _ => None,
    };
    Measure { kind, shape, secret, tokens }
}
