//! Numbers with their units, so that 60초 equals 1 minute and differs from 60 minutes.

use std::sync::LazyLock;

use foldhash::HashSet;

use crate::reading::words::{Shape, Word, entries};

#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    Amount {
        value: f64,
        unit: Option<(Dimension, f64)>,
    },
    /// A version, an address, a date or a colour, which equals only itself.
    Literal(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Time,
    Bytes,
    Share,
    Frequency,
    Length,
    /// Its size is 24 for a time that is known to be before or after noon, and else 12.
    Clock,
    Weekday,
    Month,
    Setting,
}

use Dimension::*;

/// A Korean unit may be followed by a particle, so the longer ones come first.
const UNITS: [(&str, Dimension, f64); 26] = [
    ("ms msec millisecond milliseconds 밀리초", Time, 0.001),
    ("s sec secs second seconds 초", Time, 1.0),
    ("m min mins minute minutes 분", Time, 60.0),
    ("h hr hrs hour hours 시간", Time, 3_600.0),
    ("d day days 일", Time, 86_400.0),
    ("week weeks 주", Time, 604_800.0),
    ("month months 개월 달", Time, 2_628_000.0),
    ("year years 년", Time, 31_536_000.0),
    ("b byte bytes 바이트", Bytes, 1.0),
    ("kb kib kilobytes 킬로바이트", Bytes, 1_024.0),
    ("mb mib mi meg megs megabyte megabytes 메가", Bytes, 1_048_576.0),
    ("gb gib gi gig gigs gigabyte gigabytes 기가", Bytes, 1_073_741_824.0),
    ("tb tib terabyte terabytes 테라", Bytes, 1_099_511_627_776.0),
    ("% percent 퍼센트 프로", Share, 0.01),
    ("bp bps", Share, 1e-4),
    ("hz", Frequency, 1.0),
    ("khz", Frequency, 1e3),
    ("mhz", Frequency, 1e6),
    ("mm 밀리미터", Length, 0.001),
    ("cm 센티", Length, 0.01),
    ("km kilometres kilometers 킬로미터", Length, 1e3),
    ("mile miles 마일", Length, 1_609.344),
    ("inch inches 인치", Length, 0.0254),
    ("metres meters 미터", Length, 1.0),
    ("am pm 시", Clock, 1.0),
    ("월", Month, 1.0),
];
const MULTIPLES: [(&str, f64); 6] = [
    ("hundred 백", 1e2),
    ("k thousand 천", 1e3),
    ("만", 1e4),
    ("million 백만", 1e6),
    ("천만", 1e7),
    ("억", 1e8),
];
/// "One" and 한 are left out: they seldom count anything.
const ENGLISH_NUMBERS: &str = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const ENGLISH_TENS: &str = "thirty forty fifty sixty seventy eighty ninety";
const KOREAN_NUMBERS: &str = "두 세 네 다섯 여섯 일곱 여덟 아홉 열 열한 열두 열세 열네 열다섯";
const KOREAN_COUNTERS: &str = "개 번 명 줄 칸 장 배 대 자리 단계 글자 가지 건 시간 달";
const PERIODS: [(&str, f64); 5] =
    [("이틀", 2.0), ("사흘", 3.0), ("일주일", 7.0), ("열흘", 10.0), ("보름", 15.0)];
const WEEKDAYS: [&str; 7] = [
    "monday 월요",
    "tuesday 화요",
    "wednesday 수요일",
    "thursday 목요",
    "friday 금요",
    "saturday 토요",
    "sunday 일요",
];
/// Words of which a setting takes one, so that another in its place changes it as another number does.
const SETTINGS: [&str; 13] = [
    "english 영어 영문",
    "korean 한국어 한글 국문",
    "japanese 일본어",
    "chinese 중국어",
    "red 빨간 빨강 적색",
    "orange 주황",
    "yellow 노란 노랑",
    "green 초록 녹색",
    "blue 파란 파랑 청색",
    "purple 보라색",
    "pink 분홍",
    "grey gray 회색",
    "black 검은 검정",
];
const MONTHS: &str =
    "january february march april - june july august september october november december";

fn names(list: &str, word: &str) -> bool {
    entries(list).any(|name| {
        if name[0].is_ascii() {
            name.eq_ignore_ascii_case(word.as_bytes())
        } else {
            word.as_bytes().starts_with(name)
        }
    })
}

fn place_in(list: &str, word: &str) -> Option<f64> {
    entries(list)
        .position(|own| own.eq_ignore_ascii_case(word.as_bytes()))
        .map(|place| place as f64)
}

/// Nearly every word is told from a named quantity by its first three bytes alone.
fn may_name_quantity(word: &str) -> bool {
    static STARTS: LazyLock<HashSet<[u8; 3]>> = LazyLock::new(|| {
        let lists =
            [ENGLISH_NUMBERS, ENGLISH_TENS, KOREAN_NUMBERS, MONTHS, "half twice"].into_iter();
        let lists = lists.chain(WEEKDAYS).chain(SETTINGS).chain(PERIODS.map(|(name, _)| name));
        lists.flat_map(entries).filter_map(|name| name.first_chunk().copied()).collect()
    });
    word.as_bytes()
        .first_chunk::<3>()
        .is_some_and(|start| STARTS.contains(&start.map(|byte| byte.to_ascii_lowercase())))
}

impl Quantity {
    /// The quantity that the words start with, and how many of them it takes.
    pub fn read(before: &[Word<'_>], words: &[Word<'_>]) -> Option<(Self, usize)> {
        let (quantity, taken) = Self::unsigned(before.last(), words)?;
        let is_apart =
            |sign: &Word<'_>| before.iter().nth_back(1).is_none_or(|word| word.end() < sign.start);
        let is_negative = before.len() > 1
            && before.last().is_some_and(|sign| {
                sign.text == "-" && sign.end() == words[0].start && is_apart(sign)
            });
        Some(match quantity {
            Self::Amount { value, unit: Some((Clock, _)) } => {
                (clock(value, before.last(), &words[..taken]), taken)
            }
            Self::Amount { value, unit } if is_negative => {
                (Self::Amount { value: -value, unit }, taken)
            }
            other => (other, taken),
        })
    }

    fn unsigned(before: Option<&Word<'_>>, words: &[Word<'_>]) -> Option<(Self, usize)> {
        let (first, next) = (words[0], words.get(1).map_or("", |next| next.text));
        let text = first.text.trim_matches('`');
        let amount = |value, dimension, size| {
            Some((Self::Amount { value, unit: Some((dimension, size)) }, 1))
        };
        let (value, attached) = match first.shape {
            Shape::Mark | Shape::Quotation => return None,
            Shape::Latin if text.starts_with('v') && is_literal(text) => {
                return Some((Self::Literal(text[1..].to_owned()), 1));
            }
            Shape::Latin if first.is_in("one single") && counts_something(before, words.get(1)) => {
                (1.0, "")
            }
            Shape::Hangul if let Some(number) = sino_korean(text, next) => number,
            Shape::Latin | Shape::Hangul if !may_name_quantity(text) => return None,
            Shape::Number | Shape::Code => match figure(text) {
                Some(figure) => figure,
                None => {
                    return is_literal(text).then(|| {
                        (Self::Literal(text.trim_start_matches(['v', '#']).to_lowercase()), 1)
                    });
                }
            },
            _ if let Some(day) =
                WEEKDAYS.iter().position(|day| names(day, text.trim_end_matches('s'))) =>
            {
                return amount(day as f64, Weekday, 1.0);
            }
            _ if let Some(place) = SETTINGS.iter().position(|setting| names(setting, text)) => {
                return amount(place as f64, Setting, 1.0);
            }
            Shape::Hangul
                if let Some(&(_, days)) =
                    PERIODS.iter().find(|(name, _)| text.starts_with(name)) =>
            {
                return amount(days, Time, 86_400.0);
            }
            Shape::Hangul => {
                let counts = |(number, value): (&str, u8)| {
                    Some((f64::from(value), text.strip_prefix(number)?)).filter(|&(_, rest)| {
                        names(KOREAN_COUNTERS, if rest.is_empty() { next } else { rest })
                    })
                };
                KOREAN_NUMBERS.split(' ').zip(2..).find_map(counts)?
            }
            Shape::Latin
                if first.is_in("half")
                    && let Some(at) = words
                        .iter()
                        .take(3)
                        .position(|word| word.is_in("second minute hour day")) =>
            {
                let &(_, dimension, size) =
                    UNITS.iter().find(|(list, ..)| names(list, words[at].text))?;
                return Some((Self::Amount { value: 0.5, unit: Some((dimension, size)) }, at + 1));
            }
            Shape::Latin if let Some(month) = place_in(MONTHS, text) => {
                return amount(month + 1.0, Month, 1.0);
            }
            Shape::Latin => {
                let (word, rest) = text.split_once('-').unwrap_or((text, ""));
                (
                    place_in(ENGLISH_NUMBERS, word)
                        .map(|place| place + 2.0)
                        .or(place_in(ENGLISH_TENS, word).map(|place| place * 10.0 + 30.0))
                        .or(word.eq_ignore_ascii_case("twice").then_some(2.0))?,
                    rest,
                )
            }
        };
        let (mut value, mut taken) = (value, 1);
        let following = |taken: usize| words.get(taken).map_or("", |word| word.text);
        let mut after =
            if attached.is_empty() { following(1) } else { attached.trim_start_matches('-') };
        // 만 is also the particle for "only", but then it ends the word and a small number does not take it.
        if let Some(&(_, multiple)) = MULTIPLES
            .iter()
            .rfind(|(list, _)| names(list, after))
            .filter(|_| value < 1e3 && !after.starts_with("만큼"))
        {
            (value, taken) = (value * multiple, 1 + usize::from(attached.is_empty()));
            after = following(taken);
        }
        let unit = UNITS
            .iter()
            .find(|(list, ..)| names(list, after))
            .map(|&(_, dimension, size)| (dimension, size));
        let is_counted =
            unit.is_some() || first.shape == Shape::Hangul || names(KOREAN_COUNTERS, after);
        taken += usize::from(is_counted && (attached.is_empty() || taken > 1));
        let unit = unit.or(text.contains(':').then_some((Clock, 1.0)));
        Some((Self::Amount { value, unit }, taken.min(words.len())))
    }

    /// Adds the smaller part that follows it, as in 1분 30초 or 3만 5천.
    pub fn absorb(&mut self, rest: &Self) -> bool {
        let (Self::Amount { value, unit }, Self::Amount { value: more, unit: its }) = (self, rest)
        else {
            return false;
        };
        *value += match (*unit, *its) {
            (Some((Time, size)), Some((Time, smaller))) if smaller < size => more * smaller / size,
            (Some((Clock, _)), Some((Time, smaller))) => more * smaller / 3_600.0,
            (None, None) if *value % 1e4 == 0.0 && more < value && more % 1e2 == 0.0 => *more,
            _ => return false,
        };
        true
    }

    pub fn equals(&self, other: &Self) -> bool {
        let is_close = |a: f64, b: f64| (a - b).abs() <= a.abs() * 1e-9;
        match (self, other) {
            (Self::Amount { value: a, unit: own }, Self::Amount { value: b, unit: others }) => {
                match (*own, *others) {
                    (Some((Clock, own)), Some((Clock, other))) => {
                        is_close(a % own.min(other), b % own.min(other))
                    }
                    (Some((own, size)), Some((other, other_size))) => {
                        own == other && is_close(a * size, b * other_size)
                    }
                    (Some((Weekday | Month | Setting, _)), None)
                    | (None, Some((Weekday | Month | Setting, _))) => false,
                    (Some((_, size)), None) => is_close(*a, *b) || is_close(a * size, *b),
                    (None, Some((_, size))) => is_close(*a, *b) || is_close(*a, b * size),
                    (None, None) => is_close(*a, *b),
                }
            }
            _ => self == other,
        }
    }

    /// Whether one could stand in the other's place.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Amount { unit: Some((own, _)), .. },
                Self::Amount { unit: Some((other, _)), .. },
            ) => own == other,
            (Self::Amount { unit: Some((Weekday | Month | Setting, _)), .. }, _)
            | (_, Self::Amount { unit: Some((Weekday | Month | Setting, _)), .. }) => false,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

fn clock(hours: f64, before: Option<&Word<'_>>, words: &[Word<'_>]) -> Quantity {
    let says = |english: &str, korean: &str| {
        before.is_some_and(|word| word.is_in(korean))
            || words.iter().any(|word| word.text.to_lowercase().ends_with(english))
    };
    let (value, size) = match () {
        () if says("pm", "오후 저녁") => (hours % 12.0 + 12.0, 24.0),
        () if says("am", "오전 새벽 아침") => (hours % 12.0, 24.0),
        () if hours > 12.99 || words[0].text.starts_with('0') => (hours, 24.0),
        () => (hours, 12.0),
    };
    Quantity::Amount { value, unit: Some((Clock, size)) }
}

/// "One worker", and not "this one" or "one of them".
fn counts_something(before: Option<&Word<'_>>, next: Option<&Word<'_>>) -> bool {
    const NO_NOUNS: &str = "of more last thing is was that for to in on and or we i you by at with";
    before.is_none_or(|word| !word.is_in("this that the no which each other any new old"))
        && next.is_some_and(|word| word.shape == Shape::Latin && !word.is_in(NO_NOUNS))
}

/// 삼십 or 삼만오천, where a unit follows, with the rest of the word.
fn sino_korean<'a>(word: &'a str, next: &str) -> Option<(f64, &'a str)> {
    let rest = word.trim_start_matches(|c| "일이삼사오육칠팔구십백천만".contains(c));
    let digits = &word[..word.len() - rest.len()];
    if digits.len() < 6
        || !digits.contains(['십', '백', '천', '만'])
        || !names("초 분 시간 원 개 명 건 회 퍼센트", if rest.is_empty() { next } else { rest })
    {
        return None;
    }
    let (mut total, mut group, mut digit) = (0.0, 0.0, 0.0_f64);
    for c in digits.chars() {
        match ("일이삼사오육칠팔구".find(c), "십백천".find(c)) {
            (Some(at), _) => digit = (at / 3 + 1) as f64,
            (_, Some(at)) => {
                group += std::mem::take(&mut digit).max(1.0) * 10_f64.powi(at as i32 / 3 + 1)
            }
            _ => total += (std::mem::take(&mut group) + std::mem::take(&mut digit)).max(1.0) * 1e4,
        }
    }
    Some((total + group + digit, rest))
}

/// A number's value, and the letters written onto it.
fn figure(text: &str) -> Option<(f64, &str)> {
    let letters = text.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '-' || c == '/');
    let (digits, unit) = (letters.replace([',', '_'], ""), &text[letters.len()..]);
    if let Some((hours, minutes)) = digits.split_once(':').filter(|(_, minutes)| minutes.len() == 2)
    {
        return Some((hours.parse::<f64>().ok()? + minutes.parse::<f64>().ok()? / 60.0, unit));
    }
    // 3.10 is a version, and not 3.1.
    let is_version = digits.split_once('.').is_some_and(|(whole, part)| {
        whole != "0" && part.len() == 2 && part.ends_with('0') && part != "00" && part != "50"
    });
    Some((
        digits
            .parse()
            .ok()
            .filter(|_| text.starts_with(|c: char| c.is_ascii_digit()) && !is_version)?,
        unit,
    ))
}

fn is_literal(text: &str) -> bool {
    let rest = text.trim_start_matches('v');
    rest.starts_with(|c: char| c.is_ascii_digit()) && !rest.contains(' ')
        || text
            .strip_prefix('#')
            .is_some_and(|colour| colour.bytes().all(|byte| byte.is_ascii_hexdigit()))
}
