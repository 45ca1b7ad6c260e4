use std::ops::Range;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

use crate::pattern;

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub span: Range<usize>,
    pub title: Range<usize>,
    /// As written, without any `#section`.
    pub target: Range<usize>,
    /// `None` for a link to the web or within the page.
    pub file: Option<String>,
    fragment: String,
    is_wiki: bool,
}

pub(super) fn links(text: &str) -> Vec<Link> {
    let link = |(event, span): (Event<'_>, Range<usize>)| {
        let Event::Start(Tag::Link { link_type, dest_url, .. }) = event else { return None };
        let (path, fragment) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
        let (written, is_wiki) =
            (&text[span.clone()], matches!(link_type, LinkType::WikiLink { .. }));
        let (title, target) = match link_type {
            LinkType::Inline => written.rfind("](").map(|middle| (1..middle, middle + 2))?,
            LinkType::WikiLink { .. } => {
                (written.find('|').map_or(2, |bar| bar + 1)..written.rfind("]]")?, 2)
            }
            _ => return None,
        };
        let length = pattern!(r"^\s*(<[^>#]*|(?:[^\s()#|\]]|\([^\s()]*\))*)")
            .find(&written[target..])
            .map_or(0, |found| found.end());
        let length = if is_wiki { path.len().min(written.len() - target) } else { length };
        let is_local =
            !path.is_empty() && !pattern!(r"^([a-zA-Z][a-zA-Z0-9+.-]+:|//)").is_match(path);
        let mut file = ctxpane_text::composed(
            &percent_decode_str(path.trim().trim_start_matches("./")).decode_utf8_lossy(),
        )
        .into_owned();
        if is_wiki && !is_markdown(&file) {
            file.push_str(".md");
        }
        let at = |range: Range<usize>| span.start + range.start..span.start + range.end;
        Some(Link {
            title: at(title),
            target: at(target..target + length),
            span,
            file: is_local.then_some(file),
            fragment: fragment.to_owned(),
            is_wiki,
        })
    };
    Parser::new_ext(text, Options::ENABLE_WIKILINKS | Options::ENABLE_TABLES)
        .into_offset_iter()
        .filter_map(link)
        .collect()
}

pub(super) fn is_markdown(name: &str) -> bool {
    name.to_lowercase().ends_with(".md")
}

/// A file's name as a link's target.
pub(super) fn encode(name: &str) -> String {
    name.chars()
        .map(
            |c| {
                if " %()<>#[]|\\".contains(c) { format!("%{:02X}", c as u8) } else { c.to_string() }
            },
        )
        .collect()
}

impl Link {
    pub fn identity(&self) -> (Option<&str>, &str) {
        (self.file.as_deref(), &self.fragment)
    }

    pub fn is_inline(&self) -> bool {
        !self.is_wiki
    }

    /// What its target becomes to lead to `name`, written in the same way.
    pub fn retarget(&self, text: &str, name: &str) -> String {
        let written = text[self.target.clone()].trim_start();
        let lead = &written
            [..written.len() - written.trim_start_matches('<').trim_start_matches("./").len()];
        if self.is_wiki {
            name[..name.len() - ".md".len()].to_owned()
        } else {
            format!("{lead}{}", encode(name))
        }
    }
}
