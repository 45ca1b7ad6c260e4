//! Google's Gemini API.

use serde_json::{Value, json};

use super::{Body, Completion, Protocol, SIGNATURE};
use crate::prompt::{Part, Prompt, elements, text_of};

pub struct Gemini;

impl Protocol for Gemini {
    fn read(&self, url: &str, body: &Value) -> Option<Prompt> {
        let (model, _method) = url.strip_prefix("/v1beta/models/")?.split_once(':')?;
        let mut parts = content_parts(&body["systemInstruction"], Part::System);
        let declarations = elements(&body["tools"])
            .iter()
            .flat_map(|tool| elements(&tool["functionDeclarations"]));
        parts.extend(declarations.map(|declaration| Part::Tool(declaration.to_string())));
        for content in elements(&body["contents"]) {
            let from_model = content["role"] == "model";
            if !from_model && content["parts"][0]["text"].is_string() {
                parts.push(Part::UserTurn);
            }
            parts.extend(content_parts(content, if from_model { Part::Agent } else { Part::User }));
        }
        Some(Prompt { model: model.to_owned(), parts })
    }

    fn count_only(&self, url: &str, tokens: u64) -> Option<Body> {
        url.contains(":countTokens").then(|| Body::json(&json!({"totalTokens": tokens})))
    }

    fn write(&self, url: &str, completion: &Completion) -> Body {
        let reply = completion.reply;
        let thought = reply.thinking.map(|text| json!({"text": text, "thought": true}));
        let text = reply.text.as_ref().map(|text| json!({"text": text}));
        let calls = reply.calls.iter().map(
            |call| json!({"functionCall": {"name": call.tool, "args": call.arguments}, "thoughtSignature": SIGNATURE}),
        );
        let parts: Vec<_> = thought.into_iter().chain(text).chain(calls).collect();
        let response = json!({
            "candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}],
            "usageMetadata": {
                "promptTokenCount": completion.prompt_tokens,
                "cachedContentTokenCount": completion.prompt_tokens / 2,
                "candidatesTokenCount": completion.visible_tokens,
                "thoughtsTokenCount": completion.thinking_tokens,
                "totalTokenCount": completion.total_tokens(),
            },
        });
        if url.contains(":streamGenerateContent") {
            Body::events(&[response])
        } else {
            Body::json(&response)
        }
    }
}

fn content_parts(content: &Value, speaker: fn(String) -> Part) -> Vec<Part> {
    let pieces = elements(&content["parts"]);
    let results_in_batch = pieces.iter().filter_map(|piece| piece.get("functionResponse")).count();
    let mut parts = Vec::new();
    for piece in pieces {
        if let Some(call) = piece.get("functionCall") {
            parts.push(Part::call(&call["args"]));
        } else if let Some(result) = piece.get("functionResponse") {
            let response = &result["response"];
            parts.push(Part::ResultFrame { results_in_batch });
            parts.push(Part::Result(text_of(response.get("output").unwrap_or(response))));
            parts.extend(content_parts(result, Part::Result));
        } else if piece.get("inlineData").is_some() {
            parts.push(Part::Image);
        } else {
            parts.push(speaker(text_of(piece.get("text").unwrap_or(piece))));
        }
    }
    parts
}
