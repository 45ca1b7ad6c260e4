use std::ops::Range;

use jsonc_parser::ast::{Object, ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::vocabulary::{self, KEYS, LIST_KEYS, REMARK_KEYS, key};
use super::{Counted, Feature, Features, Member, Part, Place, Total};
use crate::Error;

/// Comments are common in files that people edit. Anything else would break the agent's own tools.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

impl Features {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &OPTIONS)
            .map_err(|error| Error::InvalidJson {
                line: error.line_display(),
                column: error.column_display(),
                reason: error.kind().to_string(),
            })?;
        let root = parsed.value.ok_or(Error::NoFeatureList)?;
        let mut lists = Vec::new();
        candidates("", &root, &mut lists);
        let best = lists.iter().map(|&(rank, _)| rank).min().ok_or(Error::NoFeatureList)?;
        lists.retain(|&(rank, _)| rank == best);

        let newlines: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line_at = |offset| newlines.partition_point(|&newline| newline < offset) + 1;
        let mut features = Self {
            items: Vec::new(),
            list: range(lists[0].1),
            declared: Vec::new(),
            totals: Vec::new(),
        };
        for (list, (_, value)) in lists.iter().enumerate() {
            for (name, span, object) in objects_in(value) {
                let line = line_at(span.start);
                let place = Place { list, span, object: range(object), members: Vec::new() };
                features.items.push(feature(text, object, name, features.items.len(), line, place));
            }
        }
        if let Value::Object(root) = &root {
            features.read_around(text, root, true, &line_at);
        }
        Ok(features)
    }

    /// Takes declared states from anywhere outside the arrays, and totals from the top or its summary.
    fn read_around(
        &mut self,
        text: &str,
        object: &Object<'_>,
        has_totals: bool,
        line_at: &dyn Fn(usize) -> usize,
    ) {
        for ObjectProp { name, value, .. } in &object.properties {
            let own = key(name.as_str());
            let declares = own.contains("status") || own.contains("states");
            match value {
                Value::Array(words) if declares => self
                    .declared
                    .extend(words.elements.iter().filter_map(|word| scalar(text, word))),
                Value::Object(legend) if declares => self
                    .declared
                    .extend(legend.properties.iter().map(|entry| entry.name.as_str().to_owned())),
                Value::Object(inner) if range(inner) != self.list => {
                    let is_summary = [
                        "summary",
                        "meta",
                        "metadata",
                        "stats",
                        "statistics",
                        "progress",
                        "totals",
                        "project",
                    ]
                    .contains(&own.as_str());
                    self.read_around(text, inner, has_totals && is_summary, line_at);
                }
                _ if has_totals
                    && let (Some(of), Some(stored)) =
                        (vocabulary::counted(name.as_str()), scalar(text, value)) =>
                {
                    let fits = if matches!(of, Counted::AllPass) {
                        stored.parse::<bool>().is_ok()
                    } else {
                        stored.parse::<u64>().is_ok()
                    };
                    self.totals.extend(fits.then(|| Total {
                        key: name.as_str().to_owned(),
                        stored,
                        value: range(value),
                        line: line_at(value.start()),
                        of,
                    }));
                }
                _ => {}
            }
        }
    }
}

fn range(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

/// The objects of an array, or of an object that has them by id.
fn objects_in<'a, 'b>(list: &'b Value<'a>) -> Vec<(Option<&'b str>, Range<usize>, &'b Object<'a>)> {
    match list {
        Value::Array(array) => array
            .elements
            .iter()
            .filter_map(|item| Some((None, range(item), item.as_object()?)))
            .collect(),
        Value::Object(map) => map
            .properties
            .iter()
            .filter_map(|item| {
                Some((Some(item.name.as_str()), range(item), item.value.as_object()?))
            })
            .collect(),
        _ => Vec::new(),
    }
}

/// Collects what could be the list, each with a rank: the lower, the likelier.
fn candidates<'a, 'b>(name: &str, value: &'b Value<'a>, found: &mut Vec<(usize, &'b Value<'a>)>) {
    let (objects, named) =
        (objects_in(value), LIST_KEYS.iter().position(|known| *known == key(name)));
    let has = |object: &Object<'_>, part| {
        KEYS.iter().any(|(own, keys)| {
            *own == part
                && object
                    .properties
                    .iter()
                    .any(|member| keys.contains(&key(member.name.as_str()).as_str()))
        })
    };
    let (is_array, count) = match value {
        Value::Array(array) => (true, array.elements.len()),
        Value::Object(map) => (false, map.properties.len()),
        _ => return,
    };
    let is_features = |member: &ObjectProp<'_>| {
        key(member.name.as_str()) == LIST_KEYS[0] && !objects_in(&member.value).is_empty()
    };
    let has_status = objects.iter().take(20).any(|(.., object)| has(object, Part::Status));
    let are_groups =
        objects.iter().take(20).any(|(.., object)| object.properties.iter().any(is_features));
    if !are_groups
        && (count == 0 && is_array
            || !objects.is_empty() && (is_array || named.is_some() && has_status))
    {
        let is_root = name.is_empty()
            && (count == 0
                || has_status
                || objects.iter().any(|(.., object)| has(object, Part::Title)));
        let rank = named
            .map(|rank| rank * 2 + usize::from(count == 0) * 100)
            .or(is_root.then_some(50))
            .or(has_status.then_some(60));
        found.extend(rank.map(|rank| (rank, value)));
        if has_status || named == Some(0) {
            return;
        }
    }
    match value {
        // A list under "features" may be split by category.
        Value::Object(map) => map.properties.iter().for_each(|member| {
            candidates(
                if named.is_some() && !are_groups { name } else { member.name.as_str() },
                &member.value,
                found,
            )
        }),
        Value::Array(array) => {
            array.elements.iter().for_each(|element| candidates("-", element, found))
        }
        _ => {}
    }
}

fn scalar(text: &str, value: &Value<'_>) -> Option<String> {
    match value {
        Value::StringLit(string) => Some(ctxpane_text::composed(string.value.trim()).into_owned())
            .filter(|words| !words.is_empty()),
        Value::NumberLit(number) => Some(number.value.trim_end_matches(".0").to_owned()),
        Value::BooleanLit(_) => Some(text[range(value)].to_owned()),
        _ => None,
    }
}

fn texts(text: &str, value: &Value<'_>) -> Vec<String> {
    match value {
        Value::Array(array) => array
            .elements
            .iter()
            .map(|step| texts(text, step).join(" · "))
            .filter(|step| !step.is_empty())
            .collect(),
        Value::Object(object) => {
            object.properties.iter().flat_map(|member| texts(text, &member.value)).collect()
        }
        Value::StringLit(_) => Vec::from_iter(scalar(text, value)),
        _ => Vec::new(),
    }
}

fn feature(
    text: &str,
    object: &Object<'_>,
    name: Option<&str>,
    index: usize,
    line: usize,
    mut place: Place,
) -> Feature {
    let (members, keys): (_, Vec<String>) = (
        &object.properties,
        object.properties.iter().map(|member| key(member.name.as_str())).collect(),
    );
    place.members = members
        .iter()
        .map(|member| Member { part: None, key: range(&member.name), value: range(&member.value) })
        .collect();
    let mut values = [None; KEYS.len()];
    for ((part, known), value) in KEYS.iter().zip(&mut values) {
        // Of two equal keys, a JSON reader takes the last.
        let mut present = known
            .iter()
            .filter_map(|known| keys.iter().rposition(|own| own == known))
            .filter(|&at| place.members[at].part.is_none());
        let is_filled = |&at: &usize| {
            if *part == Part::Steps {
                !texts(text, &members[at].value).is_empty()
            } else {
                scalar(text, &members[at].value).is_some()
            }
        };
        let chosen = if *part == Part::Status {
            present.next()
        } else {
            present.clone().find(is_filled).or_else(|| present.next())
        };
        if let Some(at) = chosen {
            (place.members[at].part, *value) = (Some(*part), Some(&members[at].value));
        }
    }
    let [id, title, description, category, steps, status] = values;
    let word = |value: Option<&Value<'_>>| scalar(text, value?);
    let id = word(id).or(name.map(str::to_owned));
    let remarks = members.iter().zip(&keys).filter(|(_, key)| REMARK_KEYS.contains(&key.as_str()));
    Feature {
        has_id: id.is_some(),
        id: id.unwrap_or_else(|| (index + 1).to_string()),
        title: word(title).unwrap_or_default(),
        passes: word(status).is_some_and(|word| vocabulary::means_passing(&word)),
        status: word(status.filter(|status| status.as_string_lit().is_some())),
        category: word(category),
        description: word(description),
        steps: steps.map(|steps| texts(text, steps)).unwrap_or_default(),
        remarks: remarks.flat_map(|(member, _)| texts(text, &member.value)).collect(),
        line,
        place,
    }
}
