//! Keeps an X11 input method undisturbed while someone types.
//!
//! There, each move of the caret's position is a round trip during which keys can overtake each
//! other, and each change of focus makes a new input context, whose first key arrives as Latin.

use egui::output::IMEOutput;
use egui::{Context, Event, ImeEvent, Key, Modifiers};

/// Only a candidate list needs the caret's position, and it opens after a pause.
const PAUSE_SECONDS: f64 = 0.4;

#[derive(Default)]
pub struct SteadyInputMethod {
    /// What the window system was last told.
    told: Option<IMEOutput>,
    has_field: bool,
    is_composing: bool,
    last_key: f64,
}

impl SteadyInputMethod {
    pub fn if_needed() -> Option<Self> {
        crate::uses_x11().then(Self::default)
    }

    pub fn around_frame(&mut self, context: &Context, frame: impl FnOnce()) {
        let now = context.input(|input| input.time);
        context.input_mut(|input| input.events.iter_mut().for_each(|event| self.see(event, now)));
        frame();
        let wanted = context.output(|output| output.ime);
        self.has_field = wanted.is_some();
        let wait = self.last_key + PAUSE_SECONDS - now;
        if wanted.is_some() && (wait <= 0.0 || self.told.is_none()) {
            self.told = wanted;
        } else if wanted
            .zip(self.told)
            .is_some_and(|(wanted, told)| wanted.cursor_rect != told.cursor_rect)
        {
            context.request_repaint_after_secs(wait as f32 + 0.05);
        }
        let is_left = wanted.is_none_or(|wanted| wanted.should_interrupt_composition);
        let should_interrupt_composition = is_left && std::mem::take(&mut self.is_composing);
        context.output_mut(|output| {
            output.ime = self.told.map(|told| IMEOutput { should_interrupt_composition, ..told })
        });
    }

    fn see(&mut self, event: &mut Event, now: f64) {
        if matches!(event, Event::Key { .. } | Event::Ime(_)) {
            self.last_key = now;
        }
        match event {
            Event::Ime(ImeEvent::Preedit { text, .. }) => self.is_composing = !text.is_empty(),
            // In Hangul mode the input method takes the space bar, which outside a field presses things.
            Event::Ime(ImeEvent::Commit(text)) if text == " " && !self.has_field => {
                *event = Event::Key {
                    key: Key::Space,
                    physical_key: None,
                    pressed: true,
                    repeat: false,
                    modifiers: Modifiers::NONE,
                };
            }
            _ => {}
        }
    }
}
