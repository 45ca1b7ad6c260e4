//! Text to words, with code, numbers and quotations told apart.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Hangul,
    Latin,
    Number,
    /// An identifier, a path or anything in backticks.
    Code,
    Quotation,
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub start: usize,
    pub text: &'a str,
    pub shape: Shape,
}

impl Word<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it is one of the words in a list that spaces divide.
    pub fn is_in(&self, list: &str) -> bool {
        entries(list).any(|own| own.eq_ignore_ascii_case(self.text.as_bytes()))
    }

    pub fn ends_in(&self, list: &str) -> bool {
        self.shape == Shape::Hangul
            && entries(list).any(|ending| self.text.as_bytes().ends_with(ending))
    }
}

/// The words of a list that spaces divide. As bytes, this is several times faster than `str::split`.
pub fn entries(list: &str) -> impl DoubleEndedIterator<Item = &[u8]> {
    list.as_bytes().split(|&byte| byte == b' ')
}

pub fn is_hangul(c: char) -> bool {
    matches!(c, '가'..='힣' | 'ㄱ'..='ㅣ')
}

/// A syllable's first consonant, vowel and last consonant (0 for none), as Unicode numbers them.
pub fn letters(syllable: char) -> Option<(usize, usize, usize)> {
    let index = matches!(syllable, '가'..='힣').then(|| syllable as usize - '가' as usize)?;
    Some((index / 588, index % 588 / 28, index % 28))
}

/// With `quotes_whole`, what stands between quotation marks is one word.
pub fn words(text: &str, quotes_whole: bool) -> Vec<Word<'_>> {
    let (mut found, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let follows_letter = text[..start].ends_with(char::is_alphanumeric);
        let (bytes, shape) = match first {
            _ if first.is_whitespace() || first == '*' => {
                start += first.len_utf8();
                continue;
            }
            '`' if let Some(bytes) = enclosed(rest, '`') => (bytes, Shape::Code),
            '"' | '“' | '「' | '‘' | '\''
                if quotes_whole
                    && !follows_letter
                    && let Some(bytes) = enclosed(rest, closing(first)) =>
            {
                (bytes, Shape::Quotation)
            }
            _ if is_hangul(first) => {
                (rest.find(|c| !is_hangul(c)).unwrap_or(rest.len()), Shape::Hangul)
            }
            _ if first.is_alphanumeric() || opens_code(rest) && !follows_letter => latin(rest),
            _ => (first.len_utf8(), Shape::Mark),
        };
        found.push(Word { start, text: &rest[..bytes], shape });
        start += bytes;
    }
    found
}

fn closing(opening: char) -> char {
    match opening {
        '“' => '”',
        '「' => '」',
        '‘' => '’',
        same => same,
    }
}

/// The length of a quotation with its marks, if it closes soon.
fn enclosed(text: &str, closing: char) -> Option<usize> {
    const LONGEST: usize = 300;
    let closes = |&(at, c): &(usize, char)| {
        c == closing
            && !text[at + c.len_utf8()..]
                .starts_with(|c: char| c.is_ascii_alphabetic() && closing != '`')
    };
    let (at, _) = text.char_indices().skip(1).take(LONGEST).find(closes)?;
    Some(at + closing.len_utf8())
}

fn opens_code(text: &str) -> bool {
    let rest = text.trim_start_matches(['/', '.', '@', '#', '~', '_']).len();
    let rest = text.strip_prefix("--").map_or(rest, str::len);
    let name = &text[text.len() - rest..];
    (1..=3).contains(&(text.len() - rest))
        && !text.starts_with("...")
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
}

/// A word runs on over the marks that join the parts of a name or a number.
fn latin(text: &str) -> (usize, Shape) {
    let is_letter = |c: char| c.is_alphanumeric() && !is_hangul(c);
    let (mut end, mut joins, mut last) = (0, 0, ' ');
    for (at, c) in text.char_indices() {
        let is_digit_next = || text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        match c {
            // C++ and C#.
            '+' | '#'
                if end == at
                    && at > 0
                    && at <= 2
                    && !text[at + 1..].starts_with(char::is_alphanumeric)
                    && text.starts_with(['C', 'c', 'F']) =>
            {
                end = at + 1
            }
            _ if is_letter(c) => (end, joins) = (at + c.len_utf8(), 0),
            ',' if last.is_ascii_digit() && is_digit_next() => {}
            '.' if last == '.' && end > 0 => break,
            '.' | '/' | '_' | '-' | ':' | '@' | '#' | '~' | '\\' | '\'' | '’' if joins < 3 => {
                joins += 1
            }
            _ => break,
        }
        last = c;
    }
    let word = &text[..end + usize::from(text[end..].starts_with('/'))];
    let is_camel = || {
        word.as_bytes()
            .array_windows()
            .any(|[a, b]| a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let shape = match word {
        _ if word.starts_with(|c: char| c.is_ascii_digit()) => Shape::Number,
        _ if word.contains(['.', '/', '_', ':', '@', '#', '\\'])
            || word.starts_with('-')
            || is_camel() =>
        {
            Shape::Code
        }
        _ => Shape::Latin,
    };
    (word.len().max(1), shape)
}

/// The words in lower case between spaces, with a sign in place of each name, number and quotation,
/// and one at each end.
pub fn outline(words: &[Word<'_>]) -> String {
    let mut outline = String::with_capacity(words.len() * 8);
    outline.push_str(" ^ ");
    let is_word = |word: &Word<'_>| word.shape != Shape::Mark;
    let end = words.iter().rposition(is_word).map_or(0, |last| last + 1);
    for word in words[..end].iter().skip_while(|word| !is_word(word)) {
        match word.shape {
            Shape::Number => outline.push('0'),
            Shape::Code => outline.push('§'),
            Shape::Quotation => outline.push('“'),
            Shape::Latin => outline.extend(
                word.text
                    .chars()
                    .filter(|c| !matches!(c, '\'' | '’'))
                    .map(|c| c.to_ascii_lowercase()),
            ),
            Shape::Mark if word.text == "$" => outline.push_str("usd"),
            Shape::Hangul | Shape::Mark => outline.push_str(word.text),
        }
        outline.push(' ');
    }
    outline + "$ "
}
