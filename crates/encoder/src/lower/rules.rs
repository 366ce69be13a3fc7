//! Rules on cells, edges and sets of cells.

use itertools::Itertools;
use satgrid_puzzle::{Cell, Global, Mark, Rule};

use super::{Board, lines, outside};
use crate::model::{Linear, Model, Var};

pub(super) fn lower(model: &mut Model, board: Board, rule: &Rule) {
    match rule {
        Rule::Holds(_) => unreachable!("conditions are lowered together"),
        Rule::Given(cell, digit) => model.clause([model.is(board.var(*cell), (*digit).into())]),
        Rule::PencilMarks(cell, digits) => {
            model.clause([model.such_that(board.var(*cell), |digit| digits.contains(&(digit as u8)))]);
        }
        Rule::Global(global) => lower_global(model, board, *global),
        Rule::Mark(mark, cell) => lower_mark(model, board, *mark, *cell),
        Rule::Dot(dot, [a, b]) => model.relate(board.var(*a), board.var(*b), |a, b| dot.relates(a, b)),
        Rule::Distinct(cells) | Rule::Cage(cells, None) => model.all_different(board.vars(cells)),
        Rule::Cage(cells, Some(total)) => {
            let sum = Linear::balance(&board.vars(cells), &[], (*total).into());
            model.all_different(board.vars(cells));
            model.linear(Linear { is_cage: sum.is_plain_equation(), ..sum });
        }
        Rule::Clone(first, second) => {
            first.iter().zip(second).for_each(|(&a, &b)| model.relate(board.var(a), board.var(b), |a, b| a == b));
        }
        Rule::Quadruple(cells, digits) => {
            for (listed, &digit) in digits.iter().sorted().dedup_with_count() {
                // With `listed` copies, any `listed - 1` cells can be left out and one still remains.
                let kept = (cells.len() + 1).saturating_sub(listed);
                for some in cells.iter().combinations(kept) {
                    model.clause(some.iter().map(|&&cell| model.is(board.var(cell), digit.into())).collect_vec());
                }
            }
        }
        Rule::Line(line, cells) => lines::lower(model, board, *line, cells),
        Rule::Arrow { bulb, shaft } => lower_arrow(model, board, &board.vars(bulb), &board.vars(shaft)),
        Rule::Outside { kind, first, step, value } => {
            outside::lower(model, *kind, &board.vars(&board.grid.ray(*first, *step)), (*value).into());
        }
    }
}

fn lower_global(model: &mut Model, board: Board, global: Global) {
    for cells in global.distinct_sets(board.grid) {
        model.all_different(board.vars(&cells));
    }
    let forbidden = global.forbidden_dots();
    for edge @ [a, b] in board.grid.edges().filter(|_| !forbidden.is_empty()) {
        board.unless_exempt(model, &Rule::Global(global), edge, |model| {
            model.relate(board.var(a), board.var(b), |a, b| !forbidden.iter().any(|dot| dot.relates(a, b)));
        });
    }
}

fn lower_mark(model: &mut Model, board: Board, mark: Mark, cell: Cell) {
    let var = board.var(cell);
    match mark {
        Mark::Odd => model.clause([model.such_that(var, |digit| digit % 2 == 1)]),
        Mark::Even => model.clause([model.such_that(var, |digit| digit % 2 == 0)]),
        Mark::Minimum | Mark::Maximum => {
            for other in board.grid.neighbours(cell) {
                let (low, high) = if mark == Mark::Minimum { (var, board.var(other)) } else { (board.var(other), var) };
                board
                    .unless_exempt(model, &Rule::Mark(mark, cell), [cell, other], |model| model.precedes(low, 1, high));
            }
        }
        Mark::RowIndexer | Mark::ColumnIndexer | Mark::BoxIndexer => {
            let house = board.vars(&mark.indexed_house(board.grid, cell));
            let Some(place) = house.iter().position(|&other| other == var) else { return };
            // Both directions, as the house holds the place's number only once.
            for (digit, &target) in (1..).zip(&house) {
                let (points, holds) = (model.is(var, digit), model.is(target, place as i64 + 1));
                model.clause([!points, holds]);
                model.clause([points, !holds]);
            }
        }
    }
}

/// A pill's digits are written one after another, so above 9 a digit takes two places.
fn lower_arrow(model: &mut Model, board: Board, bulb: &[Var], shaft: &[Var]) {
    let most = board.largest() * shaft.len() as i64;
    if bulb.len() > most.to_string().len() {
        return model.clause([]);
    }
    let places: &[u32] = if board.largest() > 9 { &[1, 2] } else { &[1] };
    for widths in bulb[1..].iter().map(|_| places).multi_cartesian_product() {
        let has_width = |(&var, &&width): (&Var, &&u32)| model.such_that(var, |digit| (digit > 9) == (width == 2));
        let conditions = bulb[1..].iter().zip(&widths).filter(|_| places.len() > 1).map(has_width).collect_vec();
        let weight = |place: usize| 10i64.pow(widths[place..].iter().copied().sum());
        let number = bulb.iter().enumerate().map(|(place, &var)| (-weight(place), var));
        let equation = Linear::new(number.chain(shaft.iter().map(|&var| (1, var))), 0, 0);
        model.when(conditions, |model| model.linear(equation));
    }
}
