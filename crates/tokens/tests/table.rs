use ctxpane_tokens::{Accuracy, Model, ModelTable};

fn built_in(model: &str) -> Model {
    ModelTable::built_in().lookup(model)
}

fn with(entries: &str) -> ModelTable {
    ModelTable::with_overrides(&format!("[models]\n{entries}")).unwrap()
}

#[test]
fn spellings_of_one_model_agree() {
    let spellings = [
        ("Claude-Opus-4.6", "claude-opus-4-6"),
        ("openrouter/anthropic/claude-opus-4.6:thinking", "claude-opus-4-6"),
        ("claude-haiku-4-5-20251001", "claude-haiku-4-5"),
        ("us.anthropic.claude-sonnet-4-20250514-v1:0", "claude-sonnet-4"),
        (
            "arn:aws:bedrock:us-east-1:1234:inference-profile/global.anthropic.claude-opus-4-6-v1",
            "claude-opus-4-6",
        ),
        ("claude-opus-4@20250514", "claude-opus-4"),
        ("claude-opus-4-0", "claude-opus-4"),
        ("claude-3-5-sonnet-latest", "claude-3-5"),
        ("sonnet", "claude-sonnet-5-5"),
        ("models/gemini-2.5-pro", "gemini-2.5"),
        ("gpt-5-codex", "gpt-5"),
        ("gpt-5-2025-08-07", "gpt-5"),
        ("Qwen/Qwen3-Coder-480B-A35B-Instruct", "qwen3-coder"),
        ("MiniMax-M2.5", "minimax-m2.5"),
    ];
    for (spelling, name) in spellings {
        assert!(built_in(name).window.is_some(), "{name}");
        assert_eq!(built_in(spelling), built_in(name), "{spelling}");
    }
}

#[test]
fn windows_and_limits_are_those_of_the_most_specific_entry() {
    let limits = |model| (built_in(model).window, built_in(model).input_limit);
    assert_eq!(limits("claude-opus-4-6"), (Some(200_000), None));
    assert_eq!(limits("claude-opus-4-6[1M]"), (Some(1_000_000), None));
    assert_eq!(limits("claude-fable-5-2"), (Some(1_000_000), None));
    assert_eq!(limits("gpt-5.4"), (Some(1_050_000), Some(922_000)));
    assert_eq!(limits("gpt-5.4-mini"), (Some(400_000), Some(272_000)));
    assert_eq!(limits("gpt-4o-mini"), (Some(128_000), None));
    assert_eq!(limits("gemma-4-31b-it"), (Some(256_000), None));
}

#[test]
fn only_later_models_keep_their_thinking() {
    for (earlier, later) in [
        ("claude-sonnet-4-5", "claude-sonnet-4-6"),
        ("claude-haiku-4-5", "opus"),
        ("gpt-5.5", "gpt-5.6"),
    ] {
        assert!(!built_in(earlier).counter.keeps_thinking(), "{earlier}");
        assert!(built_in(later).counter.keeps_thinking(), "{later}");
    }
}

#[test]
fn a_model_newer_than_the_table_is_counted_like_its_family() {
    for (newer, newest) in
        [("claude-opus-4-9", "claude-opus-5"), ("gpt-5.9", "gpt-6"), ("gemini-9-pro", "gemini-3")]
    {
        assert_eq!(built_in(newer).counter, built_in(newest).counter, "{newer}");
        assert!(built_in(newer).known);
    }
    assert_eq!(built_in("claude-opus-4-9").window, None);
}

#[test]
fn an_unknown_model_is_rough_and_has_no_window() {
    for name in ["", "<synthetic>", "local/tiny-7b", "claudette", "모델"] {
        let model = built_in(name);
        assert_eq!(
            (model.known, model.window, model.counter.accuracy()),
            (false, None, Accuracy::Rough),
            "{name}"
        );
    }
}

#[test]
fn every_built_in_entry_resolves() {
    let source = include_str!("../../../assets/models.toml");
    let as_overrides = ModelTable::with_overrides(source).unwrap();
    for name in source.lines().filter_map(|line| line.strip_prefix('"')?.split('"').next()) {
        let model = built_in(name);
        assert!(model.known && model.input_limit <= model.window, "{name}");
        assert_eq!(as_overrides.lookup(name).counter, model.counter, "{name}");
    }
}

#[test]
fn overrides_win_field_by_field() {
    let table = with("'claude-opus-4.6' = { window = 400_000 }\ngpt = { output_limit = 9 }");
    let expected =
        Model { window: Some(400_000), window_overridden: true, ..built_in("claude-opus-4-6") };
    assert_eq!(table.lookup("anthropic/claude-opus-4-6[1m]"), expected);
    assert_eq!(table.lookup("gpt-5.5"), Model { output_limit: Some(9), ..built_in("gpt-5.5") });
    assert_eq!(table.lookup("claude-opus-4-5"), built_in("claude-opus-4-5"));
}

#[test]
fn a_new_window_drops_the_input_limit_of_the_old_one() {
    assert_eq!(with("'gpt-5.5' = { window = 272_000 }").lookup("gpt-5.5").input_limit, None);
    assert_eq!(
        with("'gpt-5.5' = { window = 9, input_limit = 8 }").lookup("gpt-5.5").input_limit,
        Some(8)
    );
}

#[test]
fn a_new_name_can_borrow_a_built_in_model() {
    let model = with("team-default = { like = 'claude-opus-4-7' }").lookup("team-default");
    assert_eq!(model, Model { window_overridden: true, ..built_in("claude-opus-4-7") });
}

#[test]
fn an_empty_file_changes_nothing() {
    assert_eq!(ModelTable::with_overrides("").unwrap().lookup("gpt-5"), built_in("gpt-5"));
}

#[test]
fn mistakes_are_reported_with_their_line() {
    let mistakes = [
        ("a = { window = }", ""),
        ("a = { windwo = 1 }", "unknown field `windwo`"),
        ("a = { window = 0 }", "found 0"),
        ("a = { output_limit = -5 }", "found -5"),
        ("a = { counter = 'bpe' }", "claude-4.7"),
        ("a = { like = 'nothing' }", "`nothing` is not a built-in model"),
        ("a = 200_000", "expected a table"),
        ("gpt-5.5 = { window = 1 }", "quotes"),
        ("'' = {}", "not a model name"),
        ("ok = {}", "listed twice"),
        ("[model.a]", "unknown field `model`"),
    ];
    for (line, expected) in mistakes {
        let error = ModelTable::with_overrides(&format!("[models]\nOK = {{}}\n{line}\n"))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with("line 3: ") && error.contains(expected), "{line}: {error}");
    }
}
