//! What stands above the lines: the mode, the budget, the request, the pieces and how reading goes.

use ctxpane_language::figures::{bytes, exact};
use ctxpane_language::say;
use ctxpane_workbench::send::{Budget, Job, Mode, Progress, Request};
use ctxpane_workbench::wording;
use egui::{Align, Color32, Id, Layout, Sense, Ui, vec2};

use super::State;
use crate::theme::{CONTROL_HEIGHT, GAP, fonts, palette};
use crate::widgets::icons::Icon;
use crate::widgets::{Button, gauge, icon_button, segmented, slider, text, text_field};

const BUDGETS: [u64; 20] = [
    100, 150, 200, 300, 400, 500, 750, 1_000, 1_500, 2_000, 3_000, 4_000, 5_000, 7_500, 10_000,
    15_000, 20_000, 30_000, 40_000, 50_000,
];

pub fn show(ui: &mut Ui, state: &mut State, has_pieces: bool) {
    ui.spacing_mut().item_spacing.y = GAP;
    let (language, palette) = (state.order.language, palette(ui));
    ui.horizontal(|ui| {
        modes(ui, state);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| budget(ui, state));
    });
    from_the_right(ui, |ui| {
        state.shows_request ^= ui
            .add(Button::new(say!(language, "request-full")).toggle(state.shows_request))
            .clicked();
        let (name, hint) = (say!(language, "context-name"), say!(language, "context-hint"));
        text_field(ui, Id::unique("context"), &name, &hint, &mut state.order.request.context, 1);
    });
    if state.shows_request {
        request(ui, state);
    }
    if has_pieces {
        pieces(ui, state);
    }
    if let Some(progress) = state.progress {
        reading(ui, state, progress);
    }
    let Some(composed) = &state.composed else { return };
    let mut remark =
        |words: String, colour: Color32| _ = text::wrapped(ui, words, fonts::SMALL, colour);
    composed.vague_reference.iter().for_each(|words| {
        remark(say!(language, "vague-reference", words = words), palette.warning)
    });
    match &composed.outgoing {
        Ok(outgoing) if outgoing.unplaced_pins > 0 => {
            remark(say!(language, "pins-unplaced", count = outgoing.unplaced_pins), palette.warning)
        }
        Ok(_) => {}
        Err(error) => remark(wording::error(language, error), palette.error),
    }
}

fn from_the_right(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), CONTROL_HEIGHT + 2.0),
        Layout::right_to_left(Align::Center),
        contents,
    );
}

fn modes(ui: &mut Ui, state: &mut State) {
    let language = state.order.language;
    let choices = [
        (Some(Mode::Failures), "mode-failures"),
        (Some(Mode::Tail), "mode-tail"),
        (None, "mode-selection"),
    ];
    let choices = choices
        .map(|(mode, key)| (mode, say!(language, key), say!(language, &format!("{key}-hint"))));
    let mut chosen =
        Some(state.order.mode).filter(|&mode| !state.is_selecting && mode != Mode::Pinned);
    segmented(ui, &mut chosen, &choices);
    (state.order.mode, state.is_selecting) = (chosen.unwrap_or(state.order.mode), chosen.is_none());
}

fn budget(ui: &mut Ui, state: &mut State) {
    let (language, palette) = (state.order.language, palette(ui));
    let Budget::Tokens(tokens) = &mut state.order.budget else { return };
    let (figure, _) = ui.allocate_exact_size(vec2(46.0, CONTROL_HEIGHT), Sense::hover());
    let has_room = ui.available_width() > 240.0;
    slider(
        ui,
        if has_room { 180.0 } else { ui.available_width().min(150.0) },
        &say!(language, "budget-name"),
        &BUDGETS,
        tokens,
    )
    .on_hover_text(say!(language, "budget-name"));
    text::paint(
        ui.painter(),
        figure,
        egui::Align2::RIGHT_CENTER,
        exact(*tokens),
        fonts::strong(13.0),
        palette.text,
    );
    if has_room {
        text::single(ui, say!(language, "budget"), fonts::SMALL, palette.muted);
    }
}

fn request(ui: &mut Ui, state: &mut State) {
    let (language, Request { goal, constraints, place, verification, .. }) =
        (state.order.language, &mut state.order.request);
    let field = |ui: &mut Ui, key: &str, words: &mut String| {
        let name = say!(language, key);
        let hint = format!("{name}: {}", say!(language, &format!("{key}-hint")));
        text_field(ui, Id::unique(key), &name, &hint, words, 1);
    };
    for pair in [
        [("request-goal", goal), ("request-constraints", constraints)],
        [("request-place", place), ("request-verification", verification)],
    ] {
        ui.columns(2, |columns| {
            columns.iter_mut().zip(pair).for_each(|(ui, (key, words))| field(ui, key, words))
        });
    }
}

fn pieces(ui: &mut Ui, state: &mut State) {
    let language = state.order.language;
    let Some(pieces) = state.composed.as_ref().map(|composed| &composed.pieces) else { return };
    let mut jobs = Vec::new();
    ui.horizontal_wrapped(|ui| {
        for (place, piece) in pieces.iter().enumerate() {
            ui.spacing_mut().item_spacing.x = 0.0;
            if ui
                .add(
                    Button::new(ctxpane_text::shorten(&piece.name, 24))
                        .toggle(state.piece == place && pieces.len() > 1),
                )
                .clicked()
            {
                state.piece = place;
            }
            ui.spacing_mut().item_spacing.x = GAP;
            if icon_button(ui, Icon::Close, &say!(language, "send-remove", name = &piece.name))
                .clicked()
            {
                jobs.push(Job::Remove(place));
            }
        }
        let follow = Button::new(say!(language, "send-follow")).toggle(state.is_following);
        if pieces.iter().any(|piece| piece.is_file)
            && ui.add(follow).on_hover_text(say!(language, "send-follow-hint")).clicked()
        {
            state.is_following = !state.is_following;
            jobs.push(Job::Follow(state.is_following));
        }
        if ui.add(Button::new(say!(language, "send-clear"))).clicked() {
            (state.order.request, state.order.unmasked, state.selected, state.is_following) =
                Default::default();
            jobs.extend([Job::Clear, Job::Follow(false)]);
        }
    });
    jobs.into_iter().for_each(|job| state.ask(job));
}

fn reading(ui: &mut Ui, state: &mut State, Progress { read, total }: Progress) {
    let (language, palette) = (state.order.language, palette(ui));
    from_the_right(ui, |ui| {
        if ui
            .add(Button::new(say!(
                language,
                if state.is_paused { "reading-resume" } else { "cancel" }
            )))
            .clicked()
        {
            state.is_paused = !state.is_paused;
            state.ask(Job::Pause(state.is_paused));
        }
        if let Some(total) = total {
            let (track, _) = ui.allocate_exact_size(
                vec2((ui.available_width() / 4.0).min(160.0), 4.0),
                Sense::hover(),
            );
            gauge(ui, track, read as f32 / total as f32, palette.accent);
        }
        let words = match total {
            _ if state.is_paused => say!(language, "reading-stopped", read = bytes(read)),
            Some(total) => say!(language, "reading-log", read = bytes(read), total = bytes(total)),
            None => say!(language, "reading-stream", read = bytes(read)),
        };
        let colour = if state.is_paused { palette.warning } else { palette.muted };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            text::single(ui, words, fonts::SMALL, colour)
        });
    });
}
