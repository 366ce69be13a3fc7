//! The rules of a binary puzzle.

use satgrid_puzzle::BinaryRules;

use crate::model::{Linear, Model, Primitive, Var};

/// Longer lines can be filled in more ways than any grid has lines.
const MAX_SCARCE_LENGTH: usize = 12;

/// Lowers all the rows, or all the columns.
pub(super) fn lower_lines(model: &mut Model, rules: BinaryRules, lines: Vec<Vec<Var>>) {
    let length = lines[0].len();
    let ones = rules.ones(length);
    for line in &lines {
        for run in line.windows(3) {
            for digit in 0..2 {
                model.clause([run[0], run[1], run[2]].map(|var| model.is(var, digit)));
            }
        }
        model.linear(Linear::new(line.iter().map(|&var| (1, var)), *ones.start() as i64, *ones.end() as i64));
    }
    if rules.allows_equal_lines {
        return;
    }
    // Clause learning cannot count: it would stall on 16 different rows where only 14 exist.
    if length <= MAX_SCARCE_LENGTH && legal_lines(rules, length) < lines.len() {
        model.clause([]);
    }
    model.add(Primitive::DistinctRows(lines));
}

fn legal_lines(rules: BinaryRules, length: usize) -> usize {
    let has_no_three = |line: u32| (2..length).all(|end| !matches!(line >> (end - 2) & 0b111, 0 | 0b111));
    (0..1u32 << length)
        .filter(|&line| rules.ones(length).contains(&(line.count_ones() as usize)) && has_no_three(line))
        .count()
}
