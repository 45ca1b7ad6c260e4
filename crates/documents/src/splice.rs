use std::ops::Range;

/// Replacements in one text. All other bytes stay as they are.
#[derive(Default)]
pub(crate) struct Splices(Vec<(Range<usize>, String)>);

impl Splices {
    pub fn replace(&mut self, range: Range<usize>, with: impl Into<String>) {
        self.0.push((range, with.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn apply(self, text: &str) -> String {
        self.apply_within(text, 0..text.len())
    }

    /// Insertions at one place keep their order. Of two ranges that overlap, the first gives way.
    pub fn apply_within(mut self, text: &str, within: Range<usize>) -> String {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut result, mut copied) = (String::with_capacity(within.len()), within.start);
        for (range, with) in self.0 {
            result.push_str(&text[copied..range.start.max(copied)]);
            result.push_str(&with);
            copied = range.end.max(copied);
        }
        result + &text[copied..within.end]
    }
}

/// The part of `range` that is left when white space is taken off its ends.
pub(crate) fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let start = range.end - text[range.clone()].trim_start().len();
    start..start + text[range].trim().len()
}

/// Adds a paragraph after all that is there.
pub(crate) fn append(text: &str, block: &str) -> String {
    let gap = match text {
        "" => "",
        _ if text.ends_with("\n\n") => "",
        _ if text.ends_with('\n') => "\n",
        _ => "\n\n",
    };
    format!("{text}{gap}{block}\n")
}
