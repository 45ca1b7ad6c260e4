use ctxpane_language::{Language, say};
use ctxpane_workbench::files::features::{self, Feature, Features, Text};
use ctxpane_workbench::files::{Edit, Selector};

use super::{Act, Details, Entries, Face, Form};
use crate::files_view::form::Field;
use crate::theme::Palette;

fn seen(list: &Features, index: usize) -> Selector {
    Selector::Seen { index, title: list.items[index].title.clone() }
}

fn form(
    title: String,
    item: Option<&Feature>,
    edit: impl Fn(Text) -> features::Edit + 'static,
) -> Form {
    let fields = [
        Field::line("field-title", item.map(|item| item.title.clone())),
        Field::lines("field-steps", item.map(|item| item.steps.join("\n"))),
        Field::lines("field-description", item.and_then(|item| item.description.clone())),
        Field::line("field-category", item.and_then(|item| item.category.clone())),
        Field::line("field-id", item.map(|item| item.id.clone())),
    ];
    Form::new(title, fields, move |[title, steps, description, category, id]| {
        let steps = steps.map(|steps| steps.lines().map(str::to_owned).collect());
        Edit::Features(edit(Text { id, title, description, category, steps }))
    })
}

impl Entries for Features {
    fn rows(&self) -> Vec<usize> {
        (0..self.items.len()).collect()
    }

    fn row_height(&self, _: usize) -> f32 {
        36.0
    }

    fn line(&self, row: usize) -> usize {
        self.items[row].line
    }

    fn words(&self, row: usize) -> Vec<&str> {
        let item = &self.items[row];
        [&item.title, &item.id]
            .into_iter()
            .chain(&item.category)
            .chain(&item.status)
            .chain(&item.description)
            .chain(&item.steps)
            .map(String::as_str)
            .collect()
    }

    fn face(&self, row: usize, language: Language, palette: &Palette) -> Face {
        let item = &self.items[row];
        let badge = match &item.status {
            _ if item.is_open() && self.next() == Some(row) => {
                Some((say!(language, "next-up"), palette.warning))
            }
            Some(word) => Some((
                ctxpane_text::one_line(word, 20),
                if item.passes { palette.good } else { palette.muted },
            )),
            None => None,
        };
        let flip = Edit::Features(features::Edit::SetPassing(seen(self, row), !item.passes));
        Face {
            check: Some((item.passes, flip)),
            tag: item.id.clone(),
            title: item.title.clone(),
            badge,
            is_dim: !item.is_open(),
            ..Face::default()
        }
    }

    fn details(&self, row: usize, _: &str, language: Language) -> Details {
        let (item, own) = (&self.items[row], seen(self, row));
        let steps: Vec<String> =
            item.steps.iter().zip(1..).map(|(step, number)| format!("{number}. {step}")).collect();
        let facts = vec![
            ("", item.description.clone().unwrap_or_default()),
            ("field-verification", steps.join("\n")),
            ("field-category", item.category.clone().unwrap_or_default()),
        ];
        let remove = Act::Edit(Edit::Features(features::Edit::Remove(own.clone())));
        let edit = form(say!(language, "form-edit-feature"), Some(item), move |text| {
            features::Edit::Change(own.clone(), text)
        });
        Details { facts, actions: vec![("edit", Act::Form(edit)), ("remove", remove)] }
    }

    fn new_form(&self, language: Language) -> Form {
        form(say!(language, "form-add-feature"), None, features::Edit::Add)
    }

    fn moved(&self, from: usize, to: usize) -> Option<Edit> {
        Some(Edit::Features(features::Edit::Move(seen(self, from), seen(self, to))))
    }
}
