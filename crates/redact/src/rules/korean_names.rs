//! Korean names. Many ordinary words share their shape, so the less marks one, the more typical it must be.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashSet;

use super::Found;
use crate::Kind;
use crate::around::{Around, is_hangul};

static COMMON_FAMILIES: LazyLock<Syllables> =
    LazyLock::new(|| Syllables::of("김이박최정강조윤장임한오서신권황안송류전홍"));
static OTHER_FAMILIES: LazyLock<Syllables> = LazyLock::new(|| {
    Syllables::of(
        "고문양손배백허유남심노하곽성차주우구민나진지엄채원천방공현함변염여추도소석선설마길연위표명기반라왕금옥육인맹제모탁국어은편용예봉",
    )
});
const LONG_FAMILIES: &str = "남궁 황보 제갈 선우 독고 사공 서문";
/// The syllables that given names most often start and end with, and those that they also use.
static USUAL_FIRST: LazyLock<Syllables> = LazyLock::new(|| {
    Syllables::of(
        "민서지현수준영은재성태혜예도승하유윤진정경동상소주다채시우종미선희세연병광창용철",
    )
});
static USUAL_LAST: LazyLock<Syllables> =
    LazyLock::new(|| Syllables::of("준연우훈희호아빈진석경윤환미영현민수혁철숙은욱규섭"));
static ALSO_GIVEN: LazyLock<Syllables> = LazyLock::new(|| {
    Syllables::of(
        "가강건겸관교구국권균근금기길나남내노누늘단담대덕두라란람랑래련렬령록룡률리린림만명모목무문배백범별보복봄봉비사산새샘설솔송숙순슬식신안애양언엽옥온완요운웅원율의이익인일임자장중찬천초춘충치택표풍필학한해향헌형홍화효휘흥솜름결말롬늬슬빛찬분례점로롱",
    )
});
static TITLES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "님 씨 쌤 책임 선임 수석 주임 대리 과장 차장 부장 팀장 실장 이사 상무 전무 대표 사장 사원 매니저 프로 연구원 교수 박사 선생 \
    고객 회원 기사 변호사 파트장 그룹장 본부장 센터장 원장 소장 인턴 환자 학생".split(' ').collect()
});
static PARTICLES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "이 가 은 는 을 를 의 과 와 도 에게 한테 께 께서 이가 이는 이랑 랑 입니다 이고 이라고 라고 이에요 예요 에게서 한테서".split(' ').collect()
});
/// Ordinary words that have the shape of a name.
static NOT_NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "이미지 이사장 이사진 이용자 이용시 이정표 이하의 이상의 이상한 이상은 이하은 이동시 이동식 이중화 이진수 이진화 이야기 이대로 \
    정상화 정규화 정규식 정형화 정의한 정리한 정수형 정해진 정상인 정한수 정의역 정지선 안정성 안정화 안전성 안내문 안내자 유연성 유효성 유지한 유용한 \
    최소한 최소화 최대한 최대화 최신화 최우선 최우수 최상위 최종안 조정자 조영제 신기한 신규자 신중한 임의의 임원진 장기화 장애인 전문가 전문성 전용선 \
    전주시 강원도 강남구 강동구 강서구 서비스 서대문 한국인 한국은 한국의 오래된 오승인 권한은 권한의 권한이 송신자 송수신 고도화 고성능 고의성 \
    구성원 구현한 구현의 기술자 기대한 기본형 기준선 문자열 배민은 변경한 선언한 성공한 소유자 소비자 소유권 연구원 연관성 인기도 주문자 주기성 \
    지원자 지연은 지정한 지원한 진정한 차용증 하나은 현재의 현대화 표준화 명세서 도우미 공유한 공용의 방문자 사용자 운영자 모두의 제안자 제조사 용의자 \
    표현식 조지아 최선수 최소수 최대수 유일성 여기서 조회수 전환율 이자율 이용률 신용도 정확도 최고가 인원수 주문수 방문수 임계값".split(' ').collect()
});

static NOUNS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "이름 이미 이유 이번 이전 이상 이하 이동 신규 신입 신청 기록 기존 기본 기타 한글 한국 안내 공유 공지 정보 정상 정지 정의 전체 전송 \
    우리 임시 오류 성공 성명 진행 주문 주소 조회 배송 문의 장애 서버 권한 최근 최신 최종 고객 선택 변경 유지 지정 지원 인증 연결 모든 우수 기준 변환 문서".split(' ').collect()
});

/// A set that is asked about every Korean word.
struct Syllables(Vec<bool>);

impl Syllables {
    fn of(list: &str) -> Self {
        let mut members = vec![false; ('가'..='힣').count()];
        list.chars().for_each(|syllable| members[syllable as usize - '가' as usize] = true);
        Self(members)
    }

    fn contains(&self, character: char) -> bool {
        self.0.get((character as usize).wrapping_sub('가' as usize)) == Some(&true)
    }
}

/// What stands around a word to say that it is a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evidence {
    /// A person's field, or an honorific.
    Certain,
    /// A field that may be a person's, or a record of one.
    Likely,
    Title,
    /// A label with no sign after it.
    Sentence,
    None,
}

/// From 0 to 4, or `None` if it starts with no family name.
pub(crate) fn typicality(name: &str) -> Option<usize> {
    let is_long = name.len() == 12 && name.get(..6)?.is_among(LONG_FAMILIES);
    let mut syllables = name.chars().skip(usize::from(is_long));
    let (family, first) = (syllables.next()?, syllables.next()?);
    let is_common = is_long || COMMON_FAMILIES.contains(family);
    if !is_common && !OTHER_FAMILIES.contains(family) || name.len() > 9 && !is_long {
        return None;
    }
    let last = syllables.next().unwrap_or(first);
    let signs = [
        is_common,
        is_given(first) && is_given(last),
        is_long || USUAL_FIRST.contains(first),
        USUAL_LAST.contains(last),
    ];
    Some(signs.into_iter().filter(|&sign| sign).count())
}

fn is_given(syllable: char) -> bool {
    [&USUAL_FIRST, &USUAL_LAST, &ALSO_GIVEN].iter().any(|list| list.contains(syllable))
}

fn is_name(name: &str, evidence: Evidence) -> bool {
    let Some(typicality) = typicality(name) else { return false };
    let is_typical = match (evidence, name.len()) {
        (Evidence::Certain, 9..) => {
            typicality >= 1 || !name.ends_with(['자', '들', '팀', '장', '원', '사'])
        }
        (Evidence::Certain, _) => typicality >= 2,
        (Evidence::Likely, 9..) => {
            (typicality >= 2 || name.chars().skip(1).all(is_given))
                && !name.ends_with(['팀', '과', '부', '실', '점', '시', '구', '중', '됨', '함'])
        }
        (Evidence::Likely | Evidence::Title, ..9) => {
            typicality >= 2
                && name.ends_with(|last| USUAL_LAST.contains(last) || "웅솔건찬".contains(last))
        }
        (Evidence::Title, _) => {
            typicality >= 2
                || name.chars().skip(1).all(is_given)
                    && !name.ends_with(['한', '이', '가', '도', '의', '인', '은', '로'])
        }
        (Evidence::Sentence, 9..) => {
            typicality >= 3
                || typicality == 2
                    && name.starts_with(|family| COMMON_FAMILIES.contains(family))
                    && !name.ends_with(['나', '한', '이', '가', '도', '의', '시'])
        }
        (Evidence::None, 9..) => typicality == 4,
        _ => false,
    };
    let is_noun = || {
        NOUNS.contains(&name[..6])
            && (name.len() == 6
                || name[6..].is_among("은 는 이 가 을 를 의 도 임 된 한 중 시 서 어 자 화"))
    };
    is_typical
        && (!is_noun() || evidence == Evidence::Certain && typicality == 4)
        && !NOT_NAMES.contains(name)
        && !TITLES.contains(name)
        && !TITLES.contains(&name[3..])
}

fn title_evidence(word: &str) -> Option<Evidence> {
    let fits = |rest: &str| rest.is_empty() || rest.starts_with('님') || PARTICLES.contains(rest);
    let is_title = [3, 6, 9]
        .into_iter()
        .filter_map(|length| word.split_at_checked(length))
        .any(|(title, rest)| TITLES.contains(title) && fits(rest));
    if !is_title {
        return None;
    }
    let is_rank = word.contains(['님', '씨', '쌤']) || word.get(3..6) == Some("장");
    Some(if word.starts_with('님') {
        Evidence::Certain
    } else if is_rank {
        Evidence::Likely
    } else {
        Evidence::Title
    })
}

pub(super) fn word_at(text: &str, at: usize) -> &str {
    let syllables = text[at..].chars().take(10).take_while(|&c| is_hangul(c)).count();
    &text[at..at + 3 * syllables]
}

/// The name that a word starts with, if it does.
pub(super) fn at(text: &str, word: Range<usize>, evidence: Evidence) -> Found {
    typicality(text.get(word.start..word.start + 6)?)
        .or_else(|| text[word.clone()].starts_with(['독', '사']).then_some(0))?;
    let length = [12, 9, 6].into_iter().filter(|&length| length <= word.len()).find(|&length| {
        let (name, rest) = text[word.clone()].split_at(length);
        if typicality(name).is_none() {
            return false;
        }
        let next = if rest.is_empty() && text.byte(word.end) == b' ' {
            word_at(text, word.end + 1)
        } else {
            rest
        };
        let is_greeting =
            rest == "입니다" && text[..word.start].trim_end().ends_with(['팀', '부', '실', '당']);
        let by_title = if is_greeting { Some(Evidence::Likely) } else { title_evidence(next) };
        let by_title = by_title.filter(|&by| {
            length > 6 || by != Evidence::Title && (rest.is_empty() || rest.starts_with('님'))
        });
        // With nothing after it, the last syllable may itself be a particle.
        let is_whole = if rest.is_empty() {
            evidence != Evidence::None || !name.ends_with('은')
        } else {
            length > 6 && PARTICLES.contains(rest)
        };
        by_title.is_some_and(|evidence| is_name(name, evidence))
            || is_whole && is_name(name, evidence)
    })?;
    Some((Kind::Name, word.start..word.start + length))
}
