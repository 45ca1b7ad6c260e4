//! What must hold for any text.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unicode_normalization::UnicodeNormalization;

use crate::{ModelTable, chunks, claude, openai};

/// Short texts dense in the characters that the rules turn on.
const AWKWARD: &str = "([ \n]|[ \n\r\t\0]|[a-cA-C]|[019]|[=/.,'(]|'s|'ll|The|HTTP|[가한글中文の。，、]|[éÉİя²’“⚠😀\u{301}\u{338}\u{FE0F}\u{11AB}\u{A0}\u{3000}]){0,24}";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn cutting_at_every_safe_place_keeps_the_count(text in AWKWARD) {
        for vocabulary in [&claude::CLAUDE_3, &claude::CLAUDE_4_7] {
            let apart: u64 = chunks::split(&text, 1, claude::can_cut).map(|chunk| vocabulary.count(chunk)).sum();
            prop_assert_eq!(apart, vocabulary.count(&text));
        }
        for vocabulary in [openai::Vocabulary::O200k, openai::Vocabulary::Cl100k] {
            let apart: u64 = chunks::split(&text, 1, openai::can_cut).map(|chunk| vocabulary.count(chunk)).sum();
            prop_assert_eq!(apart, vocabulary.count(&text));
        }
    }

    #[test]
    fn claude_counts_composed_and_decomposed_text_alike(text in prop_oneof![AWKWARD, "(?s).{0,24}"]) {
        let count = |text: String| claude::CLAUDE_4_7.count(&text);
        prop_assert_eq!(count(text.nfd().collect()), count(text.nfc().collect()));
        prop_assert_eq!(count(text.nfc().collect()), count(text));
    }

    #[test]
    fn any_text_is_counted_under_any_name(text in "(?s).{0,40}", family in "(claude-3-|claude-|gpt-|)") {
        let tokens = ModelTable::built_in().lookup(&format!("{family}{text}")).counter.count(&text);
        prop_assert!(tokens <= 4 * text.len() as u64);
    }
}
