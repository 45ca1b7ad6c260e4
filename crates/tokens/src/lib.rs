//! Text and model to a token count.
//!
//! [`ModelTable::lookup`] turns a model's name into its limits and a [`Counter`].

mod chunks;
mod claude;
mod counter;
mod image;
mod name;
mod openai;
#[cfg(test)]
mod properties;
mod table;

pub use counter::{Accuracy, Counter};
pub use table::{Model, ModelTable, TableError};
