//! Counts what is found and judged rightly in labelled conversations.

use std::collections::HashMap;

use ctxpane_facts::{Classifier, Gist, Kind, Passage, Speaker, Verdict};

use crate::examples::Conversation;

#[derive(Clone, Default)]
pub struct Tally {
    /// For each measure, the cases that count towards it, and all that could have.
    counts: HashMap<&'static str, (u32, u32)>,
    pub mistakes: Vec<String>,
}

impl Tally {
    fn count(&mut self, measure: &'static str, counts: bool, is_mistake: bool, text: &str) {
        let (some, all) = self.counts.entry(measure).or_default();
        (*some, *all) = (*some + u32::from(counts), *all + 1);
        self.mistakes.extend(is_mistake.then(|| format!("{measure}\t{text}")));
    }

    pub fn add(&mut self, conversation: &Conversation, classifier: Classifier<'_>) {
        let summary = Passage::new(&conversation.summary);
        for message in &conversation.messages {
            let (text, speaker) =
                (&message.text, if message.is_agent { Speaker::Agent } else { Speaker::User });
            let found = classifier.statements(text, speaker);
            for statement in &found {
                let labels =
                    || message.labels.iter().filter(|label| label.matches(&statement.words));
                let is_right = labels().any(|label| label.kind.is_some());
                if is_right || labels().count() == 0 {
                    self.count("precision", is_right, !is_right, &text[statement.words.clone()]);
                }
            }
            for (label, kind) in
                message.labels.iter().filter_map(|label| Some((label, label.kind?)))
            {
                let statement = found.iter().find(|statement| label.matches(&statement.words));
                self.count(
                    "recall",
                    statement.is_some(),
                    statement.is_none(),
                    &text[label.range.clone()],
                );
                let Some(statement) = statement else { continue };
                self.count("kind", statement.kind == Kind::ALL[kind], false, "");
                let Some(is_kept) = label.is_kept else { continue };
                let core = &text[statement.core.clone()];
                let judged = summary.judge(&Gist::of(core), statement.kind);
                let pair = format!(
                    "{:?} {core} | {}",
                    statement.kind,
                    judged.nearest.map_or("", |(range, _)| &conversation.summary[range])
                );
                let (measure, wrong) = if is_kept {
                    ("kept_called_lost", Verdict::Lost)
                } else {
                    ("lost_called_kept", Verdict::Kept)
                };
                self.count(measure, judged.verdict == wrong, judged.verdict == wrong, &pair);
                self.count(
                    "unknown",
                    judged.verdict == Verdict::Unknown,
                    judged.verdict == Verdict::Unknown,
                    &format!("{is_kept} {pair}"),
                );
            }
        }
    }

    pub fn shares(&self) -> [(&'static str, f64); 6] {
        ["recall", "precision", "kind", "lost_called_kept", "kept_called_lost", "unknown"].map(
            |measure| {
                let (some, all) = self.counts.get(measure).copied().unwrap_or_default();
                (measure, f64::from(some) / f64::from(all))
            },
        )
    }
}
