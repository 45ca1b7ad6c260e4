use ctxpane_facts::{Classifier, Gist, Passage, Speaker, choice};
use proptest::prelude::*;

fn found(message: &str) -> Vec<&str> {
    Classifier::BUILT_IN
        .statements(message, Speaker::User)
        .into_iter()
        .map(|found| &message[found.words])
        .collect()
}

#[test]
fn cue_words_alone_make_no_fact() {
    for message in [
        "Should we never cache this?",
        "이거 절대 건드리면 안 되는 거야?",
        "Run the tests again, please.",
        "Change the banner to say \"Never share your password\".",
        "ERROR [db] must not be null\nnever retry on a closed pool\n    at connect (src/db.ts:4:1)",
        "```\n# never edit this file\n```",
        "<ide_selection>\nAlways use tabs.\n</ide_selection>",
        "> Never deploy on Fridays.",
    ] {
        assert_eq!(found(message), [""; 0], "{message}");
    }
}

#[test]
fn a_fact_is_cut_from_what_is_around_it_and_keeps_its_reason() {
    assert_eq!(
        found("로그 좀 보여줘 그리고 vendor 폴더는 수정하지 마"),
        ["vendor 폴더는 수정하지 마"]
    );
    assert_eq!(
        found("Rules:\r\n- never push to main\r\n- always squash\r\n"),
        ["never push to main", "always squash"]
    );
    let message = "Don't upgrade the ORM because the reports depend on its old joins.";
    let statement = Classifier::BUILT_IN.statements(message, Speaker::User).remove(0);
    assert_eq!(
        (&message[statement.core], &message[statement.reason.unwrap()]),
        ("Don't upgrade the ORM", "because the reports depend on its old joins")
    );
}

#[test]
fn a_short_reply_is_a_choice_only_among_what_was_offered() {
    let offer = "Shall the cache live in Redis or in Postgres?";
    assert!(choice(offer, "postgres").is_some());
    assert_eq!(
        [choice(offer, "thanks"), choice(offer, "why Redis?"), choice("Shall I go on?", "yes")],
        [None, None, None]
    );
}

proptest! {
    #![proptest_config(ctxpane_fixtures::seeded())]

    #[test]
    fn any_text_gives_ranges_within_it(text in "(never |지 마|어서 |because |half |두 |[ \n\r.,:;?'\"`“*#<>()|@/_—가0-9a-cV-]|```|<a-b>|</a-b>|\\PC){0,60}") {
        for speaker in [Speaker::User, Speaker::Agent] {
            for found in Classifier::BUILT_IN.statements(&text, speaker) {
                prop_assert!(found.words.start <= found.core.start && found.core.end <= found.words.end);
                prop_assert!([found.words, found.core, found.sentence].into_iter().chain(found.reason).all(|range| text.get(range).is_some()));
            }
        }
        let judged = Passage::new(&text).judge(&Gist::of(&text), Classifier::BUILT_IN.kind_of(&text));
        prop_assert!(judged.nearest.is_none_or(|(range, _)| text.get(range).is_some()));
        let offer = format!("{text} which?");
        prop_assert!(choice(&offer, "a").is_none_or(|chosen| offer.get(chosen.question).is_some()));
    }
}
