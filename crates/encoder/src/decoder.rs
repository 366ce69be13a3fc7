//! Reading a solution off an assignment.

use satgrid_cnf::Lit;
use satgrid_puzzle::{BigInt, Solution};

/// How the CNF represents one cell or variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Readout {
    /// It can have only this value.
    Fixed(i64),
    /// Its values, each with the literal that says so.
    OneHot(Vec<(i64, Lit)>),
    /// Its bits in two's complement, lowest first.
    Bits(Vec<Lit>),
}

impl Readout {
    /// The value, given which literals hold.
    pub fn value(&self, holds: impl Fn(Lit) -> bool) -> BigInt {
        let Readout::Bits(bits) = self else { return self.small_value(holds).into() };
        let (&sign, rest) = bits.split_last().unwrap_or((&Lit::FALSE, &[]));
        rest.iter().rev().fold(BigInt::from(-i8::from(holds(sign))), |value, &bit| value * 2 + u8::from(holds(bit)))
    }

    /// Where no literal holds, -1: not a digit, so the check will refuse it.
    fn small_value(&self, holds: impl Fn(Lit) -> bool) -> i64 {
        match self {
            Readout::Fixed(value) => *value,
            Readout::OneHot(values) => values.iter().find(|entry| holds(entry.1)).map_or(-1, |entry| entry.0),
            Readout::Bits(_) => -1,
        }
    }

    /// The literals that are not constants.
    pub fn literals(&self) -> Vec<Lit> {
        match self {
            Readout::Fixed(_) => Vec::new(),
            Readout::OneHot(values) => values.iter().map(|entry| entry.1).collect(),
            Readout::Bits(bits) => bits.iter().copied().filter(|bit| !bit.is_constant()).collect(),
        }
    }

    /// The literal that says that it has `value`, if one does.
    pub fn is(&self, value: i64) -> Option<Lit> {
        match self {
            Readout::Fixed(only) => Some(Lit::constant(*only == value)),
            Readout::OneHot(values) => {
                Some(values.iter().find(|entry| entry.0 == value).map_or(Lit::FALSE, |entry| entry.1))
            }
            Readout::Bits(_) => None,
        }
    }

    /// Literals that together say that it has `value`.
    pub fn pin(&self, value: &BigInt) -> Vec<Lit> {
        match self {
            Readout::Bits(bits) => (0..).zip(bits).map(|(place, bit)| bit.is(value.bit(place))).collect(),
            _ => vec![i64::try_from(value).ok().and_then(|value| self.is(value)).unwrap_or(Lit::FALSE)],
        }
    }
}

/// The readouts of a whole puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decoder {
    /// The cells, in reading order.
    pub cells: Vec<Readout>,
    /// The declared variables, each with whether it is hidden.
    pub variables: Vec<(Readout, bool)>,
}

impl Decoder {
    /// The solution, given which literals hold. It has not been checked yet.
    pub fn decode(&self, holds: impl Fn(Lit) -> bool) -> Solution {
        Solution {
            cells: self.cells.iter().map(|cell| u8::try_from(cell.small_value(&holds)).unwrap_or(u8::MAX)).collect(),
            values: self.variables.iter().map(|(readout, _)| readout.value(&holds)).collect(),
        }
    }

    /// The readouts that tell solutions apart: the cells, then the variables that are not hidden.
    pub fn shown(&self) -> impl Iterator<Item = &Readout> {
        self.cells.iter().chain(self.variables.iter().filter(|variable| !variable.1).map(|variable| &variable.0))
    }

    /// A clause that holds in every solution but this one. It is empty if there can be no other.
    pub fn differs_from(&self, solution: &Solution) -> Vec<Lit> {
        let cells = self.cells.iter().zip(&solution.cells).filter_map(|(cell, &digit)| cell.is(digit.into()));
        let variables = self.variables.iter().zip(&solution.values).filter(|((_, is_hidden), _)| !is_hidden);
        let pins = cells.chain(variables.flat_map(|((readout, _), value)| readout.pin(value)));
        pins.filter(|lit| !lit.is_constant()).map(|lit| !lit).collect()
    }
}
