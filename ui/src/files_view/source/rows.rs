use std::ops::Range;

use ctxpane_text::changed_bytes;
use egui::Ui;

use crate::theme::fonts;
use crate::widgets::wrap;

/// A text broken into rows, of which there is always at least one.
#[derive(Default)]
pub struct Rows {
    pub text: String,
    pub width: f32,
    /// Each with the number of its line, from 1.
    rows: Vec<(Range<usize>, usize)>,
}

impl Rows {
    pub fn update(&mut self, ui: &Ui, text: &str, width: f32) {
        self.rewrap(text, width, |lines| wrap::rows(ui, lines, &fonts::CODE, width));
    }

    fn rewrap(&mut self, text: &str, width: f32, wrap: impl Fn(&str) -> Vec<Range<usize>>) {
        if std::mem::replace(&mut self.width, width) != width || self.rows.is_empty() {
            (self.text, self.rows) = (String::new(), vec![(0..0, 1)]);
        }
        if self.text == text {
            return;
        }
        let (old, new) = changed_bytes(&self.text, text);
        let start = text[..new.start].rfind('\n').map_or(0, |newline| newline + 1);
        let rest = text[new.end..].find('\n').unwrap_or(text.len() - new.end);
        let replaced = self.at(start)..self.at(old.end + rest) + 1;
        let (lines, mut line, old_last) = (
            format!("{}\n", &text[start..new.end + rest]),
            self.line(replaced.start),
            self.line(replaced.end - 1),
        );
        let number = |row: Range<usize>| {
            line += usize::from(lines[..row.start].ends_with('\n'));
            (start + row.start..start + row.end, line)
        };
        let fresh: Vec<_> = wrap(&lines).into_iter().map(number).collect();
        for (range, own) in &mut self.rows[replaced.end..] {
            (*range, *own) = (
                range.start + new.end - old.end..range.end + new.end - old.end,
                *own + line - old_last,
            );
        }
        self.rows.splice(replaced, fresh);
        self.text.replace_range(old, &text[new]);
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    pub fn range(&self, row: usize) -> Range<usize> {
        self.rows[row].0.clone()
    }

    pub fn line(&self, row: usize) -> usize {
        self.rows[row].1
    }

    /// The row on which a caret at `offset` stands.
    pub fn at(&self, offset: usize) -> usize {
        self.rows.partition_point(|(range, _)| range.start <= offset) - 1
    }

    pub fn first_after_line(&self, line: usize) -> usize {
        self.rows.partition_point(|&(_, own)| own <= line)
    }

    /// The whole line that a row is part of.
    pub fn whole_line(&self, row: usize) -> Range<usize> {
        let line = self.line(row);
        self.range(self.first_after_line(line - 1)).start
            ..self.range(self.first_after_line(line) - 1).end
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ctxpane_fixtures::seeded())]

        #[test]
        fn rewrapping_after_an_edit_equals_wrapping_afresh(start in "[a한 \n]{0,20}", middles in prop::collection::vec("[a한 \n]{0,12}", 1..5), end in "[a한 \n]{0,20}") {
            let wrap = |lines: &str| wrap::by_widths(lines, 5.0, &mut |_| 1.0);
            let mut edited = Rows::default();
            for middle in middles {
                let (text, mut fresh) = (format!("{start}{middle}{end}"), Rows::default());
                edited.rewrap(&text, 5.0, wrap);
                fresh.rewrap(&text, 5.0, wrap);
                prop_assert_eq!((&edited.text, &edited.rows), (&text, &fresh.rows));
                prop_assert_eq!(edited.line(edited.count() - 1), text.matches('\n').count() + 1);
            }
        }
    }
}
