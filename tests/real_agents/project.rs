//! The invented project that every agent works on, and what is said about it.

use std::fs;

use crate::sandbox::Sandbox;
use crate::{mcp, process};

pub const FIRST_PROMPT: &str =
    "MARK-PROMPT-1 로그인 제한 시간을 60초로 늘려 줘. 리프레시 토큰 로직은 건드리지 마.";
pub const SUBTASK: &str = "MARK-SUBTASK Find the other users of TIMEOUT.";
pub const SUBTASK_ANSWER: &str = "MARK-FINDING Nothing else uses it.";
pub const SUMMARY: &str = "MARK-SUMMARY The login timeout is now 60 seconds.";

pub const SKILL: &str = "release";
pub const SOURCE_FILE: &str = "auth.py";
pub const LINE_BEFORE_EDIT: &str = "TIMEOUT = 30";
pub const LINE_AFTER_EDIT: &str = "TIMEOUT = 60";
pub const STATUS_COMMAND: &str = "cat status.txt";
pub const LOGO_FILE: &str = "logo.png";
pub const LOGO_SIZE: (u32, u32) = (320, 200);
pub const LOG_FILE: &str = "build.log";
/// Reading the log adds more tokens than this with every vocabulary, and nothing else does.
pub const LOG_TOKENS_AT_LEAST: u64 = 4_000;

const INSTRUCTIONS: &str = "# Shop\n\nMARK-INSTRUCTIONS Indent with four spaces.\n";
const SKILL_TEXT: &str = "---\nname: release\ndescription: MARK-SKILL-LISTING Cut a release.\n---\nMARK-SKILL-BODY Tag, then push.\n";
const SOURCE_HEADER: &str = "# MARK-SOURCE";
const STATUS: &str = "MARK-STATUS 12 tests passed\n";

/// Texts that reach the model only if the agent loaded its settings and its tool calls worked.
pub const MUST_REACH_THE_MODEL: [&str; 8] = [
    FIRST_PROMPT,
    INSTRUCTIONS,
    SKILL_TEXT,
    SOURCE_HEADER,
    STATUS,
    mcp::RESULT,
    SUBTASK_ANSWER,
    SUMMARY,
];

pub fn create(sandbox: &Sandbox, instruction_file: &str, skills_folder: &str) {
    let functions: String =
        (1..=12).map(|n| format!("\ndef retry_{n}():\n    return TIMEOUT * {n}\n")).collect();
    let log: String = (1..=500)
        .map(|n| format!("[{n:03}] compiled src/part_{n}.py in {} ms\n", n * 7 % 90))
        .collect();
    sandbox
        .write_in_project(SOURCE_FILE, format!("{SOURCE_HEADER}\n{LINE_BEFORE_EDIT}\n{functions}"));
    sandbox.write_in_project(LOG_FILE, format!("MARK-LOG\n{log}"));
    sandbox.write_in_project(LOGO_FILE, include_bytes!("logo.png"));
    sandbox.write_in_project("status.txt", STATUS);
    sandbox.write_in_project(instruction_file, INSTRUCTIONS);
    sandbox.write_in_project(&format!("{skills_folder}/{SKILL}/SKILL.md"), SKILL_TEXT);
    // Agents look for instruction files up to the repository's root.
    process::stdout_of(sandbox.command("git").args(["init", "--quiet"]));
}

pub fn was_edited(sandbox: &Sandbox) -> bool {
    fs::read_to_string(sandbox.project.join(SOURCE_FILE)).unwrap().contains(LINE_AFTER_EDIT)
}
