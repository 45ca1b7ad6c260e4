use ctxpane_tokens::{Counter, ModelTable};

const MODELS: [&str; 4] = ["claude-opus-4-5", "claude-opus-4-8", "gpt-5", "gpt-4"];

fn counter(model: &str) -> Counter {
    ModelTable::built_in().lookup(model).counter
}

#[test]
fn claude_counts_agree_with_ctok() {
    let samples = [
        ("The lighthouse keeper couldn't explain the Tuesday ferry.", 10, 25),
        ("fn parseHTTPHeader(raw: &[u8]) -> Option<usize> {\n\treturn None;\n}", 27, 37),
        ("WARNING: DISK 93% FULL at 2031-04-09T17:22:05Z", 24, 30),
        ("등대지기는 화요일 배가 늦은 까닭을 설명하지 못했다.", 31, 31),
        ("config.toml 파일의 timeout을 30초로 바꿔 줘", 23, 25),
        ("灯台守は火曜日のフェリーを待っていた。", 20, 20),
        ("灯塔看守人没有解释，为什么？", 16, 16),
        ("Смотритель маяка ЖДАЛ паром", 14, 18),
        ("“It’s déjà vu,” said Émile — twice…", 16, 19),
        ("⚠️ done ✓ 😀 x² → ①", 19, 19),
        ("├── src\n│   └── main.rs", 11, 12),
        ("one\r\ntwo\u{A0}three", 4, 4),
    ];
    for (text, old, new) in samples {
        assert_eq!(counter("claude-opus-4-5").count(text), old, "{text}");
        assert_eq!(counter("claude-opus-4-7").count(text), new, "{text}");
    }
}

#[test]
fn openai_models_use_their_own_vocabulary() {
    assert_eq!(counter("gpt-5").count("hello world"), 2);
    assert_eq!(counter("gpt-5").count("お誕生日おめでとう"), 8);
    assert_eq!(counter("gpt-4").count("お誕生日おめでとう"), 9);
}

#[test]
fn a_special_token_is_plain_text() {
    assert_eq!(counter("gpt-5").count("<|endoftext|>"), 7);
}

#[test]
fn no_text_costs_nothing() {
    assert_eq!(MODELS.map(|model| counter(model).count("")), [0; 4]);
}

#[test]
fn a_long_text_costs_the_sum_of_its_lines() {
    let line = "Ferry 12 left the 부두 at noon.\n";
    for counter in MODELS.map(counter) {
        assert_eq!(counter.count(&line.repeat(5_000)), 5_000 * counter.count(line));
    }
}

#[test]
fn a_megabyte_of_one_character_is_counted() {
    for model in ["claude-opus-4-5", "gpt-5"] {
        for repeated in [" ", "a", "=", "\u{301}"] {
            let tokens = counter(model).count(&repeated.repeat(1_000_000 / repeated.len()));
            assert!((5_000..=1_000_000).contains(&tokens), "{model} {repeated:?}: {tokens}");
        }
    }
}

#[test]
fn framing_follows_the_generation() {
    let generations =
        ["claude-opus-4-6", "claude-opus-4-7", "claude-opus-4-8", "gpt-5.5"].map(counter);
    assert_eq!(generations.map(|counter| counter.result_frame(1)), [12, 12, 5, 15]);
    assert_eq!(generations.map(|counter| counter.result_frame(3)), [29, 29, 27, 15]);
    assert_eq!(generations.map(|counter| counter.call_frame(2)), [68, 83, 83, 18]);
    assert_eq!(generations.map(Counter::tools_preamble), [496, 675, 290, 0]);
}
