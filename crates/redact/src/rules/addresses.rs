//! Postal addresses, to their last part.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashSet;
use regex::Regex;

use super::{Anchored, Found};
use crate::Kind;
use crate::around::{Around, REACH, is_digit, is_hangul};
use crate::fold::Folded;

/// Provinces, cities and the districts of the largest cities, without the syllables that say which.
const PLACES: &str = "서울 부산 대구 인천 광주 대전 울산 세종 경기 강원 충북 충남 전북 전남 경북 경남 제주 충청북 충청남 전라북 전라남 경상북 경상남 \
    수원 성남 고양 용인 부천 안산 안양 남양주 화성 평택 의정부 시흥 파주 김포 광명 군포 하남 오산 이천 양주 구리 안성 포천 의왕 여주 과천 \
    춘천 원주 강릉 속초 청주 충주 제천 천안 아산 서산 당진 공주 전주 군산 익산 목포 여수 순천 광양 나주 포항 경주 구미 경산 안동 김천 \
    창원 김해 진주 양산 거제 통영 서귀포 종로 용산 성동 광진 동대문 중랑 성북 강북 도봉 노원 은평 서대문 마포 양천 강서 구로 금천 영등포 \
    동작 관악 서초 강남 송파 강동 분당 수지 기흥 영통 일산동 일산서 해운대 수성 유성 연수 부평";

/// From a place's name: districts, a road or a neighbourhood, a number, and where in the building.
const KOREAN: &str = r"(?x)^
    [가-힣]+ (?:\ [가-힣]{1,6}[시군구읍면]){0,3}
    \ (?: [가-힣0-9.·]{1,12}(?:로|길) (?:\ ?[0-9]+[가-힣]?번?길)? | [가-힣0-9]{1,8}(?:동|리|가) )
    \ ?(?:산\ ?|지하\ ?)?[0-9]{1,5}(?:-[0-9]{1,4})?(?:번지)?
    (?: ,?\ ?(?:[가-힣A-Za-z0-9]{2,20}\ ){0,2}?(?:지하\ ?)?[A-Za-z]?[0-9]{1,5}(?:-[0-9]{1,4})?(?:동|호|층)
      | ,?\ [A-Z가나다라]동
      | \ ?\([가-힣0-9]+[동가리](?:,\ ?[가-힣A-Za-z0-9\ ]+)?\)
      | ,?\ [가-힣A-Za-z0-9]*(?:아파트|빌딩|타워|빌라|오피스텔)
    )*";

const ENGLISH: &str = r"(?x)
    (?-u:\b)[0-9]{1,5}[A-Za-z]?\ (?:(?:[A-Z][A-Za-z.']*|[0-9]+(?:st|nd|rd|th))\ ){1,4}
    (?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Drive|Dr|Lane|Ln|Court|Ct|Way|Place|Parkway|Pkwy|Terrace)(?-u:\b)
    (?:\.?\ [NS][EW](?-u:\b))?
    (?:\.?,?\ (?:Apt|Apartment|Suite|Ste|Unit|Floor|\#)\.?\ ?[0-9A-Z-]+)?
    (?:\.?,\ [A-Z][A-Za-z.]+(?:\ [A-Z][a-z]+){0,2}
       (?:,?\ [A-Z]{2}\ [0-9]{5}(?:-[0-9]{4})? | ,?\ [A-Z]{1,2}[0-9][0-9A-Z]?\ [0-9][A-Z]{2} | ,\ [A-Z]{2}(?-u:\b) | (?-u:\b)))?";

pub(super) const RULES: &[Anchored] = &[(
    " street| st,| st.| ave| road| rd,| rd.| boulevard| blvd| drive| dr,| lane| ln,| court| ct,| way| place| parkway| pkwy| terrace",
    english,
)];

pub(super) fn korean(text: &str, word: &Range<usize>) -> Found {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| PLACES.split(' ').collect());
    static ADDRESS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(KOREAN).expect("a valid pattern"));
    let name = (text.byte(word.end) == b' ').then(|| &text[word.clone()])?;
    let endings = ["특별자치시", "특별자치도", "특별시", "광역시", "특례시", "시", "도", "구"];
    let is_place = NAMES.contains(name)
        || endings
            .iter()
            .any(|ending| name.strip_suffix(ending).is_some_and(|name| NAMES.contains(name)));
    let address = is_place.then(|| ADDRESS.find(text.after(word.start, REACH)))??;
    let end = word.start + address.end();
    // As in "서울 기준으로 3개", which goes on to count something.
    let is_count = address.as_str().contains("으로 ")
        || is_digit(text.byte_before(end))
            && text[end..].starts_with([
                '개', '명', '건', '분', '시', '일', '회', '%', '대', '년', '월', '배',
            ]);
    (!is_count).then_some((Kind::Address, word.start..end))
}

fn english(text: &Folded<'_>, kind: Range<usize>) -> Found {
    static ADDRESS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(ENGLISH).expect("a valid pattern"));
    let before =
        text.byte(kind.start + 1).is_ascii_uppercase().then(|| text.before(kind.start, 48))?;
    let has_number = before.rsplit(' ').skip(1).take(4).any(|word| is_digit(word.byte(0)));
    let start = kind.start - before.len();
    let address = has_number.then(|| {
        ADDRESS.find_iter(text.after(start, REACH)).find(|address| address.end() > before.len())
    })??;
    Some((Kind::Address, start + address.start()..start + address.end()))
}

/// What a field calls an address is one if it has a street and a number, wherever it is.
pub(super) fn in_field(text: &str, value: Range<usize>) -> Found {
    let written = text[value.clone()].split(['|', ';', '<', '"', '\t', '=']).next()?;
    let words: Vec<_> = written.split(' ').collect();
    let is_korean_part = |word: &str| {
        word.contains(is_hangul)
            && word.ends_with(['로', '길', '동', '리'])
            && !word.ends_with("으로")
    };
    let is_unit = |word: &str| {
        is_digit(word.byte(0))
            && word
                .trim_end_matches(',')
                .ends_with(|c: char| c.is_ascii_digit() || "동호층".contains(c))
            && !word.contains([':', '.'])
    };
    let street = words
        .windows(2)
        .position(|pair| is_korean_part(pair[0]) && is_unit(pair[1]))
        .filter(|&street| street <= 4);
    let end = match street {
        Some(street) => {
            text.substr_range(
                words[street + 1..]
                    .iter()
                    .take(6)
                    .rfind(|word| is_unit(word))?
                    .trim_end_matches(','),
            )?
            .end
        }
        None => {
            let is_quoted = text.byte_before(value.start) == b'"';
            let is_street = words.len() >= 3
                && words.iter().any(|word| is_unit(word))
                && words.iter().filter(|word| word.starts_with(char::is_uppercase)).count() >= 2;
            (is_quoted && is_street).then_some(value.start + written.len())?
        }
    };
    Some((Kind::Address, value.start..end))
}
