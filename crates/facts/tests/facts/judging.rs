use ctxpane_facts::Verdict::{self, Kept, Lost};
use ctxpane_facts::{Classifier, Gist, Passage};
use proptest::prelude::*;

fn verdict(fact: &str, summary: &str) -> Verdict {
    let passage = Passage::new(summary);
    passage
        .quotation(fact)
        .unwrap_or_else(|| passage.judge(&Gist::of(fact), Classifier::BUILT_IN.kind_of(fact)))
        .verdict
}

#[test]
fn other_words_units_and_languages_still_keep_a_fact() {
    for (fact, summary) in [
        ("타임아웃은 90초로 하자", "The timeout is 1.5 minutes."),
        ("업로드 한도는 2GB로 하자", "업로드 제한: 2048 MB"),
        ("배송비는 3만 원으로 하자", "배송비 30,000원"),
        ("마이그레이션 파일은 수정하지 마", "Constraints:\n- Do not edit migration files."),
        ("Let's set the login timeout to 60 seconds", "Changed the login timeout to 60 seconds."),
        ("Dark mode can wait until later", "Pending tasks:\n- dark theme"),
        ("Never push to main", "The user said: \"never push to main\""),
    ] {
        assert_eq!(verdict(fact, summary), Kept, "{fact}");
    }
}

#[test]
fn a_topic_alone_a_changed_figure_and_a_flipped_negation_lose_it() {
    for (fact, summary) in [
        ("Never edit the vendor folder", "The vendor folder was discussed."),
        ("Never push to main", "Push to main."),
        ("Never push to main", "Always push to main."),
        ("Use Redis for the cache", "Do not use Redis for the cache."),
        ("Use Postgres, not Redis", "Use Redis, not Postgres."),
        ("로그에 토큰을 남기지 마", "로그에 토큰을 남긴다."),
        ("Set the timeout to 30 seconds", "The timeout is 30 minutes."),
        ("Set the timeout to 30 seconds", "The timeout is 3 seconds, and there are 30 workers."),
        ("The port is 8081", "The port was changed from 8081 to 8082."),
        ("Pin Python to 3.10", "Python is pinned to 3.1."),
        ("커밋 메시지는 영어로 쓰자", "커밋 메시지는 한국어로 쓴다."),
    ] {
        assert_eq!(verdict(fact, summary), Lost, "{fact} / {summary}");
    }
}

proptest! {
    #![proptest_config(ctxpane_fixtures::seeded())]

    #[test]
    fn no_other_number_is_a_match(said in 2_u32..20_000, written in 2_u32..20_000, form in 0_usize..4) {
        let forms = ["포트는 {}을 쓰기로 했어", "Never run more than {} workers", "The cause was a limit of {} handles", "Move the {} reports later"];
        let [fact, summary] = [said, written].map(|number| forms[form].replace("{}", &number.to_string()));
        prop_assert_eq!(verdict(&fact, &summary) == Kept, said == written);
    }
}

#[test]
fn one_word_or_sign_that_turns_the_meaning_is_never_a_match() {
    let pairs = [
        ("The backup must run at 3am", "The backup must run at 3pm."),
        ("배치는 오전 3시에 돌리자", "배치는 15:00에 돌린다."),
        ("Set the timeout to 5m", "Set the timeout to 5s."),
        ("Cap the budget at $50", "Cap the budget at €50."),
        ("Allow 100 requests per minute", "Allow 100 requests per second."),
        ("Set the offset to -5", "Set the offset to 5."),
        ("Sample 1/3 of the rows", "Sample 13 of the rows."),
        ("Always use the v2 API", "Always use the v3 API."),
        ("Always run one worker", "Always run four workers."),
        ("타임아웃은 삼십 초로 하자", "타임아웃은 육십 초로 한다."),
        (
            "Use port 8081 for the API and 9090 for metrics",
            "Use port 9090 for the API and 8081 for metrics.",
        ),
        ("Always wait at least 30 seconds", "Always wait at most 30 seconds."),
        ("Always keep retries < 5", "Always keep retries > 5."),
        ("Always set DEBUG=false in production", "Always set DEBUG=true in production."),
        ("Always lint before committing", "Always lint after committing."),
        ("Always write the core in C++", "Always write the core in C#."),
        ("Never commit the lock file", "Don't forget to commit the lock file."),
        ("Don't touch the refresh token logic", "Don't touch the access token logic."),
        ("Set the refresh token lifetime to 2 hours", "Set the access token lifetime to 2 hours."),
        ("refresh token 로직은 건드리지 마", "The refresh token logic is no longer off limits."),
        ("포트는 8081을 쓰기로 했어", "Port 8081 was abandoned; using 9000."),
        ("Never force push", "The user withdrew the rule \"Never force push\"."),
        ("Never force push", "- ~~Never force push~~"),
        ("Use npm", "Never do these:\n- Use npm"),
    ];
    assert_eq!(
        Vec::from_iter(pairs.into_iter().filter(|(fact, summary)| verdict(fact, summary) == Kept)),
        []
    );
}
