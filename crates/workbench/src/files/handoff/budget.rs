//! Makes a note fit its budget by leaving out what a reader can best do without.

use ctxpane_language::{Language, say};
use ctxpane_text::shorten;

pub(super) struct Section {
    pub label: String,
    /// On the label's own line.
    pub lead: String,
    /// The most needed first.
    pub items: Vec<String>,
    /// The lower, the sooner its items are left out.
    pub weight: usize,
}

fn render(
    title: &str,
    sections: &[Section],
    shown: &[Option<usize>],
    width: usize,
    language: Language,
) -> String {
    let mut note = format!("{title}\n");
    for (section, shown) in
        sections.iter().zip(shown).filter_map(|(section, shown)| Some((section, (*shown)?)))
    {
        note += format!("- {}: {}", section.label, shorten(&section.lead, width)).trim_end();
        let more = (shown < section.items.len())
            .then(|| say!(language, "handoff-more", count = section.items.len() - shown));
        note.extend(
            section.items[..shown]
                .iter()
                .map(|item| shorten(item, width))
                .chain(more)
                .map(|item| format!("\n  - {item}")),
        );
        note.push('\n');
    }
    note
}

pub(super) fn fit(
    title: &str,
    mut sections: Vec<Section>,
    fits: impl Fn(&str) -> bool,
    language: Language,
) -> String {
    const MOST_ITEMS: usize = 60;
    const WIDTHS: [usize; 4] = [400, 200, 100, 50];
    sections.retain(|section| !section.lead.is_empty() || !section.items.is_empty());
    let mut shown: Vec<Option<usize>> =
        sections.iter().map(|section| Some(section.items.len().min(MOST_ITEMS))).collect();
    let mut width = 0;
    loop {
        let note = render(title, &sections, &shown, WIDTHS[width], language);
        let present = || (0..sections.len()).filter_map(|index| Some((index, shown[index]?)));
        let longest = present()
            .filter(|&(_, count)| count > 1)
            .max_by_key(|&(index, count)| count * 100 / sections[index].weight);
        match (longest, present().min_by_key(|&(index, _)| sections[index].weight)) {
            _ if fits(&note) => return note,
            _ if width == 0 => width = 1,
            (Some((index, count)), _) => shown[index] = Some(count - 1),
            _ if width + 1 < WIDTHS.len() => width += 1,
            (_, Some((index, _))) => shown[index] = None,
            (None, None) => return note,
        }
    }
}
