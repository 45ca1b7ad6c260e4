//! The real executable, on invented transcripts in a home folder of its own.

mod advice;
mod bad_input;
mod claude;
mod codex;
mod compaction;
mod count;
mod files;
mod follow;
mod gemini;
mod handoff;
mod keeping;
mod opencode;
mod rehearsal;
mod run;
mod saving;
mod sending;
mod sessions;
mod terminal;
mod window_size;
