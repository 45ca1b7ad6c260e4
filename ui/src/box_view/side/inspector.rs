//! One block: what it is, where it came from, and its text.

use ctxpane_language::figures::{exact, percent};
use ctxpane_language::say;
use ctxpane_workbench::live::{Command, Scene};
use ctxpane_workbench::{Kind, Moment, wording};
use egui::{Align, Layout, Sense, Ui, vec2};

use crate::Shell;
use crate::box_view::focus::Focus;
use crate::theme::{GAP, fonts, palette};
use crate::widgets::icons::{self, Icon};
use crate::widgets::{Button, TextPane, icon_button, text};

const NAME_COLUMN: f32 = 56.0;

pub fn show(
    ui: &mut Ui,
    place: usize,
    scene: &Scene,
    pane: &mut TextPane,
    focus: &mut Focus,
    shell: &mut Shell,
) {
    let (language, palette, snapshot) = (shell.language, palette(ui), &scene.snapshot);
    let block = &snapshot.contents.blocks[place];
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 24.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if icon_button(ui, Icon::Close, &say!(language, "close-block")).clicked() {
                focus.select(None, scene, shell);
            }
            for (icon, key, forward) in
                [(Icon::Right, "next-block", true), (Icon::Left, "previous-block", false)]
            {
                if icon_button(ui, icon, &say!(language, key)).clicked() {
                    focus.step(forward, scene, shell);
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let (swatch, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
                icons::swatch(
                    ui.painter(),
                    swatch.left_center() + vec2(5.0, 0.0),
                    block.category,
                    palette,
                );
                text::single(
                    ui,
                    wording::category(language, block.category),
                    fonts::CAPTION,
                    palette.muted,
                );
            });
        },
    );
    text::single(ui, wording::label(language, block), fonts::strong(15.0), palette.text);
    ui.add_space(2.0);

    let share = percent(block.tokens, snapshot.contents.total);
    let size = say!(language, "block-size", tokens = exact(block.tokens), share = share);
    let request = wording::first_request(block, snapshot);
    let facts = [
        ("fact-tokens", Some(size)),
        ("fact-request", wording::arrival(language, block, snapshot)),
        ("fact-file", wording::path_of(block)),
        ("fact-source", wording::source(language, block, snapshot)),
    ];
    for (name, value) in
        facts.into_iter().filter_map(|(key, value)| Some((say!(language, key), value?)))
    {
        ui.horizontal(|ui| {
            let name = text::single(ui, name, fonts::CAPTION, palette.muted);
            ui.add_space((NAME_COLUMN - name.rect.width() - GAP).max(0.0));
            text::single(ui, value, fonts::CAPTION, palette.text);
        });
    }
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        if super::subagent_of(place, scene).is_some()
            && ui.add(Button::new(say!(language, "subagent-open")).primary()).clicked()
        {
            super::open_subagent_of(Some(place), scene, shell);
        }
        if let Some(number) =
            request.filter(|&number| snapshot.contents.moment != Moment::Request(number - 1))
            && ui.add(Button::new(say!(language, "go-to-request", number = number))).clicked()
        {
            shell.ask(Command::Go(Moment::Request(number - 1)));
        }
    });
    ui.add_space(4.0);

    if let Some(explanation) = wording::explanation(language, block) {
        text::wrapped(ui, explanation, fonts::SMALL, palette.muted);
    } else if let Some((_, words)) = scene.reading.as_ref().filter(|(read, _)| *read == block.id) {
        let is_prose = matches!(
            block.kind(),
            Some(Kind::Prompt | Kind::Reply | Kind::Thinking | Kind::Summary)
        );
        pane.show(ui, words, &if is_prose { fonts::SMALL } else { fonts::CODE }, &focus.words);
    }
}
