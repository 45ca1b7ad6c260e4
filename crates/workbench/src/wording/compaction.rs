//! Facts and forecasts in words, and the texts that are made from them for the agent.

use ctxpane_language::figures::about;
use ctxpane_language::{Language, say};
use ctxpane_text::one_line;

use crate::compaction::{
    Fact, Fate, Keeping, Kind, LONGEST_FACT, Outlook, Refusal, Review, Reviewed, Speaker, Target,
    Verdict, Whereabouts,
};
use crate::{Action, Agent, Snapshot};

/// An instruction that names more than this is no longer heeded in full.
const MOST_LISTED: usize = 25;

pub fn kind(language: Language, kind: Kind) -> String {
    say!(
        language,
        ["fact-rule", "fact-decision", "fact-value", "fact-cause", "fact-dead-end", "fact-todo"]
            [kind as usize]
    )
}

pub fn outcome(language: Language, reviewed: &Reviewed) -> String {
    let verdict = ["verdict-kept", "verdict-lost", "verdict-unknown"][reviewed.verdict as usize];
    say!(language, if reviewed.is_verbatim { "standing-stays" } else { verdict })
}

pub fn fate(language: Language, fate: Fate) -> String {
    say!(language, ["fate-reloaded", "fate-verbatim", "fate-summarised"][fate as usize])
}

pub fn words(fact: &Fact) -> String {
    one_line(&fact.statement(), LONGEST_FACT)
}

/// The name of the file that a target stands for.
pub fn target(outlook: &Outlook, target: Target) -> Option<String> {
    Some(one_line(super::file_name(&outlook.places.as_ref()?.file(target).to_string_lossy()), 60))
}

/// In a word or two.
pub fn standing(language: Language, fact: &Fact) -> String {
    say!(language, key_of_standing(fact))
}

fn key_of_standing(fact: &Fact) -> &'static str {
    match fact.whereabouts {
        _ if fact.is_dismissed => "standing-dismissed",
        _ if fact.replaced_by.is_some() => "standing-replaced",
        Whereabouts::Reloaded => "standing-reloaded",
        _ if fact.stays => "standing-stays",
        Whereabouts::Summary => "standing-summary",
        Whereabouts::Chat => "standing-chat",
        Whereabouts::Gone => "standing-gone",
        Whereabouts::File if fact.awaits_resume() => "standing-resume",
        Whereabouts::File => "standing-file",
    }
}

/// What its standing means, in a sentence.
pub fn explanation(language: Language, fact: &Fact, agent: &dyn Agent) -> String {
    let command = agent.commands().reload.unwrap_or_default();
    say!(
        language,
        &format!("{}-means", key_of_standing(fact)),
        agent = agent.name(),
        command = command
    )
}

/// Who said it and when, and how it stands to other facts and to the files.
pub fn details(language: Language, fact: &Fact) -> Vec<String> {
    let speaker = match fact.said.speaker {
        _ if fact.is_added => "speaker-added",
        Speaker::User => "speaker-user",
        Speaker::Agent => "speaker-agent",
    };
    let quoted = |key: &str, words: String| say!(language, key, words = one_line(&words, 60));
    let file = fact.file.as_ref().map(|file| {
        say!(
            language,
            ["detail-file", "detail-file", "detail-garbled", "detail-unloaded"]
                [file.loads as usize],
            file = &file.name,
            line = file.line
        )
    });
    let conflict = fact.conflict.as_ref().filter(|_| fact.is_in_force()).map(|conflict| {
        let entry = one_line(conflict.id.as_ref().unwrap_or(&conflict.title), 40);
        say!(
            language,
            "detail-conflict",
            entry = entry,
            file = super::file_name(&conflict.place.name)
        )
    });
    let parts = [
        Some(say!(language, speaker)),
        Some(say!(language, "detail-request", number = fact.origin.request)),
        conflict,
        fact.replaced_by.as_ref().map(|later| quoted("detail-replaced-by", later.statement())),
        fact.replaces.as_ref().map(|earlier| quoted("detail-replaces", earlier.statement())),
        file,
    ];
    parts.into_iter().flatten().collect()
}

/// The reason that was given, or else where the fact comes from.
pub fn reason(language: Language, fact: &Fact, snapshot: &Snapshot) -> String {
    let key = if fact.said.speaker == Speaker::User { "reason-user" } else { "reason-agent" };
    let source = say!(
        language,
        key,
        session = super::title(language, snapshot.outline.title.as_deref()),
        number = fact.origin.request
    );
    fact.said.reason.as_ref().map_or(source.clone(), |reason| format!("{reason} ({source})"))
}

/// The headline, and the line under it.
pub fn headline(language: Language, outlook: &Outlook) -> (String, String) {
    let at_risk = outlook.account.at_risk();
    let gone = at_risk.clone().filter(|fact| fact.whereabouts == Whereabouts::Gone).count();
    match (at_risk.count() - gone, gone) {
        (0, 0) if outlook.account.facts.is_empty() => {
            (say!(language, "outlook-empty"), say!(language, "outlook-empty-detail"))
        }
        (0, 0) => (say!(language, "outlook-safe"), say!(language, "outlook-safe-detail")),
        (0, gone) => {
            (say!(language, "outlook-gone", count = gone), say!(language, "outlook-gone-detail"))
        }
        (count, 0) => {
            (say!(language, "outlook-risk", count = count), say!(language, "outlook-risk-detail"))
        }
        (count, gone) => (
            say!(language, "outlook-risk", count = count),
            say!(language, "outlook-risk-and-gone", count = gone),
        ),
    }
}

/// What a save costs, and what it still takes for the agent to see it.
pub fn consequences(language: Language, outlook: &Outlook, keeping: &Keeping) -> Vec<String> {
    let agent = outlook.snapshot.locator.agent;
    let resume = agent
        .commands()
        .reload
        .map(|command| say!(language, "facts-resume", agent = agent.name(), command = command));
    let all =
        [say!(language, "facts-cost", tokens = about(keeping.tokens))].into_iter().chain(resume);
    all.filter(|_| keeping.tokens > 0).collect()
}

pub fn tally(language: Language, review: &Review) -> String {
    say!(
        language,
        "review-tally",
        lost = review.count(Verdict::Lost),
        kept = review.count(Verdict::Kept),
        unknown = review.count(Verdict::Unknown)
    )
}

pub fn review_title(language: Language, review: &Review, snapshot: &Snapshot) -> String {
    match review.compaction {
        Some(index) => say!(
            language,
            "review-title",
            number = index + 1,
            request = snapshot.outline.compactions[index].after
        ),
        None => say!(language, "rehearsal"),
    }
}

pub fn cost(language: Language, outlook: &Outlook) -> String {
    let (cost, snapshot) = (outlook.rehearsal_cost(), &outlook.snapshot);
    say!(
        language,
        "rehearsal-cost",
        agent = snapshot.locator.agent.name(),
        model = one_line(&snapshot.contents.model, 60),
        sent = about(cost.sent),
        written = about(cost.written)
    )
}

pub(super) fn refusal(language: Language, agent: &dyn Agent, cause: &Refusal) -> String {
    let (key, detail) = match cause {
        Refusal::Unsupported => ("refusal-unsupported", ""),
        Refusal::NoInstructions => ("refusal-no-instructions", ""),
        Refusal::Encrypted => ("refusal-encrypted", ""),
        Refusal::ProjectService => ("refusal-project", ""),
        Refusal::NotInstalled { program } => ("refusal-missing", *program),
        Refusal::LoggedOut { login } => ("refusal-logged-out", *login),
        Refusal::Cancelled => ("refusal-cancelled", ""),
        Refusal::TimedOut => ("refusal-timed-out", ""),
        Refusal::Failed(message) if message.is_empty() => ("refusal-silent", ""),
        Refusal::Failed(message) => ("refusal-failed", &message[..]),
    };
    say!(language, key, agent = agent.name(), detail = one_line(detail, 300))
}

/// An `@` would have the agent attach a file when the text is pasted.
fn bullets<'a>(facts: impl Iterator<Item = &'a Fact>) -> String {
    facts
        .take(MOST_LISTED)
        .map(|fact| format!("\n- {}", ctxpane_documents::instructions::inert(&words(fact))))
        .collect()
}

/// What to keep and what to drop. For an agent whose command takes no words, a message to send first.
pub fn instruction(language: Language, outlook: &Outlook) -> Option<String> {
    const MOST_DROPPED: usize = 4;
    let (commands, contents) =
        (outlook.snapshot.locator.agent.commands(), &outlook.snapshot.contents);
    let kept = Some(bullets(outlook.account.at_risk())).filter(|kept| !kept.is_empty())?;
    // What was searched for may be a secret.
    let is_bulky = |block: &&crate::Block| {
        block.is_result()
            && block.tokens * 50 > contents.total
            && !block.call.as_ref().is_some_and(|call| matches!(call.action, Action::Search { .. }))
    };
    let mut bulky: Vec<_> = contents.blocks.iter().filter(is_bulky).collect();
    bulky.sort_by_key(|block| std::cmp::Reverse(block.tokens));
    let mut names = Vec::new();
    for name in
        bulky.into_iter().filter_map(|block| Some(super::blocks::call(block.call.as_ref()?)))
    {
        names.extend((!names.contains(&name) && names.len() < MOST_DROPPED).then_some(name));
    }
    let replaced = bullets(
        outlook
            .account
            .facts
            .iter()
            .filter(|fact| fact.replaced_by.is_some() && fact.whereabouts != Whereabouts::Gone),
    );
    let mut text = match commands.compact_takes_instructions {
        true => format!("{} {}{kept}", commands.compact, say!(language, "instruction-keep")),
        false => format!("{}{kept}", say!(language, "instruction-message")),
    };
    text.extend(
        (!replaced.is_empty())
            .then(|| format!("\n{}{replaced}", say!(language, "instruction-replaced"))),
    );
    text.extend(
        (!names.is_empty())
            .then(|| format!("\n{}", say!(language, "instruction-drop", names = names.join(", ")))),
    );
    Some(text)
}

/// What a compaction lost, or may have, and the agent has not got back. With no review, from all of them.
pub fn reminder(language: Language, outlook: &Outlook, review: Option<&Review>) -> Option<String> {
    let (account, reviews) =
        (&outlook.account, review.map_or(&outlook.account.reviews[..], std::slice::from_ref));
    let mut lost: Vec<usize> = reviews
        .iter()
        .flat_map(|review| &review.facts)
        .filter(|reviewed| reviewed.verdict != Verdict::Kept)
        .map(|reviewed| reviewed.fact)
        .collect();
    lost.sort_unstable();
    lost.dedup();
    let facts =
        lost.into_iter().map(|place| &account.facts[place]).filter(|fact| fact.is_at_risk());
    Some(bullets(facts))
        .filter(|lost| !lost.is_empty())
        .map(|lost| say!(language, "reminder-opening") + &lost)
}
