//! Replaces files so that each is at every moment either wholly old or wholly new.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::text_file::read_bytes;
use crate::{Cause, Change, Error, io_at};

const PREFIX: &str = ".ctxpane-save-";

/// With symbolic links followed, as far as the path exists.
pub(crate) fn real_path(path: &Path) -> Result<PathBuf, Error> {
    let path = std::path::absolute(path).map_err(io_at(path))?;
    match (dunce::canonicalize(&path), path.parent().zip(path.file_name())) {
        (Ok(real), _) => Ok(real),
        (Err(_), _) if path.is_symlink() => Err(Cause::DanglingLink.at(path)),
        (Err(_), Some((parent, name))) => Ok(real_path(parent)?.join(name)),
        (Err(error), None) => Err(io_at(&path)(error)),
    }
}

/// A change whose new bytes are safely on disk beside the file.
pub(crate) struct Staged<'a> {
    change: &'a Change,
    temporary: Option<NamedTempFile>,
}

impl<'a> Staged<'a> {
    pub fn new(change: &'a Change) -> Result<Self, Error> {
        let path = &change.path;
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|file| {
            file.permissions().readonly()
                || File::options()
                    .append(true)
                    .open(path)
                    .is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
        }) {
            return Err(Cause::ReadOnly.at(path));
        }
        #[cfg(unix)]
        if existing.as_ref().is_some_and(|file| std::os::unix::fs::MetadataExt::nlink(file) > 1) {
            return Err(Cause::HardLinked.at(path));
        }
        let temporary = change
            .after
            .as_ref()
            .map(|bytes| write_beside(change, existing.as_ref(), bytes))
            .transpose()
            .map_err(io_at(path))?;
        Ok(Self { change, temporary })
    }

    pub fn check(&self) -> Result<(), Error> {
        let Change { path, before, .. } = self.change;
        if read_bytes(path)? == *before { Ok(()) } else { Err(Cause::Changed.at(path)) }
    }

    pub fn commit(self) -> Result<(), Error> {
        // Other programs ignore our lock, so the last look comes as late as it can.
        self.check()?;
        let Change { path, before, .. } = self.change;
        let replaced = match self.temporary {
            Some(file) if before.is_none() => {
                file.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
            }
            Some(file) => file.persist(path).map(drop).map_err(|failure| failure.error),
            None => fs::remove_file(path),
        };
        replaced.map_err(|error| {
            if error.kind() == io::ErrorKind::AlreadyExists {
                Cause::Changed
            } else {
                Cause::Io(error)
            }
            .at(path)
        })?;
        // The file is in place either way, and not every system can sync a folder.
        let _ = path.parent().map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
        Ok(())
    }
}

fn write_beside(
    change: &Change,
    existing: Option<&Metadata>,
    bytes: &[u8],
) -> io::Result<NamedTempFile> {
    let folder = change.path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    sweep(folder);
    let mut builder = tempfile::Builder::new();
    // As for any new file, the user's umask narrows this.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(change.mode.unwrap_or(0o666)));
    let mut file = builder.prefix(PREFIX).tempfile_in(folder)?;
    if let Some(existing) = existing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else keeps at least its group.
            let _ = fchown(file.as_file(), Some(existing.uid()), Some(existing.gid()))
                .or_else(|_| fchown(file.as_file(), None, Some(existing.gid())));
        }
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Removes what a killed save left behind. Anything newer may be part of a save that is under way.
fn sweep(folder: &Path) {
    let is_old = |file: &Metadata| {
        file.modified()
            .is_ok_and(|time| time.elapsed().is_ok_and(|age| age > Duration::from_mins(1)))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.metadata().is_ok_and(|file| is_old(&file))
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A file's permission bits, on systems that have them.
pub(crate) fn mode_of(path: &Path) -> Option<u32> {
    cfg_select! {
        unix => path.metadata().ok().map(|file| std::os::unix::fs::MetadataExt::mode(&file) & 0o777),
        _ => path.metadata().ok().and(None),
    }
}
