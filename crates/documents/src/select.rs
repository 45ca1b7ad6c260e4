use crate::{Error, folded};

/// Which entry an edit is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selector {
    /// What a user typed: an id, a title, a file or a position from 1.
    Named(String),
    /// An entry on screen. Its title finds it again if others have come or gone since.
    Seen { index: usize, title: String },
}

pub(crate) trait Selectable {
    fn title(&self) -> &str;
    fn line(&self) -> usize;
    /// What it is mainly called by, such as its id.
    fn name(&self) -> Option<&str>;
    fn is_named_by_position(&self) -> bool {
        true
    }
}

impl Selector {
    pub(crate) fn find<T: Selectable>(&self, entries: &[T]) -> Result<usize, Error> {
        let matching = |is_it: &dyn Fn(&T) -> bool| {
            Vec::from_iter((0..entries.len()).filter(|&index| is_it(&entries[index])))
        };
        let name = match self {
            Self::Seen { index, title }
                if entries.get(*index).is_some_and(|entry| entry.title() == title) =>
            {
                return Ok(*index);
            }
            Self::Seen { title, .. } => {
                return if let [only] = matching(&|entry| entry.title() == title)[..] {
                    Ok(only)
                } else {
                    Err(Error::EntryGone)
                };
            }
            Self::Named(name) => name,
        };
        let wanted = folded(name);
        let position = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let attempts = [
            matching(&|entry| entry.name() == Some(name)),
            matching(&|entry| entry.name().is_some_and(|own| folded(own) == wanted)),
            Vec::from_iter(
                position.filter(|&index| entries.get(index).is_some_and(T::is_named_by_position)),
            ),
            matching(&|entry| folded(entry.title()) == wanted),
        ];
        match attempts.into_iter().find(|found| !found.is_empty()).as_deref() {
            Some(&[only]) => Ok(only),
            Some(several) => Err(Error::Ambiguous {
                name: name.clone(),
                lines: several.iter().map(|&index| entries[index].line()).collect(),
            }),
            None => Err(Error::NoSuchEntry { name: name.clone() }),
        }
    }
}
