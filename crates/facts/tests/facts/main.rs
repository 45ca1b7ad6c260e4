#[path = "../../build/examples.rs"]
mod examples;
mod finding;
mod judging;
mod tally;

use ctxpane_facts::Classifier;

/// Floors a little under what is measured, so that a change for the worse is noticed.
#[test]
fn conversations_that_were_never_trained_on_are_read_well() {
    let mut tally = tally::Tally::default();
    for conversation in examples::parse(include_str!("../../../../assets/facts/held-out.txt")) {
        tally.add(&conversation, Classifier::BUILT_IN);
    }
    let [recall, precision, kind, lost_called_kept, kept_called_lost, unknown] =
        tally.shares().map(|(_, share)| share);
    assert!(recall >= 0.85 && precision >= 0.85 && kind >= 0.8, "{:?}", tally.shares());
    assert!(
        lost_called_kept <= 0.03 && kept_called_lost <= 0.2 && unknown <= 0.3,
        "{:#?}",
        tally.mistakes
    );
}
