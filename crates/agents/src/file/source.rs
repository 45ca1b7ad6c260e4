use std::fs::{File, Metadata};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Span, repair};
use crate::Error;

/// The most that is held in memory: one JSON document, or a compressed or UTF-16 transcript.
const MEMORY_MEGABYTES: u64 = 512;

/// A transcript's UTF-8 bytes.
pub(crate) enum Source {
    /// Kept open, so that a deleted session can still be read.
    Disk(File),
    Memory(Vec<u8>),
}

/// Tells whether a file has changed at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub bytes: u64,
    modified: Option<SystemTime>,
    pub identity: Option<u64>,
}

impl Stamp {
    pub fn of(path: &Path) -> io::Result<Self> {
        let file = path.metadata()?;
        Ok(Self { bytes: file.len(), modified: file.modified().ok(), identity: identity(&file) })
    }
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, Error> {
        // Opening a named pipe would wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(Error::NotATranscript);
        }
        let mut file = File::open(path)?;
        let mut magic = [0; 4];
        read_file_at(&file, &mut magic, 0)?;
        file.rewind()?;
        Ok(match magic {
            [0x28, 0xb5, 0x2f, 0xfd] => Self::Memory(read_capped(zstd::Decoder::new(file)?)?),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                Self::Memory(ctxpane_text::decode(&read_capped(file)?).text.into_owned().into())
            }
            _ => Self::Disk(file),
        })
    }

    /// A copy that does not change when the agent rewrites the file.
    pub fn into_bytes(self) -> Result<Vec<u8>, Error> {
        match self {
            Self::Memory(bytes) => Ok(bytes),
            Self::Disk(_) => match self.len()? {
                bytes if bytes > MEMORY_MEGABYTES << 20 => Err(too_large()),
                bytes => Ok(self.read(0, bytes as usize)?),
            },
        }
    }

    pub fn len(&self) -> io::Result<u64> {
        match self {
            Self::Disk(file) => Ok(file.metadata()?.len()),
            Self::Memory(bytes) => Ok(bytes.len() as u64),
        }
    }

    /// Shorter than asked only at the end of the source.
    pub fn read(&self, start: u64, bytes: usize) -> io::Result<Vec<u8>> {
        let mut buffer = vec![0; bytes];
        let filled = self.fill(&mut buffer, start)?;
        buffer.truncate(filled);
        Ok(buffer)
    }

    pub fn fill(&self, buffer: &mut [u8], start: u64) -> io::Result<usize> {
        match self {
            Self::Memory(bytes) => bytes.get(start as usize..).unwrap_or_default().read(buffer),
            Self::Disk(file) => {
                let mut filled = 0;
                while filled < buffer.len() {
                    match read_file_at(file, &mut buffer[filled..], start + filled as u64)? {
                        0 => break,
                        read => filled += read,
                    }
                }
                Ok(filled)
            }
        }
    }

    pub fn parse<T: DeserializeOwned>(&self, span: Span) -> Option<T> {
        let mut bytes = self.read(span.start, span.bytes as usize).ok()?;
        repair(&mut bytes);
        serde_json::from_str(simdutf8::basic::from_utf8(&bytes).ok()?).ok()
    }

    /// Null where the span no longer holds JSON.
    pub fn value(&self, span: Span) -> Value {
        self.parse(span).unwrap_or_default()
    }
}

fn read_capped(reader: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    reader.take((MEMORY_MEGABYTES << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MEMORY_MEGABYTES << 20 { Err(too_large()) } else { Ok(bytes) }
}

fn too_large() -> Error {
    Error::TooLarge { megabytes: MEMORY_MEGABYTES }
}

cfg_select! {
    unix => {
        fn read_file_at(file: &File, buffer: &mut [u8], start: u64) -> io::Result<usize> {
            std::os::unix::fs::FileExt::read_at(file, buffer, start)
        }

        fn identity(file: &Metadata) -> Option<u64> {
            Some(std::os::unix::fs::MetadataExt::ino(file))
        }
    }
    windows => {
        fn read_file_at(file: &File, buffer: &mut [u8], start: u64) -> io::Result<usize> {
            std::os::windows::fs::FileExt::seek_read(file, buffer, start)
        }

        fn identity(file: &Metadata) -> Option<u64> {
            Some(std::os::windows::fs::MetadataExt::creation_time(file))
        }
    }
}
