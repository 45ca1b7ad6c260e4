//! Sorts characters into the classes that Claude's tokenizer treats differently.
//! The exceptions to Unicode's categories are those that ctok measured.

use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, is_nfc_quick};
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::format::{UNSTABLE, class};

const JOINS_ASCII_PUNCTUATION: &str = "£§«°·»།–—„†•…€№→−√─│└═█（";

pub fn table() -> Vec<u8> {
    let entry = |c| class_of(c) | if is_stable(c) { 0 } else { UNSTABLE };
    (0..=0xFFFF).map(|code| char::from_u32(code).map_or(class::PLAIN, entry)).collect()
}

fn is_stable(c: char) -> bool {
    canonical_combining_class(c) == 0 && is_nfc_quick([c].into_iter()) == IsNormalized::Yes
}

fn class_of(c: char) -> u8 {
    use GeneralCategoryGroup::{Letter, Mark, Number, Punctuation, Separator, Symbol};

    match c {
        '\t' | '\n' => return class::SPACE,
        '0'..='9' => return class::DIGIT,
        '\u{FE00}'..='\u{FE0F}' => return class::SELECTOR,
        // Han and Hangul syllables.
        '\u{3400}'..='\u{4DBF}'
        | '\u{4E00}'..='\u{9FFF}'
        | '\u{F900}'..='\u{FAFF}'
        | '가'..='힣' => {
            return class::PLAIN;
        }
        // Runic, Roman and Bamum numerals and circled letters spell words.
        '\u{16EE}'..='\u{16F0}' | '\u{2160}'..='\u{2188}' | '\u{A6E6}'..='\u{A6EF}' | 'Ⓐ'..='ⓩ' =>
        {
            return class::LETTER;
        }
        _ if c.is_ascii_punctuation() || JOINS_ASCII_PUNCTUATION.contains(c) => {
            return class::PUNCTUATION;
        }
        _ => {}
    }
    let is_ideographic = ('\u{3001}'..='\u{303F}').contains(&c);
    match (c.general_category_group(), c.general_category()) {
        (Separator, _) => class::SPACE,
        (Mark, _) if !c.is_alphabetic() => class::SYMBOL,
        _ if is_ideographic => class::PLAIN,
        (Letter | Mark, _) => class::LETTER,
        (_, GeneralCategory::LetterNumber) => class::PLAIN,
        (Number, _) => class::NUMERAL,
        (Punctuation | Symbol, _) | (_, GeneralCategory::Format | GeneralCategory::Unassigned) => {
            class::SYMBOL
        }
        _ => class::PLAIN,
    }
}
