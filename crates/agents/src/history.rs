use crate::Entry;

/// Every history that a session has had. Each entry points to the one before it, so a request
/// remembers what it sent by holding one position.
#[derive(Default)]
pub(crate) struct History {
    links: Vec<(Entry, Position)>,
    pub end: Position,
}

/// The last entry of a history, or the default for an empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position(Option<usize>);

impl History {
    pub fn push(&mut self, entry: Entry) -> Position {
        self.links.push((entry, self.end));
        self.end = Position(Some(self.links.len() - 1));
        self.end
    }

    pub fn before(&self, position: Position) -> Position {
        position.0.map(|index| self.links[index].1).unwrap_or_default()
    }

    pub fn entry_mut(&mut self, position: Position) -> Option<&mut Entry> {
        Some(&mut self.links[position.0?].0)
    }

    /// The positions of a history, from its end back.
    pub fn back_from(&self, end: Position) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(end), |&position| Some(self.before(position)))
            .take_while(|position| position.0.is_some())
    }

    pub fn entries(&self, end: Position) -> Vec<Entry> {
        let entry = |position: Position| Some(self.links[position.0?].0);
        let mut entries: Vec<Entry> = self.back_from(end).filter_map(entry).collect();
        entries.reverse();
        entries
    }
}
