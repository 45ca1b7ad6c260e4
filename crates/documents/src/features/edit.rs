//! Changes to single values, so that the rest of the JSON stays byte for byte.

use super::{Feature, Features, Part, Place};
use crate::splice::Splices;
use crate::{Error, Selector};

/// A part that is `None` is left as it is, or left out.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub id: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub category: Option<String>,
    pub steps: Option<Vec<String>>,
}

#[derive(Clone, Debug)]
pub enum Edit {
    SetPassing(Selector, bool),
    Add(Text),
    Change(Selector, Text),
    /// Puts the first where the second is.
    Move(Selector, Selector),
    Remove(Selector),
    /// Brings the stored totals up to date.
    Recount,
}

impl Edit {
    pub fn apply(&self, text: &str) -> Result<String, Error> {
        let features = Features::parse(text)?;
        let items = &features.items[..];
        let mut writer = Writer { text, features: &features, splices: Splices::default() };
        match self {
            Self::SetPassing(item, passes) => {
                writer.set_passing(&items[item.find(items)?], *passes)
            }
            Self::Add(new) => writer.add(new)?,
            Self::Change(item, new) => writer.change(&items[item.find(items)?], new)?,
            Self::Move(item, to) => writer.reorder(item.find(items)?, to.find(items)?)?,
            Self::Remove(item) => writer.remove(item.find(items)?),
            Self::Recount => {
                for (total, actual) in features.stale_totals() {
                    writer
                        .splices
                        .replace(total.value.clone(), like(&text[total.value.clone()], &actual));
                }
            }
        }
        Ok(writer.splices.apply(text))
    }
}

fn quoted(words: &str) -> String {
    serde_json::Value::from(words.trim()).to_string()
}

/// A number or boolean, as a string if `model` is one.
fn like(model: &str, value: &str) -> String {
    if model.starts_with('"') || serde_json::from_str::<serde_json::Value>(value).is_err() {
        quoted(value)
    } else {
        value.to_owned()
    }
}

struct Writer<'a> {
    text: &'a str,
    features: &'a Features,
    splices: Splices,
}

impl<'a> Writer<'a> {
    /// The line break and indent before `offset`, or the space where it does not start a line.
    fn space_before(&self, offset: usize) -> &'a str {
        let space = &self.text[self.text[..offset].trim_end().len()..offset];
        &space[space.rfind('\n').unwrap_or(0)..]
    }

    /// The nearest item to have this part shows how it is written: its key with the colon, and its value.
    fn example(&self, part: Part) -> (&'a str, &'a str) {
        let found = self.features.items.iter().rev().find_map(|item| item.place.member(part));
        found
            .map(|member| {
                (&self.text[member.key.start..member.value.start], &self.text[member.value.clone()])
            })
            .unwrap_or(match part {
                Part::Id => (r#""id": "#, r#""""#),
                Part::Title => (r#""description": "#, ""),
                Part::Description => (r#""details": "#, ""),
                Part::Category => (r#""category": "#, ""),
                Part::Steps => (r#""steps": "#, "[]"),
                Part::Status => (r#""passes": "#, "false"),
            })
    }

    fn set(&mut self, place: &Place, part: Part, value: &str) {
        let key = self.example(part).0;
        match (place.member(part), place.members.last()) {
            (Some(member), _) => self.splices.replace(member.value.clone(), value),
            // Before the last member, no other line needs a comma added.
            (None, Some(last)) => {
                let space = Some(self.space_before(last.key.start))
                    .filter(|space| !space.is_empty())
                    .unwrap_or(" ");
                self.splices.insert(last.key.start, format!("{key}{value},{space}"));
            }
            (None, None) => self.splices.insert(place.object.start + 1, format!("{key}{value}")),
        }
    }

    fn status(&self, model: &str, passes: bool) -> String {
        match model {
            "0" | "1" => u8::from(passes).to_string(),
            _ if model.starts_with('"') => quoted(
                &self.features.word_for(passes, &ctxpane_text::composed(model.trim_matches('"'))),
            ),
            _ => passes.to_string(),
        }
    }

    fn set_passing(&mut self, item: &Feature, passes: bool) {
        let own = item
            .place
            .member(Part::Status)
            .map(|member| &self.text[member.value.clone()])
            .filter(|value| *value != "null");
        if item.passes != passes {
            self.set(
                &item.place,
                Part::Status,
                &self.status(own.unwrap_or(self.example(Part::Status).1), passes),
            );
        }
    }

    /// As a string where the file has strings and one will do; else laid out like its arrays.
    fn steps(&self, steps: &[String], model: &str, member_space: &str) -> String {
        let steps: Vec<String> =
            steps.iter().filter(|step| !step.trim().is_empty()).map(|step| quoted(step)).collect();
        let model = if model.len() > 4 { model } else { self.example(Part::Steps).1 };
        if model.starts_with('"') && steps.len() <= 1 {
            return steps.into_iter().next().unwrap_or_else(|| quoted(""));
        }
        let inner = model
            .get(1..model.len() - 1)
            .filter(|inner| model.starts_with('[') && inner.starts_with('\n'));
        match inner {
            Some(inner) if !steps.is_empty() && member_space.starts_with('\n') => {
                let space = &inner[..inner.len() - inner.trim_start().len()];
                format!("[{space}{}{member_space}]", steps.join(&format!(",{space}")))
            }
            _ => format!("[{}]", steps.join(", ")),
        }
    }

    fn unused_id(&self, id: &str) -> Result<String, Error> {
        if self.features.items.iter().any(|item| item.has_id && item.id == id.trim()) {
            return Err(Error::DuplicateId { id: id.to_owned() });
        }
        (!id.trim().is_empty())
            .then(|| like(self.example(Part::Id).1, id.trim()))
            .ok_or(Error::EmptyText)
    }

    fn change(&mut self, item: &Feature, new: &Text) -> Result<(), Error> {
        let place = &item.place;
        if place.members.is_empty()
            || new.title.as_ref().is_some_and(|title| title.trim().is_empty())
        {
            return Err(Error::EmptyText);
        }
        if let Some(id) = new.id.as_ref().filter(|id| **id != item.id) {
            self.set(place, Part::Id, &self.unused_id(id)?);
        }
        for (part, words) in [
            (Part::Title, &new.title),
            (Part::Description, &new.description),
            (Part::Category, &new.category),
        ] {
            words.iter().for_each(|words| self.set(place, part, &quoted(words)));
        }
        if let Some(steps) = &new.steps {
            let own =
                place.member(Part::Steps).map_or("", |member| &self.text[member.value.clone()]);
            self.set(
                place,
                Part::Steps,
                &self.steps(steps, own, self.space_before(place.members[0].key.start)),
            );
        }
        Ok(())
    }

    fn next_id(&self) -> Option<String> {
        let ids =
            || self.features.items.iter().filter(|item| item.has_id).map(|item| item.id.as_str());
        let Some(last) = ids().next_back() else {
            return self.features.items.is_empty().then(|| "feat-01".to_owned());
        };
        let prefix = last.trim_end_matches(|c: char| c.is_ascii_digit());
        let highest =
            ids().filter_map(|id| id.strip_prefix(prefix)?.parse::<u64>().ok()).max().unwrap_or(1);
        Some(format!(
            "{prefix}{:0width$}",
            highest.saturating_add(1),
            width = last.len() - prefix.len()
        ))
    }

    fn add(&mut self, new: &Text) -> Result<(), Error> {
        let filled = |words: &Option<String>| {
            words.as_deref().filter(|words| !words.trim().is_empty()).map(quoted)
        };
        let id = new
            .id
            .clone()
            .filter(|id| !id.trim().is_empty())
            .or_else(|| self.next_id())
            .map(|id| self.unused_id(&id))
            .transpose()?;
        let model = self.features.items.last().map(|item| &item.place);
        let list = self.features.list.clone();
        let line =
            &self.text[self.text[..list.start].rfind('\n').map_or(0, |newline| newline + 1)..];
        let outer =
            format!("\n{}", &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]);
        let (item_space, member_space, closing) =
            match model.and_then(|place| Some((place, place.members.first()?))) {
                Some((place, first)) => [place.span.start, first.key.start, place.object.end - 1]
                    .map(|at| self.space_before(at).to_owned())
                    .into(),
                None => (format!("{outer}  "), format!("{outer}    "), format!("{outer}  ")),
            };
        let is_keyed = model.is_some_and(|place| place.span != place.object);
        let mut parts = [
            (Part::Id, id.clone().filter(|_| !is_keyed)),
            (Part::Category, filled(&new.category)),
            (Part::Title, Some(filled(&new.title).ok_or(Error::EmptyText)?)),
            (Part::Description, filled(&new.description)),
            (
                Part::Steps,
                Some(self.steps(new.steps.as_deref().unwrap_or_default(), "", &member_space)),
            ),
            (Part::Status, Some(self.status(self.example(Part::Status).1, false))),
        ];
        parts.sort_by_key(|(part, _)| {
            model
                .and_then(|place| {
                    place.members.iter().position(|member| member.part == Some(*part))
                })
                .unwrap_or(usize::MAX)
        });
        let members: Vec<String> = parts
            .into_iter()
            .filter_map(|(part, value)| Some(format!("{}{}", self.example(part).0, value?)))
            .collect();
        let key = id.filter(|_| is_keyed).map(|id| format!("{id}: ")).unwrap_or_default();
        let comma =
            if member_space.is_empty() { ", ".to_owned() } else { format!(",{member_space}") };
        let item = format!("{item_space}{key}{{{member_space}{}{closing}}}", members.join(&comma));
        match model {
            Some(last) => self.splices.insert(last.span.end, format!(",{item}")),
            None if self.text[list.start + 1..list.end - 1].trim().is_empty() => {
                self.splices.replace(list.start + 1..list.end - 1, item + &outer)
            }
            None => self.splices.insert(list.start + 1, item),
        }
        Ok(())
    }

    /// Items trade places, and what stands between them stays.
    fn reorder(&mut self, from: usize, to: usize) -> Result<(), Error> {
        let items = &self.features.items[from.min(to)..=from.max(to)];
        if items[0].place.list != items[items.len() - 1].place.list {
            return Err(Error::OtherGroup);
        }
        let mut moved: Vec<&str> =
            items.iter().map(|item| &self.text[item.place.span.clone()]).collect();
        if from < to {
            moved.rotate_left(1)
        } else {
            moved.rotate_right(1)
        }
        items
            .iter()
            .zip(moved)
            .for_each(|(item, text)| self.splices.replace(item.place.span.clone(), text));
        Ok(())
    }

    /// With one of the commas beside it, and no comment.
    fn remove(&mut self, index: usize) {
        let (items, text) = (&self.features.items, self.text);
        let Place { span, list, .. } = &items[index].place;
        let comma_after = |at: usize| {
            crate::pattern!(r"^(?:\s|//.*|(?s:/\*.*?\*/))*,")
                .find(&text[at..])
                .map(|found| at + found.end() - 1)
        };
        let previous = index
            .checked_sub(1)
            .map(|previous| &items[previous].place)
            .filter(|previous| previous.list == *list);
        let comma = comma_after(span.end).or_else(|| comma_after(previous?.span.end));
        comma.into_iter().for_each(|comma| self.splices.replace(comma..comma + 1, ""));
        // The line break before it may be what ends a comment.
        let line_before = text[..span.start].trim_end().rsplit('\n').next().unwrap_or_default();
        let space =
            if line_before.contains("//") { 0 } else { self.space_before(span.start).len() };
        self.splices.replace(span.start - space..span.end, "");
    }
}
