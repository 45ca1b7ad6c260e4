//! From what the user typed to one session.

use std::ffi::OsStr;
use std::path::Path;

use ctxpane_agents::{Found, Locator};
use rayon::prelude::*;

use crate::{Error, Listed, Project, Workbench};

impl Workbench {
    /// A transcript, a project folder (for its newest session), an id, or a unique prefix of one.
    pub fn resolve(&self, name: &OsStr) -> Result<Locator, Error> {
        let path = Path::new(name);
        if path.is_dir() {
            self.newest_in(path)
        } else if path.exists() || path.components().count() > 1 || path.extension().is_some() {
            let path = std::path::absolute(path).map_err(Error::at(path))?;
            ctxpane_agents::identify(&path).map_err(Error::at(&path))
        } else {
            self.with_id(&name.to_string_lossy())
        }
    }

    /// The project that a folder on this machine belongs to.
    pub fn project_at(&self, folder: &Path) -> Result<Project, Error> {
        Ok(self.project_of(&dunce::canonicalize(folder).map_err(Error::at(folder))?))
    }

    /// The newest session of the project at `folder`, or else the newest of all.
    pub fn newest_near(&self, folder: &Path) -> Option<Locator> {
        let newest_of_all = || self.find().iter().find_map(|found| self.describe(found));
        self.newest_in(folder).ok().or_else(|| Some(newest_of_all()?.locator))
    }

    /// The newest session of the project at `folder`, or else of the nearest project above it.
    fn newest_in(&self, folder: &Path) -> Result<Locator, Error> {
        let project = self.project_at(folder)?;
        let mut above: Option<(usize, Locator)> = None;
        // The wanted session is usually among the newest few, so the rest are never read.
        let found = self.find();
        let (newest, older) = found.split_at(found.len().min(1));
        for batch in [newest].into_iter().chain(older.chunks(16)) {
            for listed in
                batch.par_iter().filter_map(|found| self.describe(found)).collect::<Vec<_>>()
            {
                let Some(own) = listed.project.filter(|own| project.root.starts_with(&own.root))
                else {
                    continue;
                };
                let depth = own.root.components().count();
                if own == project {
                    return Ok(listed.locator);
                } else if !self.environment.home.starts_with(&own.root)
                    && above.as_ref().is_none_or(|(best, _)| depth > *best)
                {
                    above = Some((depth, listed.locator));
                }
            }
        }
        above.map(|(_, locator)| locator).ok_or(Error::NoSessionHere { folder: project.root })
    }

    fn with_id(&self, name: &str) -> Result<Locator, Error> {
        let wanted = name.to_lowercase();
        let found = self.find();
        // Every agent puts the id, or its first eight characters, in the file's name or the key.
        let start = &wanted[..wanted.floor_char_boundary(8)];
        let is_named = |found: &&Found| {
            let Locator { path, key, .. } = &found.locator;
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            key.as_deref().unwrap_or(&file).to_lowercase().contains(start)
        };
        let (likely, others): (Vec<&Found>, Vec<&Found>) = found.iter().partition(is_named);
        let matching = |candidates: Vec<&Found>| -> Vec<Listed> {
            let listed = candidates.into_par_iter().filter_map(|found| self.describe(found));
            listed.filter(|listed| listed.id.to_lowercase().starts_with(&wanted)).collect()
        };
        let mut matches = Some(matching(likely))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| matching(others));
        if matches.iter().any(|listed| listed.id == name) {
            matches.retain(|listed| listed.id == name);
        }
        match &matches[..] {
            [] => Err(Error::UnknownSession { name: name.to_owned() }),
            // A session that was resumed into a second file is still one session.
            [newest, rest @ ..] if rest.iter().all(|other| other.id == newest.id) => {
                Ok(newest.locator.clone())
            }
            _ => Err(Error::AmbiguousSession {
                name: name.to_owned(),
                ids: matches.into_iter().map(|listed| listed.id).collect(),
            }),
        }
    }
}
