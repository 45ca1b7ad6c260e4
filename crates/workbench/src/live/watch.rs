use std::path::PathBuf;

use ctxpane_agents::SessionFolder;
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

/// Calls back when anything changes in some folders, which need not exist yet.
///
/// It can miss changes: the system may be out of watches, and network and WSL drives report none.
/// Its users therefore also look for themselves now and then.
pub(crate) struct Watch {
    watcher: Option<RecommendedWatcher>,
    watched: Vec<(PathBuf, RecursiveMode)>,
}

impl Watch {
    pub fn new(changed: impl Fn() + Send + 'static) -> Self {
        // Without the mask, our own reading would count as a change.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        Self {
            watcher: RecommendedWatcher::new(move |_| changed(), config).ok(),
            watched: Vec::new(),
        }
    }

    /// For a folder that is missing, watches the nearest one above it: call this again on a change.
    pub fn set(&mut self, folders: impl IntoIterator<Item = SessionFolder>) {
        let Some(watcher) = &mut self.watcher else { return };
        let nearest = |folder: SessionFolder| {
            let existing = folder.path.ancestors().find(|at| at.is_dir())?;
            let nested = folder.nested && existing == folder.path;
            Some((
                existing.to_owned(),
                if nested { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive },
            ))
        };
        let wanted: Vec<_> = folders.into_iter().filter_map(nearest).collect();
        for (path, _) in self.watched.extract_if(.., |watched| !wanted.contains(watched)) {
            let _ = watcher.unwatch(&path);
        }
        for (path, mode) in wanted {
            if !self.watched.contains(&(path.clone(), mode)) && watcher.watch(&path, mode).is_ok() {
                self.watched.push((path, mode));
            }
        }
    }
}
