use std::time::Duration;

use ctxpane_fixtures::Home;
use ctxpane_language::Language;
use ctxpane_workbench::send::{Budget, Input, Mode, Order, Piece};
use ctxpane_workbench::{Environment, Error, Workbench};
use proptest::prelude::*;

const MODEL: &str = "claude-opus-4-7";
/// Every secret below is made of this, so that no piece of one can go unnoticed.
const SECRET_RUN: &str = "Qz7Xk";

fn line() -> impl Strategy<Value = String> {
    let (run, mark) = (SECRET_RUN.repeat(13), "PRIVATE");
    let parts = [
        format!(" sk-ant-{run}를 "),
        format!(" password={SECRET_RUN}! "),
        format!("\n-----BEGIN {mark} KEY-----\n{run}\n{run}\n{run}\n-----END {mark} KEY-----\n"),
        "error: 실패 ".to_owned(),
        "  at a (a.js:1)".to_owned(),
        " exit code 1 ".to_owned(),
        " [EMAIL_1] ".to_owned(),
        "긴 줄 ".repeat(60),
        "word ".repeat(70),
    ];
    prop::collection::vec(prop::sample::select(parts.to_vec()), 0..5)
        .prop_map(|parts| parts.concat() + "\n")
}

fn read(text: &str) -> Piece {
    let mut piece = Piece::open(Input::Text { name: "log".to_owned(), text: text.into() }).unwrap();
    while !piece.is_read() {
        piece.advance(Duration::from_secs(1)).unwrap();
    }
    piece
}

#[test]
fn no_budget_is_exceeded_and_no_cut_shows_a_part_of_a_secret() {
    let home = Home::default();
    let workbench = Workbench::new(Environment::isolated(home.path()));
    let masker = std::cell::RefCell::new(workbench.masker(home.path()).unwrap());
    let log = prop::collection::vec(line(), 1..12).prop_map(|lines| lines.concat());
    proptest!(ctxpane_fixtures::seeded(), |(logs in prop::collection::vec(log, 1..3), size in 0_u64..1_500, in_tokens: bool, is_tail: bool)| {
        let budget = if in_tokens { Budget::Tokens(size / 3) } else { Budget::Bytes(size) };
        let order = Order { budget, mode: if is_tail { Mode::Tail } else { Mode::Failures }, model: Some(MODEL.to_owned()), ..Order::new(Language::Korean) };
        let mut pieces: Vec<_> = logs.iter().map(|log| read(log)).collect();
        match workbench.compose(&mut pieces, &order, Some(&mut masker.borrow_mut())) {
            Ok(outgoing) => {
                let text = &outgoing.text;
                prop_assert!(if in_tokens { workbench.tokens(text, MODEL) <= size / 3 } else { text.len() as u64 <= size }, "{}", text);
                prop_assert!(!text.contains(['Q', 'z', 'X']), "{}", text);
                prop_assert!(!text.contains("_0]"), "{}", text);
            }
            Err(error) => prop_assert!(matches!(error, Error::BudgetTooSmall) && size < 250, "{error:?}"),
        }
    });
}
