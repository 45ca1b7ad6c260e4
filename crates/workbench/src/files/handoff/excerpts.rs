//! Blocks of the box, trimmed as Send would, at the end of a handoff.

use std::sync::Arc;
use std::time::Duration;

use ctxpane_language::{Language, say};

use super::Brief;
use crate::send::{Budget, Input, Order, Piece};
use crate::{Error, Locator, Moment, Workbench, wording};

#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    pub label: String,
    pub text: Arc<str>,
}

impl Workbench {
    /// The blocks with these numbers, from 1, in the box as it is now.
    pub fn excerpts(
        &self,
        session: &Locator,
        numbers: &[usize],
        language: Language,
    ) -> Result<Vec<Excerpt>, Error> {
        let mut open = self.open(session)?;
        let blocks = open.snapshot(Moment::Now).contents.blocks;
        let excerpt = |&asked: &usize| {
            let block = blocks
                .get(asked.wrapping_sub(1))
                .ok_or(Error::NoSuchBlock { asked, blocks: blocks.len() })?;
            Ok(Excerpt { label: wording::label(language, block), text: open.text(block.id).into() })
        };
        numbers.iter().map(excerpt).collect()
    }

    /// Together they get half of the budget.
    pub(super) fn quote(&self, brief: &Brief, model: &str) -> Result<String, Error> {
        if brief.excerpts.is_empty() {
            return Ok(String::new());
        }
        let read = |Excerpt { label, text }: &Excerpt| {
            let [name, text] = [label, &**text].map(|words| {
                Self::without_secrets(&ctxpane_text::printable(words), brief.language)
            });
            let mut piece = Piece::open(Input::Text { name, text: text.into() })?;
            while !piece.is_read() {
                piece.advance(Duration::from_secs(1))?;
            }
            Ok(piece)
        };
        let mut pieces = brief.excerpts.iter().map(read).collect::<Result<Vec<_>, Error>>()?;
        let model = Some(model.to_owned()).filter(|model| !model.is_empty());
        let order =
            Order { budget: Budget::Tokens(brief.budget / 2), model, ..Order::new(brief.language) };
        Ok(format!(
            "\n{}\n{}",
            say!(brief.language, "handoff-excerpts"),
            self.compose(&mut pieces, &order, None)?.text
        ))
    }
}
