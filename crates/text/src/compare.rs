//! Differences between texts, by line, and the merging of two sets of them.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};

/// Lines of the old text, and those that took their place, counting from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineChange {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// The one stretch of `old` that differs, and the stretch of `new` that stands for it.
pub fn changed_bytes(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    /// Whole blocks compare far faster than single bytes.
    const BLOCK: usize = 256;
    let (a, b) = (old.as_bytes(), new.as_bytes());
    let mut start = a
        .as_chunks::<BLOCK>()
        .0
        .iter()
        .zip(b.as_chunks::<BLOCK>().0)
        .take_while(|(a, b)| a == b)
        .count()
        * BLOCK;
    start += a[start..].iter().zip(&b[start..]).take_while(|(a, b)| a == b).count();
    let start = old.floor_char_boundary(start);
    let (a, b) = (&a[start..], &b[start..]);
    let mut same =
        a.rchunks_exact(BLOCK).zip(b.rchunks_exact(BLOCK)).take_while(|(a, b)| a == b).count()
            * BLOCK;
    same += a[..a.len() - same]
        .iter()
        .rev()
        .zip(b[..b.len() - same].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let same = old.len() - old.ceil_char_boundary(old.len() - same);
    (start..old.len() - same, start..new.len() - same)
}

pub fn changed_lines(old: &str, new: &str) -> Vec<LineChange> {
    changes(&lines(old), &lines(new))
}

fn changes(old: &[&str], new: &[&str]) -> Vec<LineChange> {
    // Past this the result is still right, only not the shortest.
    let deadline = Instant::now() + Duration::from_millis(200);
    let mut changes: Vec<LineChange> = Vec::new();
    let (mut at_old, mut at_new, mut is_adjacent) = (0, 0, false);
    for step in similar::capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(deadline)) {
        let (old, new) =
            (at_old..at_old + step.old_range().len(), at_new..at_new + step.new_range().len());
        (at_old, at_new) = (old.end, new.end);
        match changes.last_mut() {
            _ if step.tag() == DiffTag::Equal => {}
            Some(last) if is_adjacent => (last.old.end, last.new.end) = (old.end, new.end),
            _ => changes.push(LineChange { old, new }),
        }
        is_adjacent = step.tag() != DiffTag::Equal;
    }
    changes
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiffLine {
    /// Unchanged lines were left out before this line of the new text, counting from 1.
    Gap(usize),
    Same(String),
    Removed(String),
    Added(String),
}

/// The changed lines, with two of their neighbours on each side.
pub fn diff(old: &str, new: &str) -> Vec<DiffLine> {
    const CONTEXT: usize = 2;
    let (old, new) = (lines(old), lines(new));
    let changes = changes(&old, &new);
    let bare = |line: &&str| line.trim_end_matches('\n').to_owned();
    let (mut shown, mut reached) = (Vec::new(), 0);
    for (index, change) in changes.iter().enumerate() {
        let first = change.new.start.saturating_sub(CONTEXT).max(reached);
        shown.extend((first > reached || index == 0).then_some(DiffLine::Gap(first + 1)));
        shown.extend(new[first..change.new.start].iter().map(bare).map(DiffLine::Same));
        shown.extend(old[change.old.clone()].iter().map(bare).map(DiffLine::Removed));
        shown.extend(new[change.new.clone()].iter().map(bare).map(DiffLine::Added));
        reached = (change.new.end + CONTEXT)
            .min(changes.get(index + 1).map_or(new.len(), |next| next.new.start));
        shown.extend(new[change.new.end..reached].iter().map(bare).map(DiffLine::Same));
    }
    shown
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Merged {
    Agreed(String),
    Conflict { mine: String, theirs: String },
}

/// Changes conflict only where they touch the same lines, or add different ones at the same place.
pub fn merge(base: &str, mine: &str, theirs: &str) -> Vec<Merged> {
    let (base, sides) = (lines(base), [lines(mine), lines(theirs)]);
    let mut all: Vec<(usize, LineChange)> = (0..2)
        .flat_map(|side| changes(&base, &sides[side]).into_iter().map(move |change| (side, change)))
        .collect();
    all.sort_by_key(|(_, change)| (change.old.start, change.old.end));
    let (mut merged, mut copied, mut rest) = (Vec::new(), 0, &all[..]);
    while let Some((_, first)) = rest.first() {
        let (mut range, mut count) = (first.old.clone(), 1);
        while let Some((_, next)) = rest.get(count).filter(|(_, next)| {
            next.old.start < range.end
                || next.old == range
                || next.old.start == range.end && range.end == base.len()
        }) {
            (range.end, count) = (range.end.max(next.old.end), count + 1);
        }
        let group = rest.split_off(..count).unwrap_or_default();
        let [mine, theirs] = [0, 1].map(|side| {
            let mut own = group.iter().filter(|(own, _)| *own == side).map(|(_, change)| change);
            let (first, last) =
                own.next().map(|first| (first, own.next_back().unwrap_or(first)))?;
            Some(
                sides[side][first.new.start - (first.old.start - range.start)
                    ..last.new.end + (range.end - last.old.end)]
                    .concat(),
            )
        });
        merged.push(Merged::Agreed(base[copied..range.start].concat()));
        merged.push(match (mine, theirs) {
            (Some(mine), Some(theirs)) if mine != theirs => Merged::Conflict { mine, theirs },
            (mine, theirs) => Merged::Agreed(mine.or(theirs).unwrap_or_default()),
        });
        copied = range.end;
    }
    merged.push(Merged::Agreed(base[copied..].concat()));
    merged
}

/// Finds in `new` the places that these offsets were at in `old`.
pub fn follow_offsets<'a>(old: &str, new: &str, offsets: impl IntoIterator<Item = &'a mut usize>) {
    let (old_lines, new_lines) = (lines(old), lines(new));
    let changes = changes(&old_lines, &new_lines);
    let start =
        |lines: &[&str], line: usize| lines.iter().take(line).map(|line| line.len()).sum::<usize>();
    for offset in offsets {
        let line = old.as_bytes()[..*offset].iter().filter(|&&byte| byte == b'\n').count();
        let moved = match changes.iter().rfind(|change| change.old.start <= line) {
            Some(change) if line >= change.old.end => change.new.end + (line - change.old.end),
            Some(change) => (change.new.start + (line - change.old.start)).min(change.new.end),
            None => line,
        };
        let room = new_lines.get(moved).map_or(0, |line| line.trim_end_matches('\n').len());
        *offset = new.floor_char_boundary(
            start(&new_lines, moved) + (*offset - start(&old_lines, line)).min(room),
        );
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn side(merged: &[Merged], is_mine: bool) -> String {
        let text = |part: &Merged| match part {
            Merged::Agreed(text) => text.clone(),
            Merged::Conflict { mine, theirs } => if is_mine { mine } else { theirs }.clone(),
        };
        merged.iter().map(text).collect()
    }

    proptest! {
        #![proptest_config(ctxpane_fixtures::seeded())]

        #[test]
        fn a_change_on_one_side_is_taken_as_it_is(base in "[ab\n]{0,20}", other in "[abc\n]{0,20}") {
            for merged in [merge(&base, &other, &base), merge(&base, &base, &other), merge(&base, &other, &other)] {
                prop_assert_eq!((side(&merged, true), side(&merged, false)), (other.clone(), other.clone()));
            }
        }

        #[test]
        fn the_changed_bytes_turn_one_text_into_the_other(ends in "[가각a]{0,300}", old in "[가각갛a]{0,4}", new in "[가각갛a]{0,4}") {
            let (mut old, new) = (format!("{ends}{old}{ends}"), format!("{ends}{new}{ends}"));
            let (removed, added) = changed_bytes(&old, &new);
            prop_assert!(removed.len() <= 12);
            old.replace_range(removed, &new[added]);
            prop_assert_eq!(old, new);
        }

        #[test]
        fn no_new_line_is_lost_and_no_removed_one_returns(edits in prop::collection::vec((0..5, 0..5), 0..12)) {
            let version = |who: &str, pick: fn(&(i32, i32)) -> i32| -> String {
                let line = |(number, edit)| match pick(edit) {
                    0 => String::new(),
                    1 => format!("{who} {number}\n"),
                    2 => format!("base {number}\n{who} {number}\n"),
                    _ => format!("base {number}\n"),
                };
                edits.iter().enumerate().map(line).collect()
            };
            let (mine, theirs) = (version("mine", |edit| edit.0), version("theirs", |edit| edit.1));
            let merged = merge(&version("", |_| 9), &mine, &theirs);
            for (own, result) in [(mine, side(&merged, true)), (theirs, side(&merged, false))] {
                let has = |text: &str, line: &str| text.lines().any(|own| own == line);
                prop_assert!(own.lines().all(|line| line.starts_with("base") || has(&result, line)));
                prop_assert!(result.lines().all(|line| !line.starts_with("base") || has(&own, line)));
            }
        }
    }

    #[test]
    fn neighbouring_lines_merge_and_the_same_line_conflicts() {
        assert_eq!(side(&merge("a\nb\nc\n", "A\nb\nc\n", "a\nB\nc\n"), false), "A\nB\nc\n");
        assert!(
            merge("a\n", "b\n", "c\n")
                .contains(&Merged::Conflict { mine: "b\n".to_owned(), theirs: "c\n".to_owned() })
        );
    }

    #[test]
    fn an_offset_follows_its_line() {
        let mut offset = "a\n한".len();
        follow_offsets("a\n한글\nz\n", "new\na\n한글\nZ\n", [&mut offset]);
        assert_eq!(offset, "new\na\n한".len());
    }
}
