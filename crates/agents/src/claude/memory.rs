//! Claude Code's auto memory.

use std::path::{Path, PathBuf};

use crate::settings::Settings;
use crate::{Environment, file};

/// How much of a MEMORY.md is loaded. The second limit is documented as 25 KB, but is not in bytes.
pub const MEMORY_LINES: usize = 200;
pub const MEMORY_UTF16_UNITS: usize = 25_000;
const LONGEST_NAME: usize = 200;

pub(super) fn is_on(project: &Path, environment: &Environment) -> bool {
    let files = [
        project.join(".claude/settings.local.json"),
        project.join(".claude/settings.json"),
        super::home(environment).join("settings.json"),
    ];
    let is_off =
        environment.text("CLAUDE_CODE_DISABLE_AUTO_MEMORY").is_some_and(|value| value != "0");
    !is_off && Settings::read(files).get("/autoMemoryEnabled").is_none_or(|is_on| is_on != false)
}

pub(super) fn folder(project: &Path, environment: &Environment) -> PathBuf {
    let home = super::home(environment);
    // A project's shared settings could point us at any folder, so only the user's own are heeded.
    let settings =
        Settings::read([project.join(".claude/settings.local.json"), home.join("settings.json")]);
    let chosen = settings.get("/autoMemoryDirectory").and_then(|path| path.as_str());
    let chosen = chosen.map(|path| {
        path.strip_prefix("~/").map_or(path.into(), |rest| environment.home.join(rest))
    });
    chosen.filter(|path| path.is_absolute()).unwrap_or_else(|| {
        let plain = |unit: u16| {
            u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric).map_or('-', char::from)
        };
        let name: String = project.to_string_lossy().encode_utf16().map(plain).collect();
        let projects = home.join("projects");
        // A longer name is cut, and ends in a hash.
        let is_cut_from_it = |own: &PathBuf| {
            own.file_name()
                .is_some_and(|own| own.to_string_lossy().starts_with(&name[..LONGEST_NAME]))
        };
        let cut = (name.len() > LONGEST_NAME)
            .then(|| file::children(&projects).find(is_cut_from_it))
            .flatten();
        cut.unwrap_or_else(|| projects.join(&name)).join("memory")
    })
}
