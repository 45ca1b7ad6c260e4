//! Finds the programs that `npm ci` installed. An agent on `PATH` is never used.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process;

const PACKAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/real_agents/node_modules");
const REMEDY: &str = "run `npm ci` in tests/real_agents";

pub fn agent(name: &str) -> PathBuf {
    let path = Path::new(PACKAGES).join(".bin").join(name);
    assert!(path.exists(), "{name} is not installed: {REMEDY}");
    path
}

/// The executable itself, because a version manager's shim fails in an emptied environment.
pub fn node() -> PathBuf {
    process::stdout_of(Command::new("node").args(["--print", "process.execPath"])).trim().into()
}

/// The copy that comes with Codex. Agents that find none try to download one.
pub fn ripgrep() -> PathBuf {
    find_file(&Path::new(PACKAGES).join("@openai"), "rg")
        .unwrap_or_else(|| panic!("rg is not installed: {REMEDY}"))
}

fn find_file(folder: &Path, name: &str) -> Option<PathBuf> {
    fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).find_map(|path| {
        if path.is_dir() { find_file(&path, name) } else { path.ends_with(name).then_some(path) }
    })
}
