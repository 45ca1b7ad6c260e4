use ctxpane_language::{Language, say};
use ctxpane_workbench::files::memory::{self, Memory, Part, Text};
use ctxpane_workbench::files::{Edit, Selector};

use super::{Act, Details, Entries, Face, Form};
use crate::files_view::form::Field;
use crate::theme::Palette;

fn seen(index: &Memory, row: usize) -> Option<Selector> {
    let Part::Entry(entry) = index.parts[row] else { return None };
    Some(Selector::Seen { index: entry, title: index.entries[entry].title.clone() })
}

fn form(title: String, from: Text, edit: impl Fn(Text) -> memory::Edit + 'static) -> Form {
    let fields = [
        Field::line("field-title", from.title),
        Field::line("field-hook", from.hook),
        Field::line("field-section", from.section),
        Field::line("field-topic", from.file),
    ];
    Form::new(title, fields, move |[title, hook, section, file]| {
        Edit::Memory(edit(Text { title, file, hook, section }))
    })
}

impl Entries for Memory {
    fn rows(&self) -> Vec<usize> {
        (0..self.parts.len()).collect()
    }

    fn row_height(&self, row: usize) -> f32 {
        if matches!(self.parts[row], Part::Heading { .. }) { 36.0 } else { 54.0 }
    }

    fn line(&self, row: usize) -> usize {
        self.line_of(&self.parts[row])
    }

    fn words(&self, row: usize) -> Vec<&str> {
        match &self.parts[row] {
            Part::Heading { title: words, .. } | Part::Text { opening: words, .. } => vec![words],
            Part::Entry(index) => {
                let entry = &self.entries[*index];
                vec![&entry.title, &entry.hook, &entry.file]
            }
        }
    }

    fn face(&self, row: usize, language: Language, palette: &Palette) -> Face {
        let is_lost = |row: usize| self.line(row) > self.loaded_lines;
        let face = Face {
            title: self.words(row)[0].to_owned(),
            is_dim: is_lost(row),
            is_first_lost: is_lost(row) && (row == 0 || !is_lost(row - 1)),
            ..Face::default()
        };
        match self.parts[row] {
            Part::Heading { .. } => Face { is_heading: true, ..face },
            Part::Entry(index) => Face { subtitle: self.entries[index].hook.clone(), ..face },
            Part::Text { line, lines, .. } => {
                let is_cut = line <= self.loaded_lines && line + lines - 1 > self.loaded_lines;
                let badge = if is_cut {
                    (say!(language, "tag-cut-off"), palette.error)
                } else {
                    (say!(language, "tag-body"), palette.muted)
                };
                Face {
                    subtitle: say!(language, "memory-text", line = line, count = lines),
                    badge: Some(badge),
                    ..face
                }
            }
        }
    }

    fn details(&self, row: usize, text: &str, language: Language) -> Details {
        let extract = ("extract", Act::Edit(Edit::Memory(memory::Edit::Extract(self.line(row)))));
        match (&self.parts[row], seen(self, row)) {
            (Part::Entry(index), Some(own)) => {
                let (entry, renamed) = (&self.entries[*index], own.clone());
                let (name, remove) = (
                    entry.file.clone(),
                    Act::Edit(Edit::Memory(memory::Edit::Remove(own.clone()))),
                );
                let rename = Form::new(
                    say!(language, "form-rename"),
                    [Field::line("field-topic", Some(name.clone()))],
                    move |[new]| {
                        Edit::Memory(memory::Edit::Rename(
                            renamed.clone(),
                            new.unwrap_or(name.clone()),
                        ))
                    },
                );
                let edit =
                    form(say!(language, "form-edit-memory"), entry.source(text), move |text| {
                        memory::Edit::Change(own.clone(), text)
                    });
                let actions = vec![
                    ("open-topic", Act::OpenTopic(entry.file.clone())),
                    ("edit", Act::Form(edit)),
                    ("rename-topic", Act::Form(rename)),
                    ("remove", remove),
                ];
                Details {
                    facts: vec![("", entry.hook.clone()), ("field-topic", entry.file.clone())],
                    actions,
                }
            }
            (Part::Text { line, lines, .. }, _) => {
                let rest: Vec<&str> = text.lines().skip(*line).take((lines - 1).min(12)).collect();
                Details { facts: vec![("", rest.join("\n"))], actions: vec![extract] }
            }
            _ => Details::default(),
        }
    }

    fn new_form(&self, language: Language) -> Form {
        form(say!(language, "form-add-memory"), Text::default(), memory::Edit::Add)
    }

    fn moved(&self, from: usize, to: usize) -> Option<Edit> {
        Some(Edit::Memory(memory::Edit::Move(seen(self, from)?, seen(self, to)?)))
    }
}
