//! Rules along a line.

use itertools::Itertools;
use satgrid_puzzle::{Cell, Line};

use super::Board;
use crate::model::{Linear, MAX_DOMAIN, Model, Var};

pub(super) fn lower(model: &mut Model, board: Board, line: Line, cells: &[Cell]) {
    let vars = board.vars(cells);
    let largest = board.largest();
    let (Some(&first), Some(&last)) = (vars.first(), vars.last()) else { return };
    let inner = vars.get(1..vars.len() - 1).unwrap_or_default();
    let set = || vars.iter().copied().unique().collect_vec();
    match line {
        Line::Thermo => vars.windows(2).for_each(|pair| model.precedes(pair[0], 1, pair[1])),
        Line::SlowThermo => vars.windows(2).for_each(|pair| model.precedes(pair[0], 0, pair[1])),
        Line::Palindrome => mirrored(&vars).for_each(|[a, b]| model.relate(a, b, |a, b| a == b)),
        Line::Whisper(least) => relate_within(model, &vars, 1, |a, b| (a - b).abs() >= least.into()),
        Line::Entropic => rotate_classes(model, &vars, |digit| Line::entropy_class(digit, largest)),
        Line::Modular => rotate_classes(model, &vars, |digit| digit % 3),
        Line::Nabner => nabner(model, set(), largest),
        Line::Renban => renban(model, set(), largest),
        Line::Between if inner.is_empty() => {}
        Line::Between => either_way_round(model, first, last, |model, low, high| {
            for &var in inner {
                model.precedes(low, 1, var);
                model.precedes(var, 1, high);
            }
        }),
        Line::Lockout => either_way_round(model, first, last, |model, low, high| {
            model.precedes(low, largest / 2, high);
            for &var in inner {
                let is_below = model.new_flag();
                model.when([is_below], |model| model.precedes(var, 1, low));
                model.when([!is_below], |model| model.precedes(high, 1, var));
            }
        }),
        Line::DoubleArrow if inner.is_empty() => {}
        Line::DoubleArrow => model.linear(Linear::balance(inner, &[first, last], 0)),
        Line::RegionSum => {
            equal_sums(model, Line::region_stretches(board.grid, cells).iter().map(|part| board.vars(part)).collect());
        }
        Line::Zipper => {
            let middle = (vars.len() % 2 == 1).then(|| vec![vars[vars.len() / 2]]);
            equal_sums(model, mirrored(&vars).map(Vec::from).chain(middle).collect());
        }
    }
}

/// The pairs that are equally far from the middle.
fn mirrored(vars: &[Var]) -> impl Iterator<Item = [Var; 2]> {
    (0..vars.len() / 2).map(|place| [vars[place], vars[vars.len() - 1 - place]])
}

/// Relates every two cells that are at most `reach` steps apart.
fn relate_within(model: &mut Model, vars: &[Var], reach: usize, relation: impl Fn(i64, i64) -> bool) {
    for (place, &a) in vars.iter().enumerate() {
        vars[place + 1..].iter().take(reach).for_each(|&b| model.relate(a, b, &relation));
    }
}

/// With three classes, cells three steps apart share one, so three variables describe the line.
fn rotate_classes(model: &mut Model, vars: &[Var], class: impl Fn(i64) -> i64) {
    let classes = vars.iter().take(3).map(|_| model.new_var(0, 2)).collect_vec();
    for (&var, &own) in vars.iter().zip(classes.iter().cycle()) {
        model.relate(var, own, |digit, own| class(digit) == own);
    }
    model.all_different(classes);
}

fn nabner(model: &mut Model, vars: Vec<Var>, largest: i64) {
    if 2 * vars.len() as i64 - 1 > largest {
        return model.clause([]);
    }
    relate_within(model, &vars, vars.len(), |a, b| (a - b).abs() != 1);
    model.all_different(vars);
}

fn renban(model: &mut Model, vars: Vec<Var>, largest: i64) {
    let length = vars.len() as i64;
    if length > largest {
        return model.clause([]);
    }
    let lowest = model.new_var(1, largest - length + 1);
    for &var in &vars {
        model.relate(lowest, var, |lowest, digit| (lowest..lowest + length).contains(&digit));
    }
    for digit in 1..=largest {
        let is_in_run = model.such_that(lowest, |lowest| (lowest..lowest + length).contains(&digit));
        model.clause(vars.iter().map(|&var| model.is(var, digit)).chain([!is_in_run]).collect_vec());
    }
    model.all_different(vars);
}

/// For lines whose rule depends on which end is the larger.
fn either_way_round(model: &mut Model, a: Var, b: Var, add: impl Fn(&mut Model, Var, Var)) {
    let rises = model.new_flag();
    model.when([rises], |model| add(model, a, b));
    model.when([!rises], |model| add(model, b, a));
}

/// Ties the parts to one variable for their sum, where that fits; else each to the shortest.
fn equal_sums(model: &mut Model, mut parts: Vec<Vec<Var>>) {
    parts.sort_by_key(Vec::len);
    let [shortest, _, ..] = &parts[..] else { return };
    let (low, high) = model.total_span(&shortest.iter().map(|&var| (1, var)).collect_vec());
    if shortest.len() > 1 && high - low < MAX_DOMAIN {
        parts.insert(0, vec![model.new_var(low, high)]);
    }
    for part in &parts[1..] {
        model.linear(Linear::balance(part, &parts[0], 0));
    }
}
