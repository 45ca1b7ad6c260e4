//! Measures finding and judging on labelled conversations: `measure [--folds] [--verbose] FILE...`.
//!
//! With `--folds`, each fifth of the conversations is read by a classifier trained on the rest.

#![expect(dead_code, reason = "training uses only a part of the code that it shares")]

#[path = "../build/examples.rs"]
mod examples;
#[path = "../src/reading/mod.rs"]
mod reading;
#[path = "../tests/facts/tally.rs"]
mod tally;
#[path = "../build/train.rs"]
mod train;

use ctxpane_facts::Classifier;

const FOLDS: usize = 5;

fn main() {
    let (options, paths): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let is_set = |name: &str| options.iter().any(|option| option == name);
    let files: Vec<_> = paths
        .iter()
        .map(|path| examples::parse(&std::fs::read_to_string(path).expect("a readable file")))
        .collect();
    let mut tallies = vec![tally::Tally::default(); files.len()];
    for fold in 0..FOLDS {
        let others = files
            .iter()
            .flat_map(|file| file.iter().enumerate())
            .filter(|(place, _)| place % FOLDS != fold);
        let weights = is_set("--folds")
            .then(|| train::train(others.flat_map(|(_, conversation)| &conversation.messages)));
        let classifier = weights.as_deref().map_or(Classifier::BUILT_IN, Classifier);
        for (file, tally) in files.iter().zip(&mut tallies) {
            file.iter()
                .skip(fold)
                .step_by(FOLDS)
                .for_each(|conversation| tally.add(conversation, classifier));
        }
    }
    for (path, tally) in paths.iter().zip(tallies) {
        tally
            .mistakes
            .iter()
            .filter(|_| is_set("--verbose"))
            .for_each(|mistake| println!("{mistake}"));
        let shares = tally.shares().map(|(name, share)| {
            if share.is_nan() { String::new() } else { format!("  {name} {share:.3}") }
        });
        println!("{:16}{}", path.rsplit('/').next().unwrap_or(path), shares.concat());
    }
}
