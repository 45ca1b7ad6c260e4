use std::sync::Arc;

use serde_json::Value;

use crate::{Body, Kind, Piece};

/// A tool call, in terms that mean the same for every agent.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub id: String,
    pub tool: String,
    /// The MCP server that provides the tool.
    pub server: Option<String>,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// `lines` is the first and last line asked for, or `None` for the whole file.
    Read {
        path: String,
        lines: Option<(u64, u64)>,
    },
    Edit {
        paths: Vec<String>,
    },
    /// Looks through the project or the web.
    Search {
        query: String,
    },
    /// `program` holds no arguments, which may be secrets.
    Run {
        program: String,
    },
    Delegate {
        task: String,
    },
    Skill {
        name: String,
    },
    Other,
}

impl Call {
    pub(crate) fn with_arguments(self, arguments: &Value) -> Piece {
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let arguments = match arguments {
            Value::Object(fields) => fields.iter().map(|(k, v)| (k.clone(), plain(v))).collect(),
            Value::Null => Vec::new(),
            other => vec![("input".to_owned(), plain(other))],
        };
        Piece::new(Kind::Call(Arc::new(self)), Body::Arguments(arguments))
    }
}

impl Action {
    /// A read from line `first`, of `count` lines; either may be left to the tool.
    pub(crate) fn read(path: &str, first: Option<u64>, count: Option<u64>) -> Self {
        let start = first.unwrap_or(1).max(1);
        let end = count.map_or(u64::MAX, |count| start.saturating_add(count) - 1);
        let lines = Some((start, end)).filter(|&lines| lines != (1, u64::MAX));
        Self::Read { path: path.to_owned(), lines }
    }

    pub(crate) fn edit(path: &str) -> Self {
        Self::Edit { paths: vec![path.to_owned()] }
    }

    pub(crate) fn search(query: &str) -> Self {
        Self::Search { query: ctxpane_redact::opening(query, 48) }
    }

    pub(crate) fn delegate(task: &str) -> Self {
        Self::Delegate { task: ctxpane_redact::opening(task, 48) }
    }

    /// The files that a patch in the `*** Begin Patch` format changes.
    pub(crate) fn patch(patch: &str) -> Self {
        const HEADERS: [&str; 3] = ["*** Update File: ", "*** Add File: ", "*** Delete File: "];
        let path = |line: &str| {
            HEADERS.iter().find_map(|header| Some(line.strip_prefix(header)?.trim().to_owned()))
        };
        Self::Edit { paths: patch.lines().filter_map(path).collect() }
    }
}

/// `mcp__server__tool` as its server and tool. Any other name is a built-in tool.
pub(crate) fn split_mcp_name(name: &str) -> (Option<&str>, &str) {
    let served = name.strip_prefix("mcp__").and_then(|rest| rest.split_once("__"));
    served.map_or((None, name), |(server, tool)| (Some(server), tool))
}
