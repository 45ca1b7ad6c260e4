//! When and from where a block came into the box.

use ctxpane_language::figures::exact;
use ctxpane_language::{Language, say};
use ctxpane_text::one_line;

use super::file_name;
use crate::{Action, Block, Kind, Outline, Snapshot};

/// The number of the first request that sent the block, if one has.
pub fn first_request(block: &Block, snapshot: &Snapshot) -> Option<usize> {
    let number = block.since as usize + 1;
    (block.measure.is_some() && number <= snapshot.outline.requests.len()).then_some(number)
}

pub fn arrival(language: Language, block: &Block, snapshot: &Snapshot) -> Option<String> {
    block.measure.as_ref().map(|_| match first_request(block, snapshot) {
        Some(number) => say!(language, "arrival-since", number = number),
        None => say!(language, "arrival-next"),
    })
}

/// The file that the block holds, or that its tool call read or changed.
pub fn path_of(block: &Block) -> Option<String> {
    let path = match (block.kind()?, block.call.as_ref().map(|call| &call.action)) {
        (Kind::Instructions { path } | Kind::File { path }, _)
        | (_, Some(Action::Read { path, .. })) => path,
        (_, Some(Action::Edit { paths })) => paths.first()?,
        _ => return None,
    };
    Some(one_line(path, 500))
}

/// Where the block is in the transcript.
pub fn source(language: Language, block: &Block, snapshot: &Snapshot) -> Option<String> {
    let file = one_line(file_name(&snapshot.locator.path.to_string_lossy()), 200);
    block.measure.as_ref().map(|_| match block.line {
        Some(line) => say!(language, "source-line", line = line, file = file),
        None => file,
    })
}

/// How a request differs from the one before it, what it produced, and when it was made.
pub fn request_details(language: Language, outline: &Outline, index: usize) -> Vec<String> {
    let request = &outline.requests[index];
    let change = index.checked_sub(1).map(|before| {
        let before = outline.requests[before].prompt;
        let sign = if request.prompt < before { '−' } else { '+' };
        let is_compacted = outline.compactions.iter().any(|compaction| compaction.after == index);
        let key = if is_compacted { "request-after-compaction" } else { "request-change" };
        say!(language, key, change = format!("{sign}{}", exact(request.prompt.abs_diff(before))))
    });
    let output = request.output.map(|tokens| say!(language, "request-output", tokens = tokens));
    let time = request.time.map(super::time);
    [change, output, time].into_iter().flatten().collect()
}
