//! The functions of QF_BV, over unsigned numbers that wrap.

use itertools::Itertools;
use num_traits::{Euclid, ToPrimitive};
use satgrid_puzzle::{BigInt, Op, TermId, Terms, Word};

use super::{
    functions::{Call, compare},
    sort::{Sort, Typed},
};

/// Terms of one width.
struct Vectors<'a> {
    terms: &'a mut Terms,
    bits: u32,
}

/// None if there is no such function of these arguments.
pub(crate) fn call(terms: &mut Terms, call: &Call) -> Result<Option<Typed>, String> {
    let width = |argument: &Typed| if let Sort::BitVec(bits) = argument.sort { Some(bits) } else { None };
    let indices: Vec<u64> = call.indices.iter().map(|index| index.to_u32().unwrap_or(u32::MAX).into()).collect();
    if let ("int2bv" | "int_to_bv", [Typed { term, sort: Sort::Int }], &[bits]) =
        (call.name, call.arguments, &indices[..])
    {
        let sort = Sort::bit_vec(bits)?;
        return Ok(Some(Typed { term: Vectors { terms, bits: bits as u32 }.wrap(*term), sort }));
    }
    let Some(widths) =
        call.arguments.iter().map(width).collect::<Option<Vec<u32>>>().filter(|widths| !widths.is_empty())
    else {
        return Ok(None);
    };
    let (operands, bits) = (call.terms(), u64::from(widths[0]));
    let mut vectors = Vectors { terms, bits: widths[0] };
    let (term, sort) = match (call.name, &operands[..], &indices[..]) {
        ("concat", _, []) => {
            let sort = Sort::bit_vec(widths.iter().map(|&width| u64::from(width)).sum())?;
            (vectors.concat(operands.iter().copied().zip(widths)), sort)
        }
        ("repeat", &[a], &[times]) => {
            let sort = Sort::bit_vec(bits * times)?;
            (vectors.concat((0..times).map(|_| (a, widths[0]))), sort)
        }
        ("extract", &[a], &[high, low]) if low <= high && high < bits => {
            let shifted = vectors.terms.with_constant(Op::ShiftRight, a, low);
            vectors.bits = (high - low + 1) as u32;
            (vectors.wrap(shifted), Sort::BitVec(vectors.bits))
        }
        ("zero_extend", &[a], &[more]) => (a, Sort::bit_vec(bits + more)?),
        ("sign_extend", &[a], &[more]) => {
            let (sort, signed) = (Sort::bit_vec(bits + more)?, vectors.signed(a));
            vectors.bits += more as u32;
            (vectors.wrap(signed), sort)
        }
        ("rotate_left" | "rotate_right", &[a], [_]) => {
            let amount = vectors.terms.constant(call.indices[0].rem_euclid(&bits.into()));
            (vectors.rotate(a, amount, call.name == "rotate_left"), Sort::BitVec(widths[0]))
        }
        ("bv2nat" | "bv2int" | "ubv_to_int", &[a], _) => (a, Sort::Int),
        ("sbv_to_int", &[a], []) => (vectors.signed(a), Sort::Int),
        _ if !widths.iter().all_equal() || !indices.is_empty() => return Err(call.mismatch()),
        ("bvcomp", &[a, b], _) => (vectors.terms.apply(Op::Equal, &[a, b]), Sort::BitVec(1)),
        (name @ ("bvult" | "bvule" | "bvugt" | "bvuge" | "bvslt" | "bvsle" | "bvsgt" | "bvsge"), &[a, b], _) => {
            let [a, b] = [a, b].map(|operand| if name.starts_with("bvs") { vectors.signed(operand) } else { operand });
            (compare(vectors.terms, &name[3..], a, b), Sort::Bool)
        }
        ("bvredor", &[a], _) => {
            let is_zero = vectors.terms.with_constant(Op::Equal, a, 0);
            (vectors.terms.not(is_zero), Sort::BitVec(1))
        }
        ("bvredand", &[a], _) => {
            let flipped = vectors.not(a);
            (vectors.terms.with_constant(Op::Equal, flipped, 0), Sort::BitVec(1))
        }
        (name @ ("bvumul_noovfl" | "bvsmul_noovfl" | "bvsmul_noudfl"), &[a, b], _) => {
            (vectors.product_fits(name, a, b), Sort::Bool)
        }
        // Z3 prints `_i` on divisions that it has simplified.
        (name, ..) => match vectors.same_width(name.trim_end_matches("_i"), &operands) {
            Some(exact) => (vectors.wrap(exact), Sort::BitVec(widths[0])),
            None => return Ok(None),
        },
    };
    Ok(Some(Typed { term, sort }))
}

impl Vectors<'_> {
    fn wrap(&mut self, a: TermId) -> TermId {
        self.terms.apply(Op::Wrap(Word { bits: self.bits, signed: false }), &[a])
    }

    fn signed(&mut self, a: TermId) -> TermId {
        self.terms.apply(Op::Wrap(Word { bits: self.bits, signed: true }), &[a])
    }

    fn not(&mut self, a: TermId) -> TermId {
        self.terms.with_constant(Op::BitXor, a, Word { bits: self.bits, signed: false }.max())
    }

    fn concat(&mut self, parts: impl Iterator<Item = (TermId, u32)>) -> TermId {
        let mut parts = parts.collect_vec();
        // In pairs, so that the bits held grow with n log n, not with the square.
        while parts.len() > 1 {
            let join = |pair: &[(TermId, u32)]| match *pair {
                [(high, high_bits), (low, low_bits)] => {
                    let shifted = self.terms.with_constant(Op::ShiftLeft, high, low_bits);
                    (self.terms.apply(Op::BitOr, &[shifted, low]), high_bits + low_bits)
                }
                _ => pair[0],
            };
            parts = parts.chunks(2).map(join).collect();
        }
        parts[0].0
    }

    /// By an amount below the width.
    fn rotate(&mut self, a: TermId, amount: TermId, is_left: bool) -> TermId {
        let width = self.terms.constant(self.bits);
        let rest = self.terms.apply(Op::Subtract, &[width, amount]);
        let (left, right) = if is_left { (amount, rest) } else { (rest, amount) };
        let halves = [self.terms.apply(Op::ShiftLeft, &[a, left]), self.terms.apply(Op::ShiftRight, &[a, right])];
        let joined = self.terms.apply(Op::BitOr, &halves);
        self.wrap(joined)
    }

    fn if_then_else(&mut self, condition: TermId, a: TermId, b: TermId) -> TermId {
        self.terms.apply(Op::IfThenElse, &[condition, a, b])
    }

    fn fold(&mut self, op: &Op, operands: &[TermId]) -> TermId {
        operands[1..].iter().fold(operands[0], |left, &right| {
            let exact = self.terms.apply(op.clone(), &[left, right]);
            self.wrap(exact)
        })
    }

    /// That the exact product does not overflow, or does not underflow.
    fn product_fits(&mut self, name: &str, a: TermId, b: TermId) -> TermId {
        let word = Word { bits: self.bits, signed: name.starts_with("bvs") };
        let factors = [a, b].map(|factor| if word.signed { self.signed(factor) } else { factor });
        let product = self.terms.apply(Op::Multiply, &factors);
        let (sign, bound) = if name.ends_with("noovfl") { ("<=", word.max()) } else { (">=", word.min()) };
        let bound = self.terms.constant(bound);
        compare(self.terms, sign, product, bound)
    }

    /// The result of a function that keeps the width, before it is wrapped.
    fn same_width(&mut self, name: &str, operands: &[TermId]) -> Option<TermId> {
        Some(match (name, operands) {
            ("bvnot", &[a]) => self.not(a),
            ("bvneg", &[a]) => self.terms.negate(a),
            ("bvadd", _) => self.fold(&Op::Add, operands),
            ("bvsub", [_, _, ..]) => self.fold(&Op::Subtract, operands),
            ("bvmul", _) => self.fold(&Op::Multiply, operands),
            ("bvand", _) => self.fold(&Op::BitAnd, operands),
            ("bvor", _) => self.fold(&Op::BitOr, operands),
            ("bvxor", _) => self.fold(&Op::BitXor, operands),
            ("bvnand" | "bvnor" | "bvxnor", [_, _]) => {
                let plain = self.same_width(&name.replacen('n', "", 1), operands)?;
                self.not(plain)
            }
            ("bvshl" | "bvlshr" | "bvashr", &[a, b]) => {
                // Any longer shift has the same result, and a far wider value on the way.
                let (width, is_short) =
                    (self.terms.constant(self.bits), self.terms.with_constant(Op::AtMost, b, self.bits));
                let amount = self.if_then_else(is_short, b, width);
                let amount = self.terms.apply(Op::Wrap(Word { bits: self.bits.ilog2() + 1, signed: false }), &[amount]);
                let a = if name == "bvashr" { self.signed(a) } else { a };
                self.terms.apply(if name == "bvshl" { Op::ShiftLeft } else { Op::ShiftRight }, &[a, amount])
            }
            ("ext_rotate_left" | "ext_rotate_right", &[a, b]) => {
                let amount = self.terms.with_constant(Op::Modulo, b, self.bits);
                self.rotate(a, amount, name == "ext_rotate_left")
            }
            ("bvudiv" | "bvurem" | "bvsdiv" | "bvsrem" | "bvsmod", &[a, b]) => self.divide(name, a, b),
            _ => return None,
        })
    }

    /// By zero, a remainder is the dividend, and a quotient is all ones, negated for a negative dividend.
    fn divide(&mut self, name: &str, a: TermId, b: TermId) -> TermId {
        let by_zero = self.terms.with_constant(Op::Equal, b, 0);
        let [a, b] = [a, b].map(|operand| if name.starts_with("bvs") { self.signed(operand) } else { operand });
        let [one, all_ones] = [1, -1].map(|value| self.terms.constant(BigInt::from(value)));
        match name {
            "bvurem" => self.terms.apply(Op::Modulo, &[a, b]),
            "bvsrem" => self.terms.truncating(Op::Modulo, a, b),
            "bvsmod" => {
                // The Euclidean remainder, moved to the divisor's side of zero.
                let rest = self.terms.apply(Op::Modulo, &[a, b]);
                let needs_moving =
                    [self.terms.apply(Op::AtMost, &[b, all_ones]), self.terms.apply(Op::AtMost, &[one, rest])];
                let (needs_moving, moved) =
                    (self.terms.apply(Op::And, &needs_moving), self.terms.apply(Op::Add, &[rest, b]));
                self.if_then_else(needs_moving, moved, rest)
            }
            _ => {
                let (quotient, is_negative) =
                    (self.terms.truncating(Op::Divide, a, b), self.terms.apply(Op::AtMost, &[a, all_ones]));
                let instead = self.if_then_else(is_negative, one, all_ones);
                self.if_then_else(by_zero, instead, quotient)
            }
        }
    }
}
