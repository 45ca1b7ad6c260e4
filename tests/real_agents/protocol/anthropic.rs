//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::{Body, Completion, Protocol, SIGNATURE};
use crate::prompt::{Part, Prompt, elements, text_of};

pub struct Anthropic;

impl Protocol for Anthropic {
    fn read(&self, url: &str, body: &Value) -> Option<Prompt> {
        url.strip_prefix("/v1/messages")?;
        let tools = elements(&body["tools"]);
        let mut parts = content_parts(&body["system"], Part::System, tools);
        parts.extend(tools.iter().filter(|tool| tool["defer_loading"] != true).map(definition));
        for message in elements(&body["messages"]) {
            let speaker = match message["role"].as_str() {
                Some("assistant") => Part::Agent,
                Some("system") => Part::System,
                _ => Part::User,
            };
            let content = content_parts(&message["content"], speaker, tools);
            if matches!(content.first(), Some(Part::User(_))) {
                parts.push(Part::UserTurn);
            }
            parts.extend(content);
        }
        Some(Prompt { model: text_of(&body["model"]), parts })
    }

    fn count_only(&self, url: &str, tokens: u64) -> Option<Body> {
        url.contains("/count_tokens").then(|| Body::json(&json!({"input_tokens": tokens})))
    }

    fn write(&self, _url: &str, completion: &Completion) -> Body {
        // A third each, so that a reader which forgets the cached tokens is caught.
        let third = completion.prompt_tokens / 3;
        let mut events = vec![json!({"type": "message_start", "message": {
            "id": format!("msg_{}", completion.number),
            "type": "message",
            "role": "assistant",
            "model": completion.model,
            "content": [],
            "usage": {
                "input_tokens": completion.prompt_tokens - 2 * third,
                "cache_creation_input_tokens": third,
                "cache_read_input_tokens": third,
                "output_tokens": 1,
            },
        }})];
        for (index, (start, deltas)) in streamed_blocks(completion).into_iter().enumerate() {
            events.push(
                json!({"type": "content_block_start", "index": index, "content_block": start}),
            );
            events.extend(deltas.iter().map(
                |delta| json!({"type": "content_block_delta", "index": index, "delta": delta}),
            ));
            events.push(json!({"type": "content_block_stop", "index": index}));
        }
        events.push(json!({
            "type": "message_delta",
            "delta": {"stop_reason": if completion.reply.calls.is_empty() { "end_turn" } else { "tool_use" }},
            "usage": {"output_tokens": completion.output_tokens()},
        }));
        events.push(json!({"type": "message_stop"}));
        Body::events(&events)
    }
}

fn content_parts(content: &Value, speaker: fn(String) -> Part, tools: &[Value]) -> Vec<Part> {
    if let Some(text) = content.as_str() {
        return vec![speaker(text.to_owned())];
    }
    let results_in_batch =
        elements(content).iter().filter(|block| block["type"] == "tool_result").count();
    let mut parts = Vec::new();
    for block in elements(content) {
        match block["type"].as_str() {
            Some(kind @ ("text" | "thinking")) => parts.push(speaker(text_of(&block[kind]))),
            Some("image") => parts.push(Part::Image),
            Some("tool_use") => parts.push(Part::call(&block["input"])),
            Some("tool_result") => {
                parts.push(Part::ResultFrame { results_in_batch });
                parts.extend(content_parts(&block["content"], Part::Result, tools));
            }
            // The service shows the model a deferred definition only where a reference names it.
            Some("tool_reference") => {
                parts.extend(
                    tools.iter().filter(|tool| tool["name"] == block["tool_name"]).map(definition),
                );
            }
            _ => parts.push(speaker(block.to_string())),
        }
    }
    parts
}

/// Leaves out the switches for caching, streaming and deferring, which the model never sees.
fn definition(tool: &Value) -> Part {
    let shown = json!({"name": tool["name"], "description": tool["description"], "input_schema": tool["input_schema"]});
    Part::Tool(shown.to_string())
}

/// Each block as its empty start and the deltas that fill it.
fn streamed_blocks(completion: &Completion) -> Vec<(Value, Vec<Value>)> {
    let reply = completion.reply;
    let thinking = reply.thinking.map(|thinking| {
        let deltas = vec![
            json!({"type": "thinking_delta", "thinking": thinking}),
            json!({"type": "signature_delta", "signature": SIGNATURE}),
        ];
        (json!({"type": "thinking", "thinking": "", "signature": ""}), deltas)
    });
    let text = reply.text.as_ref().map(|text| {
        (json!({"type": "text", "text": ""}), vec![json!({"type": "text_delta", "text": text})])
    });
    let calls = reply.calls.iter().enumerate().map(|(index, call)| {
        let id = format!("toolu_{}_{index}", completion.number);
        let delta = json!({"type": "input_json_delta", "partial_json": call.arguments.to_string()});
        (json!({"type": "tool_use", "id": id, "name": call.tool, "input": {}}), vec![delta])
    });
    thinking.into_iter().chain(text).chain(calls).collect()
}
