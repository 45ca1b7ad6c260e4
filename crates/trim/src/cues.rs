//! The words that tell what a line is about.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use ctxpane_text::Anchors;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    /// An exit status follows.
    Status,
    /// A step or the whole run has failed.
    Verdict,
    /// Seldom written unless something broke.
    Crash,
    /// A strong sign in capitals, before a colon, or as the end of a type's name. Otherwise weak.
    Failure,
    Symptom,
    Hint,
    Warning,
    Success,
    /// The name of a structured log's level field.
    Level,
}

/// In any letter case, with `|` between them.
const CUES: [(Cue, &str); 9] = [
    (
        Cue::Status,
        "exited with|exit code|exit status|exit value|exitcode|non-zero code|return code|returned code\
         |exited (|종료 코드|종료코드",
    ),
    (
        Cue::Verdict,
        "##[error]|build failed|build failure|job failed|finished: failure|failure: build|make: ***\
         |]: ***|elifecycle|did not complete successfully|test result: failed|could not compile\
         |no output has been received|has been terminated|exceeded the maximum|application failed to start\
         |application run failed|빌드 실패|빌드에 실패|배포 실패",
    ),
    (
        Cue::Crash,
        "traceback|panicked|panic:|caused by|segmentation fault|sigsegv|sigabrt|core dumped|out of memory\
         |oomkilled|fatal|unhandled|uncaught|stack trace|stacktrace|backtrace|what went wrong|aborted\
         |addresssanitizer|threadsanitizer|leaksanitizer|memorysanitizer|data race|deadlock|no space left|치명적|심각",
    ),
    (
        Cue::Failure,
        "errors|error|err!|exceptions|exception|failures|failure|failed|failing|fails|fail|critical|severe",
    ),
    (
        Cue::Symptom,
        "no such file|not found|cannot find|can't find|could not find|couldn't find|undefined reference\
         |permission denied|connection refused|timed out|not ok |assertion|unable to|does not exist\
         |✖|✗|✘|✕|❌|●|⨯|❯|오류|에러|실패|예외|수 없습니다|수 없음|않습니다|거부|시간 초과|타임아웃",
    ),
    (
        Cue::Hint,
        "cannot|can't|could not|couldn't|invalid|unexpected|expected|actual|received|missing|denied|refused\
         |timeout|undefined|unknown|unresolved|unsupported|unrecognized|unauthorized|forbidden|illegal|mismatch\
         |assert|killed|conflict|not allowed|not defined|must be|too many|too long|problem|problems|violation\
         |broken|wrong|bad|incorrect|없습니다|없음|잘못|중단|초과|누락",
    ),
    (Cue::Warning, "warnings|warning|warn|deprecated|경고"),
    (
        Cue::Success,
        "✓|✔|√|... ok|passed|pass|succeeded|successful|successfully|success|skipped|xfail|=== run|downloading\
         |downloaded|installing|installed|compiling|fetching|unpacking|checking|copying|resolving|building\
         |성공|완료|정상",
    ),
    (Cue::Level, "level|severity|levelname|lvl"),
];

fn spellings(is_wanted: fn(Cue) -> bool) -> (Vec<Cue>, Vec<String>) {
    let rows = CUES.iter().filter(|(cue, _)| is_wanted(*cue));
    let spellings = rows.flat_map(|&(cue, words)| {
        let decomposed =
            words.split('|').filter(|word| !word.is_ascii()).map(ctxpane_text::decomposed);
        words.split('|').map(str::to_owned).chain(decomposed).map(move |word| (cue, word))
    });
    spellings.unzip()
}

pub(crate) fn in_line(line: &str) -> impl Iterator<Item = (Cue, Range<usize>)> {
    static ALL: LazyLock<(Vec<Cue>, AhoCorasick)> = LazyLock::new(|| {
        let (cues, words) = spellings(|_| true);
        let searcher = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .match_kind(MatchKind::LeftmostLongest)
            .kind(Some(AhoCorasickKind::DFA))
            .build(words);
        (cues, searcher.expect("a small table"))
    });
    ALL.1.find_iter(line).map(|found| (ALL.0[found.pattern()], found.range()))
}

/// The places that may belong to a line about a failure.
pub(crate) fn alarms(text: &str) -> impl Iterator<Item = usize> {
    static ALARMS: LazyLock<Anchors> = LazyLock::new(|| {
        let (_, mut words) = spellings(|cue| !matches!(cue, Cue::Hint | Cue::Success | Cue::Level));
        // Levels that have names are among those words already.
        words.extend(
            [4, 5, 6]
                .into_iter()
                .flat_map(|tens| ["", " "].map(|space| format!("level\":{space}{tens}0"))),
        );
        words.extend(["=err", "\"err\"", "=panic", "\"panic\"", "emergency"].map(str::to_owned));
        Anchors::new(words)
    });
    let bytes = text.as_bytes();
    let is_in_a_name = move |found: &Range<usize>| {
        bytes[found.start].is_ascii_lowercase()
            && bytes[..found.start].last().is_some_and(|before| b"_/-".contains(before))
    };
    ALARMS.find(text).filter(move |(_, found)| !is_in_a_name(found)).map(|(_, found)| found.start)
}
