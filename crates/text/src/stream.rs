//! Text too long to hold, such as a log, read a piece at a time.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytes;
use flate2::bufread::MultiGzDecoder;

pub struct Unpacked {
    /// Its lines end in the byte that ASCII uses.
    pub bytes: Box<dyn Read + Send>,
    /// They are the bytes that were given.
    pub is_plain: bool,
}

/// Takes off gzip and UTF-16.
pub fn unpack(source: impl Read + Send + 'static) -> io::Result<Unpacked> {
    let mut bytes = BufReader::new(Box::new(source) as Box<dyn Read + Send>);
    let is_gzip = bytes.fill_buf()?.starts_with(&[0x1f, 0x8b]);
    if is_gzip {
        bytes = BufReader::new(Box::new(MultiGzDecoder::new(bytes)));
    }
    Ok(match bytes.fill_buf()? {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            Unpacked { bytes: Box::new(DecodeReaderBytes::new(bytes)), is_plain: false }
        }
        _ => Unpacked { bytes: Box::new(bytes), is_plain: !is_gzip },
    })
}

/// Several programs write to one log, so the lines that are UTF-8 do not tell how the others are.
pub fn decode_lines(bytes: &[u8]) -> Cow<'_, str> {
    const SAMPLE_LINES: usize = 24;
    if let Ok(text) = simdutf8::basic::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let others = lines().filter(|line| !is_utf8(line));
    others.take(SAMPLE_LINES).for_each(|line| _ = detector.feed(line, false));
    let encoding = detector.guess(Some(b"kr"), Utf8Detection::Deny);
    let decode = |line| {
        if is_utf8(line) {
            String::from_utf8_lossy(line)
        } else {
            encoding.decode_without_bom_handling(line).0
        }
    };
    Cow::Owned(lines().map(decode).collect())
}

/// Also where a character was cut short, which must not garble the rest of its line.
fn is_utf8(line: &[u8]) -> bool {
    let beyond_ascii = |text: &str| text.bytes().filter(|byte| !byte.is_ascii()).count();
    let (good, bad) = line.utf8_chunks().fold((0, 0), |(good, bad), chunk| {
        (good + beyond_ascii(chunk.valid()), bad + chunk.invalid().len())
    });
    good >= 3 * bad
}

/// Where to cut so that no line is split or, if one line fills it all, no character.
pub fn lines_end(bytes: &[u8]) -> usize {
    // No legacy encoding uses a byte this low inside a character.
    let last =
        memchr::memrchr(b'\n', bytes).or_else(|| bytes.iter().rposition(|&byte| byte < b'0'));
    let before_character =
        || bytes.iter().rposition(|&byte| byte & 0xc0 != 0x80).filter(|&at| at > 0);
    last.map(|at| at + 1).or_else(before_character).unwrap_or(bytes.len())
}

/// By the start of a file. A log may hold a stray NUL, or a run of them where it was truncated.
pub fn is_binary(start: &[u8]) -> bool {
    let is_odd = |byte: u8| byte < b' ' && !b"\x07\x08\t\n\x0c\r\x1b".contains(&byte);
    let runs = || start.chunk_by(|a, b| a == b).filter(|run| is_odd(run[0])).count();
    let zeros = memchr::memchr_iter(0, start).count();
    zeros > 0 && (runs() * 100 > start.len() - zeros || zeros == start.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cp949_lines_among_utf8_ones_are_read() {
        let mixed =
            ["배포 시작\n".as_bytes(), &encoding_rs::EUC_KR.encode("오류: 실패\n").0].concat();
        assert_eq!(decode_lines(&mixed), "배포 시작\n오류: 실패\n");
    }

    #[test]
    fn a_cut_character_costs_only_itself() {
        assert_eq!(decode_lines(&"비밀번호: 끝".as_bytes()[..16]), "비밀번호: \u{fffd}");
    }

    #[test]
    fn a_stray_nul_does_not_make_a_log_binary() {
        assert!(!is_binary(("a line of a log\n".repeat(20) + "\0\0\0\0more\n").as_bytes()));
        assert!(is_binary(b"\x7fELF\x02\x01\x01\0\0\0\0\x03\0>\0"));
    }
}
