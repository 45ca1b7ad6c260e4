use std::path::Path;

/// In the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    Features,
    Decisions,
    Progress,
    Memory,
    Instructions,
    Topic,
    Rule,
    Skill,
    Agent,
    Command,
    /// Opened by its path, and none of the others.
    Other,
}

impl FileKind {
    pub const HANDOFF: [Self; 4] = [Self::Features, Self::Decisions, Self::Progress, Self::Memory];

    /// By name alone, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        let lower =
            |part: &std::ffi::OsStr| ctxpane_text::composed(&part.to_string_lossy()).to_lowercase();
        let (stem, extension) =
            (lower(path.file_stem()?).replace(['_', ' '], "-"), lower(path.extension()?));
        let folders: Vec<String> = path.parent()?.iter().map(lower).collect();
        let under = |names: &[&str]| {
            folders.array_windows().any(|[owner, own]| {
                (owner.starts_with('.') || owner == "opencode") && names.contains(&own.as_str())
            })
        };
        Some(match (stem.trim_start_matches('.'), extension.as_str()) {
            ("feature-list" | "featurelist" | "features-list" | "features", "json" | "jsonc") => {
                Self::Features
            }
            ("skill", "md") => Self::Skill,
            (_, "md" | "mdc") if under(&["rules"]) => Self::Rule,
            (_, "md") if under(&["agents", "agent"]) => Self::Agent,
            (_, "md") if under(&["commands", "command"]) => Self::Command,
            (_, "md") if under(&["skills"]) => Self::Skill,
            ("memory", "md") => Self::Memory,
            (
                "decisions" | "decision-log" | "decisions-log" | "결정" | "결정사항" | "결정-기록",
                "md" | "txt",
            ) => Self::Decisions,
            (
                "progress" | "progress-notes" | "progress-log" | "진행상황" | "진행-상황",
                "md" | "txt",
            ) => Self::Progress,
            (stem, "md" | "txt")
                if ["claude", "codex", "gemini", "agent"]
                    .iter()
                    .any(|agent| stem.strip_prefix(agent) == Some("-progress")) =>
            {
                Self::Progress
            }
            ("claude" | "claude.local" | "agents" | "agents.override" | "gemini", "md") => {
                Self::Instructions
            }
            (_, "md") if is_memory_folder(path.parent()?) => Self::Topic,
            _ => return None,
        })
    }

    /// For a file that the user has named, a hint in its name is enough, and any Markdown has a source.
    pub fn for_opening(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let hints = [
            ("feature_list", ".json", Self::Features),
            ("decision", ".md", Self::Decisions),
            ("progress", ".md", Self::Progress),
            ("progress", ".txt", Self::Progress),
            ("memory.md", ".md", Self::Memory),
            ("", ".md", Self::Other),
        ];
        Self::of(path).or(hints
            .into_iter()
            .find(|(word, ending, _)| name.contains(word) && name.ends_with(ending))
            .map(|(.., kind)| kind))
    }

    pub fn id(self) -> &'static str {
        [
            "features",
            "decisions",
            "progress",
            "memory",
            "instructions",
            "topic",
            "rule",
            "skill",
            "agent",
            "command",
            "other",
        ][self as usize]
    }
}

pub(super) fn is_memory_folder(folder: &Path) -> bool {
    let is_hidden_or_agents = || {
        folder.iter().any(|part| part.to_string_lossy().starts_with('.'))
            && folder.ends_with("memory")
    };
    is_hidden_or_agents()
        || folder
            .parent()
            .and_then(Path::file_name)
            .is_some_and(|name| name.to_string_lossy().starts_with("agent-memory"))
}
