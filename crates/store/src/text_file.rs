//! A file's text with plain `\n` line ends, and the way back to its own bytes.

use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use ctxpane_text::{Encoding, changed_lines};

use crate::{Cause, Error, io_at};

pub const LARGEST_MEGABYTES: u64 = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextFile {
    pub text: String,
    /// `None` for a file that does not exist.
    pub bytes: Option<Vec<u8>>,
    encoding: Encoding,
    /// The end of each line as it was, and the commonest, which new lines get.
    ends: Vec<&'static str>,
    usual_end: &'static str,
}

/// `None` if there is no such file.
pub(crate) fn read_bytes(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    let file = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        other => other.map_err(io_at(path))?,
    };
    // Opening a named pipe would wait for a writer.
    if !file.is_file() || file.len() > LARGEST_MEGABYTES << 20 {
        return Err(if file.is_file() { Cause::TooLarge } else { Cause::NotAFile }.at(path));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|mut file| file.read_to_end(&mut bytes))
        .map_err(io_at(path))?;
    Ok(Some(bytes))
}

impl TextFile {
    /// A file that does not exist reads as an empty one.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut bytes = read_bytes(path)?;
        // A program that rewrites a file in place empties it first.
        if bytes.as_ref().is_some_and(Vec::is_empty) {
            std::thread::sleep(Duration::from_millis(30));
            bytes = read_bytes(path)?;
        }
        let file = Self::from_bytes(bytes);
        if file.text.contains('\0') { Err(Cause::Binary.at(path)) } else { Ok(file) }
    }

    pub fn from_bytes(bytes: Option<Vec<u8>>) -> Self {
        let decoded = ctxpane_text::decode(bytes.as_deref().unwrap_or_default());
        let (raw, encoding) = (&decoded.text, decoded.encoding);
        let (text, ends): (String, Vec<&str>) = if raw.contains('\n') {
            let end = |line: &str| if line.ends_with("\r\n") { "\r\n" } else { "\n" };
            (
                raw.replace("\r\n", "\n"),
                raw.split_inclusive('\n').filter(|line| line.ends_with('\n')).map(end).collect(),
            )
        } else {
            (raw.replace('\r', "\n"), raw.matches('\r').map(|_| "\r").collect())
        };
        let usual_end = ["\r", "\r\n", "\n"]
            .into_iter()
            .max_by_key(|usual| ends.iter().filter(|end| *end == usual).count())
            .unwrap_or("\n");
        Self { text, encoding, ends, usual_end, bytes }
    }

    pub fn is_utf8(&self) -> bool {
        self.bytes.as_deref().is_none_or(|bytes| std::str::from_utf8(bytes).is_ok())
    }

    pub fn exists(&self) -> bool {
        self.bytes.is_some()
    }

    pub fn line_end(&self) -> &'static str {
        self.usual_end
    }

    /// `text` as this file would hold it. Lines that did not change keep their own ends.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, Cause> {
        let name = self.encoding.name();
        if self.bytes.as_ref().is_some_and(|bytes| {
            self.encoding.encode(&self.with_ends(&self.text)).ok().as_ref() != Some(bytes)
        }) {
            return Err(Cause::Damaged { encoding: name });
        }
        self.encoding
            .encode(&self.with_ends(text))
            .map_err(|character| Cause::Unwritable { character, encoding: name })
    }

    fn with_ends(&self, text: &str) -> String {
        if self.ends.iter().all(|end| *end == self.usual_end) {
            return text.replace('\n', self.usual_end);
        }
        let mut ends = self.ends.clone();
        ends.push(self.usual_end);
        for change in changed_lines(&self.text, text).into_iter().rev() {
            let replaced = ends[change.old.clone()].to_vec();
            ends.splice(
                change.old,
                replaced
                    .into_iter()
                    .chain(std::iter::repeat(self.usual_end))
                    .take(change.new.len()),
            );
        }
        let ended = |(line, end): (&str, &str)| {
            line.strip_suffix('\n').map_or(line.to_owned(), |line| format!("{line}{end}"))
        };
        text.split_inclusive('\n').zip(ends).map(ended).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ctxpane_fixtures::seeded())]

        #[test]
        fn unedited_text_gives_the_same_bytes_or_is_refused(bytes in prop::collection::vec(prop_oneof![Just(b'\r'), Just(b'\n'), any::<u8>()], 0..40)) {
            let file = TextFile::from_bytes(Some(bytes.clone()));
            prop_assert!(file.encode(&file.text).map_or(!bytes.is_ascii(), |again| again == bytes));
        }

        #[test]
        fn a_new_line_leaves_the_ends_of_all_others(ends in prop::collection::vec("\r?\n", 1..12), at in 0_usize..12, form in 0..3) {
            let lines: Vec<String> = ends.iter().enumerate().map(|(number, end)| format!("{number}번째 줄{end}")).collect();
            let encode = |text: String| match form {
                0 => text.into_bytes(),
                1 => format!("\u{feff}{text}").into_bytes(),
                _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            };
            let file = TextFile::from_bytes(Some(encode(lines.concat())));
            let (above, below) = lines.split_at(at.min(lines.len()));
            let edited = format!("{}새 줄\n{}", above.concat(), below.concat()).replace('\r', "");
            let expected = format!("{}새 줄{}{}", above.concat(), file.line_end(), below.concat());
            prop_assert_eq!(file.encode(&edited).unwrap(), encode(expected));
        }
    }

    #[test]
    fn cp949_stays_cp949_and_a_character_that_it_lacks_is_named() {
        let greeting = b"\xbe\xc8\xb3\xe7\xc7\xcf\xbc\xbc\xbf\xe4";
        let file = TextFile::from_bytes(Some(greeting.to_vec()));
        assert_eq!(
            file.encode("안녕하세요 안녕").unwrap(),
            [greeting, &b" "[..], &greeting[..4]].concat()
        );
        assert!(matches!(file.encode("안녕 😀"), Err(Cause::Unwritable { character: '😀', .. })));
    }
}
