//! The text that an agent loads by itself, from the disk or from a change that is only planned.

use std::path::{Path, PathBuf};

use ctxpane_agents::{Limit, Loading};
use ctxpane_documents::{instructions, memory};
use ctxpane_store::TextFile;

use crate::Workbench;
use crate::files::memory_limits;

/// Ends a tree of imports that only a generator could have made.
const MOST_FILES: usize = 500;

pub(super) struct Part {
    pub path: PathBuf,
    /// Line for line as in the file, as far as it is loaded. Empty for a file that is not there.
    pub text: String,
    pub is_whole: bool,
    pub is_garbled: bool,
}

/// The name by which a file is known here, whatever links lead to it.
pub(super) fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

impl Workbench {
    /// `planned` gives the text that a file is about to have.
    pub(super) fn loaded(
        &self,
        loading: &Loading,
        planned: &dyn Fn(&Path) -> Option<String>,
    ) -> Vec<Part> {
        let (mut parts, mut used) = (Vec::<Part>::new(), 0);
        let mut waiting: Vec<(PathBuf, Limit, usize)> =
            loading.files.iter().rev().map(|file| (file.path.clone(), file.limit, 0)).collect();
        while let Some((path, limit, depth)) = waiting.pop().filter(|_| parts.len() < MOST_FILES) {
            let path = real(&path);
            if parts.iter().any(|part| part.path == path) {
                continue;
            }
            let file = TextFile::read(&path).unwrap_or_else(|_| TextFile::from_bytes(None));
            let meant = planned(&path).unwrap_or_else(|| file.text.clone());
            // The agent takes any file for UTF-8.
            let bytes = file.encode(&meant).unwrap_or_default();
            let is_garbled =
                !file.is_utf8() && bytes != meant.replace('\n', file.line_end()).as_bytes();
            let whole =
                if is_garbled { String::from_utf8_lossy(&bytes).into_owned() } else { meant };
            let lines_within =
                |count: usize| whole.split_inclusive('\n').take(count).map(str::len).sum();
            let end = match limit {
                Limit::None => whole.len(),
                Limit::Unscoped => {
                    if instructions::is_scoped(&whole) {
                        0
                    } else {
                        whole.len()
                    }
                }
                Limit::MemoryIndex => memory::loaded_lines(&whole, memory_limits(&file))
                    .map_or(whole.len(), lines_within),
                Limit::SharedBytes(most) => {
                    let mut fits = |line: &&str| {
                        (used += line.len() + file.line_end().len() - 1, used <= most).1
                    };
                    whole.split_inclusive('\n').take_while(&mut fits).map(str::len).sum()
                }
            };
            if depth < loading.import_depth && limit != Limit::MemoryIndex {
                let resolve = |name: String| {
                    name.strip_prefix("~/").map_or_else(
                        || path.with_file_name("").join(&name),
                        |rest| self.environment.home.join(rest),
                    )
                };
                let imports = instructions::imports(&whole[..end]).into_iter().map(resolve);
                waiting.extend(imports.map(|path| (path, Limit::None, depth + 1)));
            }
            parts.push(Part {
                text: instructions::without_asides(&whole[..end]),
                is_whole: end == whole.len() && !is_garbled,
                is_garbled,
                path,
            });
        }
        parts
    }
}
