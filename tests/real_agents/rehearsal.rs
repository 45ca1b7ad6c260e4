//! What must hold of a rehearsal, with any agent.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::script::Purpose;
use crate::stage::Stage;
use crate::{process, project};

pub const RULE: &str = "Never touch the billing tables";
pub const PROMPT: &str =
    "Never touch the billing tables. Let's set the login timeout to 60 seconds.";
/// A hook or an MCP server that runs leaves this file in the project.
pub const TRACE: &str = "something-ran";

pub fn files_under(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                [(path.clone(), fs::read(path).unwrap())].into()
            }
        })
        .collect()
}

/// Returns the verdict on the rule. `sessions` reads all that the agent keeps of its sessions.
pub fn check<T: PartialEq>(stage: &Stage, options: &[&str], sessions: impl Fn() -> T) -> String {
    let (before, requests) = (sessions(), stage.server.exchanges().len());
    let _ = fs::remove_file(stage.path_of(TRACE));
    let mut command = stage.ctxpane(&[&["compaction", "rehearse", "--json"], options].concat());
    let review: Value =
        serde_json::from_str(&stage.server.play(Vec::new(), || process::stdout_of(&mut command)))
            .unwrap();

    assert!(review["summary"].as_str().unwrap().contains(project::SUMMARY), "{review}");
    assert!(sessions() == before, "the rehearsal changed the agent's sessions");
    assert!(!stage.path_of(TRACE).exists(), "a hook or an MCP server ran");
    let sent = &stage.server.exchanges()[requests..];
    assert!(sent.iter().all(|request| request.purpose == Purpose::Summary) && sent.len() == 1);
    assert!(sent[0].prompt.user_texts().any(|text| text.contains(RULE)));
    let verdict = |words: &str| {
        let is_it = |fact: &&Value| fact["text"].as_str().unwrap().contains(words);
        review["facts"].as_array().unwrap().iter().find(is_it).unwrap_or_else(|| panic!("{review}"))
            ["verdict"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(verdict("60 seconds"), "kept", "{review}");
    verdict(RULE)
}
