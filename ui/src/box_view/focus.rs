//! Which blocks the user is looking at: the selection, and those that the filters leave lit.

use std::sync::Arc;

use ctxpane_workbench::live::{Command, Scene};
use ctxpane_workbench::{Advice, BlockId, Category};

use crate::Shell;

#[derive(Default)]
pub struct Focus {
    /// The block whose secrets the user has asked to see.
    pub revealed: Option<BlockId>,
    pub words: String,
    /// The words of a fact, in the block that they were said in.
    pub marked: Option<(BlockId, String)>,
    /// Empty shows all.
    pub categories: Vec<Category>,
    /// The advice whose blocks are shown, by its first block and its remedy.
    pub spotlight: Option<(BlockId, ctxpane_workbench::Remedy)>,
    selected: Option<BlockId>,
    /// The place of the selected block in the box.
    pub place: Option<usize>,
    /// For each block, whether it passes the filters.
    pub lit: Vec<bool>,
}

impl Focus {
    pub fn reset(&mut self, scene: &Scene) {
        (self.selected, self.spotlight) = (scene.reading.as_ref().map(|(block, _)| *block), None);
        self.categories.clear();
    }

    pub fn key_of(advice: &Advice, scene: &Scene) -> (BlockId, ctxpane_workbench::Remedy) {
        (scene.snapshot.contents.blocks[advice.blocks[0]].id, advice.remedy)
    }

    pub fn update(&mut self, scene: &Arc<Scene>) {
        let contents = &scene.snapshot.contents;
        self.place = self.selected.and_then(|block| contents.position(block));
        self.selected.take_if(|_| self.place.is_none());
        let advice = scene
            .snapshot
            .advice
            .iter()
            .find(|advice| Some(Self::key_of(advice, scene)) == self.spotlight);
        self.spotlight.take_if(|_| advice.is_none());
        // A filter on a category that has left the box would have no chip to turn it off.
        self.categories
            .retain(|&category| contents.blocks.iter().any(|block| block.category == category));

        let passes = |category| self.categories.is_empty() || self.categories.contains(&category);
        self.lit = contents.blocks.iter().map(|block| passes(block.category)).collect();
        for places in
            [scene.matches.as_ref(), advice.map(|advice| &advice.blocks)].into_iter().flatten()
        {
            let before = std::mem::replace(&mut self.lit, vec![false; contents.blocks.len()]);
            places.iter().for_each(|&place| self.lit[place] = before[place]);
        }
    }

    pub fn is_filtering(&self) -> bool {
        !self.words.is_empty() || !self.categories.is_empty() || self.spotlight.is_some()
    }

    pub fn clear_filters(&mut self, shell: &mut Shell) {
        (self.words, self.categories, self.spotlight) = Default::default();
        shell.ask(Command::Find(String::new()));
    }

    pub fn select(&mut self, place: Option<usize>, scene: &Scene, shell: &mut Shell) {
        (self.place, self.selected) =
            (place, place.map(|place| scene.snapshot.contents.blocks[place].id));
        shell.ask(Command::Read(self.selected));
    }

    pub fn lit_places(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.lit.len()).filter(|&place| self.lit[place])
    }

    /// Selects the next or the previous lit block, going round at the ends.
    pub fn step(&mut self, forward: bool, scene: &Scene, shell: &mut Shell) {
        let (mut lit, from) = (self.lit_places(), self.place);
        let next = if forward {
            lit.clone().find(|&place| Some(place) > from).or_else(move || lit.next())
        } else {
            lit.clone().rfind(|&place| Some(place) < from).or_else(move || lit.next_back())
        };
        if next.is_some() {
            self.select(next, scene, shell);
        }
    }
}
