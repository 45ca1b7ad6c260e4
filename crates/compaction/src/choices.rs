use crate::FactId;

/// What the user has said about a session's facts, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices(pub Vec<Choice>);

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub fact: FactId,
    pub is_dismissed: bool,
    pub wording: Option<String>,
    /// The words of a fact that the user made, and the request at which they were in the box.
    pub added: Option<(String, usize)>,
}

impl Choices {
    pub fn about(&self, fact: FactId) -> Choice {
        let made = self.0.iter().find(|choice| choice.fact == fact);
        made.cloned().unwrap_or(Choice { fact, is_dismissed: false, wording: None, added: None })
    }
}
