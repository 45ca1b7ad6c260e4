//! Instruction files such as CLAUDE.md: what they import, and lines added so that they are loaded.

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::markdown::{self, Zone, inline};
use crate::splice::append;
use crate::{is_korean, pattern};

const HEADINGS: [&str; 2] = ["## Keep in mind", "## 계속 기억할 것"];

/// With spaces in place of each comment, and with `code_too` of all code. The lines stay as they are.
fn masked(text: &str, code_too: bool) -> String {
    let (mut shown, mut copied) = (String::with_capacity(text.len()), 0);
    for (event, range) in
        Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter()
    {
        let is_hidden = match event {
            Event::Start(Tag::MetadataBlock(_)) => range.start == 0,
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                text[range.clone()].trim_start().starts_with("<!--")
            }
            Event::Start(Tag::CodeBlock(_)) | Event::Code(_) => code_too,
            _ => false,
        };
        if is_hidden && range.start >= copied {
            shown.push_str(&text[copied..range.start]);
            shown.extend(text[range.clone()].chars().map(|c| if c == '\n' { c } else { ' ' }));
            copied = range.end;
        }
    }
    shown + &text[copied..]
}

/// The paths that `@path` names outside code and comments.
pub fn imports(text: &str) -> Vec<String> {
    let prose = if text.contains('@') { masked(text, true) } else { String::new() };
    pattern!(r"(?:^|\s)@((?:\\ |\S)+)")
        .captures_iter(&prose)
        .map(|found| found[1].replace("\\ ", " "))
        .collect()
}

/// Without comments and front matter, which agents may leave out.
pub fn without_asides(text: &str) -> String {
    masked(text, false)
}

/// Whether its front matter ties it to certain paths.
pub fn is_scoped(text: &str) -> bool {
    markdown::lines(text)
        .iter()
        .any(|line| line.zone == Zone::FrontMatter && line.text.starts_with("paths:"))
}

/// Words that import nothing when they are loaded.
pub fn inert(words: &str) -> String {
    let quote = |found: &regex::Captures<'_>| match found.get(2) {
        Some(mention) => format!("{}`{}`", &found[1], mention.as_str()),
        None => found[0].to_owned(),
    };
    let quoted = |words: &str| {
        pattern!(r"`[^`]+`|(^|[\s*_(\[~])(@[^\s`]+)").replace_all(words, quote).into_owned()
    };
    // Backticks that do not pair up plainly could turn our own inside out.
    let is_sound = |own: &String| {
        !words.contains('@')
            || !own.contains("``")
                && own.matches('`').count().is_multiple_of(2)
                && imports(own).is_empty()
    };
    Some(quoted(words)).filter(is_sound).unwrap_or_else(|| quoted(&words.replace('`', "'")))
}

/// The line that [`pin`] writes for these words.
pub fn bullet(words: &str) -> String {
    let words = inline(words);
    format!(
        "- {}{words}",
        if pattern!(r"^([#>|]|[+*-] |~~~|```)").is_match(&words) { "\\" } else { "" }
    )
}

fn our_heading(lines: &[markdown::Line<'_>]) -> Option<usize> {
    lines.iter().position(|line| line.is_prose() && HEADINGS.contains(&line.text.trim_end()))
}

/// Takes out the line that [`pin`] wrote for these words, if it is still there.
pub fn unpin(text: &str, words: &str) -> String {
    let (all, wanted) = (markdown::lines(text), bullet(words));
    let line = our_heading(&all)
        .and_then(|at| markdown::section(&all[at..]).iter().find(|line| line.text == wanted));
    line.map_or_else(
        || text.to_owned(),
        |line| [&text[..line.start], text.get(line.end() + 1..).unwrap_or_default()].concat(),
    )
}

/// Adds each line as a bullet under our heading. `first` puts a new heading above all else, for a
/// file whose end is not loaded.
pub fn pin(text: &str, lines: &[String], first: bool) -> String {
    let bullets = lines.iter().map(|words| bullet(words)).collect::<Vec<_>>().join("\n");
    let all = markdown::lines(text);
    let ours = our_heading(&all);
    let heading =
        HEADINGS[usize::from(is_korean(if text.trim().is_empty() { &bullets } else { text }))];
    match ours.filter(|&at| !first || at == 0) {
        Some(at) => {
            let last = markdown::section(&all[at..])
                .iter()
                .rfind(|line| !line.is_blank())
                .unwrap_or(&all[at]);
            let (before, after) = text.split_at(last.end());
            // Where the last line was unpinned, its blank line is still there.
            match last.bullet() {
                Some(_) => format!("{before}\n{bullets}{after}"),
                None => format!(
                    "{before}\n\n{bullets}{}",
                    after.strip_prefix('\n').filter(|rest| rest.starts_with('\n')).unwrap_or(after)
                ),
            }
        }
        None if first => format!("{heading}\n\n{bullets}\n\n{text}"),
        None => append(text, &format!("{heading}\n\n{bullets}")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn imports_are_read_outside_code_and_comments() {
        let text = "See @docs/결정.md and @a\\ b.md\n`@code.md` me@example.com\n```\n@fenced.md\n```\n<!-- @hidden.md -->\n";
        assert_eq!(imports(text), ["docs/결정.md", "a b.md"]);
    }

    #[test]
    fn later_lines_join_the_earlier_under_one_heading() {
        let once = pin("# App\n\nText\n", &["first".to_owned()], false) + "\n## Other\n";
        assert_eq!(
            pin(&once, &["second".to_owned()], false),
            "# App\n\nText\n\n## Keep in mind\n\n- first\n- second\n\n## Other\n"
        );
    }

    proptest! {
        #![proptest_config(ctxpane_fixtures::seeded())]

        #[test]
        fn pinned_words_import_nothing_and_take_one_line(words in "[@a/ `#<!\n가-]{1,24}") {
            let pinned = pin("# App\n", &[inert(&words)], false);
            prop_assert_eq!(imports(&pinned), Vec::<String>::new());
            prop_assert_eq!(pinned.lines().count(), 5);
        }
    }
}
