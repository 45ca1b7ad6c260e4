//! Drives the real coding agents against a stand-in model server, and checks what `ctxpane` reads
//! from their transcripts against what that server received.
//!
//! Run `npm ci` in this folder, then `cargo test --test real_agents -- --include-ignored --nocapture`.
//! With `CTXPANE_KEEP_CAPTURES=DIR`, each test leaves its home and requests in a folder under `DIR`.
//! They hold the agents' own prompts, which are their makers' text: do not commit them.
#![cfg(unix)]

mod compare;
mod installed;
mod isolation;
mod marker;
mod mcp;
mod process;
mod project;
mod prompt;
mod protocol;
mod rehearsal;
mod reply;
mod sandbox;
mod scenario;
mod script;
mod server;
mod stage;

macro_rules! scenarios {
    ($($name:ident => $scenario:path,)*) => {$(
        #[test]
        #[ignore = "needs the agents: npm ci in tests/real_agents"]
        fn $name() {
            isolation::run_offline(stringify!($name), $scenario);
        }
    )*};
}

scenarios! {
    claude_code => scenario::claude::with_all_tools_loaded,
    claude_code_with_tool_search => scenario::claude::with_tool_search,
    claude_code_rehearsal => scenario::claude::rehearse,
    claude_code_reloads_a_saved_fact => scenario::claude::save_a_fact,
    codex => scenario::codex::run,
    codex_rehearsal => scenario::codex::rehearse,
    gemini => scenario::gemini::run,
    opencode => scenario::opencode::run,
    opencode_rehearsal => scenario::opencode::rehearse,
}
