//! Makes blocks add up to the agent's figure.

use crate::{Block, BlockId, Category};

pub(crate) fn sum(blocks: &[Block]) -> u64 {
    blocks.iter().map(|block| block.tokens).sum()
}

/// Adds what our counts leave unexplained as a block, or shrinks them and returns the factor.
pub(crate) fn fit(blocks: &mut Vec<Block>, total: u64) -> Option<f64> {
    let counted = sum(blocks);
    if counted <= total {
        add_unattributed(blocks, total - counted);
        return None;
    }
    // Rounding the running sum, not each block, loses no token.
    let (mut running, mut given) = (0_u128, 0);
    for block in blocks {
        running += u128::from(block.tokens);
        let due = (running * u128::from(total) / u128::from(counted)) as u64;
        block.tokens = due - given;
        given = due;
    }
    Some(total as f64 / counted as f64)
}

/// It stands before the conversation, as it is mostly the prompt and tools that go unrecorded.
pub(crate) fn add_unattributed(blocks: &mut Vec<Block>, tokens: u64) {
    if tokens == 0 {
        return;
    }
    let place = blocks.iter().position(|block| block.category.is_conversation());
    let block = Block {
        id: BlockId::Unattributed,
        category: Category::Unattributed,
        tokens,
        measure: None,
        call: None,
        since: 0,
        line: None,
    };
    blocks.insert(place.unwrap_or(blocks.len()), block);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ctxpane_fixtures::seeded())]

        #[test]
        fn blocks_add_up_and_keep_their_proportions(
            sizes in prop::collection::vec(1_u64..1_000_000, 0..40),
            total in 0_u64..30_000_000,
        ) {
            let mut blocks = Vec::new();
            sizes.iter().for_each(|&size| add_unattributed(&mut blocks, size));
            let factor = fit(&mut blocks, total);
            prop_assert_eq!(sum(&blocks), total);
            for (block, &size) in blocks.iter().zip(&sizes) {
                prop_assert!((block.tokens as f64 - size as f64 * factor.unwrap_or(1.0)).abs() <= 1.0);
            }
        }
    }
}
