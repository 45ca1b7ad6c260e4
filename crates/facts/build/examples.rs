//! Reads the labelled conversations in `assets/facts`, whose format its README gives.

use std::ops::Range;

pub const KINDS: [&str; 6] = ["rule", "decision", "value", "cause", "dead", "todo"];

#[derive(Default)]
pub struct Conversation {
    pub messages: Vec<Message>,
    pub summary: String,
}

pub struct Message {
    pub is_agent: bool,
    pub text: String,
    pub labels: Vec<Label>,
}

pub struct Label {
    pub range: Range<usize>,
    /// Its place in [`KINDS`], or `None` for a statement that counts neither way.
    pub kind: Option<usize>,
    pub is_kept: Option<bool>,
}

impl Label {
    /// Whether the two share most of the shorter.
    pub fn matches(&self, range: &Range<usize>) -> bool {
        let shared =
            self.range.end.min(range.end).saturating_sub(self.range.start.max(range.start));
        shared * 2 > self.range.len().min(range.len())
    }
}

pub fn parse(file: &str) -> Vec<Conversation> {
    let mut conversations: Vec<Conversation> = Vec::new();
    for entry in
        file.replace("\r\n", "\n").replace("\n  ", "\u{1}").lines().filter(|line| !line.is_empty())
    {
        let entry = entry.replace('\u{1}', "\n");
        match (entry.split_once(' '), conversations.last_mut()) {
            (Some(("===", _)), _) => conversations.push(Conversation::default()),
            (Some(("s:", summary)), Some(last)) => last.summary = summary.to_owned(),
            (Some((who @ ("u:" | "a:"), marked)), Some(last)) => {
                last.messages.push(message(marked, who == "a:"))
            }
            _ => panic!("not an entry: {entry}"),
        }
    }
    conversations
}

fn message(marked: &str, is_agent: bool) -> Message {
    let mut parts = marked.split('«');
    let (mut text, mut labels) = (parts.next().unwrap_or_default().to_owned(), Vec::new());
    for part in parts {
        let (label, rest) = part.split_once('|').unwrap_or_else(|| panic!("no label: {marked}"));
        let (words, rest) = rest.split_once('»').unwrap_or_else(|| panic!("not closed: {marked}"));
        let (name, verdict) = label.split_once(' ').unzip();
        let kind = KINDS.iter().position(|&kind| kind == name.unwrap_or(label));
        assert!(kind.is_some() || label.starts_with("maybe"), "an unknown label: {marked}");
        labels.push(Label {
            range: text.len()..text.len() + words.len(),
            kind,
            is_kept: verdict.map(|verdict| verdict == "kept"),
        });
        text.extend([words, rest]);
    }
    Message { is_agent, text, labels }
}
