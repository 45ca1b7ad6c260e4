//! Redacting and restoring input of any length, as it comes.

use std::io::Read;

use ctxpane_redact::{Finding, Scanner, Span};

use super::input::{Input, Progress};
use super::masker::Masker;
use crate::Error;

const PIECE_BYTES: usize = 1 << 20;

impl Masker {
    /// Calls `take` with each stretch of the text and the findings in it.
    pub fn find_in<E: From<Error>>(
        &mut self,
        input: &Input,
        mut take: impl FnMut(&mut Self, &str, &[Finding], Progress) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut scanner = Scanner::new(&self.detector);
        let outcome = pieces(input, |piece, is_last, progress| {
            let (text, findings) = scanner.scan(&self.detector, piece, is_last);
            take(self, text, &findings, progress)
        });
        self.detector.known = scanner.into_known();
        outcome
    }

    pub fn redact_stream<E: From<Error>>(
        &mut self,
        input: &Input,
        mut take: impl FnMut(&str, Progress) -> Result<(), E>,
    ) -> Result<(), E> {
        self.find_in(input, |masker, text, findings, progress| {
            take(&masker.replace(text, findings)?, progress)
        })
    }

    pub fn restore_stream<E: From<Error>>(
        &mut self,
        input: &Input,
        mut take: impl FnMut(&str, &[Span], Progress) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut held = String::new();
        pieces(input, |piece, is_last, progress| {
            held.push_str(piece);
            let end =
                if is_last { held.len() } else { ctxpane_redact::settled_for_restoring(&held) };
            let (text, spans) = self.restore(held.drain(..end).as_str())?;
            take(&text, &spans, progress)
        })
    }
}

/// Each piece ends with a line, unless that is the last or longer than a piece.
fn pieces<E: From<Error>>(
    input: &Input,
    mut take: impl FnMut(&str, bool, Progress) -> Result<(), E>,
) -> Result<(), E> {
    let (source, failed) = (input.open()?, Error::at::<std::io::Error>(input.path()));
    let meter = source.meter.clone();
    let mut bytes = source.unpack().map_err(&failed)?.bytes;
    let size = meter
        .progress()
        .total
        .map_or(PIECE_BYTES, |total| PIECE_BYTES.min(4_096 + 8 * total as usize));
    let (mut buffer, mut held, mut is_first) = (vec![0; size], 0, true);
    loop {
        let count = bytes.read(&mut buffer[held..]).map_err(&failed)?;
        let filled = held + count;
        if std::mem::take(&mut is_first) {
            input.refuse_if_binary(&buffer[..filled])?;
        }
        let end = match memchr::memrchr(b'\n', &buffer[held..filled]) {
            _ if count == 0 => filled,
            Some(at) => held + at + 1,
            None if filled == size => ctxpane_text::lines_end(&buffer),
            None => 0,
        };
        take(&ctxpane_text::decode_lines(&buffer[..end]), count == 0, meter.progress())?;
        if count == 0 {
            return Ok(());
        }
        buffer.copy_within(end..filled, 0);
        held = filled - end;
    }
}
