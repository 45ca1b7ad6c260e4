//! Compares counts with a vendor's own figures.
//!
//! Each line of the file is a JSON object with `text`, `model`, `true_tokens` and
//! `frame_tokens`, the part of `true_tokens` that is framing.

use std::collections::BTreeMap;
use std::error::Error;
use std::{env, fs};

use ctxpane_tokens::ModelTable;
use serde::Deserialize;

#[derive(Deserialize)]
struct Sample {
    text: String,
    model: String,
    true_tokens: u64,
    frame_tokens: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: accuracy FILE.jsonl")?;
    let table = ModelTable::built_in();
    let mut errors_by_family = BTreeMap::<String, Vec<[f64; 2]>>::new();
    for sample in serde_json::Deserializer::from_str(&fs::read_to_string(path)?).into_iter() {
        let Sample { text, model, true_tokens, frame_tokens } = sample?;
        let miss = (table.lookup(&model).counter.count(&text) + frame_tokens).abs_diff(true_tokens);
        let errors = [true_tokens, true_tokens.saturating_sub(frame_tokens)]
            .map(|whole| 100.0 * miss as f64 / whole.max(1) as f64);
        for family in ["all", without_date(&model)] {
            errors_by_family.entry(family.to_owned()).or_default().push(errors);
        }
    }

    println!("{:30}{:>18}{:>18}", "absolute error, %", "with framing", "text alone");
    println!("{:24}{:>6}{:>9}{:>9}{:>9}{:>9}", "", "n", "median", "p90", "median", "p90");
    for (family, errors) in errors_by_family {
        print!("{family:24}{:6}", errors.len());
        for column in 0..2 {
            let mut sorted: Vec<_> = errors.iter().map(|pair| pair[column]).collect();
            sorted.sort_by(f64::total_cmp);
            print!("{:9.2}{:9.2}", sorted[sorted.len() / 2], sorted[sorted.len() * 9 / 10]);
        }
        println!();
    }
    Ok(())
}

fn without_date(model: &str) -> &str {
    let is_date = |part: &str| part.len() == 8 && part.bytes().all(|byte| byte.is_ascii_digit());
    model.rsplit_once('-').filter(|(_, last)| is_date(last)).map_or(model, |(family, _)| family)
}
