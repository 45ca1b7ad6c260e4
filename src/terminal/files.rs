use anstyle::{AnsiColor, Style};
use ctxpane_language::{Language, say};
use ctxpane_text::{DiffLine, diff, one_line, printable};
use ctxpane_workbench::files::decisions::Status;
use ctxpane_workbench::files::memory::Part;
use ctxpane_workbench::files::{Change, Document, Survey, TextFile};
use ctxpane_workbench::wording;

use super::{GOOD, MUTED, STRONG, WARNING, cell, styled};

fn words(text: &str) -> String {
    one_line(text, 200)
}

pub fn document(file: &TextFile, document: &Document, language: Language) -> String {
    let mut lines: Vec<String> = Vec::new();
    match document {
        Document::Features(list) => {
            let next = list.next();
            for (index, item) in list.items.iter().enumerate() {
                let mark = if item.passes { styled(GOOD, "[x]") } else { "[ ]".to_owned() };
                let note = if next == Some(index) {
                    styled(WARNING, format!("  ← {}", say!(language, "next-up")))
                } else {
                    String::new()
                };
                lines.push(format!(
                    "{mark} {} {}{note}",
                    styled(MUTED, words(&item.id)),
                    words(&item.title)
                ));
            }
            lines.push(styled(
                STRONG,
                say!(
                    language,
                    "summary-features",
                    passing = list.passing(),
                    total = list.items.len()
                ),
            ));
        }
        Document::Decisions(log) => {
            for (entry, number) in log.entries.iter().zip(1..) {
                let style = if entry.status == Status::Active { Style::new() } else { MUTED };
                let about = [
                    entry.date.clone(),
                    (entry.status != Status::Active)
                        .then(|| wording::files::status(language, entry.status)),
                ];
                let about = about.into_iter().flatten().collect::<Vec<_>>().join(" · ");
                let id = entry.id.as_deref().map_or(number.to_string(), words);
                lines.push(format!(
                    "{}  {}  {}",
                    styled(MUTED, id),
                    styled(style, words(&entry.title)),
                    styled(MUTED, about)
                ));
            }
        }
        Document::Progress(log) => {
            lines.extend(log.entries.iter().map(|entry| {
                format!(
                    "{}  {}",
                    styled(MUTED, cell(entry.date.as_deref().unwrap_or("–"), 10)),
                    words(&entry.title)
                )
            }));
            lines.extend(log.next.as_ref().map(|next| {
                format!("{}: {}", styled(STRONG, say!(language, "field-next")), words(next))
            }));
        }
        Document::Memory(index) => {
            let mut cut_off = (index.lost_lines > 0)
                .then(|| styled(WARNING, format!("── {} ──", say!(language, "cut-off-line"))));
            for part in &index.parts {
                lines.extend(cut_off.take_if(|_| index.line_of(part) > index.loaded_lines));
                lines.push(match part {
                    Part::Heading { title, .. } => styled(STRONG, words(title)),
                    Part::Entry(at) => {
                        let entry = &index.entries[*at];
                        format!(
                            "  {} {} {}",
                            words(&entry.title),
                            styled(MUTED, words(&entry.file)),
                            words(&entry.hook)
                        )
                    }
                    Part::Text { line, lines, .. } => styled(
                        MUTED,
                        format!(
                            "  {}",
                            say!(language, "memory-text", line = *line, count = *lines)
                        ),
                    ),
                });
            }
            lines.extend(cut_off);
        }
        Document::Plain | Document::Invalid(_) => return printable(&file.text),
    }
    if lines.is_empty() {
        lines.push(say!(language, "entries", count = 0));
    }
    lines.join("\n") + "\n"
}

pub fn change(change: &Change) -> String {
    let [before, after] =
        [&change.before, &change.after].map(|bytes| TextFile::from_bytes(bytes.clone()).text);
    let line = |line: DiffLine| match line {
        DiffLine::Gap(number) => styled(MUTED, format!("@@ {number}")),
        DiffLine::Same(text) => format!(" {}", printable(&text)),
        DiffLine::Removed(text) => {
            styled(AnsiColor::Red.on_default(), format!("-{}", printable(&text)))
        }
        DiffLine::Added(text) => styled(GOOD, format!("+{}", printable(&text))),
    };
    let name = styled(STRONG, one_line(&change.path.to_string_lossy(), 500));
    [name]
        .into_iter()
        .chain(diff(&before, &after).into_iter().map(line))
        .map(|line| line + "\n")
        .collect()
}

pub fn survey(survey: &Survey, language: Language) -> String {
    let found = survey.files.iter().map(|file| {
        let summary = file.read.as_ref().map_or_else(
            |error| wording::error(language, error),
            |own| wording::files::summary(language, file.kind, own),
        );
        format!("{}  {}\n", file.name, styled(MUTED, summary))
    });
    let missing = survey.missing.iter().map(|(kind, _)| {
        styled(MUTED, say!(language, "file-missing", kind = wording::files::kind(language, *kind)))
            + "\n"
    });
    found.chain(missing).collect()
}
