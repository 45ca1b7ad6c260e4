use std::ops::Range;

/// The parts of a line to keep: its start, its end, and what surrounds `focus`.
pub(crate) fn parts(
    text: &str,
    line: Range<usize>,
    focus: usize,
    longest: usize,
) -> Vec<Range<usize>> {
    if line.len() <= longest {
        return vec![line];
    }
    let (start, end, focus, eighth) = (line.start, line.end, line.start + focus, longest / 8);
    let (head, tail) = (start + 4 * eighth, end - eighth);
    let around = focus.saturating_sub(eighth / 2)..focus + 2 * eighth;
    let parts = if around.start <= head {
        vec![start..head + 2 * eighth, tail..end]
    } else if around.end >= tail {
        vec![start..head, around.start.min(tail)..end]
    } else {
        vec![start..head, around, tail..end]
    };
    let whole = |part: Range<usize>| {
        text.floor_char_boundary(part.start)..text.floor_char_boundary(part.end)
    };
    parts.into_iter().map(whole).collect()
}
