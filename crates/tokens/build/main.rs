//! Compiles the tables of the Claude counter, so that it has nothing to load at run time.

use std::path::PathBuf;
use std::{env, fs, io};

mod characters;
#[path = "../src/claude/format.rs"]
mod format;
mod pieces;
mod trie;

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("characters.bin"), characters::table())?;
    for name in ["claude-3", "claude-4.7"] {
        let source = format!("../../assets/vocabularies/{name}.txt");
        println!("cargo::rerun-if-changed={source}");
        let pieces = fs::read_to_string(source)?.lines().map(pieces::unescape).collect();
        fs::write(out.join(format!("{name}.bin")), trie::build(pieces))?;
    }
    Ok(())
}
