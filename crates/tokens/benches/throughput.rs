//! Counting speed, on invented text or on the files named: `cargo bench -p ctxpane-tokens -- FILE…`.

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs};

use ctxpane_tokens::ModelTable;

const SAMPLE_BYTES: usize = 1_000_000;
const ROUNDS: usize = 5;
const REPEATED: [(&str, &str); 7] = [
    (
        "code",
        "    if let Some(entry) = self.cacheIndex.get(&key) {\n        return Ok(entry.size * 4096);\n    }\n",
    ),
    (
        "English",
        "The lighthouse keeper couldn't explain why the Tuesday ferry arrived before it had left.\n",
    ),
    ("Korean", "등대지기는 화요일 배가 떠나기도 전에 도착한 까닭을 설명하지 못했다.\n"),
    ("log", "2031-04-09T17:22:05.318Z WARN worker-12 retry=3 id=9f2c41ab /srv/queue/items.db\r\n"),
    ("spaces", " "),
    ("a", "a"),
    ("=", "="),
];

fn main() {
    let files = env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let mut samples: Vec<_> =
        files.map(|path| (fs::read_to_string(&path).expect("a UTF-8 file"), path)).collect();
    if samples.is_empty() {
        samples.extend(
            REPEATED.map(|(name, text)| (text.repeat(SAMPLE_BYTES / text.len()), name.to_owned())),
        );
    }

    let table = ModelTable::built_in();
    println!("model table, first use: {:.2?}", time(|| table.lookup("claude")));
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
    for model in ["claude-opus-4-5", "claude-opus-4-8", "gpt-5"] {
        let counter = table.lookup(model).counter;
        println!("\n{model}, first use: {:.2?}", time(|| counter.warm_up()));
        println!("{:>12} {:>12}  MB/s", "one thread", "all threads");
        for (text, name) in &samples {
            let speed = || {
                let fastest = (0..ROUNDS)
                    .map(|_| time(|| counter.count(black_box(text))))
                    .min()
                    .unwrap_or_default();
                text.len() as f64 / 1e6 / fastest.as_secs_f64()
            };
            println!("{:12.1} {:12.1}  {name}", one_thread.install(speed), speed());
        }
    }
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}
