//! Dates as people write them, and how to write another in the same way.

use std::ops::Range;

use jiff::civil::{self, DateTime};

use crate::pattern;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH: &str =
    r"(?<name>(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]{0,6})\.?";

#[derive(Clone, Debug)]
pub(crate) struct Date {
    pub range: Range<usize>,
    /// `None` for one such as 03/04/2026, which could be either of two days.
    pub when: Option<DateTime>,
    /// For `strftime`.
    format: String,
}

impl Date {
    /// The first one in that part of the text.
    pub fn find(text: &str, within: Range<usize>) -> Option<Self> {
        let part = &text[within.clone()];
        if !part.contains("20") {
            return None;
        }
        let forms = [
            // A unit such as 년 is up to three letters long where Hangul is decomposed.
            pattern!(
                r"(?<year>20[0-9]{2})(?:[-./] ?|[\p{Hangul}年]{1,3} ?)(?<month>[0-9]{1,2})(?:[-./] ?|[\p{Hangul}月]{1,3} ?)(?<day>[0-9]{1,2})(?:일|日|\u{110b}\u{1175}\u{11af})?"
            ),
            pattern!(
                r"(?-u:\b)",
                MONTH,
                r" (?<day>[0-9]{1,2})(?:st|nd|rd|th)?,? (?<year>20[0-9]{2})"
            ),
            pattern!(r"(?-u:\b)(?<day>[0-9]{1,2})[ -]", MONTH, r",?[ -](?<year>20[0-9]{2})"),
            pattern!(
                r"(?-u:\b)(?<day>[0-9]{1,2})[-./](?<month>[0-9]{1,2})[-./](?<year>20[0-9]{2})"
            ),
        ];
        let (form, found) = forms
            .iter()
            .enumerate()
            .filter_map(|(form, regex)| Some((form, regex.captures(part)?)))
            .min_by_key(|(_, found)| found.get_match().start())?;
        let whole = found.get_match().range();
        let number = |name| found.name(name).and_then(|digits| digits.as_str().parse::<i8>().ok());
        let named = found.name("name").and_then(|name| {
            MONTHS.iter().position(|month| name.as_str()[..3].eq_ignore_ascii_case(month))
        });
        let (mut month, mut day) =
            (number("month").or(named.map(|index| index as i8 + 1))?, number("day")?);
        let has_dots = part[whole.clone()].contains('.');
        let is_month_first = form == 3 && !has_dots && day <= 12;
        let is_sure = !is_month_first || month > 12 || month == day;
        if is_month_first {
            (month, day) = (day, month);
        }
        let date = civil::Date::new(found["year"].parse().ok()?, month, day).ok()?;

        let mut parts: Vec<_> = ["year", "month", "name", "day"]
            .into_iter()
            .filter_map(|name| Some((found.name(name)?, name)))
            .collect();
        parts.sort_by_key(|(part, _)| part.start());
        let is_padded =
            !part[whole.clone()].contains(' ') && parts.iter().all(|(part, _)| part.len() > 1);
        let (mut format, mut copied) = (String::new(), whole.start);
        for (found, name) in parts {
            format += &part[copied..found.start()];
            format += match (name, (name == "month") != is_month_first, is_padded) {
                ("year", ..) => "%Y",
                ("name", ..) if found.len() > 3 => "%B",
                ("name", ..) => "%b",
                (_, true, true) => "%m",
                (_, true, false) => "%-m",
                (_, false, true) => "%d",
                (_, false, false) => "%-d",
            };
            copied = found.end();
        }
        format += &part[copied..whole.end];

        let clock = pattern!(r"^(\.?[T ])([01]?[0-9]|2[0-3]):([0-5][0-9])(?::([0-5][0-9])(?:\.[0-9]+)?)?(Z| UTC|[+-][0-9]{2}:?[0-9]{2})?").captures(&part[whole.end..]);
        let mut time = civil::Time::midnight();
        if let Some(clock) = &clock {
            let unit = |group| {
                clock.get(group).and_then(|digits| digits.as_str().parse().ok()).unwrap_or(0)
            };
            time = civil::time(unit(2), unit(3), unit(4), 0);
            let zone = clock.get(5).map_or("", |zone| {
                if zone.as_str().starts_with(['+', '-']) { "%:z" } else { zone.as_str() }
            });
            format += &format!(
                "{}%H:%M{}{zone}",
                &clock[1],
                if clock.get(4).is_some() { ":%S" } else { "" }
            );
        }
        let end = whole.end + clock.map_or(0, |clock| clock.get_match().end());
        let format = if is_sure { format } else { "%Y-%m-%d".to_owned() };
        Some(Self {
            range: within.start + whole.start..within.start + end,
            when: is_sure.then(|| date.to_datetime(time)),
            format,
        })
    }

    /// `2026-03-01`, or the words as written where they could mean two days.
    pub fn day(&self, text: &str) -> String {
        self.when
            .map_or_else(|| text[self.range.clone()].to_owned(), |when| when.date().to_string())
    }

    /// `now` in the style of `model`.
    pub fn write(model: Option<&Self>, now: &jiff::ZonedDateTime) -> String {
        let format = model.map_or("%Y-%m-%d", |model| &model.format);
        if format.ends_with('Z') || format.ends_with("UTC") {
            now.timestamp().strftime(format).to_string()
        } else {
            now.strftime(format).to_string()
        }
    }
}

/// Whether a log has its newest entry at the top: by its dates, then its numbers, then its own word.
pub(crate) fn is_newest_first(
    dates: &[Option<DateTime>],
    numbers: &[Option<u64>],
    preface: &str,
) -> bool {
    fn lean<T: Ord + Copy>(keys: &[Option<T>]) -> isize {
        let known: Vec<T> = keys.iter().flatten().copied().collect();
        known.array_windows().map(|[a, b]| a.cmp(b) as isize).sum()
    }
    let says_so = || {
        pattern!(r"(?i)(newest|latest|recent)( \w+)? (first|on top)|at the top|reverse.chron|최신.{0,12}(위|상단|먼저)|최신순|맨 위에|最新.{0,4}上").is_match(&crate::folded(preface))
    };
    [lean(dates), lean(numbers)]
        .into_iter()
        .find(|&lean| lean != 0)
        .map_or_else(says_so, |lean| lean > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_is_read_and_written_again() {
        let now = civil::date(2027, 1, 5).at(8, 4, 9, 0).in_tz("UTC").unwrap();
        for (written, next) in [
            ("2026-03-14", "2027-01-05"),
            ("2026.03.14", "2027.01.05"),
            ("2026. 3. 14", "2027. 1. 5"),
            ("2026/3/14", "2027/1/5"),
            ("2026년 3월 14일", "2027년 1월 5일"),
            ("March 14, 2026", "January 5, 2027"),
            ("14 Mar 2026", "5 Jan 2027"),
            ("14.03.2026", "05.01.2027"),
            ("03/14/2026", "01/05/2027"),
            ("14/03/2026", "05/01/2027"),
            ("2026-03-14 09:30", "2027-01-05 08:04"),
            ("2026-03-14T09:30:00.123Z", "2027-01-05T08:04:09Z"),
        ] {
            let text = format!("[{written}] 세션");
            let date = Date::find(&text, 0..text.len()).unwrap();
            assert_eq!(
                (&text[date.range.clone()], date.day(&text).as_str()),
                (written, "2026-03-14")
            );
            assert_eq!(Date::write(Some(&date), &now), next);
        }
    }

    #[test]
    fn a_date_that_could_be_two_days_is_not_guessed() {
        assert_eq!(Date::find("03/04/2026", 0..10).unwrap().day("03/04/2026"), "03/04/2026");
        assert!(Date::find("v2026.13.40", 0..11).is_none());
    }
}
