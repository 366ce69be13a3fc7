//! Telling rules from titles and prose. In doubt a line is a rule: an error is better than a rule
//! that is dropped.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use satgrid_puzzle::Dot;

use super::{
    keywords::{Keyword, Setting, body, spellings, split_keyword},
    token::cell_name,
};
use crate::diagnostic::closest;

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| word.starts_with(|c: char| c.is_alphabetic() || c == '_'))
}

fn has_comparison(text: &str) -> bool {
    // Runs such as `===` and `>>>` at the ends decorate a heading or quote a mail.
    let inner = text.trim_matches(|c: char| "=<>-*~ ".contains(c)).replace("->", " ");
    inner.contains(['=', '<', '>', '≤', '≥', '≠'])
}

/// Whether the line starts with a keyword and is no title such as "Killer sudoku by a friend".
pub(crate) fn is_statement(line: &str) -> bool {
    let Some((keyword, rest)) = split_keyword(line) else { return false };
    let has_cell = words(rest).any(|word| cell_name(word).is_some());
    let count = rest.split_whitespace().count();
    match keyword {
        Keyword::Dot(Dot::X | Dot::V) => has_cell,
        Keyword::Setting(Setting::Sudoku | Setting::Binary) => rest.is_empty(),
        Keyword::Setting(Setting::EqualLines | Setting::OddLines) | Keyword::Declare(_) => true,
        Keyword::Setting(_) => {
            count <= 1 || words(rest).all(|word| !word.chars().all(char::is_lowercase) || word.len() <= 2)
        }
        Keyword::Globals(_) => !rest.to_lowercase().contains("sudoku") && count <= 2 || has_cell,
        _ if has_cell => {
            count <= 4
                || 2 * words(rest).filter(|word| cell_name(word).is_some()).count() >= words(rest).count()
                || has_comparison(rest)
                || rest.contains('"')
        }
        _ if !line.trim_start().starts_with(char::is_lowercase)
            && !line.chars().any(char::is_lowercase)
            && count > 0 =>
        {
            !rest.contains("SUDOKU")
        }
        _ => {
            line.trim_start().starts_with(char::is_lowercase) && !rest.contains("sudoku")
                || has_comparison(rest)
                || rest.contains('"')
                || words(rest).next().is_some() && words(rest).all(|word| word.len() <= 2)
        }
    }
}

/// The names that a line declares.
pub(crate) fn declared_names(line: &str) -> impl Iterator<Item = &str> {
    let names =
        split_keyword(line).filter(|(keyword, _)| matches!(keyword, Keyword::Declare(_))).map_or("", |(_, rest)| rest);
    words(names).take_while(|word| !word.eq_ignore_ascii_case("in"))
}

/// The first cell that is named by a letter and a number.
pub(crate) fn lettered_cell(line: &str) -> Option<&str> {
    let text = split_keyword(line).filter(|(keyword, _)| !matches!(keyword, Keyword::Setting(_) | Keyword::Declare(_)));
    let text = text.map(|(_, rest)| rest).or(split_keyword(line).is_none().then(|| body(line)))?;
    words(text).find(|word| cell_name(word).is_some() && word[1..].bytes().all(|byte| byte.is_ascii_digit()))
}

/// The keyword that the line's first word may be a misspelling of.
pub(super) fn misspelt_keyword(line: &str) -> Option<(&str, &'static str)> {
    let first = body(line).split(|c: char| c.is_whitespace() || c == ':').next()?;
    Some((first, closest(&first.to_lowercase(), spellings())?))
}

/// Whether a line that starts with no keyword is meant as a rule, given the variables declared.
pub(crate) fn looks_like_rule(line: &str, variables: &FxHashSet<String>) -> bool {
    let text = body(line);
    let (names, others): (Vec<&str>, Vec<&str>) =
        words(text).partition(|word| cell_name(word).is_some() || variables.contains(*word));
    let has_arithmetic = text.contains(['+', '*', '%', '^', '&']);
    let is_header = text.contains([',', ';', '\t', '|'])
        && names.len() >= 4
        && names.iter().zip(1..).all(|(name, place)| {
            name.starts_with(['c', 'C', 'v', 'V', 'x', 'X']) && name.ends_with(&(place % 10).to_string())
        });
    if text.contains("://") || is_header {
        return false;
    }
    if has_comparison(text) {
        let is_caption =
            names.is_empty() && !has_arithmetic && variables.is_empty() && others.iter().any(|word| word.len() > 3);
        return !is_caption;
    }
    if let Some((first, _)) = misspelt_keyword(text).filter(|(first, keyword)| !first.eq_ignore_ascii_case(keyword)) {
        let is_title = first.starts_with(char::is_uppercase) && !first.contains('-') && names.is_empty();
        if !is_title && others.iter().unique().count() <= 3 {
            return true;
        }
    }
    let cells = names.iter().filter(|name| cell_name(name).is_some()).count();
    !names.is_empty()
        && (others.is_empty()
            || has_arithmetic && others.len() < names.len() + 2
            || cells >= 2 && others.len() <= cells + 1)
        || !names.is_empty() && others.iter().all(|word| word.starts_with(char::is_lowercase)) && others.len() <= 3
}
