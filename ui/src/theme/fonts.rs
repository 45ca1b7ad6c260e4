//! The bundled typeface, which has all of Hangul, and the type scale.

use std::sync::{Arc, LazyLock};

use egui::{FontData, FontDefinitions, FontFamily, FontId};

static STRONG: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("strong".into()));

pub const CAPTION: FontId = FontId::proportional(12.0);
pub const SMALL: FontId = FontId::proportional(13.0);
pub const BODY: FontId = FontId::proportional(14.0);
pub const CODE: FontId = FontId::monospace(12.0);

pub fn strong(size: f32) -> FontId {
    FontId::new(size, STRONG.clone())
}

pub(super) fn definitions() -> FontDefinitions {
    const FILES: [(&str, &[u8]); 2] = [
        ("regular", include_bytes!("../../../assets/fonts/Pretendard-Regular.otf")),
        ("semibold", include_bytes!("../../../assets/fonts/Pretendard-SemiBold.otf")),
    ];
    let mut fonts = FontDefinitions::default();
    fonts.font_data.extend(
        FILES.map(|(name, bytes)| (name.to_owned(), Arc::new(FontData::from_static(bytes)))),
    );
    // egui's monospace font also has the arrows and box drawing that tool output is full of.
    let fallbacks = fonts.families[&FontFamily::Monospace].clone();
    let led_by = |name: &str| [vec![name.to_owned()], fallbacks.clone()].concat();
    fonts.families.insert(FontFamily::Proportional, led_by("regular"));
    fonts.families.insert(STRONG.clone(), led_by("semibold"));
    fonts.families.entry(FontFamily::Monospace).or_default().insert(1, "regular".to_owned());
    fonts
}
