//! The keys and words that feature lists use.

use super::{Counted, Features, Part};
use crate::folded;

/// Each part's keys, the likeliest first, without case, `_` or `-`.
pub(super) const KEYS: [(Part, &[&str]); 6] = [
    (Part::Id, &["id", "featureid", "taskid", "번호"]),
    (
        Part::Title,
        &[
            "title",
            "name",
            "description",
            "uservisiblebehavior",
            "behavior",
            "desc",
            "feature",
            "summary",
            "slug",
            "제목",
            "이름",
            "설명",
        ],
    ),
    (Part::Description, &["description", "uservisiblebehavior", "behavior", "desc", "설명"]),
    (Part::Category, &["category", "area", "group", "domain", "phase", "epicid"]),
    (
        Part::Steps,
        &[
            "steps",
            "verification",
            "verificationsteps",
            "acceptance",
            "acceptancecriteria",
            "acceptancechecks",
            "donecriteria",
            "verifycmd",
            "verify",
            "teststeps",
            "tests",
            "test",
            "검증",
        ],
    ),
    (
        Part::Status,
        &[
            "passes",
            "passing",
            "passed",
            "pass",
            "status",
            "state",
            "done",
            "completed",
            "상태",
            "verified",
        ],
    ),
];
pub(super) const LIST_KEYS: [&str; 8] =
    ["features", "featurelist", "tasks", "userstories", "stories", "items", "requirements", "기능"];
pub(super) const REMARK_KEYS: [&str; 7] =
    ["notes", "note", "evidence", "reason", "statusreason", "comment", "verificationnotes"];

/// Words for passing, each with its usual opposite.
const OPPOSITES: [(&str, &str); 16] = [
    ("passing", "failing"),
    ("done", "pending"),
    ("done", "todo"),
    ("passing", "not_started"),
    ("passed", "failed"),
    ("pass", "fail"),
    ("completed", "pending"),
    ("complete", "incomplete"),
    ("verified", "pending"),
    ("implemented", "planned"),
    ("finished", "pending"),
    ("true", "false"),
    ("yes", "no"),
    ("완료", "대기"),
    ("완료", "미완료"),
    ("통과", "실패"),
];
const NOT_BEGUN: [&str; 6] = ["failing", "pending", "notstarted", "todo", "planned", "open"];

pub(super) fn key(name: &str) -> String {
    let name = if name.is_ascii() { name.to_ascii_lowercase() } else { folded(name) };
    name.chars().filter(|c| c.is_alphanumeric()).collect()
}

pub(super) fn means_passing(word: &str) -> bool {
    let word = key(word);
    word == "1" || OPPOSITES.iter().any(|(passing, _)| *passing == word)
}

pub(super) fn is_given_up(word: &str) -> bool {
    ["cancelled", "canceled", "dropped", "wontdo", "wontfix", "superseded", "obsolete", "취소"]
        .contains(&key(word).as_str())
}

pub(super) fn counted(name: &str) -> Option<Counted> {
    let name = key(name);
    let bare = name
        .replace("features", "")
        .replace("feature", "")
        .replace("tasks", "")
        .replace("count", "");
    match bare.trim_start_matches("num") {
        "total" | "" if name != "features" && name != "tasks" && !name.is_empty() => {
            Some(Counted::All)
        }
        "passing" | "passed" | "completed" | "done" | "totalpassing" => Some(Counted::Passing),
        "failing" | "remaining" => Some(Counted::Failing),
        "allpassing" | "allpass" | "allpassed" | "alldone" => Some(Counted::AllPass),
        _ => None,
    }
}

impl Features {
    /// The file's word for that state, or else the usual opposite of `present`.
    pub(super) fn word_for(&self, passes: bool, present: &str) -> String {
        let known = || {
            self.items
                .iter()
                .filter_map(|item| item.status.as_deref())
                .chain(self.declared.iter().map(String::as_str))
        };
        let is_opposite =
            |word: &str| OPPOSITES.iter().any(|(_, failing)| key(failing) == key(word));
        let own = match passes {
            true => known().find(|word| means_passing(word)),
            false => NOT_BEGUN
                .iter()
                .find_map(|fresh| known().find(|word| key(word) == *fresh))
                .or_else(|| known().find(|word| is_opposite(word))),
        };
        own.map(str::to_owned).unwrap_or_else(|| {
            let pair = OPPOSITES.iter().find(|(passing, failing)| {
                key(if passes { failing } else { passing }) == key(present)
            });
            let (passing, failing) = pair.copied().unwrap_or(if present.is_ascii() {
                ("done", "pending")
            } else {
                ("완료", "대기")
            });
            in_case_of(present, if passes { passing } else { failing })
        })
    }
}

fn in_case_of(model: &str, word: &str) -> String {
    match (model.starts_with(char::is_uppercase), model.contains(char::is_lowercase)) {
        (true, false) => word.to_uppercase(),
        (true, true) => {
            word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
        }
        _ => word.to_owned(),
    }
}
