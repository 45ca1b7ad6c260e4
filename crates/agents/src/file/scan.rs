//! Skims a range of JSON lines on every core, holding only a small part of it at a time.

use std::io;
use std::ops::Range;

use memchr::{memchr, memchr_iter};
use rayon::prelude::*;

use super::{Format, Source, Span, repair};
use crate::Flaw;

const SEGMENT_BYTES: u64 = 256 * 1024;
const SEGMENTS_PER_BATCH: usize = 32;
const LONGEST_LINE_BYTES: usize = 128 << 20;
pub(super) const BOM: &[u8] = "\u{feff}".as_bytes();

/// How far a source has been read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    pub offset: u64,
    pub newlines: u32,
    /// The offset is somewhere inside a line, which is to be passed over.
    pub mid_line: bool,
}

struct Segment<Row> {
    /// Lines are counted from the segment's start.
    lines: Vec<(Span, Outcome<Row>)>,
    newlines: u32,
    /// Where reading may resume, if any line was finished.
    resume: Option<(u64, bool)>,
}

impl<Row> Segment<Row> {
    /// Gives up on a line whose end has not been seen.
    fn skip_rest(&mut self, line: Span, flaw: Flaw, read_to: u64) {
        self.lines.push((line, Outcome::Flawed(flaw)));
        self.newlines += 1;
        self.resume = Some((read_to, true));
    }
}

enum Outcome<Row> {
    Row(Row),
    Flawed(Flaw),
}

/// Pushes each finished line that starts between the cursor and `end`, and moves the cursor.
pub(super) fn lines<F: Format>(
    source: &Source,
    cursor: &mut Cursor,
    end: u64,
    format: &mut F,
) -> io::Result<()> {
    let Cursor { offset: first, mid_line, .. } = *cursor;
    let starts: Vec<u64> = (first..end).step_by(SEGMENT_BYTES as usize).collect();
    let skim = |batch: &[u64]| -> io::Result<Vec<Segment<F::Row>>> {
        let one = |buffer: &mut Vec<u8>, &start: &u64| {
            let range = start..end.min(start + SEGMENT_BYTES);
            segment::<F>(source, range, start > first || mid_line, end, buffer)
        };
        match batch {
            // A live session's few new lines are not worth waking other threads for.
            [only] => Ok(vec![one(&mut Vec::new(), only)?]),
            _ => batch.par_iter().map_init(Vec::new, one).collect(),
        }
    };
    let mut batches = starts.chunks(SEGMENTS_PER_BATCH);
    let mut skimmed = skim(batches.next().unwrap_or_default())?;
    for batch in batches {
        let push = || push_all(skimmed, source, cursor, format);
        skimmed = rayon::join(|| skim(batch), push).0?;
    }
    push_all(skimmed, source, cursor, format);
    Ok(())
}

fn push_all<F: Format>(
    segments: Vec<Segment<F::Row>>,
    source: &Source,
    cursor: &mut Cursor,
    format: &mut F,
) {
    for segment in segments {
        for (mut span, outcome) in segment.lines {
            span.line = span.line.map(|line| line.saturating_add(cursor.newlines));
            match outcome {
                Outcome::Row(row) => format.push(row, span, source),
                Outcome::Flawed(flaw) => format.outline_mut().note(flaw, span.line),
            }
        }
        cursor.newlines = cursor.newlines.saturating_add(segment.newlines);
        if let Some(resume) = segment.resume {
            (cursor.offset, cursor.mid_line) = resume;
        }
    }
}

/// Skims the lines that start in `range`. The last of them may end anywhere up to `end`.
fn segment<F: Format>(
    source: &Source,
    range: Range<u64>,
    mid_line: bool,
    end: u64,
    buffer: &mut Vec<u8>,
) -> io::Result<Segment<F::Row>> {
    let mut segment = Segment { lines: Vec::new(), newlines: 0, resume: None };
    // The byte before the range tells whether a line starts exactly at it.
    let base = range.start - u64::from(mid_line && range.start > 0);
    buffer.resize((range.end - base) as usize, 0);
    let filled = source.fill(buffer, base)?;
    buffer.truncate(filled);
    let mut start = match (mid_line, memchr(b'\n', buffer)) {
        (false, _) => 0,
        (true, Some(newline)) if newline + 1 < filled => newline + 1,
        (true, _) => return Ok(segment),
    };
    let too_long = !extend_to_newline(source, base, end, buffer)?;

    let mut ends: Vec<usize> = memchr_iter(b'\n', &buffer[start..]).map(|at| start + at).collect();
    ends.push(buffer.len());
    for line_end in ends {
        let finished = line_end < buffer.len();
        let skipped = if buffer[start..line_end].starts_with(BOM) { BOM.len() } else { 0 };
        let line = &mut buffer[start + skipped..line_end];
        let span = Span {
            start: base + (start + skipped) as u64,
            bytes: line.len() as u32,
            line: Some(segment.newlines + 1),
        };
        if !finished && too_long {
            segment.skip_rest(span, Flaw::TooLong, base + line_end as u64);
            break;
        }
        if !line.trim_ascii().is_empty() {
            match skim_line::<F>(line) {
                (None, _) if !finished && is_being_written(line) => break,
                (None, _) if !finished => {
                    segment.skip_rest(span, Flaw::Broken, base + line_end as u64);
                    break;
                }
                (None, _) => segment.lines.push((span, Outcome::Flawed(Flaw::Broken))),
                (Some(row), was_utf8) => {
                    segment.lines.push((span, Outcome::Row(row)));
                    if !was_utf8 {
                        segment.lines.push((span, Outcome::Flawed(Flaw::NotUtf8)));
                    }
                }
            }
        }
        segment.newlines += u32::from(finished);
        start = line_end + usize::from(finished);
        segment.resume = Some((base + start as u64, false));
    }
    Ok(segment)
}

/// Whether more text could still make it JSON.
fn is_being_written(line: &[u8]) -> bool {
    serde_json::from_slice::<serde::de::IgnoredAny>(line)
        .is_err_and(|error| error.is_eof() || error.column() >= line.len())
}

/// Most lines need no repair, so it is tried only where the plain parse fails.
fn skim_line<F: Format>(line: &mut [u8]) -> (Option<F::Row>, bool) {
    let skim = |line: &[u8]| {
        let text = simdutf8::basic::from_utf8(line).ok()?;
        // Serde would also take a JSON list for a struct.
        F::skim(text).ok().filter(|_| text.trim_ascii_start().starts_with('{'))
    };
    if let Some(row) = skim(line) {
        return (Some(row), true);
    }
    let was_utf8 = repair(line);
    (skim(line), was_utf8)
}

/// Reads on until the buffer ends with a newline or at `end`. False if the line is too long.
fn extend_to_newline(
    source: &Source,
    base: u64,
    end: u64,
    buffer: &mut Vec<u8>,
) -> io::Result<bool> {
    let mut step = 8 * 1024;
    while buffer.last() != Some(&b'\n') && base + (buffer.len() as u64) < end {
        let had = buffer.len();
        if had > LONGEST_LINE_BYTES {
            return Ok(false);
        }
        buffer.resize(had + (end - base - had as u64).min(step) as usize, 0);
        let filled = source.fill(&mut buffer[had..], base + had as u64)?;
        let kept = memchr(b'\n', &buffer[had..had + filled]).map_or(filled, |newline| newline + 1);
        buffer.truncate(had + kept);
        if filled == 0 {
            break;
        }
        step = (step * 2).min(8 << 20);
    }
    Ok(true)
}
