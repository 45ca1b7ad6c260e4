//! A message to sentences and their features. The build script trains on the same code.

pub mod cues;
pub mod features;
pub mod message;
pub mod prose;
pub mod sentences;
pub mod words;
