//! Imports the session into a temporary database, and has a server on loopback summarise it there.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::json::Fields;
use crate::settings::Settings;
use crate::{Refusal, Rehearsal};

const LOGIN: &str = "opencode auth login";

pub(super) fn check(rehearsal: &Rehearsal<'_>) -> Result<(), Refusal> {
    let folders = rehearsal.folder().into_iter().flat_map(crate::retention::down_from_repository);
    let files = folders
        .flat_map(|at| [at.to_owned(), at.join(".opencode")])
        .flat_map(super::settings_files);
    if Settings::read(files).get("/provider").is_some() {
        return Err(Refusal::ProjectService);
    }
    rehearsal.command("opencode").map(drop)
}

pub(super) fn run(rehearsal: &Rehearsal<'_>) -> Result<String, Refusal> {
    let scratch = tempfile::tempdir()?;
    let (export, database) =
        (scratch.path().join("session.json"), scratch.path().join("session.db"));
    let (original, id) = (std::path::absolute(&rehearsal.locator.path)?, &rehearsal.outline.id);
    if !id.starts_with(char::is_alphanumeric)
        || id.contains(|c: char| !c.is_ascii_alphanumeric() && c != '_')
    {
        return Err(Refusal::Failed(ctxpane_text::one_line(id, 80)));
    } else if super::is_database(rehearsal.locator) {
        let mut command = on(rehearsal, &original, "export")?;
        command.arg(id).stdout(File::create(&export)?);
        finish(rehearsal, command)?;
    } else {
        std::fs::copy(&original, &export)?;
    }
    let exported: Value =
        serde_json::from_slice(&std::fs::read(&export)?).map_err(std::io::Error::from)?;
    let last = exported
        .list("messages")
        .iter()
        .map(|message| &message["info"])
        .rfind(|info| info["modelID"].is_string());
    let model =
        last.map(|info| json!({ "providerID": info["providerID"], "modelID": info["modelID"] }));
    let mut command = on(rehearsal, &database, "import")?;
    command.arg(&export);
    finish(rehearsal, command)?;

    let mut secret = [0; 24];
    getrandom::fill(&mut secret).map_err(|error| Refusal::Failed(error.to_string()))?;
    let password = BASE64_STANDARD.encode(secret);
    let mut command = on(rehearsal, &database, "serve")?;
    command
        .args(["--hostname", "127.0.0.1", "--port", "0"])
        .env("OPENCODE_SERVER_PASSWORD", &password)
        .env_remove("OPENCODE_SERVER_USERNAME");
    let mut server = rehearsal.start(command)?;
    let port = loop {
        match server.line()?.map(|line| {
            line.rsplit_once("127.0.0.1:").and_then(|(_, port)| port.trim().parse::<u16>().ok())
        }) {
            Some(Some(port)) => break port,
            Some(None) => {}
            None => return Err(server.failure("", LOGIN)),
        }
    };
    let ((sender, answer), session) =
        (mpsc::channel(), format!("http://127.0.0.1:{port}/session/{id}"));
    std::thread::spawn(move || {
        sender.send(summarise(&session, &password, &model.unwrap_or_default()))
    });
    let last = server
        .wait_for(&answer)?
        .ok_or(Refusal::Cancelled)?
        .map_err(|error| Refusal::Failed(error.to_string()))?;
    let (error, parts) = (&last[0]["info"]["error"], last[0].list("parts"));
    let text: String =
        parts.iter().filter(|part| part["type"] == "text").map(|part| part.text("text")).collect();
    if error.is_null() && last[0]["info"]["summary"] == true {
        return Ok(text);
    }
    Err(server
        .failure(format!("{} {}", error.text("name"), error["data"].text("message")).trim(), LOGIN))
}

/// Summarising starts no plugin and no MCP server, and the project's settings are not read.
fn on(rehearsal: &Rehearsal<'_>, database: &Path, action: &str) -> Result<Command, Refusal> {
    let mut command = rehearsal.command("opencode")?;
    command
        .args([action, "--pure"])
        .env("OPENCODE_DB", database)
        .env("OPENCODE_DISABLE_PROJECT_CONFIG", "true");
    Ok(command)
}

fn finish(rehearsal: &Rehearsal<'_>, command: Command) -> Result<(), Refusal> {
    let mut running = rehearsal.start(command)?;
    running.close_input();
    if running.succeeds()? { Ok(()) } else { Err(running.failure("", LOGIN)) }
}

/// The session's last message afterwards, in a list. The request itself answers `true` even if it failed.
fn summarise(session: &str, password: &str, model: &Value) -> Result<Value, ureq::Error> {
    let client = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let login = format!("Basic {}", BASE64_STANDARD.encode(format!("opencode:{password}")));
    client.post(format!("{session}/summarize")).header("authorization", &login).send_json(model)?;
    client
        .get(format!("{session}/message?limit=1"))
        .header("authorization", &login)
        .call()?
        .body_mut()
        .read_json()
}
