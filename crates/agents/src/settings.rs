use std::path::{Path, PathBuf};

use serde_json::Value;

/// An agent's settings files, the one that wins first.
pub(crate) struct Settings(Vec<Value>);

impl Settings {
    /// A file that is missing or invalid is passed over: the agent reports that itself.
    pub fn read(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(paths.into_iter().filter_map(|path| parse(&path)).collect())
    }

    /// The value at a JSON pointer such as `/model/compressionThreshold`.
    pub fn get(&self, pointer: &str) -> Option<&Value> {
        self.0.iter().find_map(|file| file.pointer(pointer))
    }
}

fn parse(path: &Path) -> Option<Value> {
    const LARGEST_BYTES: u64 = 4 << 20;
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= LARGEST_BYTES)?;
    let bytes = std::fs::read(path).ok()?;
    let text = ctxpane_text::decode(&bytes).text;
    if path.extension().is_some_and(|extension| extension == "toml") {
        toml::from_str(&text).ok()
    } else {
        jsonc_parser::parse_to_serde_value(&text, &Default::default()).ok()
    }
}
