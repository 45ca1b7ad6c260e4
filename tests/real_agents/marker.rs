//! Markers: words like `MARK-PROMPT-1`, planted in a text so that it can be recognised anywhere.

use std::collections::BTreeSet;

pub fn find_all<'a>(texts: impl IntoIterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let ends_marker = |c: char| !(c.is_ascii_uppercase() || c.is_ascii_digit() || c == '-');
    texts
        .into_iter()
        .flat_map(|text| {
            text.match_indices("MARK-")
                .filter_map(move |(at, _)| text[at..].split(ends_marker).next())
        })
        .collect()
}
