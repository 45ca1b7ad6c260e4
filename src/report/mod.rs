//! What `--json` prints. It is the same in every language.

pub mod compaction;

use ctxpane_language::Language;
use ctxpane_workbench::files::{Change, Document, TextFile};
use ctxpane_workbench::{
    Advice, Block, Flaw, Listed, Moment, Problem, Project, Snapshot, SubagentRun, wording,
};
use serde_json::{Value, json};

fn root(project: Option<&Project>) -> Value {
    json!(project.map(|project| project.root.to_string_lossy()))
}

pub fn sessions(sessions: &[Listed]) -> Value {
    let session = |listed: &Listed| {
        json!({
            "id": listed.id,
            "agent": listed.locator.agent.id(),
            "project": root(listed.project.as_ref()),
            "title": listed.title,
            "path": listed.locator.path.to_string_lossy(),
            "folder": listed.folder.as_ref().map(|folder| folder.to_string_lossy()),
            "model": listed.model,
            "modified": listed.modified,
            "last_context": listed.context,
            "window": listed.window,
        })
    };
    json!({ "sessions": Value::from_iter(sessions.iter().map(session)) })
}

pub fn context_box(snapshot: &Snapshot, texts: Option<Vec<String>>) -> Value {
    let Snapshot { locator, outline, contents, .. } = snapshot;
    let prompts = || outline.requests.iter().map(|request| request.prompt);
    let mut texts = texts.into_iter().flatten();
    let block = |block: &Block| {
        let mut fields = json!({
            "category": block.category,
            "label": wording::label(Language::English, block),
            "tokens": block.tokens,
            "request": wording::first_request(block, snapshot),
            "line": block.line,
        });
        if let Some(kind) = block.secret() {
            fields["secret"] = kind.id().into();
        }
        if let Some(text) = texts.next() {
            fields["text"] = text.into();
        }
        fields
    };
    let mut report = json!({
        "id": outline.id,
        "title": outline.title,
        "project": root(snapshot.project.as_ref()),
        "path": locator.path.to_string_lossy(),
        "agent": locator.agent.id(),
        "model": Some(&contents.model).filter(|model| !model.is_empty()),
        "window": snapshot.window,
        "requests": outline.requests.len(),
        "last_context": prompts().next_back().unwrap_or(0),
        "peak_context": prompts().max().unwrap_or(0),
        "compactions": outline.compactions.len(),
        "at": if let Moment::Request(index) = contents.moment { Some(index + 1) } else { None },
        "total": contents.total,
        "basis": contents.basis,
        "accuracy": contents.accuracy,
        "scaled": contents.scaled,
        "headroom": snapshot.headroom,
    });
    report["blocks"] = contents.blocks.iter().map(block).collect();
    report["advice"] = snapshot.advice.iter().map(|one| advice(one, snapshot)).collect();
    report["subagents"] = snapshot.subagents.iter().map(subagent).collect();
    report["problems"] = outline.problems.iter().map(problem).collect();
    report
}

fn advice(advice: &Advice, snapshot: &Snapshot) -> Value {
    let mut fields = json!(advice.finding);
    fields["title"] = wording::counsel(Language::English, snapshot, advice).title.into();
    fields["remedy"] = json!(advice.remedy);
    fields["tokens"] = advice.tokens.into();
    fields["blocks"] = json!(advice.blocks);
    fields
}

fn subagent(run: &SubagentRun) -> Value {
    json!({
        "id": run.id,
        "label": run.task,
        "path": run.locator.path.to_string_lossy(),
        "last_context": run.context,
        "returned": (!run.answer.is_empty()).then_some(run.returned),
    })
}

fn problem(Problem { flaw, count, first_line }: &Problem) -> Value {
    let (name, kind) = match flaw {
        Flaw::Broken => ("broken", None),
        Flaw::NotUtf8 => ("not_utf8", None),
        Flaw::TooLong => ("too_long", None),
        Flaw::UnknownKind(kind) => ("unknown_kind", Some(kind)),
    };
    json!({ "problem": name, "kind": kind, "count": count, "first_line": first_line })
}

pub fn document(file: &TextFile, document: &Document) -> Value {
    let mut report = match document {
        Document::Features(list) => {
            let next = list.next().map(|index| &list.items[index].id);
            json!({ "total": list.items.len(), "passing": list.passing(), "next": next, "items": list.items })
        }
        Document::Decisions(log) => {
            let name = |index: usize| {
                log.entries[index].id.clone().unwrap_or_else(|| (index + 1).to_string())
            };
            let entries = log.entries.iter().map(|entry| {
                let mut fields = json!(entry);
                fields["supersedes"] = entry.supersedes.iter().copied().map(name).collect();
                fields["superseded_by"] = json!(entry.superseded_by.map(name));
                fields
            });
            json!({ "entries": Value::from_iter(entries), "newest_first": log.is_newest_first })
        }
        Document::Progress(log) => {
            json!({ "entries": log.entries, "newest_first": log.is_newest_first, "next": log.next })
        }
        Document::Memory(index) => {
            json!({ "entries": index.entries, "loaded_lines": index.loaded_lines, "links": index.links, "utf16": index.utf16_units })
        }
        Document::Plain | Document::Invalid(_) => json!({}),
    };
    report["lines"] = file.text.lines().count().into();
    report
}

pub fn changes(changes: &[&Change]) -> Value {
    let change = |change: &&Change| {
        let what = match (&change.before, &change.after) {
            (None, _) => "created",
            (_, None) => "removed",
            _ => "changed",
        };
        json!({ "path": change.path.to_string_lossy(), "change": what })
    };
    json!({ "files": Value::from_iter(changes.iter().map(change)) })
}
