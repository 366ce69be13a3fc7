//! What unit propagation finds in each encoding, against the claim in its header.

use super::*;
use crate::Strength;

#[test]
fn every_at_most_one_is_exact_and_arc_consistent() {
    for (amo, count) in iproduct!(AmoEncoding::all(), 2..=20) {
        let encoded = encoded(model_of(&[(0..count).collect()]), &Settings { amo, ..Settings::default() });
        assert_eq!(solutions(&encoded), (0..count).map(|value| vec![value]).collect());
        let lits = encoded.decoder.sites[0].literals();
        for &chosen in &lits {
            let mut propagator = Propagator::new(&encoded.cnf).unwrap();
            assert!(propagator.assume(chosen));
            assert!(lits.iter().all(|&other| other == chosen || propagator.holds(!other)), "{amo:?} of {count}");
        }
    }
}

/// The values that unit propagation leaves to each variable, once the first ones are `fixed`.
fn propagated(sum: SumEncoding, domains: &[Vec<i64>], total: i64, is_cage: bool, fixed: &[i64]) -> Vec<Vec<i64>> {
    let (mut model, vars) = (model_of(domains), (0..domains.len() as u32).map(Var).collect_vec());
    model.linear(Linear::balance(&vars, &[], total));
    if is_cage {
        model.all_different(vars);
    }
    let Encoded { cnf, decoder, .. } = encoded(model, &Settings { sum, presolve: false, ..Settings::default() });
    let mut propagator = Propagator::new(&cnf).unwrap();
    assert!(decoder.sites.iter().zip(fixed).all(|(cell, &value)| propagator.assume(cell.is(value).unwrap())));
    let left = |(cell, values): (&Readout, &Vec<i64>)| {
        values.iter().copied().filter(|&value| !propagator.holds(!cell.is(value).unwrap())).collect()
    };
    decoder.sites.iter().zip(domains).map(left).collect()
}

#[test]
fn unary_sums_are_bounds_consistent() {
    let digits = vec![(1..=6).collect_vec(); 6];
    for (sum, a, b, rest) in iproduct!([SumEncoding::SequentialCounter, SumEncoding::Totalizer], 1..=6, 1..=6, 4..=24) {
        let expected = ((rest - 18).max(1)..=(rest - 3).min(6)).collect_vec();
        assert_eq!(propagated(sum, &digits, a + b + rest, false, &[a, b])[2..], vec![expected; 4], "{sum:?}");
    }
}

#[test]
fn the_decision_diagram_sees_holes() {
    let domains = [vec![0, 4, 8], vec![0, 4, 8], vec![0, 1, 2, 3, 4]];
    assert_eq!(propagated(SumEncoding::DecisionDiagram, &domains, 10, false, &[])[2], [2]);
}

#[test]
fn combinations_leave_only_the_digits_of_some_set() {
    assert_eq!(propagated(SumEncoding::Combinations, &vec![(1..=9).collect(); 3], 7, true, &[]), [[1, 2, 4]; 3]);
}

#[test]
fn transitions_are_domain_consistent() {
    for seed in (0..300).step_by(2) {
        let Encoded { cnf, decoder, .. } =
            encoded(random_automaton(seed), &Settings { presolve: false, ..Settings::default() });
        let mut expected = brute_force(&random_automaton(seed));
        let Some(first) = expected.first().cloned() else { continue };
        let mut propagator = Propagator::new(&cnf).unwrap();
        assert!(propagator.assume(decoder.sites[2].is(first[2]).unwrap()));
        expected.retain(|values| values[2] == first[2]);
        for (place, value) in iproduct!(0..5, 0..3) {
            let is_left = !propagator.holds(!decoder.sites[place].is(value).unwrap());
            assert_eq!(is_left, expected.iter().any(|values| values[place] == value), "seed {seed}");
        }
    }
}

/// What propagation finds in random sums: of Booleans if `top` is 1, and with weights up to `heaviest`.
fn strength(sum: SumEncoding, top: i64, heaviest: usize, is_equation: bool) -> Strength {
    let (mut random, mut strength) = (Random::new(7, 0), Strength::default());
    for count in (3..=if top == 1 { 12 } else { 5 }).cycle().take(20) {
        let model = model_of(&vec![(0..=top).collect(); count as usize]);
        let terms = (0..count)
            .map(|var| ((1 + random.below(heaviest) as i64) * [1, -1][random.below(2)], Var(var)))
            .collect_vec();
        let bound = terms.iter().map(|term| term.0 * random.below(top as usize + 1) as i64).sum();
        let linear = Linear::new(terms, if is_equation { bound } else { -UNBOUNDED }, bound);
        strength
            .add_sum(&model, &linear, &Settings { sum, ..Settings::default() }, &mut |bound| random.below(bound))
            .unwrap();
    }
    assert!(strength.implied > 100);
    strength
}

#[test]
fn each_sum_encoding_is_as_strong_as_its_header_says() {
    use SumEncoding::*;
    let (count, weighted, digits, equation) = ((1, 1, false), (1, 50, false), (4, 9, false), (4, 9, true));
    // For each of those: whether it finds every value, every conflict, or neither.
    for (sum, expected) in [
        (Auto, "vvv-"),
        (SequentialCounter, "vvv-"),
        (Totalizer, "vvv-"),
        (Combinations, "vvv-"),
        (DecisionDiagram, "vvvv"),
        (Watchdog, "vcc-"),
        (SortingNetwork, "vcc-"),
        (Adder, "----"),
        (WeightedLiterals, "vv--"),
    ] {
        let grades = [count, weighted, digits, equation].map(|(top, heaviest, is_equation)| {
            match strength(sum, top, heaviest, is_equation) {
                found if found.propagated == found.implied => 'v',
                found if found.refuted == found.implied => 'c',
                _ => '-',
            }
        });
        assert_eq!(String::from_iter(grades), expected, "{sum:?}");
    }
}
