//! Labelled parts of an entry, such as `- **Why**: …`, `이유: …` or `### Context`.

use std::ops::Range;

use super::{Line, block, plain, section, span};
use crate::{folded, pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Id,
    Title,
    Date,
    Status,
    Context,
    Decision,
    Done,
    Why,
    Next,
    Supersedes,
    SupersededBy,
    Other,
}

/// Each role's labels. The first two are the ones that we write, in English and in Korean.
const LABELS: [(Role, &str); 11] = [
    (Role::Id, "ID|번호|no|#|adr"),
    (Role::Title, "Title|제목|topic|subject|주제|항목|질문/이슈"),
    (Role::Date, "Date|날짜|when|decided|decided on|일시|일자|결정일|日期|日付|data|fecha"),
    (Role::Status, "Status|상태|state|状态|状態|estado"),
    (Role::Context, "Context|배경|problem|background|상황|맥락|문제|背景|contexto"),
    (
        Role::Decision,
        "Decision|결정|what|summary|choice|chosen|결정 내용|결정 사항|결정사항|선택|요약|决策|决定|決定|decisão|decisión",
    ),
    (
        Role::Done,
        "Done|완료|completed|did|work|work done|what happened|changes|accomplished|implemented|작업|작업 내용|한 일|완료한 작업|내용|完成|做了",
    ),
    (
        Role::Why,
        "Why|이유|reason|reasons|rationale|reasoning|motivation|because|근거|왜|사유|原因|理由|porquê|motivo|razón",
    ),
    (
        Role::Next,
        "Next|다음|next step|next steps|next up|next best step|next session|next milestones|todo|to do|다음 작업|다음 단계|다음 세션|다음 할 일|할 일|남은 작업|下一步",
    ),
    (Role::Supersedes, "Supersedes|대체|replaces|取代"),
    (Role::SupersededBy, "Superseded by|대체됨|replaced by"),
];

impl Role {
    pub fn of(label: &str) -> Self {
        if label.len() > 120 {
            return Self::Other;
        }
        let label = folded(&plain(label));
        let label = label
            .split('(')
            .next()
            .unwrap_or_default()
            .trim_matches(|c: char| !c.is_alphanumeric() && c != '#');
        let known = LABELS
            .iter()
            .find(|(_, labels)| labels.split('|').any(|own| own.eq_ignore_ascii_case(label)));
        let is_verdict = label.starts_with("final decision") || label.starts_with("최종 결정");
        known.map_or(if is_verdict { Self::Decision } else { Self::Other }, |&(role, _)| role)
    }

    pub fn label(self, korean: bool) -> &'static str {
        let labels =
            LABELS.iter().find(|&&(role, _)| role == self).map_or("", |(_, labels)| labels);
        labels.split('|').nth(usize::from(korean)).unwrap_or_default()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub role: Role,
    pub label: Range<usize>,
    /// From the start of its line to the start of its value. Empty for one that shares a line.
    pub lead: Range<usize>,
    pub value: Range<usize>,
}

impl Field {
    pub fn bare(role: Role, value: Range<usize>) -> Self {
        Self { role, label: value.start..value.start, lead: value.start..value.start, value }
    }

    pub fn find(fields: &[Self], role: Role) -> Option<&Self> {
        fields.iter().find(|field| field.role == role)
    }
}

const BOLD_LABEL: &str = r"\*\*(?<bold>[^*]+?)(?:[:：.]\*\*|\*\* ?[:：])";

/// The label that a line starts with, and where its value begins, within the whole text.
fn label_of(line: &Line<'_>, text: &str) -> Option<(Role, Range<usize>, usize)> {
    let start = line.bullet().map_or(line.start + line.indent(), |words| words.start);
    let words = Some(&text[start..line.end()])
        .filter(|words| line.is_prose() && words.contains([':', '：', '*']))?;
    let found =
        pattern!("^(?:", BOLD_LABEL, r"|(?<bare>[^\s*:：|`\[#][^*:：|`]*)(?:：|:(?:\s|$)))\s*")
            .captures(words)?;
    let label = found.name("bold").or(found.name("bare"))?;
    let is_sentence = label.as_str().split_whitespace().count()
        > if found.name("bare").is_some() { 3 } else { 6 };
    (!is_sentence).then(|| {
        (
            Role::of(label.as_str()),
            start + label.start()..start + label.end(),
            start + found.get_match().end(),
        )
    })
}

pub(crate) fn fields(lines: &[Line<'_>], text: &str) -> Vec<Field> {
    let labels: Vec<_> = lines.iter().map(|line| label_of(line, text)).collect();
    let mut fields = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if let Some((_, label)) = line.heading() {
            let under = &section(&lines[index..])[1..];
            let value = under
                .iter()
                .position(|line| !line.is_blank())
                .map_or(line.end()..line.end(), |first| span(&under[first..]));
            fields.push(Field {
                role: Role::of(&text[label.clone()]),
                label,
                lead: line.start..value.start,
                value,
            });
        } else if let Some((role, label, start)) = labels[index].clone() {
            let ends_it = |&later: &usize| {
                let (next, is_first) = (&lines[later], later == index + 1);
                let is_nested = next.indent() > line.indent()
                    && (line.bullet().is_none() || next.bullet().is_some());
                let is_sibling = line.bullet().is_some() && next.bullet().is_some() && !is_nested;
                // A label that stands alone may have a blank line before its value.
                let is_gap =
                    next.is_blank() && next.is_prose() && !(is_first && start == line.end());
                let is_label = labels[later].as_ref().is_some_and(|(role, ..)| {
                    *role != Role::Other || !is_nested && start < line.end()
                });
                is_gap || is_sibling || is_label || next.is_rule() || next.heading().is_some()
            };
            let last = (index + 1..lines.len()).find(ends_it).unwrap_or(lines.len()) - 1;
            let value = start..start + text[start..lines[last].end()].trim_end().len();
            fields.push(Field { role, label, lead: line.start..start, value });
            split_line(&mut fields, line.end(), text);
        }
    }
    fields
}

/// `**Date**: … · **Status**: …` is two fields.
fn split_line(fields: &mut Vec<Field>, line_end: usize, text: &str) {
    let Some(Range { start, end }) = fields.last().map(|field| field.value.clone()) else { return };
    for found in
        pattern!(r"[\s|·,/]*", BOLD_LABEL, r"\s*").captures_iter(&text[start..line_end.min(end)])
    {
        let (role, whole) = (Role::of(&found["bold"]), found.get_match());
        if role != Role::Other
            && let Some(last) = fields.last_mut()
        {
            last.value.end = start + whole.start();
            fields.push(Field::bare(role, start + whole.end()..end));
        }
    }
}

/// How a file writes its fields.
pub(crate) struct Style<'a> {
    pub text: &'a str,
    /// From the newest entry back.
    pub examples: Vec<&'a Field>,
    pub korean: bool,
}

impl Style<'_> {
    /// All that comes before the value: the file's own label for the role, or ours in its manner.
    pub fn lead(&self, role: Role) -> String {
        let text = self.text;
        // A label in a numbered or nested list is part of some other field.
        let is_model = |field: &Field| {
            !field.lead.is_empty()
                && !pattern!(r"^(\s*[0-9]|\s+[-*+] )").is_match(&text[field.lead.clone()])
        };
        let mut usable = self
            .examples
            .iter()
            .filter(|field| is_model(field) && (field.role != Role::Id || role == Role::Id));
        let is_inline = |field: &&&Field| !text[field.lead.clone()].starts_with('#');
        let own = usable.clone().find(|field| field.role == role);
        let lead = match (
            own,
            usable
                .clone()
                .filter(is_inline)
                .find(|field| field.role != Role::Other)
                .or_else(|| usable.find(is_inline)),
        ) {
            (Some(own), _) => text[own.lead.clone()].to_owned(),
            (_, Some(other)) => {
                let is_korean = self.korean
                    && self.examples.iter().any(|field| !text[field.label.clone()].is_ascii());
                format!(
                    "{}{}{}",
                    &text[other.lead.start..other.label.start],
                    role.label(is_korean),
                    &text[other.label.end..other.lead.end]
                )
            }
            _ => format!("- {}: ", role.label(self.korean)),
        };
        match lead.starts_with('#') {
            _ if lead.ends_with([' ', '\n', '：']) => lead,
            true => lead + "\n",
            false => lead + " ",
        }
    }

    pub fn field(&self, role: Role, value: &str) -> String {
        let lead = self.lead(role);
        let value = Self::value(&lead, value);
        if value.starts_with('\n') { lead.trim_end().to_owned() + &value } else { lead + &value }
    }

    /// A value that is to follow `lead`.
    pub fn value(lead: &str, value: &str) -> String {
        let indent =
            if lead.starts_with('#') { 0 } else { lead.len() - lead.trim_start().len() + 2 };
        let is_list = indent > 0 && value.trim_start().starts_with("- ");
        format!(
            "{}{}",
            if is_list { format!("\n{}", " ".repeat(indent)) } else { String::new() },
            block(value, indent)
        )
    }

    /// What stands between one field and the next.
    pub fn gap(&self) -> &'static str {
        let known = self
            .examples
            .iter()
            .filter(|field| field.role != Role::Other && !field.lead.is_empty());
        let spaced =
            known.clone().filter(|field| self.text[..field.lead.start].ends_with("\n\n")).count();
        // The first field of an entry usually follows a blank line whatever the others do.
        if spaced * 3 > known.count() * 2 { "\n\n" } else { "\n" }
    }
}
