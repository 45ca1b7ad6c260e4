mod decisions;
mod features;
mod memory;
mod progress;

use ctxpane_documents::Selector;

fn now() -> jiff::ZonedDateTime {
    jiff::civil::date(2027, 1, 5).at(9, 30, 0, 0).in_tz("UTC").unwrap()
}

fn named(name: &str) -> Selector {
    Selector::Named(name.to_owned())
}

fn some(words: &str) -> Option<String> {
    Some(words.to_owned())
}

/// Words that would be structure if they were written out as they are.
const UNRULY: &str =
    r"(a|한글| |\n|\n## 2026-01-01 |\n```|\n- |\||<!--|-->|\[|\]|\(|\)|\\|\*\*|`|\x22|---){0,8}";

/// Lines of all the forms that the readers know, in any order.
const JUMBLE: &str = r"((#{1,3} |- |  - |\| |\[|=== |\*\*|```|<!--|)(D-1|2026-01-02|Session 2|Why: |\*\*상태\*\*: |결정|대체됨|\[a\]\(b\.md\)|\[\[c\]\]|~~| — | \| |---|\(|\)|:| |가){0,4}\n){0,10}";
