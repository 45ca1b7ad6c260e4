use crate::detector::Memory;
use crate::rules::{self, Scope};
use crate::{Detector, Finding, Known};

/// What came before a piece is searched with it, as a label may stand on the line above its value.
const LEAD_IN_BYTES: usize = 512;
/// No more than this waits for the end of its line, or of a private key.
const MOST_HELD_BYTES: usize = 2 << 20;
/// A longer line is cut this far from the end of what has come of it.
const MARGIN_BYTES: usize = 64 << 10;

/// Searches a text that comes in pieces, which may be cut anywhere.
pub struct Scanner {
    memory: Memory,
    text: String,
    /// Text up to here has been handed back.
    settled: usize,
}

impl Scanner {
    pub fn new(detector: &Detector) -> Self {
        Self { memory: detector.memory(), text: String::new(), settled: 0 }
    }

    /// What its detector knew, and what the text has added.
    pub fn into_known(self) -> Known {
        self.memory.known
    }

    /// Hands back as much as nothing later can change, with the findings in it.
    pub fn scan(
        &mut self,
        detector: &Detector,
        piece: &str,
        is_last: bool,
    ) -> (&str, Vec<Finding>) {
        self.forget();
        self.text.push_str(piece);
        let (start, length) = (self.settled, self.text.len());
        let is_overlong = length - start > MOST_HELD_BYTES;
        let line_end = self.text[start..].rfind('\n').map_or(start, |end| start + end + 1);
        let (searched, mut end) = match () {
            () if is_last => (length, length),
            () if is_overlong => {
                let cut = self.text.floor_char_boundary(length - MARGIN_BYTES);
                // A look-alike of a placeholder stays in one piece.
                (length, line_end.max(crate::settled_for_restoring(&self.text[..cut])))
            }
            () => (line_end, start + rules::before_open_key(&self.text[start..line_end])),
        };
        if end == start {
            return ("", Vec::new());
        }
        let mut findings =
            detector.search(&self.text[..searched], Scope::Everything, &mut self.memory);
        findings.retain(|found| found.range.end > start && found.range.start < end);
        end = findings.last().map_or(end, |last| end.max(last.range.end));
        for Finding { range, .. } in &mut findings {
            *range = range.start.saturating_sub(start)..range.end - start;
        }
        self.settled = end;
        (&self.text[start..end], findings)
    }

    fn forget(&mut self) {
        let done = &self.text[..self.settled];
        let cut = done.ceil_char_boundary(done.len().saturating_sub(LEAD_IN_BYTES));
        let (cut, header) = match self.memory.header.take() {
            Some(header) => (done.len(), header + "\n"),
            None => (cut, String::new()),
        };
        self.text.replace_range(..cut, &header);
        self.settled = self.settled - cut + header.len();
    }
}
