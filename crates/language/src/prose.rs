//! Telling rules from titles and prose. In doubt a line is a rule: an error is better than a rule
//! that is dropped.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    keywords::{Keyword, body, split_keyword},
    spelling::{by_other_name, mentioned_global, misspelt_keyword},
    token::cell_name,
};
use crate::diagnostic::closest;

fn is_operator(word: &str) -> bool {
    ["and", "or", "not", "as", "abs", "true", "false"].iter().any(|known| word.eq_ignore_ascii_case(known))
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| word.starts_with(|c: char| c.is_alphabetic() || c == '_'))
}

fn has_comparison(text: &str) -> bool {
    // Runs such as `===` and `>>>` at the ends decorate a heading or quote a mail.
    let inner = text.trim_matches(|c: char| "=<>-*~ ".contains(c)).replace("->", " ");
    inner.contains(['=', '<', '>', '≤', '≥', '≠'])
}

fn cell_count(text: &str) -> usize {
    words(text).filter(|word| cell_name(word).is_some()).count()
}

/// Whether a keyword other than a type is followed by cells.
pub fn names_cells(line: &str) -> bool {
    split_keyword(line).is_some_and(|(keyword, rest)| !matches!(keyword, Keyword::Declare(_)) && cell_count(rest) > 0)
}

/// Whether the line starts with a keyword and is no title such as "Killer sudoku by a friend".
pub fn is_statement(line: &str) -> bool {
    let Some((keyword, rest)) = split_keyword(line) else { return false };
    let (count, lower_case) = (rest.split_whitespace().count(), rest.to_lowercase());
    let names_a_puzzle = ["sudoku", "puzzle"].iter().any(|word| lower_case.contains(word));
    match keyword {
        Keyword::Clue(kind) if kind.keyword.len() == 1 => cell_count(rest) > 0,
        Keyword::Genre(_) => rest.is_empty(),
        Keyword::Setting(_) | Keyword::Declare(_) => true,
        Keyword::Layout(_) => {
            count <= 1 || words(rest).all(|word| word.len() <= 2 || !word.chars().all(char::is_lowercase))
        }
        _ if cell_count(rest) > 0 || has_comparison(rest) || rest.contains('"') => true,
        _ if names_a_puzzle => false,
        _ if keyword.is_global() => count <= 2,
        // A title is capitalised, and goes on with words or at most a number.
        _ => {
            let is_capitalised = line.trim_start().starts_with(char::is_uppercase) && line.contains(char::is_lowercase);
            let numbers = rest.split(|c: char| !c.is_ascii_digit()).filter(|digits| (1..=2).contains(&digits.len()));
            let has_short_names = words(rest).next().is_some() && words(rest).all(|word| word.len() <= 2);
            !is_capitalised && count > 0
                || line.trim_start().starts_with(char::is_lowercase)
                || has_short_names
                || numbers.count() >= 2
        }
    }
}

/// Whether the line has a declared variable, and otherwise only the words of expressions.
pub fn uses_variables(line: &str, variables: &FxHashSet<String>) -> bool {
    let is_known = |word: &str| {
        is_operator(word) || variables.contains(word) || cell_name(word).is_some() || Keyword::named(word).is_some()
    };
    let text = body(line);
    let has_blanks = text.contains(" . ") || text.contains("..") || text.starts_with('.');
    !variables.is_empty()
        && !has_blanks
        && words(text).any(|word| variables.contains(word))
        && words(text).all(is_known)
}

/// The names that a line declares.
pub fn declared_names(line: &str) -> impl Iterator<Item = &str> {
    let names =
        split_keyword(line).filter(|(keyword, _)| matches!(keyword, Keyword::Declare(_))).map_or("", |(_, rest)| rest);
    words(names).take_while(|word| !word.eq_ignore_ascii_case("in"))
}

/// The first cell that is named by a letter and a number.
pub fn lettered_cell(line: &str) -> Option<&str> {
    let text =
        split_keyword(line).filter(|(keyword, _)| !keyword.is_about_board() && !matches!(keyword, Keyword::Declare(_)));
    let text = text.map(|(_, rest)| rest).or(split_keyword(line).is_none().then(|| body(line)))?;
    words(text).find(|word| cell_name(word).is_some() && word[1..].bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether the text after a puzzle on its line is a rule, rather than a rating or a remark.
pub fn is_trailing_rule(rest: &str) -> bool {
    let rest = body(rest).trim_start_matches([',', ';', ':', '|', '"', ' ', '\t']);
    let has_keyword = split_keyword(rest)
        .is_some_and(|(keyword, after)| keyword.is_global() && after.is_empty() || cell_count(after) > 0);
    has_keyword || cell_count(rest) > 0 && has_comparison(rest) && !rest.contains(['.', '/'])
}

/// Whether a line that starts with no keyword is meant as a rule, given the variables declared.
pub fn looks_like_rule(line: &str, variables: &FxHashSet<String>) -> bool {
    let text = &body(line).split(' ').filter(|word| !word.contains("://")).join(" ");
    let (names, others): (Vec<&str>, Vec<&str>) =
        words(text).partition(|word| cell_name(word).is_some() || variables.contains(*word));
    let has_arithmetic = text.contains(['+', '*', '%', '^', '&']);
    let is_header = text.contains([',', ';', '\t', '|'])
        && names.len() >= 4
        && names.iter().zip(1..).all(|(name, place)| {
            name.starts_with(['c', 'C', 'v', 'V', 'x', 'X']) && name.ends_with(&(place % 10).to_string())
        });
    if is_header {
        return false;
    }
    let is_wrapped_end = text.strip_prefix(['=', '+', '-', '*']).is_some_and(|rest| rest.trim().parse::<u64>().is_ok());
    let is_unknown_variant = text.starts_with(char::is_lowercase) && by_other_name(text).is_some()
        || !text.contains(' ')
            && ["anti-", "non-", "negative-"].iter().any(|start| text.to_lowercase().starts_with(start));
    if is_wrapped_end || is_unknown_variant || mentioned_global(text).is_some() {
        return true;
    }
    if has_comparison(text) {
        // Such as `Difficulty = hard` or `SE = 7.2`.
        let is_caption = names.is_empty() && variables.is_empty() && !has_arithmetic && !text.contains(['[', '(']);
        return !(is_caption && (others.iter().any(|word| word.len() > 3) || text.contains('.')));
    }
    if let Some((first, keyword)) = misspelt_keyword(text) {
        let is_plain_word = first.starts_with(char::is_uppercase) || first.len() < 5;
        let is_title = is_plain_word && !first.contains('-') && names.is_empty();
        if !is_title && !first.eq_ignore_ascii_case(keyword) && others.iter().unique().count() <= 3 {
            return true;
        }
    }
    let is_terse = others.len() <= 3 && others.iter().all(|word| word.starts_with(char::is_lowercase));
    // Among variables, `not wett` or `rian` is a rule with its names mistyped.
    let operands = others.iter().filter(|word| !is_operator(word)).collect_vec();
    let is_logic = operands.len() < others.len() && operands.len() <= others.len() - operands.len() + 1;
    let is_near_name =
        matches!(others[..], [word] if word == text && closest(word, variables.iter().map(String::as_str)).is_some());
    if !variables.is_empty() && (is_logic && !text.starts_with(char::is_uppercase) || is_near_name) {
        return true;
    }
    let has_operands = has_arithmetic && others.len() < names.len() + 2;
    let lists_cells = cell_count(text) >= 2 && others.len() <= cell_count(text) + 1;
    names.first().is_some_and(|name| *name != text || variables.contains(text))
        && (is_terse || has_operands || lists_cells)
}
