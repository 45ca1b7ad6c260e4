//! What an image costs, by each vendor's published rule.

use serde::Deserialize;

/// A laptop's screenshot stands in for an image of unknown size.
const TYPICAL_SIZE: (u32, u32) = (1440, 900);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum ImageRule {
    #[serde(rename = "claude-3")]
    Claude3,
    #[serde(rename = "claude-4.7")]
    Claude47,
    #[serde(rename = "openai-tiles")]
    OpenAiTiles,
    #[default]
    #[serde(rename = "openai-patches")]
    OpenAiPatches,
    #[serde(rename = "gemini-2")]
    Gemini2,
    #[serde(rename = "gemini-3")]
    Gemini3,
}

impl ImageRule {
    pub fn tokens(self, size: Option<(u32, u32)>) -> u64 {
        let (width, height) =
            size.filter(|&(width, height)| width > 0 && height > 0).unwrap_or(TYPICAL_SIZE);
        let size = Size { long: width.max(height).into(), short: width.min(height).into() };
        match self {
            Self::Claude3 => size.within(1568).patches_up_to(28, 1568),
            Self::Claude47 => size.within(2576).patches_up_to(28, 4784),
            Self::OpenAiTiles => {
                70 + 140 * size.within(2048).with_short_edge_within(768).patches(512)
            }
            Self::OpenAiPatches => (size.within(2048).patches_up_to(32, 2500) * 6).div_ceil(5),
            Self::Gemini2 => 256,
            Self::Gemini3 => 1120,
        }
    }
}

#[derive(Clone, Copy)]
struct Size {
    long: u64,
    short: u64,
}

impl Size {
    /// Shrinks, keeping the shape, until the long edge fits.
    fn within(self, edge: u64) -> Self {
        let long = self.long.min(edge);
        Self { long, short: ((self.short * long + self.long / 2) / self.long).max(1) }
    }

    fn with_short_edge_within(self, edge: u64) -> Self {
        self.within(self.long * edge / self.short)
    }

    fn patches(self, side: u64) -> u64 {
        self.long.div_ceil(side) * self.short.div_ceil(side)
    }

    /// The patches of the largest copy that needs no more than `most`.
    fn patches_up_to(self, side: u64, most: u64) -> u64 {
        let mut copies = (1..=self.long).rev().map(|edge| self.within(edge).patches(side));
        copies.find(|&patches| patches <= most).unwrap_or(1)
    }
}

#[cfg(test)]
mod tests {
    use super::ImageRule::*;

    #[test]
    fn claude_pays_for_each_patch_of_28_pixels() {
        assert_eq!(Claude3.tokens(Some((200, 200))), 64);
        assert_eq!(Claude3.tokens(Some((1000, 1000))), 1296);
        assert_eq!(Claude47.tokens(Some((1920, 1080))), 69 * 39);
    }

    #[test]
    fn large_images_shrink_to_the_budget() {
        assert_eq!(Claude3.tokens(Some((1920, 1080))), 52 * 30);
        assert_eq!(Claude3.tokens(Some((1080, 1920))), 52 * 30);
        assert_eq!(Claude47.tokens(Some((3840, 2160))), 4784);
        assert_eq!(OpenAiPatches.tokens(Some((4000, 4000))), 3000);
    }

    #[test]
    fn openai_pays_for_tiles_or_patches() {
        assert_eq!(OpenAiTiles.tokens(Some((1024, 1024))), 70 + 4 * 140);
        assert_eq!(OpenAiTiles.tokens(Some((2048, 4096))), 70 + 6 * 140);
        assert_eq!(OpenAiPatches.tokens(Some((320, 320))), 120);
    }

    #[test]
    fn odd_sizes_get_a_sane_figure() {
        for rule in [Claude3, Claude47, OpenAiTiles, OpenAiPatches, Gemini2, Gemini3] {
            assert_eq!(rule.tokens(Some((0, 9))), rule.tokens(None));
            for size in [(1, 1), (1, u32::MAX), (u32::MAX, u32::MAX)] {
                assert!((1..=4784).contains(&rule.tokens(Some(size))), "{rule:?} {size:?}");
            }
        }
    }
}
