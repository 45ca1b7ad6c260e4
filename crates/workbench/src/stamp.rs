//! Tells that a file has changed, without reading it.

use std::path::Path;
use std::time::SystemTime;

/// A size and a time of last change, or `None` where there is nothing.
pub(crate) type Stamp = Option<(u64, SystemTime)>;

pub(crate) fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}
