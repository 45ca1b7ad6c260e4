use std::ops::Range;

use crate::visible;

#[derive(Clone, Debug)]
pub struct Line {
    /// In the log, from 1.
    pub number: u64,
    /// In the excerpt's text, without the line's end.
    pub range: Range<usize>,
}

/// Some pages of a log, or all of them, as a terminal would show them.
#[derive(Default)]
pub struct Excerpt {
    pub text: String,
    pub lines: Vec<Line>,
    /// Text up to here may lack what came before it in the log.
    unsure_until: usize,
}

impl Excerpt {
    /// Enough to hold the start of any value that spans lines, such as a private key.
    const LEAD_IN_BYTES: usize = 8 * 1024;

    /// Says that the next page does not follow on from the last. Its first lines are then there
    /// to be searched, and are never shown.
    pub fn skip(&mut self) {
        self.text.push('\n');
        self.unsure_until = self.text.len() + Self::LEAD_IN_BYTES;
    }

    pub fn is_whole(&self) -> bool {
        self.unsure_until == 0
    }

    /// A page that ends within a line is carried on by the next.
    pub fn add_page(&mut self, first_line: u64, page: &str) {
        for (number, raw) in (first_line..).zip(page.split_inclusive('\n')) {
            let start = self.text.len();
            self.text.push_str(&visible(raw));
            match self.lines.last_mut() {
                Some(last) if last.number == number && last.range.end == start => {
                    last.range.end = self.text.len();
                }
                _ if start < self.unsure_until => {}
                _ => self.lines.push(Line { number, range: start..self.text.len() }),
            }
            if raw.ends_with('\n') {
                self.text.push('\n');
            }
        }
    }
}
