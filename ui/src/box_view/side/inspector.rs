//! One block: what it is, where it came from, and its text.

use ctxpane_language::figures::{exact, percent};
use ctxpane_language::say;
use ctxpane_workbench::compaction::LONGEST_FACT;
use ctxpane_workbench::files::Excerpt;
use ctxpane_workbench::live::{Command, Readable, Scene};
use ctxpane_workbench::send::Input;
use ctxpane_workbench::{Block, Kind, Moment, wording};
use egui::{Align, Layout, Sense, Ui, vec2};

use crate::box_view::focus::Focus;
use crate::theme::{GAP, fonts, palette};
use crate::widgets::icons::{self, Icon};
use crate::widgets::{Button, TextPane, icon_button, pill, text};
use crate::{Intent, Shell};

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
    let words =
        scene.reading.as_ref().filter(|(read, _)| *read == block.id).map(|(_, words)| words);
    let explanation = wording::explanation(language, block);
    focus.revealed.take_if(|revealed| *revealed != block.id);
    if block.secret().is_some() {
        pill(ui, &say!(language, "secret-sent"), palette.error);
    }
    ui.horizontal_wrapped(|ui| {
        let is_revealed = focus.revealed.is_some();
        if block.secret().is_some()
            && ui.add(Button::new(say!(language, "secret-reveal")).toggle(is_revealed)).clicked()
        {
            focus.revealed = (!is_revealed).then_some(block.id);
        }
        if let Some(words) = words.filter(|_| explanation.is_none())
            && ui
                .add(Button::new(say!(language, "send-block")))
                .on_hover_text(say!(language, "send-block-hint"))
                .clicked()
        {
            shell.intents.push(Intent::Send(Input::Text {
                name: wording::label(language, block),
                text: words.whole.clone(),
            }));
        }
        if let Some(words) = words.filter(|_| explanation.is_none()) {
            show_keeping(ui, block, words, pane, shell);
        }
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

    if let Some(explanation) = explanation {
        text::wrapped(ui, explanation, fonts::SMALL, palette.muted);
    } else if let Some(words) = words {
        let words = if focus.revealed.is_some() { &words.whole } else { &words.without_secrets };
        let sought = match &focus.marked {
            _ if !focus.words.is_empty() => &focus.words,
            Some((of, words)) if *of == block.id => words,
            _ if block.secret().is_some() => Readable::HIDDEN,
            _ => "",
        };
        let is_prose = matches!(
            block.kind(),
            Some(Kind::Prompt | Kind::Reply | Kind::Thinking | Kind::Summary)
        );
        pane.show(ui, words, &if is_prose { fonts::SMALL } else { fonts::CODE }, sought);
        pane.follow_selection(ui);
    }
}

fn show_keeping(ui: &mut Ui, block: &Block, words: &Readable, pane: &TextPane, shell: &mut Shell) {
    let (language, place) =
        (shell.language, shell.ticked.iter().position(|(id, _)| *id == block.id));
    let tick = ui.add(Button::new(say!(language, "handoff-tick")).toggle(place.is_some()));
    match place {
        _ if !tick.on_hover_text(say!(language, "handoff-tick-hint")).clicked() => {}
        Some(place) => _ = shell.ticked.remove(place),
        None => shell.ticked.push((
            block.id,
            Excerpt { label: wording::label(language, block), text: words.whole.clone() },
        )),
    }
    let add = ui.add(Button::new(say!(language, "facts-from-selection")));
    if add.on_hover_text(say!(language, "facts-from-selection-hint")).clicked() {
        let whole =
            Some(&*words.without_secrets).filter(|whole| whole.chars().nth(LONGEST_FACT).is_none());
        shell
            .intents
            .push(Intent::AddFact(pane.selection().or(whole).unwrap_or_default().to_owned()));
    }
}
