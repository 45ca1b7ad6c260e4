use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ctxpane_text::Unpacked;

use crate::Error;

#[derive(Clone, Debug)]
pub enum Input {
    File(PathBuf),
    Stdin,
    Text { name: String, text: Arc<str> },
}

/// In bytes as they are stored, so before any unpacking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub read: u64,
    pub total: Option<u64>,
}

/// Tells how far a reader on another thread has come.
#[derive(Clone)]
pub(super) struct Meter {
    read: Arc<AtomicU64>,
    total: Option<u64>,
}

impl Meter {
    pub fn progress(&self) -> Progress {
        Progress { read: self.read.load(Ordering::Relaxed), total: self.total }
    }
}

struct Metered(Box<dyn Read + Send>, Arc<AtomicU64>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count as u64, Ordering::Relaxed))
    }
}

/// Reads when its first bytes are asked for, as a pipe may have none yet.
pub(super) struct Source {
    bytes: Metered,
    pub meter: Meter,
}

impl Source {
    pub fn unpack(self) -> io::Result<Unpacked> {
        ctxpane_text::unpack(self.bytes)
    }
}

impl Input {
    /// `-` is standard input.
    pub fn named(path: PathBuf) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path) }
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::File(path) => path,
            Self::Stdin => Path::new("-"),
            Self::Text { name, .. } => Path::new(name),
        }
    }

    pub(super) fn open(&self) -> Result<Source, Error> {
        let (bytes, total): (Box<dyn Read + Send>, _) = match self {
            Self::File(path) if path.is_dir() => {
                return Err(ctxpane_store::Cause::NotAFile.at(path).into());
            }
            Self::File(path) => {
                let file = File::open(path).map_err(Error::at(path))?;
                let size = file
                    .metadata()
                    .ok()
                    .filter(|file| file.is_file() && file.len() > 0)
                    .map(|file| file.len());
                (Box::new(file), size)
            }
            Self::Stdin => (Box::new(io::stdin()), None),
            Self::Text { text, .. } => (
                Box::new(io::Cursor::new(Arc::<[u8]>::from(text.clone()))),
                Some(text.len() as u64),
            ),
        };
        let meter = Meter { read: Arc::default(), total };
        Ok(Source { bytes: Metered(bytes, meter.read.clone()), meter })
    }

    pub(super) fn refuse_if_binary(&self, start: &[u8]) -> Result<(), Error> {
        const JUDGED_BYTES: usize = 64 << 10;
        let is_binary = ctxpane_text::is_binary(&start[..start.len().min(JUDGED_BYTES)])
            || start.starts_with(b"%PDF-");
        if is_binary { Err(Error::Binary { path: self.path().to_owned() }) } else { Ok(()) }
    }
}
