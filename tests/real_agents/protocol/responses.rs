//! OpenAI's Responses API.

use serde_json::{Value, json};

use super::{Body, Completion, Protocol, SIGNATURE};
use crate::prompt::{Part, Prompt, elements, text_of};
use crate::reply::Call;

pub struct Responses;

impl Protocol for Responses {
    fn read(&self, url: &str, body: &Value) -> Option<Prompt> {
        url.strip_prefix("/v1/responses")?;
        let mut parts = content_parts(&body["instructions"], Part::System);
        parts.extend(definitions(&body["tools"]));
        parts.extend(elements(&body["input"]).iter().flat_map(item_parts));
        Some(Prompt { model: text_of(&body["model"]), parts })
    }

    fn write(&self, _url: &str, completion: &Completion) -> Body {
        let Completion { number, reply, .. } = completion;
        let reasoning = reply.thinking.map(|text| {
            let summary = json!([{"type": "summary_text", "text": text}]);
            json!({"type": "reasoning", "id": format!("rs_{number}"), "summary": summary, "encrypted_content": SIGNATURE})
        });
        let message = reply.text.as_ref().map(|text| {
            let content = json!([{"type": "output_text", "text": text}]);
            json!({"type": "message", "id": format!("msg_{number}"), "role": "assistant", "content": content})
        });
        let calls = reply
            .calls
            .iter()
            .enumerate()
            .map(|(index, call)| call_item(call, &format!("call_{number}_{index}")));
        let items = reasoning.into_iter().chain(message).chain(calls);

        let id = format!("resp_{number}");
        let mut events = vec![json!({"type": "response.created", "response": {"id": id}})];
        events.extend(items.map(|item| json!({"type": "response.output_item.done", "item": item})));
        events.push(json!({"type": "response.completed", "response": {"id": id, "usage": {
            "input_tokens": completion.prompt_tokens,
            "input_tokens_details": {"cached_tokens": completion.prompt_tokens / 2},
            "output_tokens": completion.output_tokens(),
            "output_tokens_details": {"reasoning_tokens": completion.thinking_tokens},
            "total_tokens": completion.total_tokens(),
        }}}));
        Body::events(&events)
    }
}

fn item_parts(item: &Value) -> Vec<Part> {
    let framed = |frame, content| std::iter::once(frame).chain(content).collect();
    match (item["type"].as_str(), item["role"].as_str()) {
        (Some("additional_tools"), _) => definitions(&item["tools"]),
        (Some("reasoning"), _) => content_parts(&item["summary"], Part::Agent),
        (Some("custom_tool_call"), _) => vec![Part::call(&item["input"])],
        (Some("function_call"), _) => {
            vec![Part::call(&serde_json::from_str(&text_of(&item["arguments"])).unwrap())]
        }
        (Some("custom_tool_call_output" | "function_call_output"), _) => framed(
            Part::ResultFrame { results_in_batch: 1 },
            content_parts(&item["output"], Part::Result),
        ),
        (Some("message"), Some("assistant")) => content_parts(&item["content"], Part::Agent),
        (Some("message"), Some("developer" | "system")) => {
            content_parts(&item["content"], Part::System)
        }
        (Some("message" | "agent_message"), _) => {
            framed(Part::UserTurn, content_parts(&item["content"], Part::User))
        }
        _ => vec![Part::System(item.to_string())],
    }
}

fn content_parts(content: &Value, speaker: fn(String) -> Part) -> Vec<Part> {
    if let Some(text) = content.as_str() {
        return vec![speaker(text.to_owned())];
    }
    let part = |piece: &Value| match piece["type"].as_str() {
        Some("input_image") => Part::Image,
        // A message between agents, which only the real service encrypts.
        Some(kind @ "encrypted_content") => speaker(text_of(&piece[kind])),
        _ => speaker(text_of(&piece["text"])),
    };
    elements(content).iter().map(part).collect()
}

fn definitions(tools: &Value) -> Vec<Part> {
    let unpack = |tool: &Value| match tool.get("tools") {
        Some(namespace) => definitions(namespace),
        None => vec![Part::Tool(tool.to_string())],
    };
    elements(tools).iter().flat_map(unpack).collect()
}

/// A free-form tool takes a string. Any other is named `namespace.tool`.
fn call_item(call: &Call, id: &str) -> Value {
    if call.arguments.is_string() {
        return json!({"type": "custom_tool_call", "call_id": id, "name": call.tool, "input": call.arguments});
    }
    let (namespace, name) = call.tool.split_once('.').expect("a function has a namespace");
    let arguments = call.arguments.to_string();
    json!({"type": "function_call", "call_id": id, "namespace": namespace, "name": name, "arguments": arguments})
}
