use egui::{Key, Rect, Response, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::{hold_arrow_keys, show_focus};
use crate::theme::{CONTROL_HEIGHT, palette};

/// Chooses one of some rising values.
pub fn slider(ui: &mut Ui, width: f32, name: &str, steps: &[u64], value: &mut u64) -> Response {
    const KNOB: f32 = 7.0;
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::click_and_drag());
    let (palette, last) = (palette(ui), steps.len() - 1);
    let track = Rect::from_center_size(rect.center(), vec2(width - 2.0 * KNOB - 4.0, 4.0));
    let mut step = steps.partition_point(|step| step < value).min(last);
    if let Some(pointer) = response.interact_pointer_pos() {
        step = (((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0) * last as f32).round()
            as usize;
    }
    if response.has_focus() {
        hold_arrow_keys(ui, &response);
        let [down, up] =
            [Key::ArrowLeft, Key::ArrowRight].map(|key| ui.input(|input| input.num_presses(key)));
        step = (step + up).saturating_sub(down).min(last);
    }
    *value = steps[step];
    response.widget_info(|| WidgetInfo::slider(true, *value as f64, name));
    let knob = pos2(track.left() + track.width() * step as f32 / last as f32, track.center().y);
    ui.painter().rect_filled(track, 2.0, palette.border);
    ui.painter().rect_filled(track.with_max_x(knob.x), 2.0, palette.accent);
    ui.painter().circle(knob, KNOB, palette.accent, Stroke::new(2.0, palette.surface));
    show_focus(ui, &response);
    response
}
