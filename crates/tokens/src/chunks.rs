//! Cuts a long text into chunks that are counted apart, in parallel and in bounded memory.

use rayon::prelude::*;

/// Whether a text may be cut between two characters without changing its count.
pub type CanCut = fn(char, char) -> bool;

const USUAL_BYTES: usize = 32 * 1024;
/// A stretch this long with no safe cut is cut anyway, which may cost a token or two.
/// The OpenAI pattern overflows its stack on a million spaces.
const LONGEST_BYTES: usize = 256 * 1024;

pub fn sum(text: &str, can_cut: CanCut, count: impl Fn(&str) -> u64 + Send + Sync) -> u64 {
    if text.len() <= 2 * USUAL_BYTES {
        return count(text);
    }
    split(text, USUAL_BYTES, can_cut).collect::<Vec<_>>().into_par_iter().map(count).sum()
}

/// Each chunk ends at the first safe cut from `usual_bytes` on.
pub fn split(mut text: &str, usual_bytes: usize, can_cut: CanCut) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let longest = &text[..text.floor_char_boundary(LONGEST_BYTES)];
        let from = longest.floor_char_boundary(usual_bytes.saturating_sub(1));
        let mut neighbours = longest[from..].chars().zip(longest[from..].char_indices().skip(1));
        let safe = neighbours
            .find_map(|(before, (at, after))| can_cut(before, after).then_some(from + at));
        let chunk;
        (chunk, text) = text.split_at(safe.unwrap_or(longest.len()));
        (!chunk.is_empty()).then_some(chunk)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_ends_at_the_first_safe_cut_past_the_usual_size() {
        let chunks: Vec<_> = split("a b cdefg 가나다 h", 3, |_, after| after == ' ').collect();
        assert_eq!(chunks, ["a b", " cdefg", " 가나다", " h"]);
    }

    #[test]
    fn a_text_with_no_safe_cut_is_still_bounded() {
        let text = "가".repeat(200_000);
        let chunks: Vec<_> = split(&text, USUAL_BYTES, |_, _| false).collect();
        assert!(chunks.iter().all(|chunk| chunk.len() <= LONGEST_BYTES));
        assert_eq!(chunks.concat(), text);
    }
}
