//! Colours, type and spacing, in light and dark.

pub mod fonts;
mod palette;

use egui::{Color32, Context, CornerRadius, Margin, Shadow, Stroke, Style, TextStyle, Theme, vec2};

pub use palette::{Palette, palette};

pub const CONTROL_HEIGHT: f32 = 28.0;
pub const RADIUS: f32 = 6.0;
pub const GAP: f32 = 8.0;
pub const PADDING: f32 = 16.0;

/// Call before the first frame.
pub fn install(context: &Context) {
    context.set_fonts(fonts::definitions());
    context.style_mut_of(Theme::Light, |style| apply(style, &palette::LIGHT));
    context.style_mut_of(Theme::Dark, |style| apply(style, &palette::DARK));
}

fn apply(style: &mut Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Body, fonts::BODY),
        (TextStyle::Button, fonts::SMALL),
        (TextStyle::Small, fonts::CAPTION),
        (TextStyle::Monospace, fonts::CODE),
    ]);
    style.spacing.item_spacing = vec2(GAP, 4.0);
    style.spacing.interact_size.y = 18.0;
    style.spacing.extra_text_line_spacing = 3.0;
    style.spacing.menu_margin = Margin::symmetric(10, 8);
    style.spacing.tooltip_width = 360.0;
    // A scroll bar that shows only on hover would leave a cut-off list looking complete.
    let scroll = &mut style.spacing.scroll;
    (scroll.bar_width, scroll.floating_width) = (8.0, 4.0);
    (scroll.dormant_handle_opacity, scroll.active_handle_opacity) = (0.35, 0.5);
    (scroll.active_background_opacity, scroll.fade.strength) = (0.0, 1.0);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.backdrop;
    visuals.window_fill = palette.surface;
    visuals.extreme_bg_color = palette.sunken;
    visuals.window_stroke = Stroke::new(1.0, palette.border);
    visuals.menu_corner_radius = CornerRadius::from(GAP);
    visuals.popup_shadow =
        Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(48) };
    visuals.selection.bg_fill = palette.surface.lerp_to_gamma(palette.accent, 0.3);
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    visuals.text_cursor.stroke = Stroke::new(1.5, palette.accent);
    // A blinking cursor would redraw an idle window for as long as a field has the focus.
    visuals.text_cursor.blink = false;
    visuals.weak_text_color = Some(palette.muted);
    visuals.widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.border);
    visuals.widgets.noninteractive.fg_stroke.color = palette.text;
    visuals.widgets.inactive.fg_stroke.color = palette.muted;
}

/// Light or dark as the system is, now and whenever that changes.
pub fn follow_system(context: &Context) {
    context.options_mut(|options| options.fallback_theme = Theme::Light);
    // Linux window systems do not tell; the desktop's settings portal does.
    #[cfg(target_os = "linux")]
    {
        let context = context.clone();
        let subscription =
            mundy::Preferences::subscribe(mundy::Interest::ColorScheme, move |preferences| {
                context.set_theme(match preferences.color_scheme {
                    mundy::ColorScheme::Dark => egui::ThemePreference::Dark,
                    mundy::ColorScheme::Light => egui::ThemePreference::Light,
                    mundy::ColorScheme::NoPreference => egui::ThemePreference::System,
                });
                context.request_repaint();
            });
        // It is wanted for as long as the program runs.
        std::mem::forget(subscription);
    }
}
