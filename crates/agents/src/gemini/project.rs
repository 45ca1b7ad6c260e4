//! A chat names its project only by a hash, so the working directory is recovered from elsewhere.

use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::settings::Settings;

/// From the marker or the registry that Gemini CLI keeps beside the project's chats.
pub(super) fn recorded_beside(chat: &Path) -> Option<PathBuf> {
    let chats = chat.ancestors().take(3).find(|folder| folder.ends_with("chats"))?;
    let project = chats.parent()?;
    if let Ok(marker) = std::fs::read(project.join(".project_root")) {
        return Some(ctxpane_text::decode(&marker).text.trim().into());
    }
    let registry = Settings::read([project.parent()?.with_file_name("projects.json")]);
    let name = project.file_name()?.to_str()?;
    let mut projects = registry.get("/projects")?.as_object()?.iter();
    projects.find(|(path, short)| *short == name || hash(path) == name).map(|(path, _)| path.into())
}

/// The folder above `path` that has the project's hash. The path may be another system's.
pub(super) fn containing(path: &str, project_hash: &str) -> Option<PathBuf> {
    let ends = path.match_indices(['/', '\\']).map(|(at, _)| at).chain([path.len()]);
    ends.take(64)
        .map(|end| &path[..end])
        .find(|folder| hash(folder) == project_hash)
        .map(Into::into)
}

fn hash(folder: &str) -> String {
    Sha256::digest(folder).iter().map(|byte| format!("{byte:02x}")).collect()
}
