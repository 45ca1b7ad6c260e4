//! Trains the classifier on the examples in `assets/facts`, so that it never lags behind them.

#![expect(dead_code, reason = "training uses only a part of the code that it shares")]

mod examples;
#[path = "../src/reading/mod.rs"]
mod reading;
mod train;

use std::path::PathBuf;
use std::{env, fs, io};

const EXAMPLES: &str = "../../assets/facts/examples";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={EXAMPLES}");
    let mut paths =
        fs::read_dir(EXAMPLES)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let files = paths.iter().map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;
    let conversations: Vec<_> = files.iter().flat_map(|file| examples::parse(file)).collect();
    let weights =
        train::train(conversations.iter().flat_map(|conversation| &conversation.messages));
    fs::write(
        PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it")).join("weights"),
        weights,
    )
}
