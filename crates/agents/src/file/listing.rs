use std::path::{Path, PathBuf};

use jiff::Timestamp;

use crate::{Agent, Found, Locator};

/// Empty for a folder that is missing or cannot be read.
pub(crate) fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Files at most `depth` folders down. The limit also ends a loop of symbolic links.
pub(crate) fn files_under(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let below = |path: PathBuf| match (path.is_dir(), depth) {
        (false, _) => vec![path],
        (true, 0) => Vec::new(),
        (true, _) => files_under(&path, depth - 1),
    };
    children(folder).flat_map(below).collect()
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub(crate) fn found(agent: &'static dyn Agent, path: &Path) -> Option<Found> {
    let file = path.metadata().ok().filter(|file| file.is_file() && file.len() > 0)?;
    let modified = Timestamp::try_from(file.modified().ok()?).ok()?;
    Some(Found { locator: Locator::file(agent, path), modified, bytes: file.len() })
}

/// The files of the folder `name` beside `file`. A name from a transcript cannot lead elsewhere.
pub(crate) fn beside(file: &Path, name: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let is_plain = Path::new(name).file_name().is_some_and(|own| own == name);
    is_plain.then(|| children(&file.with_file_name(name))).into_iter().flatten()
}
