//! Reads each record once for what was said in it.

use std::hash::BuildHasher;
use std::sync::Arc;

use ctxpane_agents::{Agent, Entry, Kind as PieceKind, Piece, RecordId, Speech, Transcript};
use ctxpane_facts::{Classifier, Gist, Statement, choice};
use foldhash::HashMap;
use foldhash::fast::FixedState;
use rayon::prelude::*;

use crate::{FactId, Kind, Said, Speaker, Summary};

/// In place of a secret or a personal number.
pub(crate) const GAP: &str = "•••";
/// A reply that is longer is no mere choice among what was offered.
const LONGEST_CHOICE: usize = 200;

#[derive(Default)]
pub(crate) struct Heard {
    /// Each with the index of its piece.
    pub facts: Vec<(u32, Arc<Said>)>,
    pub summary: Option<Arc<Summary>>,
    /// Tells a prompt that a compaction wrote out again.
    pub prompt: Option<u64>,
    /// What it takes to understand the next record: a reply that ends in a question, or a call that asks one.
    offer: Option<String>,
    questions: Vec<Piece>,
}

#[derive(Default)]
pub(crate) struct Hearing(HashMap<RecordId, Option<Arc<Heard>>>);

impl Hearing {
    pub fn of(&self, record: RecordId) -> Option<&Arc<Heard>> {
        self.0.get(&record)?.as_ref()
    }

    /// The entries of each box are in the order sent.
    pub fn listen(&mut self, boxes: &[Vec<Entry>], agent: &dyn Agent, transcript: &dyn Transcript) {
        let read = |record: RecordId| {
            let pieces = transcript.pieces(record);
            let heard = hear(&pieces, agent, &Before::default());
            // Only the conversation so far tells whether these are an answer.
            let may_answer = pieces.iter().any(|piece| match piece.kind {
                PieceKind::Prompt => {
                    heard.facts.is_empty() && piece.body.readable().len() <= LONGEST_CHOICE
                }
                PieceKind::Result { .. } => true,
                _ => false,
            });
            (record, (heard, may_answer))
        };
        let missing: Vec<RecordId> = boxes
            .iter()
            .flatten()
            .map(|entry| entry.record)
            .filter(|record| !self.0.contains_key(record) && transcript.may_speak(*record))
            .collect();
        if missing.is_empty() {
            return;
        }
        let mut new: HashMap<_, _> = missing
            .into_par_iter()
            .with_min_len(4)
            .map(read)
            .collect::<Vec<_>>()
            .into_iter()
            .collect();
        let mut before = Before::default();
        for &Entry { record, .. } in boxes.iter().flatten() {
            if let Some((mut heard, may_answer)) = new.remove(&record) {
                if may_answer && (before.offer.is_some() || !before.questions.is_empty()) {
                    heard = hear(&transcript.pieces(record), agent, &before);
                }
                let is_silent = heard.facts.is_empty()
                    && heard.summary.is_none()
                    && heard.prompt.is_none()
                    && heard.offer.is_none()
                    && heard.questions.is_empty();
                self.0.insert(record, (!is_silent).then(|| Arc::new(heard)));
            }
            if let Some(heard) = self.of(record) {
                before.questions.retain(|_| heard.prompt.is_none());
                before.questions.extend(heard.questions.iter().cloned());
                before.offer.clone_from(&heard.offer);
            }
        }
    }
}

#[derive(Default)]
struct Before {
    offer: Option<String>,
    questions: Vec<Piece>,
}

fn hear(pieces: &[Piece], agent: &dyn Agent, before: &Before) -> Heard {
    let mut heard = Heard::default();
    for (piece, index) in pieces.iter().zip(0..) {
        heard.questions.extend(piece.asks_user(agent).map(|_| piece.clone()));
        let is_answered = |asked: &&Piece| matches!(&piece.kind, PieceKind::Result { call, .. } if asked.asks_user(agent) == Some(call));
        for speech in piece.speech(agent, before.questions.iter().find(is_answered)) {
            let facts = match speech {
                Speech::User(text) => {
                    heard.prompt = Some(FixedState::default().hash_one((heard.prompt, &text)));
                    let facts = facts_in(&text, Speaker::User);
                    let chosen = before
                        .offer
                        .as_deref()
                        .filter(|_| facts.is_empty())
                        .and_then(|offer| chosen_from(offer, &text));
                    facts.into_iter().chain(chosen).collect()
                }
                Speech::Answer { question, words } => answered(&question, &words),
                Speech::Agent(text) => {
                    heard.offer = text
                        .trim_end()
                        .rsplit('\n')
                        .next()
                        .is_some_and(|last| last.contains('?'))
                        .then(|| text.clone());
                    facts_in(&text, Speaker::Agent)
                }
                Speech::Summary(text) => {
                    heard.summary = Some(Arc::new(Summary::new(text.as_deref())));
                    Vec::new()
                }
            };
            heard.facts.extend(facts.into_iter().map(|said| (index, Arc::new(said))));
        }
    }
    heard
}

/// Printable, and without secrets and personal numbers.
pub fn harmless(text: &str) -> String {
    ctxpane_redact::leave_out(&ctxpane_text::printable(text), GAP)
}

fn facts_in(message: &str, speaker: Speaker) -> Vec<Said> {
    let read = |text: &str| {
        let stands_alone =
            |said: &Said| said.gist.stands_alone(if speaker == Speaker::User { 1 } else { 4 });
        Classifier::BUILT_IN
            .statements(text, speaker)
            .into_iter()
            .map(|statement| said(text, statement, speaker))
            .filter(stands_alone)
            .collect::<Vec<_>>()
    };
    let message = ctxpane_text::printable(message);
    let facts = read(&message);
    // The whole message is searched, as a sentence alone may not show that a word is a password.
    let safe = (!facts.is_empty()).then(|| ctxpane_redact::leave_out(&message, GAP));
    safe.filter(|safe| *safe != message).map_or(facts, |safe| read(&safe))
}

fn said(
    text: &str,
    Statement { words, core, reason, sentence, lead, kind, confidence }: Statement,
    speaker: Speaker,
) -> Said {
    let mut said = Said::new(
        &text[words.clone()],
        kind,
        speaker,
        core.start - words.start..core.end - words.start,
    );
    if let Some(lead) =
        lead.map(|lead| text[lead].replace("**", "").trim_end_matches([':', ' ']).to_owned())
    {
        let id = FactId::of(&format!("{lead}{}", said.text), speaker);
        said = Said { id, question: Some(lead), gist: said.gist.clone().forbidden(), ..said };
    }
    if speaker == Speaker::Agent && said.text.contains("**") {
        let plain = said.text.replace("**", "");
        said = Said::new(&plain, kind, speaker, 0..plain.len());
    }
    Said {
        reason: reason.map(|reason| text[reason].to_owned()),
        retracts: Gist::retracts(&text[sentence]),
        confidence,
        ..said
    }
}

fn answer(question: &str, words: &str, option: Option<&str>) -> Said {
    let (question, words, option) = (
        harmless(question),
        harmless(words.trim()),
        option.map(|option| harmless(&option.replace("**", ""))),
    );
    // Of a question with a preface or a remark, the sentence that asks is enough.
    let question = question
        .split_inclusive('?')
        .next()
        .and_then(|asked| asked.rsplit(". ").next())
        .unwrap_or_default()
        .to_owned();
    let chosen = option.as_ref().unwrap_or(&words).replace("(Recommended)", "");
    let gist = Some(Gist::of(&chosen))
        .filter(|gist| gist.stands_alone(1))
        .unwrap_or_else(|| Gist::of(&format!("{chosen} {question}")));
    let id = FactId::of(&format!("{question}{words}{chosen}"), Speaker::User);
    Said {
        id,
        gist,
        question: Some(question),
        option,
        confidence: 0.85,
        ..Said::new(&words, Kind::Decision, Speaker::User, 0..words.len())
    }
}

/// A password is one only by the question that asked for it.
fn gives_secret(question: &str, words: &str) -> bool {
    const ASKED_FOR: [&str; 10] = [
        "password",
        "passphrase",
        "secret",
        "token",
        "key",
        "credential",
        "비밀번호",
        "암호",
        "토큰",
        "키",
    ];
    let (question, is_mixed) = (question.to_lowercase(), |word: &str| {
        word.len() >= 6
            && word.contains(|c: char| c.is_ascii_alphabetic())
            && word.contains(|c: char| c.is_ascii_digit() || "!@#$%^&*".contains(c))
    });
    let is_password =
        ["password", "passphrase", "비밀번호", "비번"].iter().any(|name| question.contains(name))
            && !words.contains(' ');
    is_password
        || ASKED_FOR.iter().any(|name| question.contains(name))
            && words.split_whitespace().any(is_mixed)
        || harmless(&format!("{question} {words}")).contains(GAP)
}

fn answered(question: &str, words: &str) -> Vec<Said> {
    match words.trim() {
        "" => Vec::new(),
        long if long.len() > LONGEST_CHOICE || long.contains('?') => facts_in(long, Speaker::User),
        secret if gives_secret(question, secret) => Vec::new(),
        short => vec![answer(question, short, None)],
    }
}

fn chosen_from(offer: &str, reply: &str) -> Option<Said> {
    let (offer, reply) = (ctxpane_text::composed(offer), ctxpane_text::composed(reply));
    let chosen = choice(&offer, reply.trim())?;
    Some(answer(&offer[chosen.question], &reply, chosen.option.map(|option| &offer[option])))
}
