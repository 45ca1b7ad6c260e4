//! Model names, as agents, clouds and gateways spell them.

/// A name cut into lower-case words and numbers: `Qwen3.5-Coder` is `qwen 3 5 coder`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name(Vec<String>);

impl Name {
    pub fn new(spelling: &str) -> Self {
        let mut parts = Vec::new();
        for part in spelling.to_lowercase().split(|c: char| !c.is_alphanumeric()) {
            // `4o` and `120b` stay whole, so that they are not taken for versions.
            let (word, number) =
                part.split_at(part.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
            parts.extend(
                [word, number].into_iter().filter(|part| !part.is_empty()).map(str::to_owned),
            );
        }
        Self(parts)
    }

    /// The name as written, then without each further prefix such as `openrouter/` or `us.`.
    pub fn readings(spelling: &str) -> impl Iterator<Item = Self> {
        const MOST_PREFIXES: usize = 32;
        let starts = spelling
            .match_indices(['/', '.', ':', '-', '_'])
            .map(|(at, _)| at + 1)
            .take(MOST_PREFIXES);
        [0].into_iter().chain(starts).map(|start| Self::new(&spelling[start..]))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `gpt-5` covers `gpt-5-codex` and `gpt-5-2025-08-07`, but `gpt-5.9` is another model.
    pub fn covers(&self, model: &Self) -> bool {
        let Some(rest) = model.0.strip_prefix(self.0.as_slice()) else { return false };
        let is_version =
            |part: &String| part.len() <= 2 && part.bytes().all(|byte| byte.is_ascii_digit());
        let is_later_version = self.0.last().is_some_and(is_version)
            && rest.first().is_some_and(|next| is_version(next) && !next.starts_with('0'));
        !is_later_version
    }
}
