use ctxpane_language::{Language, say};
use ctxpane_workbench::files::decisions::{self, Decisions, Status, Text};
use ctxpane_workbench::files::{Edit, Selector};
use ctxpane_workbench::wording;

use super::{Act, Details, Entries, Face, Form};
use crate::files_view::form::Field;
use crate::theme::Palette;

fn form(title: String, from: Text, edit: impl Fn(Text) -> decisions::Edit + 'static) -> Form {
    let fields = [
        Field::line("field-title", from.title),
        Field::lines("field-decision", from.what),
        Field::lines("field-why", from.why),
        Field::line("field-status", from.status),
    ];
    Form::new(title, fields, move |[title, what, why, status]| {
        Edit::Decisions(edit(Text { title, what, why, status }))
    })
}

impl Entries for Decisions {
    fn rows(&self) -> Vec<usize> {
        (0..self.entries.len()).collect()
    }

    fn row_height(&self, _: usize) -> f32 {
        54.0
    }

    fn line(&self, row: usize) -> usize {
        self.entries[row].line
    }

    fn words(&self, row: usize) -> Vec<&str> {
        let entry = &self.entries[row];
        [&entry.title, &entry.what, &entry.why]
            .into_iter()
            .chain(&entry.id)
            .chain(&entry.date)
            .map(String::as_str)
            .collect()
    }

    fn face(&self, row: usize, language: Language, palette: &Palette) -> Face {
        let entry = &self.entries[row];
        let colour = if entry.status == Status::Proposed { palette.warning } else { palette.muted };
        let gist = [&entry.why, &entry.what]
            .into_iter()
            .find(|words| !words.is_empty() && **words != entry.title);
        Face {
            tag: entry.id.clone().unwrap_or_default(),
            title: entry.title.clone(),
            subtitle: entry.date.iter().chain(gist).cloned().collect::<Vec<_>>().join(" · "),
            badge: (entry.status != Status::Active)
                .then(|| (wording::files::status(language, entry.status), colour)),
            is_dim: matches!(entry.status, Status::Superseded | Status::Dropped),
            ..Face::default()
        }
    }

    fn details(&self, row: usize, text: &str, language: Language) -> Details {
        let entry = &self.entries[row];
        let name = |index: usize| {
            format!(
                "{} {}",
                self.entries[index].id.as_deref().unwrap_or_default(),
                self.entries[index].title
            )
            .trim()
            .to_owned()
        };
        let replaced = entry
            .superseded_by
            .map(|new| (row, new))
            .or(entry.supersedes.last().map(|&old| (old, row)));
        let sentence = replaced.map(|(old, new)| {
            wording::files::change_of_mind(language, &self.entries[old], &self.entries[new])
        });
        let facts = vec![
            (
                "field-decision",
                if entry.what == entry.title { String::new() } else { entry.what.clone() },
            ),
            ("field-why", entry.why.clone()),
            ("field-date", entry.date.clone().unwrap_or_default()),
            (
                "field-supersedes",
                entry.supersedes.iter().copied().map(name).collect::<Vec<_>>().join("\n"),
            ),
            ("field-superseded-by", entry.superseded_by.map(name).unwrap_or_default()),
            ("tell-agent", sentence.clone().unwrap_or_default()),
        ];
        let [own, old] =
            [(); 2].map(|()| Selector::Seen { index: row, title: entry.title.clone() });
        let edit = form(say!(language, "form-edit-decision"), entry.source(text), move |text| {
            decisions::Edit::Change(own.clone(), text)
        });
        let title =
            say!(language, "form-supersede", title = ctxpane_text::one_line(&entry.title, 60));
        let supersede = (entry.status != Status::Superseded).then(|| {
            form(title, Text::default(), move |text| decisions::Edit::Supersede(old.clone(), text))
        });
        let actions = [
            sentence.map(|sentence| ("copy", Act::Copy(sentence))),
            Some(("edit", Act::Form(edit))),
            supersede.map(|form| ("supersede", Act::Form(form))),
        ];
        Details { facts, actions: actions.into_iter().flatten().collect() }
    }

    fn new_form(&self, language: Language) -> Form {
        form(say!(language, "form-add-decision"), Text::default(), decisions::Edit::Add)
    }
}
