//! The keyword that some other text may be meant as.

use itertools::Itertools;

use super::keywords::{body, spellings};
use crate::diagnostic::closest;

/// What setters also call some rules, in letters alone, and the statement to suggest.
const OTHER_NAMES: [(&[&str], &str); 7] = [
    (&["xsudoku", "sudokux", "diagonal"], "diagonals"),
    (&["knight", "knightmove", "knightsmove"], "anti-knight"),
    (&["king", "kingmove", "kingsmove"], "anti-king"),
    (&["nonconsec"], "non-consecutive"),
    (&["latinsquare"], "regions none"),
    (&["windoku", "hypersudoku"], "extra-region"),
    (&["kropki"], "white-dot"),
];

fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).collect::<String>().to_lowercase()
}

pub(crate) fn by_other_name(text: &str) -> Option<&'static str> {
    let letters = letters(text);
    OTHER_NAMES.iter().find(|entry| entry.0.contains(&letters.as_str())).map(|entry| entry.1)
}

/// A rule for the whole grid that the line lists, marks up or misspells, as in `Rules: *Antinight*`.
pub(crate) fn mentioned_global(line: &str) -> Option<(&str, &'static str)> {
    let globals = spellings()
        .filter(|spelling| spelling.keyword.is_global())
        .flat_map(|spelling| spelling.all())
        .map(|name| (letters(name), name))
        .collect_vec();
    body(line).split([',', ';', ':', '&']).flat_map(|part| part.split(" and ")).find_map(|part| {
        let nearest = closest(&letters(part), globals.iter().map(|global| global.0.as_str()))?;
        Some((part.trim(), globals.iter().find(|global| global.0 == nearest)?.1))
    })
}

/// Some text of the line, and the keyword that it may be meant as.
pub(crate) fn misspelt_keyword(line: &str) -> Option<(&str, &'static str)> {
    let first = body(line).split(|c: char| c.is_whitespace() || c == ':').next()?;
    let renamed = [body(line), first].into_iter().find_map(|text| Some((text, by_other_name(text)?)));
    let renamed = renamed.filter(|(text, _)| !text.contains(|c: char| c.is_ascii_digit()));
    renamed
        .or_else(|| mentioned_global(line))
        .or_else(|| Some((first, closest(&first.to_lowercase(), spellings().flat_map(|spelling| spelling.all()))?)))
}
