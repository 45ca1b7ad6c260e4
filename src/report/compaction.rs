use ctxpane_workbench::compaction::{Fact, Loads, Outlook, Review, Reviewed};
use serde_json::{Value, json};

pub fn fact(fact: &Fact) -> Value {
    let said = &fact.said;
    let file = |file: &ctxpane_workbench::compaction::Mention| json!({ "path": file.path.to_string_lossy(), "line": file.line, "reloaded": file.loads == Loads::Always });
    let mut fields = json!({
        "id": said.id.to_string(),
        "text": said.text,
        "kind": said.kind,
        "speaker": said.speaker,
        "whereabouts": fact.whereabouts,
        "at_risk": fact.is_at_risk(),
        "request": fact.origin.request,
        "line": fact.origin.line,
    });
    let optional = [
        ("wording", json!(fact.wording)),
        ("reason", json!(said.reason)),
        ("question", json!(said.question)),
        ("option", json!(said.option)),
        ("file", json!(fact.file.as_ref().map(file))),
        ("conflict", json!(fact.conflict.as_ref().map(|conflict| json!({ "id": conflict.id, "title": conflict.title, "file": file(&conflict.place) })))),
        ("replaces", json!(fact.replaces.as_ref().map(|earlier| earlier.id.to_string()))),
        ("replaced_by", json!(fact.replaced_by.as_ref().map(|later| later.id.to_string()))),
        ("dismissed", json!(fact.is_dismissed.then_some(true))),
        ("added", json!(fact.is_added.then_some(true))),
    ];
    optional
        .into_iter()
        .filter(|(_, value)| !value.is_null())
        .for_each(|(name, value)| fields[name] = value);
    fields
}

pub fn preview(
    Outlook { snapshot, forecast, account, .. }: &Outlook,
    with_dismissed: bool,
) -> Value {
    let [reloaded, verbatim, summarised] = forecast.tokens;
    json!({
        "id": snapshot.outline.id,
        "agent": snapshot.locator.agent.id(),
        "now": { "total": snapshot.contents.total, "summarised": summarised },
        "after": { "total": forecast.total, "reloaded": reloaded, "verbatim": verbatim, "summary": forecast.summary },
        "at_risk": account.at_risk().count(),
        "facts": Value::from_iter(account.facts.iter().filter(|own| with_dismissed || !own.is_dismissed).map(fact)),
    })
}

pub fn review(outlook: &Outlook, review: &Review) -> Value {
    let summary = review.summary.text();
    let reviewed = |reviewed: &Reviewed| {
        let mut fields = fact(&outlook.account.facts[reviewed.fact]);
        fields["verdict"] = json!(reviewed.verdict);
        fields["verbatim"] = json!(reviewed.is_verbatim);
        fields["nearest"] = json!(review.nearest(reviewed));
        fields
    };
    let compaction = review.compaction.map(|index| outlook.snapshot.outline.compactions[index]);
    json!({
        "after_request": compaction.map(|compaction| compaction.after),
        "automatic": compaction.and_then(|compaction| compaction.automatic),
        "summary": summary,
        "facts": Value::from_iter(review.facts.iter().map(reviewed)),
    })
}
