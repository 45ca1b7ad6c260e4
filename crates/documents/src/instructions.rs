//! Instruction files such as CLAUDE.md: what they import, and lines added so that they are loaded.

use crate::markdown::{self, Zone, inline};
use crate::splice::append;
use crate::{is_korean, pattern};

const HEADINGS: [&str; 2] = ["## Keep in mind", "## 계속 기억할 것"];

/// The paths that `@path` names outside code and comments.
pub fn imports(text: &str) -> Vec<String> {
    let lines = markdown::lines(text);
    let mentions = lines.iter().filter(|line| line.is_prose() && line.text.contains('@'));
    let found = mentions
        .flat_map(|line| pattern!(r"`[^`]+`|(?:^|\s)@((?:\\ |\S)+)").captures_iter(line.text));
    found.filter_map(|found| Some(found.get(1)?.as_str().replace("\\ ", " "))).collect()
}

/// With a blank line for each line of a comment or of front matter, which agents may leave out.
pub fn without_asides(text: &str) -> String {
    let shown = |line: &markdown::Line<'_>| {
        format!("{}\n", if matches!(line.zone, Zone::Prose | Zone::Code) { line.text } else { "" })
    };
    markdown::lines(text).iter().map(shown).collect()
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

/// Adds each line as a bullet under our heading. `first` puts a new heading above all else, for a
/// file whose end is not loaded.
pub fn pin(text: &str, lines: &[String], first: bool) -> String {
    let bullet = |words: &String| {
        let words = inline(words);
        let is_structure = pattern!(r"^([#>|]|[+*-] |~~~|```)").is_match(&words);
        format!("- {}{words}", if is_structure { "\\" } else { "" })
    };
    let bullets = lines.iter().map(bullet).collect::<Vec<_>>().join("\n");
    let all = markdown::lines(text);
    let ours =
        all.iter().position(|line| line.is_prose() && HEADINGS.contains(&line.text.trim_end()));
    let heading =
        HEADINGS[usize::from(is_korean(if text.trim().is_empty() { &bullets } else { text }))];
    match ours.filter(|&at| !first || at == 0) {
        Some(at) => {
            let last = markdown::section(&all[at..])
                .iter()
                .rfind(|line| !line.is_blank())
                .unwrap_or(&all[at]);
            let gap = if last.bullet().is_some() { "\n" } else { "\n\n" };
            format!("{}{gap}{bullets}{}", &text[..last.end()], &text[last.end()..])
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
