//! The functions of the Core and integer theories, and Z3's pseudo-Boolean ones.

use itertools::Itertools;
use num_traits::{ToPrimitive, Zero};
use satgrid_puzzle::{BigInt, Op, TermId, Terms, Type, Variable};

use super::{
    bit_vectors,
    script::Script,
    sort::{Sort, Typed},
};
use satgrid_language::diagnostic::excerpt;

/// Functions of theories that are not supported, by how their names start.
const FOREIGN: [(&[&str], &str); 4] = [
    (&["/", "to_real", "to_int", "is_int"], "the sort Real"),
    (&["select", "store"], "arrays"),
    (&["str.", "seq.", "re."], "strings"),
    (&["fp"], "floating point"),
];

pub(crate) struct Call<'a> {
    pub name: &'a str,
    pub indices: &'a [BigInt],
    pub arguments: &'a [Typed],
}

/// A division whose divisor may be zero. The standard leaves its value open then, except that it
/// is a function of the dividend.
#[derive(Clone)]
pub(crate) struct OpenDivision {
    pub op: Op,
    pub operands: [TermId; 2],
    pub result: TermId,
}

impl Call<'_> {
    pub fn mismatch(&self) -> String {
        format!(
            "`{}` cannot be applied to ({})",
            self.name,
            self.arguments.iter().map(|argument| argument.sort).format(" ")
        )
    }

    pub fn terms(&self) -> Vec<TermId> {
        self.arguments.iter().map(|argument| argument.term).collect()
    }

    /// The one sort of these arguments. As in Z3, a truth value among integers counts as 0 or 1.
    fn common_sort(&self, arguments: &[Typed]) -> Result<Sort, String> {
        let sorts = arguments.iter().map(|argument| argument.sort);
        let is_numeric = sorts.clone().all(|sort| matches!(sort, Sort::Bool | Sort::Int));
        sorts.clone().all_equal_value().ok().or(is_numeric.then_some(Sort::Int)).ok_or_else(|| self.mismatch())
    }
}

/// `a op b op c ...`, from the left.
pub(crate) fn fold(terms: &mut Terms, op: &Op, operands: &[TermId]) -> TermId {
    operands[1..].iter().fold(operands[0], |left, &right| terms.apply(op.clone(), &[left, right]))
}

/// `a < b`, `a <= b`, `a > b` or `a >= b`.
pub(crate) fn compare(terms: &mut Terms, sign: &str, a: TermId, b: TermId) -> TermId {
    match sign {
        "<" | "lt" => terms.less(a, b),
        ">" | "gt" => terms.less(b, a),
        "<=" | "le" => terms.apply(Op::AtMost, &[a, b]),
        ">=" | "ge" => terms.apply(Op::AtMost, &[b, a]),
        _ => terms.apply(Op::Equal, &[a, b]),
    }
}

impl Script {
    pub(crate) fn call(&mut self, call: &Call) -> Result<Typed, String> {
        let (operands, terms) = (call.terms(), &mut self.puzzle.terms);
        let all_are = |sorts: &[Sort]| call.arguments.iter().all(|argument| sorts.contains(&argument.sort));
        let (is_logical, is_numeric) = (all_are(&[Sort::Bool]), all_are(&[Sort::Bool, Sort::Int]));
        let (term, sort) = match (call.name, &operands[..], call.indices) {
            ("not", &[a], []) if is_logical => (terms.not(a), Sort::Bool),
            ("and", _, []) if is_logical => (terms.apply(Op::And, &operands), Sort::Bool),
            ("or", _, []) if is_logical => (terms.apply(Op::Or, &operands), Sort::Bool),
            ("xor", [_, ..], []) if is_logical => (fold(terms, &Op::BitXor, &operands), Sort::Bool),
            ("=>" | "implies", &[ref premises @ .., conclusion], []) if is_logical => {
                let ways_out = premises.iter().map(|&premise| terms.not(premise)).chain([conclusion]).collect_vec();
                (terms.apply(Op::Or, &ways_out), Sort::Bool)
            }
            ("ite" | "if", [_, _, _], []) if call.arguments[0].sort == Sort::Bool => {
                (terms.apply(Op::IfThenElse, &operands), call.common_sort(&call.arguments[1..])?)
            }
            ("distinct", &[a, b], []) => {
                call.common_sort(call.arguments)?;
                let equal = terms.apply(Op::Equal, &[a, b]);
                (terms.not(equal), Sort::Bool)
            }
            ("distinct", _, []) => {
                (terms.apply(Op::Distinct, &operands), call.common_sort(call.arguments).map(|_| Sort::Bool)?)
            }
            ("=" | "iff" | "<" | "<=" | ">" | ">=", [_, _, ..], []) if is_numeric || call.name == "=" => {
                call.common_sort(call.arguments)?;
                let links = operands.windows(2).map(|pair| compare(terms, call.name, pair[0], pair[1])).collect_vec();
                (if let [only] = links[..] { only } else { terms.apply(Op::And, &links) }, Sort::Bool)
            }
            ("+", [], []) => (terms.constant(0), Sort::Int),
            ("+", _, []) if is_numeric => (fold(terms, &Op::Add, &operands), Sort::Int),
            ("*", [_, ..], []) if is_numeric => (fold(terms, &Op::Multiply, &operands), Sort::Int),
            ("-", &[a], []) if is_numeric => (terms.negate(a), Sort::Int),
            ("-", [_, ..], []) if is_numeric => (fold(terms, &Op::Subtract, &operands), Sort::Int),
            ("abs", [_], []) if is_numeric => (terms.apply(Op::Abs, &operands), Sort::Int),
            ("div", [first, rest @ ..], []) if is_numeric && !rest.is_empty() => {
                (rest.iter().fold(*first, |a, &b| self.divide(Op::Divide, a, b)), Sort::Int)
            }
            ("mod", &[a, b], []) if is_numeric => (self.divide(Op::Modulo, a, b), Sort::Int),
            ("rem", &[a, b], []) if is_numeric => {
                let (rest, terms) = (self.divide(Op::Modulo, a, b), &mut self.puzzle.terms);
                let choice = [terms.with_constant(Op::AtMost, b, -1), terms.negate(rest), rest];
                (terms.apply(Op::IfThenElse, &choice), Sort::Int)
            }
            ("**" | "^", &[base, exponent], []) if is_numeric => {
                let exponent = terms.as_constant(exponent).and_then(ToPrimitive::to_u16);
                (power(terms, base, exponent.ok_or("the exponent must be a numeral, up to 65535")?), Sort::Int)
            }
            ("divisible", &[a], [divisor]) if is_numeric && !divisor.is_zero() => {
                let rest = terms.with_constant(Op::Modulo, a, divisor.clone());
                (terms.with_constant(Op::Equal, rest, 0), Sort::Bool)
            }
            ("at-most" | "at-least", _, [bound]) if is_logical => {
                (weighted_count(terms, call, bound, &vec![1.into(); operands.len()]), Sort::Bool)
            }
            ("pbeq" | "pble" | "pbge", _, [bound, weights @ ..]) if is_logical && weights.len() == operands.len() => {
                (weighted_count(terms, call, bound, weights), Sort::Bool)
            }
            _ => return bit_vectors::call(terms, call)?.ok_or_else(|| refusal(call)),
        };
        Ok(Typed { term, sort })
    }

    fn divide(&mut self, op: Op, a: TermId, b: TermId) -> TermId {
        let exact = self.puzzle.terms.apply(op.clone(), &[a, b]);
        if self.puzzle.terms.as_constant(b).is_some_and(|divisor| !divisor.is_zero()) {
            return exact;
        }
        if let Some(known) = self.divisions.iter().find(|known| known.op == op && known.operands == [a, b]) {
            return known.result;
        }
        let by_zero = self.puzzle.declare(Variable { name: "by zero".into(), ty: Type::Int(None), is_hidden: true });
        let is_zero = self.puzzle.terms.with_constant(Op::Equal, b, 0);
        let result = self.puzzle.terms.apply(Op::IfThenElse, &[is_zero, by_zero, exact]);
        self.divisions.push(OpenDivision { op, operands: [a, b], result });
        result
    }
}

/// That two divisions of the same dividend by zero have the same value.
pub(crate) fn agreement(terms: &mut Terms, first: &OpenDivision, second: &OpenDivision) -> TermId {
    let ([a, b], [c, d]) = (first.operands, second.operands);
    let premises =
        [terms.with_constant(Op::Equal, b, 0), terms.with_constant(Op::Equal, d, 0), terms.apply(Op::Equal, &[a, c])];
    let mut ways_out = premises.map(|premise| terms.not(premise)).to_vec();
    ways_out.push(terms.apply(Op::Equal, &[first.result, second.result]));
    terms.apply(Op::Or, &ways_out)
}

/// By repeated squaring.
fn power(terms: &mut Terms, base: TermId, exponent: u16) -> TermId {
    match exponent {
        0 => terms.constant(1),
        1 => base,
        _ => {
            let root = power(terms, base, exponent / 2);
            let square = terms.apply(Op::Multiply, &[root, root]);
            if exponent.is_multiple_of(2) { square } else { terms.apply(Op::Multiply, &[square, base]) }
        }
    }
}

fn weighted_count(terms: &mut Terms, call: &Call, bound: &BigInt, weights: &[BigInt]) -> TermId {
    let mut parts = vec![terms.constant(0)];
    parts.extend(
        call.arguments
            .iter()
            .zip(weights)
            .map(|(argument, weight)| terms.with_constant(Op::Multiply, argument.term, weight.clone())),
    );
    let (sum, bound) = (fold(terms, &Op::Add, &parts), terms.constant(bound.clone()));
    let sign = match call.name {
        "at-most" | "pble" => "<=",
        "at-least" | "pbge" => ">=",
        _ => "=",
    };
    compare(terms, sign, sum, bound)
}

fn refusal(call: &Call) -> String {
    let name = excerpt(call.name);
    match FOREIGN.iter().find(|(starts, _)| starts.iter().any(|start| name.starts_with(start))) {
        Some((_, theory)) => format!("`{name}` is not supported, as it needs {theory}"),
        None => format!(
            "there is no function `{name}` of ({})",
            call.arguments.iter().take(8).map(|argument| argument.sort).format(" ")
        ),
    }
}
