//! Numbers outside the grid. Except for the little killer, each looks along a whole house.

use itertools::Itertools;
use satgrid_puzzle::Outside;

use crate::model::{Atom, Linear, Model, Var};

pub(super) fn lower(model: &mut Model, kind: Outside, vars: &[Var], value: i64) {
    match kind {
        Outside::LittleKiller => model.linear(Linear::balance(vars, &[], value)),
        Outside::XSum => x_sum(model, vars, value),
        Outside::Sandwich => sandwich(model, vars, value),
        Outside::Skyscraper => skyscraper(model, vars, value),
    }
}

/// Whether `count` different digits from `low..=high` can add up to `total`.
fn can_add_up(count: i64, low: i64, high: i64, total: i64) -> bool {
    let steps = count * (count - 1) / 2;
    (count * low + steps..=count * high - steps).contains(&total)
}

fn x_sum(model: &mut Model, vars: &[Var], total: i64) {
    let largest = vars.len() as i64;
    for count in 1..=largest {
        let is_count = model.is(vars[0], count);
        if can_add_up(count, 1, largest, total) {
            model.when([is_count], |model| model.linear(Linear::balance(&vars[..count as usize], &[], total)));
        } else {
            model.clause([!is_count]);
        }
    }
}

/// Reasons about which digits are in the filling, so that one sum serves every place of the crusts.
fn sandwich(model: &mut Model, vars: &[Var], total: i64) {
    let largest = vars.len() as i64;
    if largest < 2 {
        return model.linear(Linear::balance(&[], &[], total));
    }
    let is_crust = vars.iter().map(|&var| model.such_that(var, |digit| digit == 1 || digit == largest)).collect_vec();
    let is_filling: Vec<(i64, Atom)> = (2..largest).map(|digit| (digit, model.new_flag())).collect();
    model.linear(Linear::new(is_filling.iter().map(|&(digit, flag)| (digit, flag.var)), total, total));

    // Whether exactly one crust lies before each place.
    let is_open = (0..=largest).map(|_| model.new_flag()).collect_vec();
    model.clause([!is_open[0]]);
    model.clause([!is_open[vars.len()]]);
    for (place, &var) in vars.iter().enumerate() {
        let (before, after, crust) = (is_open[place], is_open[place + 1], is_crust[place]);
        for (before, after) in [(before, after), (!before, !after)] {
            model.clause([!crust, !before, !after]);
            model.clause([crust, !before, after]);
        }
        for &(digit, flag) in &is_filling {
            for open in [before, after] {
                model.clause([!model.is(var, digit), !open, flag]);
                model.clause([!model.is(var, digit), open, !flag]);
            }
        }
    }

    let length = model.new_var(0, largest - 2);
    let is_possible = |count| can_add_up(count, 2, largest - 1, total);
    model.clause([model.such_that(length, is_possible)]);
    model.linear(Linear::balance(&is_filling.iter().map(|(_, flag)| flag.var).collect_vec(), &[length], 0));
    for (place, &crust) in is_crust.iter().enumerate() {
        for count in 0..largest - 1 {
            let reach = count as usize + 1;
            let partners = [place.checked_sub(reach), Some(place + reach)].map(|other| is_crust.get(other?).copied());
            model.clause([!crust, !model.is(length, count)].into_iter().chain(partners.into_iter().flatten()));
            if let Some(partner) = partners[1] {
                model.clause([!crust, !partner, model.is(length, count)]);
            }
        }
    }
}

/// Follows the running maximum: a digit is seen exactly where that rises.
fn skyscraper(model: &mut Model, vars: &[Var], seen: i64) {
    let largest = vars.len() as i64;
    let (mut tallest, mut flags) = (vars[0], Vec::new());
    for (place, &var) in (1..).zip(vars) {
        model.clause([model.such_that(var, |digit| digit <= largest - seen + place)]);
        if place == 1 {
            continue;
        }
        let (is_seen, next) = (model.new_flag(), model.new_var(place, largest));
        model.precedes(tallest, 0, next);
        model.precedes(var, 0, next);
        for (condition, lower, higher) in [(is_seen, tallest, var), (!is_seen, var, tallest)] {
            model.when([condition], |model| {
                model.precedes(lower, 1, higher);
                model.relate(higher, next, |a, b| a == b);
            });
        }
        flags.push(is_seen.var);
        tallest = next;
    }
    model.linear(Linear::balance(&flags, &[], seen - 1));
}
