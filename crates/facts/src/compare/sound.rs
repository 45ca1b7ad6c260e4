//! The consonants of a word as Korean spells English, so that 레이캐스트 meets raycast.

use crate::reading::words::letters;

/// With fewer consonants than this, too many words sound alike.
const FEWEST: usize = 3;

fn finish(mut sounds: Vec<u8>) -> Option<Vec<u8>> {
    sounds.retain(|&sound| sound != b'-');
    sounds.dedup();
    (sounds.len() >= FEWEST).then_some(sounds)
}

pub fn of_korean(word: &str) -> Option<Vec<u8>> {
    const FIRST: &[u8; 19] = b"kknttlmppss-sssktp-";
    const LAST: &[u8; 28] = b"-kkknnntlllllllmppttnttktpp-";
    finish(
        word.chars()
            .filter_map(letters)
            .flat_map(|(first, _, last)| [FIRST[first], LAST[last]])
            .collect(),
    )
}

/// `word` is in lower case.
pub fn of_english(word: &str) -> Option<Vec<u8>> {
    let bytes = word.as_bytes();
    let sound = |(at, &letter): (usize, &u8)| {
        let next = bytes.get(at + 1).copied().unwrap_or(b' ');
        match letter {
            b't' if bytes[at..].starts_with(b"tion") => b's',
            b'c' if next == b'h' => b's',
            b'g' if next == b'h' => b'-',
            b'c' | b'g' if b"eiy".contains(&next) => b's',
            b'g' if at > 0 && bytes[at - 1] == b'n' && next == b' ' => b'-',
            b'c' | b'g' | b'k' | b'q' => b'k',
            b'd' | b't' => b't',
            b'b' | b'f' | b'p' | b'v' => b'p',
            b'j' | b's' | b'z' => b's',
            b'r' if b"aeiouy".contains(&next) => b'l',
            b'l' | b'm' | b'n' => letter,
            _ => b'-',
        }
    };
    let with_x = |(at, letter): (usize, &u8)| {
        if *letter == b'x' { *b"ks" } else { [sound((at, letter)), b'-'] }
    };
    finish(bytes.iter().enumerate().flat_map(with_x).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loanword_sounds_like_its_source_and_unlike_others() {
        for (korean, english) in
            [("콜라이더", "collider"), ("워크플로", "workflow"), ("인그레스", "ingress")]
        {
            assert_eq!(of_korean(korean), of_english(english), "{english}");
            assert_ne!(of_korean(korean), of_english("template"));
        }
    }
}
