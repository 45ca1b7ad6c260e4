//! Bytes to text, and text made fit to show or search.

mod decode;
mod display;
mod search;

pub use decode::{Decoded, decode};
pub use display::{one_line, printable, shorten};
pub use search::{Query, composed};
