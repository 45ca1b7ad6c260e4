use ctxpane_language::figures::percent;
use ctxpane_language::{Language, say};
use ctxpane_text::one_line;
use ctxpane_workbench::{Listed, Workbench, by_project, wording};
use jiff::Timestamp;

use super::{MUTED, STRONG, cell, columns, styled};

const SHORTEST_ID: usize = 8;

/// By project, the most recently used first.
pub fn sessions(sessions: &[Listed], workbench: &Workbench, language: Language) -> String {
    let (now, id_width) = (Timestamp::now(), id_width(sessions));
    let title_width = columns().saturating_sub(id_width + 38).max(16);
    let row = |listed: &&Listed| {
        let id: String = one_line(&listed.id, 200).chars().take(id_width).collect();
        let fill = listed
            .context
            .map_or_else(|| "–".to_owned(), |tokens| percent(tokens, listed.window.tokens));
        let title = cell(&wording::title(language, listed.title.as_deref()), title_width);
        let about = format!(
            "{:<11}  {}",
            listed.locator.agent.name(),
            wording::age(language, listed.modified, now)
        );
        format!(
            "  {}  {title} {fill:>4}  {}\n",
            styled(MUTED, cell(&id, id_width)),
            styled(MUTED, about)
        )
    };
    let group = |group: Vec<&Listed>| {
        let name = group[0].project.as_ref().map(|project| workbench.abbreviate(&project.root));
        let heading = styled(STRONG, name.unwrap_or_else(|| say!(language, "rail-no-project")));
        format!("{heading}\n{}", group.iter().map(row).collect::<String>())
    };
    by_project(sessions).into_iter().map(group).collect::<Vec<_>>().join("\n")
}

/// Long enough that `show` takes any id as it is printed.
fn id_width(sessions: &[Listed]) -> usize {
    let mut ids: Vec<String> = sessions.iter().map(|listed| listed.id.to_lowercase()).collect();
    ids.sort_unstable();
    ids.dedup();
    let shared =
        |[a, b]: &[String; 2]| a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    ids.array_windows().map(shared).map(|shared| shared + 1).fold(SHORTEST_ID, usize::max)
}
