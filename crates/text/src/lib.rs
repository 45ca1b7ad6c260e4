//! Bytes to text, and text made fit to show, search or compare.

mod anchors;
mod compare;
mod decode;
mod display;
mod search;
mod stream;

pub use anchors::Anchors;
pub use compare::{
    DiffLine, LineChange, Merged, changed_bytes, changed_lines, diff, follow_offsets, merge,
};
pub use decode::{Decoded, Encoding, decode};
pub use display::{one_line, printable, shorten};
pub use search::{Query, compatible, composed, decomposed, either_form};
pub use stream::{Unpacked, decode_lines, is_binary, lines_end, unpack};
