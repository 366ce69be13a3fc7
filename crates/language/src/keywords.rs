//! The words that start a statement.

use satgrid_puzzle::{Dot, Global, Line, Mark, Outside, Sort, Word};

/// A statement about what the grid is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Sudoku,
    Binary,
    Size,
    Box,
    Regions,
    Symbols,
    Blank,
    EqualLines,
    OddLines,
}

/// Where a rule has a number, the one here is its default, and 0 stands for one that depends on the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Setting(Setting),
    Declare(Sort),
    Read,
    Cage,
    Distinct,
    Pencil,
    Clone,
    Quadruple,
    Arrow,
    Globals(&'static [Global]),
    Mark(Mark),
    Dot(Dot),
    Line(Line),
    Outside(Outside),
}

const fn word(bits: u32, signed: bool) -> Keyword {
    Keyword::Declare(Sort::Word(Word { bits, signed }))
}

/// Each keyword's spellings; the first is the one written. Hyphens and letter case do not matter.
const KEYWORDS: &[(Keyword, &[&str])] = &[
    (Keyword::Setting(Setting::Sudoku), &["sudoku"]),
    (Keyword::Setting(Setting::Binary), &["binary"]),
    (Keyword::Setting(Setting::Size), &["size"]),
    (Keyword::Setting(Setting::Box), &["box", "boxes"]),
    (Keyword::Setting(Setting::Regions), &["regions"]),
    (Keyword::Setting(Setting::Symbols), &["symbols"]),
    (Keyword::Setting(Setting::Blank), &["blank"]),
    (Keyword::Setting(Setting::EqualLines), &["equal-lines"]),
    (Keyword::Setting(Setting::OddLines), &["odd-lines"]),
    (Keyword::Declare(Sort::Bool), &["bool"]),
    (Keyword::Declare(Sort::Int), &["int"]),
    (word(8, false), &["u8"]),
    (word(16, false), &["u16"]),
    (word(32, false), &["u32"]),
    (word(64, false), &["u64"]),
    (word(8, true), &["i8"]),
    (word(16, true), &["i16"]),
    (word(32, true), &["i32"]),
    (word(64, true), &["i64"]),
    (Keyword::Read, &["read"]),
    (Keyword::Cage, &["cage", "killer", "killer-cage"]),
    (Keyword::Distinct, &["distinct", "extra-region"]),
    (Keyword::Pencil, &["pencil", "pencil-marks"]),
    (Keyword::Clone, &["clone"]),
    (Keyword::Quadruple, &["quadruple", "quad"]),
    (Keyword::Arrow, &["arrow"]),
    (Keyword::Globals(&[Global::RisingDiagonal]), &["diagonal+"]),
    (Keyword::Globals(&[Global::FallingDiagonal]), &["diagonal-"]),
    (Keyword::Globals(&[Global::RisingDiagonal, Global::FallingDiagonal]), &["diagonals"]),
    (Keyword::Globals(&[Global::AntiKnight]), &["anti-knight"]),
    (Keyword::Globals(&[Global::AntiKing]), &["anti-king"]),
    (Keyword::Globals(&[Global::DisjointGroups]), &["disjoint-groups", "disjoint"]),
    (Keyword::Globals(&[Global::NonConsecutive]), &["non-consecutive"]),
    (Keyword::Globals(&[Global::NegativeRatio(2)]), &["negative-ratio"]),
    (Keyword::Globals(&[Global::NonConsecutive, Global::NegativeRatio(2)]), &["negative-kropki"]),
    (Keyword::Globals(&[Global::NegativeXv]), &["negative-xv"]),
    (Keyword::Mark(Mark::Odd), &["odd"]),
    (Keyword::Mark(Mark::Even), &["even"]),
    (Keyword::Mark(Mark::Minimum), &["minimum"]),
    (Keyword::Mark(Mark::Maximum), &["maximum"]),
    (Keyword::Mark(Mark::RowIndexer), &["row-indexer"]),
    (Keyword::Mark(Mark::ColumnIndexer), &["column-indexer"]),
    (Keyword::Mark(Mark::BoxIndexer), &["box-indexer"]),
    (Keyword::Dot(Dot::Difference(1)), &["white-dot", "white", "difference"]),
    (Keyword::Dot(Dot::Ratio(2)), &["black-dot", "black", "ratio"]),
    (Keyword::Dot(Dot::X), &["x"]),
    (Keyword::Dot(Dot::V), &["v"]),
    (Keyword::Dot(Dot::BlankXv), &["xv-exempt"]),
    (Keyword::Line(Line::Thermo), &["thermo", "thermometer"]),
    (Keyword::Line(Line::SlowThermo), &["slow-thermo", "slow-thermometer"]),
    (Keyword::Line(Line::Palindrome), &["palindrome"]),
    (Keyword::Line(Line::Between), &["between", "between-line"]),
    (Keyword::Line(Line::Renban), &["renban"]),
    (Keyword::Line(Line::Nabner), &["nabner"]),
    (Keyword::Line(Line::Whisper(0)), &["whisper", "whispers", "german-whisper"]),
    (Keyword::Line(Line::Entropic), &["entropic", "entropic-line"]),
    (Keyword::Line(Line::Modular), &["modular", "modular-line"]),
    (Keyword::Line(Line::RegionSum), &["region-sum", "region-sum-line"]),
    (Keyword::Line(Line::Zipper), &["zipper", "zipper-line"]),
    (Keyword::Line(Line::DoubleArrow), &["double-arrow"]),
    (Keyword::Line(Line::Lockout), &["lockout", "lockout-line"]),
    (Keyword::Outside(Outside::Sandwich), &["sandwich"]),
    (Keyword::Outside(Outside::XSum), &["x-sum"]),
    (Keyword::Outside(Outside::Skyscraper), &["skyscraper"]),
    (Keyword::Outside(Outside::LittleKiller), &["little-killer"]),
];

/// The usual spelling of every keyword.
pub fn keywords() -> impl Iterator<Item = &'static str> {
    KEYWORDS.iter().map(|entry| entry.1[0])
}

pub(crate) fn spellings() -> impl Iterator<Item = &'static str> {
    KEYWORDS.iter().flat_map(|entry| entry.1).copied()
}

impl Keyword {
    pub(crate) fn named(name: &str) -> Option<Keyword> {
        fn letters(word: &str) -> impl Iterator<Item = u8> {
            let last = word.len().saturating_sub(1);
            word.bytes()
                .enumerate()
                .filter(move |&(i, byte)| i == last || !b"-_ \t".contains(&byte))
                .map(|(_, byte)| byte.to_ascii_lowercase())
        }
        let is_spelt = |spelling: &&str| letters(spelling).eq(letters(name));
        KEYWORDS.iter().find(|entry| entry.1.iter().any(is_spelt)).map(|entry| entry.0)
    }

    pub(crate) fn name(self) -> &'static str {
        KEYWORDS.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.1[0])
    }

    /// A whole statement, for messages.
    pub(crate) fn example(self) -> Option<String> {
        let rest = match self {
            Keyword::Setting(_) | Keyword::Declare(_) | Keyword::Globals(_) => return None,
            Keyword::Read => r#""flag{" A1..A4 "}""#,
            Keyword::Cage => "A1 A2 B1 = 12",
            Keyword::Pencil | Keyword::Quadruple => "A1 = 1 2 5",
            Keyword::Clone => "A1 A2 = C4 C5",
            Keyword::Mark(_) | Keyword::Dot(_) => "A1 A2",
            Keyword::Distinct | Keyword::Arrow | Keyword::Line(_) => "A1..A3 B3",
            Keyword::Outside(Outside::LittleKiller) => "A3..C1 = 9",
            Keyword::Outside(_) => "A1..A9 = 5",
        };
        Some(format!("{} {rest}", self.name()))
    }

    pub fn needs_sudoku(self) -> bool {
        !matches!(self, Keyword::Setting(_) | Keyword::Declare(_) | Keyword::Read | Keyword::Distinct)
    }
}

/// A statement without its comment, and without what spreadsheets and programmers put around it.
pub(crate) fn body(line: &str) -> &str {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let line = line
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|inner| !inner.contains('"'))
        .unwrap_or(line);
    let (mut quote, mut characters) = (None, line.char_indices());
    while let Some((place, c)) = characters.next() {
        match (c, quote) {
            ('\\', Some(_)) => drop(characters.next()),
            ('"' | '\'', None) => quote = Some(c),
            ('#', None) => return line[..place].trim_end().trim_end_matches([',', ';']),
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
    }
    line
}

/// The keyword that starts a line, which may be written as two words, and the rest of the line.
pub fn split_keyword(line: &str) -> Option<(Keyword, &str)> {
    let text = body(line);
    let word_end = |from: usize| {
        text[from..]
            .find(|c: char| !c.is_ascii_alphanumeric() && !"-_+".contains(c))
            .map_or(text.len(), |end| from + end)
    };
    let first = word_end(0);
    let second = word_end(text.len() - text[first..].trim_start().len());
    [second, first].into_iter().find_map(|end| {
        let keyword = Keyword::named(&text[..end])?;
        let rest = text[end..].trim_start();
        let rest = rest.strip_prefix(':').unwrap_or(rest).trim_start();
        let is_operand = match keyword {
            Keyword::Setting(Setting::Blank | Setting::Symbols | Setting::Regions) => rest.starts_with(['=', '<', '>']),
            Keyword::Globals([Global::NegativeRatio(_)]) => false,
            // `I8` is a cell as well as a type, and `x` a variable as well as a clue.
            Keyword::Declare(_) | Keyword::Dot(Dot::X | Dot::V) => {
                !rest.starts_with(|c: char| c.is_alphabetic() || c == '_')
                    || ["as ", "and ", "or "].iter().any(|word| rest.starts_with(word))
            }
            _ => rest.starts_with(|c| "=<>!+-*/%&|^(".contains(c)),
        };
        (!is_operand).then_some((keyword, rest))
    })
}
