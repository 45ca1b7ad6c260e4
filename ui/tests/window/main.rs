//! The window, driven as a user or a screen reader would: by the names of its controls.

mod blocks;
mod compaction;
mod driver;
mod files;
mod looks;
mod send;
mod sessions;
