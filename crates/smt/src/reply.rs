//! Replies, laid out as Z3's are.

use itertools::Itertools;
use num_traits::{Signed, Zero};
use satgrid_puzzle::{BigInt, Puzzle, Solution, Sort, Typed, Word};

use super::{division::OpenDivision, script::Script, sort::sort_name};
use satgrid_language::Diagnostic;

fn literal(value: &BigInt, sort: Sort) -> String {
    match sort {
        Sort::Bool => (!value.is_zero()).to_string(),
        Sort::Int if value.is_negative() => format!("(- {})", value.abs()),
        Sort::Int => value.to_string(),
        Sort::Word(Word { bits, .. }) if bits % 4 == 0 => format!("#x{value:0width$x}", width = bits as usize / 4),
        Sort::Word(Word { bits, .. }) => format!("#b{value:0width$b}", width = bits as usize),
    }
}

fn symbol(name: &str) -> String {
    let is_simple = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "~!@$%^&*_-+=<>.?/".contains(c));
    if is_simple { name.into() } else { format!("|{name}|") }
}

/// The reply to `get-model`.
pub fn model_reply(puzzle: &Puzzle, solution: &Solution) -> String {
    let shown = puzzle.variables.iter().zip(&solution.values).filter(|(variable, _)| !variable.is_hidden);
    let definitions = shown.map(|(variable, value)| {
        let sort = variable.ty.sort();
        format!("  (define-fun {} () {}\n    {})\n", symbol(&variable.name), sort_name(sort), literal(value, sort))
    });
    format!("(\n{})", definitions.format(""))
}

/// The reply to `get-value`, given a solution to the script's last query; none if a value is too wide.
pub fn values_reply(script: &Script, terms: &[(String, Typed)], solution: &Solution) -> Option<String> {
    let mut solution = solution.clone();
    // What the query did not have is free, except that division by zero stays a function.
    let known = solution.values.len();
    solution.values.resize(script.puzzle.variables.len(), BigInt::ZERO);
    let hidden = script.puzzle.variables.iter().positions(|variable| variable.is_hidden).collect_vec();
    for (place, division) in script.divisions.iter().enumerate().filter(|&(place, _)| hidden[place] >= known) {
        let operands = |division: &OpenDivision| {
            script.puzzle.evaluate(&[division.dividend.term, division.divisor.term], &solution)
        };
        let twin = script.divisions[..place]
            .iter()
            .position(|earlier| earlier.operator == division.operator && operands(earlier) == operands(division));
        solution.values[hidden[place]] = twin.map_or(BigInt::ZERO, |twin| solution.values[hidden[twin]].clone());
    }
    let values = script.puzzle.evaluate(&terms.iter().map(|(_, typed)| typed.term).collect_vec(), &solution);
    let pairs = terms
        .iter()
        .zip(values)
        .map(|((text, typed), value)| Some(format!("({text} {})", literal(&value?, typed.sort))));
    Some(format!("({})", pairs.collect::<Option<Vec<_>>>()?.join("\n ")))
}

/// The reply to a command that failed.
pub fn error_reply(error: &Diagnostic) -> String {
    let place = error.place.as_ref().map(|place| format!("line {} column {}: ", place.line, place.column()));
    format!("(error \"{}{}\")", place.unwrap_or_default(), error.message.replace('"', "\"\""))
}
