//! The card beside the map: the selected block, or else what to move out.

mod advice;
mod inspector;
mod subagents;

use ctxpane_workbench::SubagentRun;
use ctxpane_workbench::live::{Command, Scene};
use egui::{Rect, ScrollArea, Ui, vec2};

use super::focus::Focus;
use crate::Shell;
use crate::widgets::{TextPane, within};

#[derive(Default)]
pub struct Side {
    block_text: TextPane,
    answer_text: TextPane,
    advice: advice::AdviceList,
}

impl Side {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        scene: &Scene,
        focus: &mut Focus,
        shell: &mut Shell,
    ) {
        if let Some(place) = focus.place {
            return within(ui, rect, |ui| {
                inspector::show(ui, place, scene, &mut self.block_text, focus, shell)
            });
        }
        // The scroll bar goes in the card's margin, clear of the text.
        within(ui, rect.expand2(vec2(0.0, 4.0)).with_max_x(rect.right() + 12.0), |ui| {
            ScrollArea::vertical().id_salt(&scene.snapshot.locator).auto_shrink(false).show(
                ui,
                |ui| {
                    ui.set_width(rect.width());
                    ui.add_space(4.0);
                    if let Some(parent) = &scene.parent {
                        subagents::show_answer(
                            ui,
                            parent,
                            &scene.snapshot,
                            &mut self.answer_text,
                            shell,
                        );
                    }
                    self.advice.show(ui, scene, focus, shell);
                    subagents::show_list(ui, &scene.snapshot, shell);
                },
            );
        });
    }
}

/// The subagent that the block at `place` started, or is the answer of.
fn subagent_of(place: usize, scene: &Scene) -> Option<&SubagentRun> {
    let block = scene.snapshot.contents.blocks[place].id;
    scene
        .snapshot
        .subagents
        .iter()
        .find(|run| run.call == Some(block) || run.answer.contains(&block))
}

pub fn open_subagent_of(place: Option<usize>, scene: &Scene, shell: &mut Shell) {
    if let Some(run) = place.and_then(|place| subagent_of(place, scene)) {
        shell.ask(Command::OpenSubagent(run.locator.clone()));
    }
}
