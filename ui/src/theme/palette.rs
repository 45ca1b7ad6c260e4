//! Every colour in the window.

use ctxpane_workbench::Category;
use egui::{Color32, Ui};

pub struct Palette {
    /// Behind the cards.
    pub backdrop: Color32,
    /// Cards and the rail. Block colours keep their contrast only on this.
    pub surface: Color32,
    /// Wells, tracks, and rows under the pointer.
    pub sunken: Color32,
    pub border: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    /// In the order of [`Category::ALL`].
    fills: [Color32; Category::ALL.len()],
}

const fn hex(rgb: u32) -> Color32 {
    let [_, r, g, b] = rgb.to_be_bytes();
    Color32::from_rgb(r, g, b)
}

const INK: Color32 = hex(0x101216);

pub static LIGHT: Palette = Palette {
    backdrop: hex(0xF3F4F6),
    surface: hex(0xFFFFFF),
    sunken: hex(0xF0F1F4),
    border: hex(0xDFE2E7),
    text: INK,
    muted: hex(0x565C66),
    accent: hex(0x1F4FC4),
    good: hex(0x14693F),
    warning: hex(0x875500),
    error: hex(0xB3261E),
    fills: [
        hex(0x3B414B),
        hex(0x4E207F),
        hex(0x9A9144),
        hex(0xB8677C),
        hex(0xC3C8D1),
        hex(0x6D2303),
        hex(0x4765CE),
        hex(0x206246),
        hex(0x049DBB),
    ],
};

pub static DARK: Palette = Palette {
    backdrop: hex(0x0E1013),
    surface: hex(0x16181D),
    sunken: hex(0x22252C),
    border: hex(0x2C3038),
    text: hex(0xECEEF2),
    muted: hex(0xA3A9B4),
    accent: hex(0x8FB4FF),
    good: hex(0x74D9A4),
    warning: hex(0xF2BE5C),
    error: hex(0xFF948A),
    fills: [
        hex(0xD5DDE8),
        hex(0xC5A4FF),
        hex(0x80751A),
        hex(0xA14861),
        hex(0x474D59),
        hex(0xFB9D57),
        hex(0x4762BD),
        hex(0x90F7BF),
        hex(0x3499A4),
    ],
};

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

impl Palette {
    pub fn fill(&self, category: Category) -> Color32 {
        self.fills[category as usize]
    }

    /// White or ink, whichever reads better on `fill`.
    pub fn on(fill: Color32) -> Color32 {
        if contrast(Color32::WHITE, fill) > contrast(INK, fill) { Color32::WHITE } else { INK }
    }

    /// A wash of `colour` on which text in that colour stays readable.
    pub fn tint(&self, colour: Color32) -> Color32 {
        self.surface.lerp_to_gamma(colour, 0.11)
    }

    /// For what a filter leaves out. Opaque, so that overlapping shapes show no seam.
    pub fn dimmed(&self, colour: Color32) -> Color32 {
        self.surface.lerp_to_gamma(colour, 0.18)
    }

    /// Calm while there is room, then a warning as `tokens` nears `limit`.
    pub fn urgency(&self, tokens: u64, limit: u64) -> Color32 {
        match tokens as f64 / limit.max(1) as f64 {
            0.95.. => self.error,
            0.75.. => self.warning,
            _ => self.accent,
        }
    }
}

/// The WCAG 2 contrast ratio.
fn contrast(a: Color32, b: Color32) -> f32 {
    let luminance = |colour: Color32| {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    luminance(a).max(luminance(b)) / luminance(a).min(luminance(b))
}

#[cfg(test)]
mod tests {
    use ::palette::color_difference::Ciede2000;
    use ::palette::{IntoColor, Lab, LinSrgb};

    use super::*;

    /// The unattributed block is told apart by its hatching.
    fn solid_fills(theme: &Palette) -> Vec<Color32> {
        let solid =
            Category::ALL.into_iter().filter(|&category| category != Category::Unattributed);
        solid.map(|category| theme.fill(category)).collect()
    }

    #[test]
    fn text_and_blocks_have_enough_contrast() {
        for theme in [&LIGHT, &DARK] {
            for text in
                [theme.text, theme.muted, theme.accent, theme.good, theme.warning, theme.error]
            {
                for ground in [theme.backdrop, theme.surface, theme.sunken, theme.tint(text)] {
                    assert!(contrast(text, ground) >= 4.5, "{text:?} on {ground:?}");
                }
            }
            assert!(theme.fills.iter().all(|&fill| contrast(Palette::on(fill), fill) >= 4.5));
            assert!(solid_fills(theme).iter().all(|&fill| contrast(fill, theme.surface) >= 3.0));
        }
    }

    #[test]
    fn categories_stay_apart_with_each_kind_of_colour_blindness() {
        // Normal vision, then protanopia, deuteranopia and tritanopia (Machado et al., 2009).
        const VISIONS: [[[f32; 3]; 3]; 4] = [
            [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
            [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
            [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
            [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
        ];
        for (theme, vision) in
            [&LIGHT, &DARK].into_iter().flat_map(|theme| VISIONS.map(|v| (theme, v)))
        {
            let seen = |fill: Color32| -> Lab {
                let c = egui::Rgba::from(fill);
                let [r, g, b] =
                    vision.map(|[r, g, b]| (r * c.r() + g * c.g() + b * c.b()).clamp(0.0, 1.0));
                LinSrgb::new(r, g, b).into_color()
            };
            let fills: Vec<Lab> = solid_fills(theme).into_iter().map(seen).collect();
            for (place, a) in fills.iter().enumerate() {
                assert!(fills[place + 1..].iter().all(|&b| a.difference(b) >= 14.0), "{a:?}");
            }
        }
    }
}
