use ctxpane_language::{Language, say};
use ctxpane_workbench::files::Edit;
use ctxpane_workbench::files::progress::{Note, Progress};

use super::{Details, Entries, Face, Form};
use crate::files_view::form::Field;
use crate::theme::Palette;

impl Entries for Progress {
    /// Newest first, whichever way the file runs.
    fn rows(&self) -> Vec<usize> {
        let rows = 0..self.entries.len();
        if self.is_newest_first { rows.collect() } else { rows.rev().collect() }
    }

    fn row_height(&self, _: usize) -> f32 {
        54.0
    }

    fn line(&self, row: usize) -> usize {
        self.entries[row].line
    }

    fn words(&self, row: usize) -> Vec<&str> {
        let entry = &self.entries[row];
        [&entry.title, &entry.text].into_iter().chain(&entry.date).map(String::as_str).collect()
    }

    fn face(&self, row: usize, language: Language, _: &Palette) -> Face {
        let entry = &self.entries[row];
        let next =
            entry.next.as_ref().map(|next| format!("{}: {next}", say!(language, "field-next")));
        let subtitle = next
            .unwrap_or_else(|| ctxpane_text::one_line(entry.text.trim_start_matches("- "), 200));
        Face {
            tag: entry.date.clone().unwrap_or_default(),
            title: entry.title.clone(),
            subtitle,
            is_on_timeline: true,
            ..Face::default()
        }
    }

    fn details(&self, row: usize, _: &str, _: Language) -> Details {
        let entry = &self.entries[row];
        let parts = || {
            vec![
                ("field-why", entry.why.clone().unwrap_or_default()),
                ("field-next", entry.next.clone().unwrap_or_default()),
            ]
        };
        Details {
            facts: if entry.text.is_empty() { parts() } else { vec![("", entry.text.clone())] },
            actions: Vec::new(),
        }
    }

    fn new_form(&self, language: Language) -> Form {
        let fields =
            ["field-happened", "field-why", "field-next"].map(|label| Field::lines(label, None));
        Form::new(say!(language, "form-add-progress"), fields, |answers| {
            let [what, why, next] = answers.map(Option::unwrap_or_default);
            Edit::Progress(Note { what, why, next })
        })
    }
}
