use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EncoderResult, UTF_8, UTF_16BE, UTF_16LE};

/// The detector is slow, and this much non-ASCII text settles its guess.
const SAMPLE_BYTES: usize = 16 * 1024;

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: Encoding,
    /// Some bytes were not valid in that encoding and became U+FFFD.
    pub damaged: bool,
}

/// Reads a file as people save it: UTF-8, UTF-16 with a BOM, CP949 and other legacy encodings.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let sample = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample], sample == bytes.len());
    let (text, encoding, damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let has_bom = encoding_rs::Encoding::for_bom(bytes).is_some();
    Decoded { text, encoding: Encoding { encoding, has_bom }, damaged }
}

/// How some text was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    encoding: &'static encoding_rs::Encoding,
    has_bom: bool,
}

impl Encoding {
    pub fn name(self) -> &'static str {
        self.encoding.name()
    }

    /// Fails with the first character that the encoding does not have.
    pub fn encode(self, text: &str) -> Result<Vec<u8>, char> {
        let text = format!("{}{text}", if self.has_bom { "\u{feff}" } else { "" });
        if self.encoding == UTF_8 {
            return Ok(text.into_bytes());
        } else if [UTF_16LE, UTF_16BE].contains(&self.encoding) {
            let order = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Ok(text.encode_utf16().flat_map(order).collect());
        }
        let mut bytes = Vec::with_capacity(text.len() * 2 + 16);
        match self
            .encoding
            .new_encoder()
            .encode_from_utf8_to_vec_without_replacement(&text, &mut bytes, true)
            .0
        {
            EncoderResult::Unmappable(character) => Err(character),
            _ => Ok(bytes),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    const SENTENCE: &str = "결제 모듈의 환불 로직은 건드리지 마세요. port = 8081\n";

    #[test]
    fn every_way_of_saving_korean_gives_the_same_text() {
        let with_bom = format!("\u{feff}{SENTENCE}");
        let utf16: Vec<u8> = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let cp949 = encoding_rs::EUC_KR.encode(SENTENCE).0;
        for bytes in [SENTENCE.as_bytes(), with_bom.as_bytes(), &utf16, &cp949] {
            let decoded = decode(bytes);
            assert_eq!((decoded.text.as_ref(), decoded.damaged), (SENTENCE, false));
        }
    }

    #[test]
    fn korean_after_a_long_ascii_start_is_still_recognised() {
        let text = "x".repeat(100_000) + &SENTENCE.repeat(1_000);
        assert_eq!(decode(&encoding_rs::EUC_KR.encode(&text).0).text, text);
        assert_eq!(decode(text.as_bytes()).text, text);
    }
}
