use ctxpane_language::figures::percent;
use ctxpane_language::say;
use ctxpane_workbench::live::Scene;
use ctxpane_workbench::send::Job;
use ctxpane_workbench::wording;
use egui::{Key, KeyboardShortcut, Modifiers, Rect, Ui, vec2};

use super::{Confirmation, Purpose, State, Wanted};
use crate::theme::{PADDING, fonts, palette};
use crate::widgets::{Button, expire_confirmation, from_right, pill, text, within};

const COPY: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Enter);

pub fn show(ui: &mut Ui, rect: Rect, state: &mut State, scene: Option<&Scene>, takes_keys: bool) {
    let (language, palette) = (state.order.language, palette(ui));
    let upper = rect.with_max_y(rect.top() + 30.0);
    let lower = Rect::from_min_size(upper.left_bottom() + vec2(0.0, 5.0), vec2(rect.width(), 22.0));
    expire_confirmation(ui, &mut state.confirmation);
    let composed = state.composed.as_deref();
    let tokens = composed
        .filter(|composed| {
            composed.outgoing.as_ref().is_ok_and(|outgoing| !outgoing.text.is_empty())
        })
        .map(|composed| composed.tokens);
    let pieces = composed.map_or(&[][..], |composed| &composed.pieces);
    let title = tokens.map_or_else(
        || say!(language, "send-title"),
        |tokens| wording::send::saving(language, tokens),
    );
    let name = if let [only] = pieces {
        only.name.clone()
    } else {
        say!(language, "send-pieces", count = pieces.len())
    };
    let lines = pieces
        .iter()
        .map(|piece| piece.lines)
        .sum::<Option<u64>>()
        .map(|count| say!(language, "lines", count = count));
    let details: Vec<_> =
        [Some(name), lines, Some(say!(language, "send-more"))].into_iter().flatten().collect();
    let details =
        if pieces.is_empty() { say!(language, "send-subtitle") } else { details.join(" · ") };

    let buttons_left = from_right(ui, upper, |ui| {
        if tokens.is_some() {
            let copy = ui
                .add(Button::new(say!(language, "send-copy")).primary())
                .on_hover_text(ui.ctx().format_shortcut(&COPY));
            if copy.clicked() || takes_keys && ui.input_mut(|input| input.consume_shortcut(&COPY)) {
                state.ask(Job::Copy);
            }
            if ui.add(Button::new(say!(language, "send-save"))).clicked() {
                state.picker.save(ui.ctx(), Purpose::Save, "trimmed.txt");
            }
        }
        let restore = ui.add(Button::new(say!(language, "restore-answer")));
        if restore.clicked() {
            state.wanted = Some(Wanted::Restore);
        }
        restore.rect.left()
    });
    let status = match (state.confirmation, tokens.zip(scene)) {
        (Some((Confirmation::Copied, _)), _) => Some((say!(language, "copied"), palette.good)),
        (Some((Confirmation::Saved, _)), _) => Some((say!(language, "send-saved"), palette.good)),
        (None, Some(([_, (after, _)], scene))) => Some((
            say!(language, "send-share", share = percent(after, scene.snapshot.window.tokens)),
            palette.muted,
        )),
        (None, None) => None,
    };
    let pill_left = status.map_or(lower.right(), |(words, colour)| {
        from_right(ui, lower, |ui| pill(ui, &words, colour).rect.left())
    });
    within(ui, upper.with_max_x(buttons_left - PADDING).with_min_y(upper.top() + 3.0), |ui| {
        text::single(ui, title, fonts::strong(20.0), palette.text);
    });
    within(ui, lower.with_max_x(pill_left - PADDING), |ui| {
        text::single(ui, details, fonts::SMALL, palette.muted)
    });
}
