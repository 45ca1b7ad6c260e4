//! Turns the script in `assets/demo` into transcripts.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::filler::{self, Filler};
use crate::{ClaudeLog, CodexLog, GeminiLog, Writing};

const SCRIPT: &str = include_str!("../../../assets/demo/script.toml");

pub(crate) struct Story {
    pub project: PathBuf,
    /// What is written at each moment of the live session.
    pub beats: Vec<Vec<Writing>>,
    /// How many beats are already there when live playback begins, and when it is paused.
    pub opening: usize,
    pub pause: usize,
    pub other_files: Vec<Writing>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Script {
    project: String,
    title: String,
    model: String,
    system_prompt: Filler,
    skills: Filler,
    instructions: Vec<(String, Filler)>,
    /// Written into the project, beside its instructions.
    files: Vec<(String, String)>,
    tools: Vec<ToolGroup>,
    steps: Vec<Step>,
    others: Vec<OtherSession>,
}

#[derive(Deserialize)]
struct ToolGroup {
    prefix: String,
    names: String,
    parameters: usize,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    mark: Option<Mark>,
    user: Option<String>,
    thinking: u64,
    say: Option<String>,
    tool: Option<String>,
    input: Value,
    output: Option<Filler>,
    subagent: Vec<Step>,
    summary: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mark {
    Opening,
    Pause,
}

#[derive(Deserialize)]
struct OtherSession {
    agent: OtherAgent,
    id: String,
    project: String,
    minutes_ago: u64,
    prompt: String,
    reply: String,
    /// Commands, with what each printed.
    runs: Vec<(String, Filler)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OtherAgent {
    Claude,
    Codex,
    Gemini,
}

pub(crate) fn tell(home: &Path) -> Story {
    let script: Script = toml::from_str(SCRIPT).expect("the built-in script parses");
    let project = home.join(&script.project);
    let mut log = script.begin("7c1f3a52-demo", &project);
    log.title(&script.title);
    let mut story =
        Story { project, beats: Vec::new(), opening: 0, pause: 0, other_files: Vec::new() };
    for step in &script.steps {
        script.play(step, &mut log, home, &mut story.beats);
        match step.mark {
            Some(Mark::Opening) => story.opening = story.beats.len(),
            Some(Mark::Pause) => story.pause = story.beats.len(),
            None => {}
        }
    }
    story.other_files = script.others.iter().flat_map(|other| script.other(other, home)).collect();
    let instructions = script.instructions.iter().map(|(path, text)| (path, text.text()));
    for (path, rows) in
        instructions.chain(script.files.iter().map(|(path, text)| (path, text.clone())))
    {
        story.other_files.push(Writing {
            path: story.project.join(path),
            rows,
            age: Duration::ZERO,
        });
    }
    story
}

impl Script {
    fn tools(groups: &[ToolGroup]) -> Vec<Value> {
        let of_group = |group: &ToolGroup| {
            let define = |name| filler::tool(&format!("{}{name}", group.prefix), group.parameters);
            group.names.split_whitespace().map(define).collect::<Vec<_>>()
        };
        groups.iter().flat_map(of_group).collect()
    }

    fn begin(&self, id: &str, project: &Path) -> ClaudeLog {
        let mut log = ClaudeLog::new(id, project, &self.model);
        log.preamble(&self.system_prompt.text(), &Self::tools(&self.tools));
        self.instructions.iter().for_each(|(path, text)| log.instructions(path, &text.text()));
        log.skills(&self.skills.text());
        log
    }

    fn play(&self, step: &Step, log: &mut ClaudeLog, home: &Path, beats: &mut Vec<Vec<Writing>>) {
        let written = |log: &mut ClaudeLog| Writing {
            path: log.path(home),
            rows: log.take(),
            age: Duration::ZERO,
        };
        let mut beat = Vec::new();
        step.user.iter().for_each(|text| log.prompt(text));
        step.summary.iter().for_each(|text| log.compact(text));
        let (call, call_id) =
            step.tool.as_ref().map(|tool| log.call(tool, step.input.clone())).unzip();
        let blocks: Vec<Value> = step
            .say
            .iter()
            .map(|text| json!({ "type": "text", "text": text }))
            .chain(call)
            .collect();
        if !blocks.is_empty() {
            log.respond(&blocks, step.thinking);
        }
        let agent = step.subagent.last().map(|last| (format!("a{}", beats.len()), last));
        if let Some((id, _)) = &agent {
            let (mut own, mut own_beats) = (log.subagent(id), Vec::new());
            own.preamble(&self.system_prompt.text(), &Self::tools(&self.tools[..1]));
            step.subagent.iter().for_each(|step| self.play(step, &mut own, home, &mut own_beats));
            beat.extend(own_beats.into_iter().flatten());
        }
        if let Some(call) = call_id {
            let answer = agent.as_ref().and_then(|(_, last)| last.say.clone());
            let output = answer.or(step.output.as_ref().map(Filler::text)).unwrap_or_default();
            log.result(&call, &output, agent.as_ref().map(|(id, _)| id.as_str()));
        }
        beat.push(written(log));
        beats.push(beat);
    }

    fn other(&self, other: &OtherSession, home: &Path) -> Vec<Writing> {
        // Loading these agents' vocabulary to count exactly would hold up the start.
        const UNRECORDED_TOKENS: u64 = 9_000;
        const BYTES_PER_TOKEN: u64 = 3;
        let (project, age) = (home.join(&other.project), Duration::from_mins(other.minutes_ago));
        let runs: Vec<(&str, String)> =
            other.runs.iter().map(|(command, output)| (command.as_str(), output.text())).collect();
        let context = |done: usize| {
            UNRECORDED_TOKENS
                + runs[..done]
                    .iter()
                    .map(|(_, output)| output.len() as u64 / BYTES_PER_TOKEN)
                    .sum::<u64>()
        };
        let files = match other.agent {
            OtherAgent::Claude => {
                let mut log = self.begin(&other.id, &project);
                log.prompt(&other.prompt);
                runs.iter().for_each(|(command, output)| {
                    _ = log.use_tool("Bash", json!({ "command": command }), output)
                });
                log.say(&other.reply);
                vec![(log.path(home), log.take())]
            }
            OtherAgent::Codex => {
                let mut log = CodexLog::new(&other.id, &project, &self.system_prompt.text());
                log.prompt(&other.prompt);
                runs.iter()
                    .zip(0..)
                    .for_each(|((command, output), done)| log.run(command, output, context(done)));
                log.say(&other.reply, context(runs.len()));
                vec![(log.path(home), log.take())]
            }
            OtherAgent::Gemini => {
                let mut log = GeminiLog::new(&other.id);
                log.prompt(&other.prompt);
                runs.iter()
                    .zip(0..)
                    .for_each(|((command, output), done)| log.run(command, output, context(done)));
                log.say(&other.reply, context(runs.len()));
                let (chat, marker) = log.paths(home);
                vec![(chat, log.take()), (marker, project.to_string_lossy().into_owned())]
            }
        };
        files.into_iter().map(|(path, rows)| Writing { path, rows, age }).collect()
    }
}
