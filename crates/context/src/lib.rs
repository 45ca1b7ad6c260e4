//! A session to the box at any request, with advice on what to move out.

mod advice;
mod assemble;
mod block;
mod fit;
mod ledger;
mod pace;
mod session;
mod window;

pub use advice::{Advice, Finding, Remedy, advise};
pub use block::{Basis, Block, BlockId, Category, ContextBox, Measure, Shape, Shares};
pub use pace::Headroom;
pub use session::Session;
pub use window::{RECALL_MARK, Window, WindowSource, window};
