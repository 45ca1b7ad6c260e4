use ctxpane_language::{Language, say};
use ctxpane_workbench::files::{Choice, Draft};
use egui::Ui;

use super::heading;
use crate::theme::{PADDING, fonts, palette};
use crate::widgets::{Button, band, divider, segmented, text};

pub fn show(ui: &mut Ui, draft: &mut Draft, choices: &mut Vec<Option<Choice>>, language: Language) {
    let (palette, conflicts) = (palette(ui), draft.conflicts().unwrap_or_default());
    // Choices that were made for other conflicts must not be applied to these.
    if choices.len() != conflicts.len() {
        *choices = vec![None; conflicts.len()];
    }
    heading(ui, say!(language, "conflict-title"));
    text::wrapped(ui, say!(language, "conflict-body"), fonts::SMALL, palette.warning);
    for ((mine, theirs), choice) in conflicts.into_iter().zip(choices.iter_mut()) {
        divider(ui);
        for (key, words, colour) in
            [("conflict-mine", mine, palette.accent), ("conflict-theirs", theirs, palette.warning)]
        {
            text::single(ui, say!(language, key), fonts::strong(12.0), colour);
            band(ui, "", words.trim_end_matches('\n'), palette.text, palette.tint(colour));
        }
        let options = [
            (Choice::Mine, "conflict-mine"),
            (Choice::Theirs, "conflict-theirs"),
            (Choice::Both, "conflict-both"),
        ];
        segmented(
            ui,
            choice,
            &options.map(|(option, key)| (Some(option), say!(language, key), say!(language, key))),
        );
    }
    divider(ui);
    let chosen: Option<Vec<Choice>> = choices.iter().copied().collect();
    ui.horizontal(|ui| {
        if let Some(chosen) = chosen
            && ui.add(Button::new(say!(language, "conflict-merge")).primary()).clicked()
        {
            draft.resolve(&chosen);
        }
        ui.add(Button::new(say!(language, "conflict-discard"))).clicked().then(|| draft.discard());
    });
    ui.add_space(PADDING);
}
