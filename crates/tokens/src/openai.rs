//! OpenAI's published vocabularies.

use tiktoken_rs::CoreBPE;

use crate::chunks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vocabulary {
    O200k,
    Cl100k,
}

impl Vocabulary {
    pub fn load(self) -> &'static CoreBPE {
        match self {
            Self::O200k => tiktoken_rs::o200k_base_singleton(),
            Self::Cl100k => tiktoken_rs::cl100k_base_singleton(),
        }
    }

    /// Strings such as `<|endoftext|>` are plain text here, as they are in a request.
    pub fn count(self, text: &str) -> u64 {
        if text.is_empty() {
            return 0;
        }
        let encoder = self.load();
        chunks::sum(text, can_cut, |chunk| encoder.count_ordinary(chunk) as u64)
    }
}

/// Places where both vocabularies' patterns always end one match and begin the next.
pub fn can_cut(before: char, after: char) -> bool {
    match (before, after) {
        ('\n', _) => !after.is_whitespace() && after != '/',
        (_, ' ') => !before.is_whitespace(),
        ('0'..='9', _) => !after.is_numeric(),
        ('a'..='z' | 'A'..='Z' | 'ぁ'..='ん' | '一'..='龥' | '가'..='힣', _) => {
            after.is_ascii() && !after.is_ascii_alphabetic() && after != '\''
                || matches!(after, '、' | '。' | '，')
        }
        _ => false,
    }
}
