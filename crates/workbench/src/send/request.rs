//! What the user asks, above the logs.

use std::sync::LazyLock;

use ctxpane_language::{Language, say};
use ctxpane_text::{one_line, printable};
use regex::Regex;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    pub context: String,
    pub goal: String,
    pub constraints: String,
    /// The file and the function.
    pub place: String,
    pub verification: String,
}

impl Request {
    fn fields(&self) -> [(&'static str, &str); 4] {
        [
            ("request-goal", &self.goal),
            ("request-constraints", &self.constraints),
            ("request-place", &self.place),
            ("request-verification", &self.verification),
        ]
    }

    pub(super) fn text(&self, language: Language) -> String {
        let fields = self.fields().into_iter().filter(|(_, words)| !words.trim().is_empty());
        let fields =
            fields.map(|(key, words)| format!("{}: {}", say!(language, key), words.trim()));
        let context = Some(self.context.trim().to_owned()).filter(|context| !context.is_empty());
        printable(&context.into_iter().chain(fields).collect::<Vec<_>>().join("\n"))
    }

    /// The first words that point at something the agent may no longer have.
    pub fn vague_reference(&self) -> Option<String> {
        static VAGUE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(
                r"(?ix)
                (?-u:\b)(?:as|like)\ (?:(?:i|we|you)(?:'ve|\ have)?\ )?(?:said|told\ you|mentioned|discussed|agreed|asked|did)(?:\ (?:before|earlier|above|last\ time))?(?-u:\b)
                | (?-u:\b)(?:as|like)\ (?:before|earlier|last\ time|usual)(?-u:\b)
                | (?-u:\b)the\ (?:same|usual|previous|earlier)\ (?:way|approach|method|one)(?-u:\b)
                | (?-u:\b)(?:what|that|one|thing|way)\ (?:i|we)\ (?:said|mentioned|discussed|talked\ about|did\ (?:before|earlier))
                | (?:이전에|전에|아까|저번에?|지난\ ?번에?|앞에서|앞서|위에서|방금|예전에)\ ?(?:말한|말했던|말씀드린|얘기한|이야기한|얘기했던|했던|하던|정한|알려\ ?준|설명한|처럼|그거|그\ 방식|와\ 같|과\ 같|랑\ 같)[가-힣]*(?:\ (?:방식|방법|대로|것|거)[가-힣]*)?
                | 하던\ ?대로",
            )
            .expect("a valid pattern")
        });
        let mut texts =
            std::iter::once(&self.context[..]).chain(self.fields().map(|(_, words)| words));
        texts.find_map(|text| {
            Some(one_line(VAGUE.find(&ctxpane_text::composed(text))?.as_str(), 60))
        })
    }
}
