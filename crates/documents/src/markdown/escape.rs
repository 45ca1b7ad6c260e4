//! A user's words into Markdown, where they must not become structure, and back out for display.

use crate::pattern;

/// On one line, with nothing that opens HTML or a comment. Emphasis and code spans still work.
pub(crate) fn inline(text: &str) -> String {
    without_html(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub(crate) fn cell(text: &str) -> String {
    inline(text).replace(r"\|", "|").replace('|', r"\|")
}

/// The value of a field. Later lines are indented under it, and none can end the entry.
pub(crate) fn block(text: &str, indent: usize) -> String {
    let guarded = |line: &str| {
        let (words, line) = (line.trim(), line.trim_end());
        let is_structure = pattern!(r"^(#|```|~~~|\||===|[-*_=]{3,}$)").is_match(words);
        format!(
            "{}{}{}",
            &line[..line.len() - words.len()],
            if is_structure { "\\" } else { "" },
            without_html(words)
        )
    };
    let lines: Vec<String> = text
        .trim()
        .split(['\n', '\r'])
        .filter(|line| !line.trim().is_empty())
        .map(guarded)
        .collect();
    lines.join(&format!("\n{}", " ".repeat(indent)))
}

fn without_html(line: &str) -> String {
    let escape = |found: &regex::Captures<'_>| {
        format!("{}{}", if found[0].starts_with('<') { "\\" } else { "" }, &found[0])
    };
    pattern!(r"\\.|`[^`]+`|<[A-Za-z/!?]").replace_all(line, escape).into_owned()
}

/// On one line, without the marks for bold, strike-through and escapes.
pub(crate) fn plain(text: &str) -> String {
    let bare = pattern!(r"(`[^`]+`)|\\([[:punct:]])|\*\*|~~").replace_all(text, "$1$2");
    ctxpane_text::composed(&bare.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}
