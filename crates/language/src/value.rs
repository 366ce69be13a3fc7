//! The types of expressions, and what each operator means at each type.

use num_traits::Zero;
use satgrid_puzzle::{BigInt, Op, TermId, Type, Word};

use super::{
    keywords::{Keyword, Sort},
    parser::Parser,
};
use crate::diagnostic::{Result, excerpt};

#[derive(Clone)]
pub(crate) struct Value<'a> {
    pub term: TermId,
    /// None for a plain number, which takes the type of what it meets.
    pub sort: Option<Sort>,
    /// The condition under which it has a value; none if it always has.
    pub is_defined: Option<TermId>,
    pub text: &'a str,
}

fn name(sort: Sort) -> &'static str {
    Keyword::Declare(sort).name()
}

impl<'a> Parser<'a> {
    fn apply(&mut self, op: Op, operands: &[TermId]) -> TermId {
        self.puzzle.terms.apply(op, operands)
    }

    pub(crate) fn both(&mut self, a: Option<TermId>, b: Option<TermId>) -> Option<TermId> {
        a.zip(b).map(|(a, b)| self.apply(Op::And, &[a, b])).or(a).or(b)
    }

    pub(crate) fn leaf(&mut self, leaf: Op, text: &'a str) -> Value<'a> {
        let sort = match &leaf {
            Op::Constant(_) => None,
            Op::Variable(id) => Some(match self.puzzle.variables[id.0].ty {
                Type::Bool => Sort::Bool,
                Type::Int(_) => Sort::Int,
                Type::Word(word) => Sort::Word(word),
            }),
            _ => Some(Sort::Int),
        };
        Value { term: self.apply(leaf, &[]), sort, is_defined: None, text }
    }

    fn constant(&self, value: &Value) -> Option<BigInt> {
        self.puzzle.terms.as_constant(value.term).cloned()
    }

    /// Wraps a word into its range, and works out a plain number.
    fn settle(&mut self, term: TermId, sort: Option<Sort>) -> TermId {
        let terms = &mut self.puzzle.terms;
        match sort {
            Some(Sort::Word(word)) => terms.apply(Op::Wrap(word), &[term]),
            None => {
                let constants: Option<Vec<&BigInt>> =
                    terms[term].operands.iter().map(|&operand| terms.as_constant(operand)).collect();
                constants
                    .and_then(|constants| terms[term].op.apply(&constants))
                    .map_or(term, |value| terms.constant(value))
            }
            _ => term,
        }
    }

    pub(crate) fn convert(&mut self, value: Value<'a>, sort: Sort, text: &'a str) -> Value<'a> {
        Value { term: self.settle(value.term, Some(sort)), sort: Some(sort), text, ..value }
    }

    /// Gives `value` the type `sort`, if it has that type or is a number that fits it.
    fn coerce(&mut self, value: Value<'a>, sort: Option<Sort>) -> Result<Value<'a>> {
        let error = |message: String| self.line.error_at(value.text, message);
        let cast = |sort| {
            let (shown, needs_brackets) =
                (excerpt(value.text), value.text.contains([' ', '+', '*']) && !value.text.starts_with('('));
            if needs_brackets {
                format!("write `(({shown}) as {})`", name(sort))
            } else {
                format!("write `({shown} as {})`", name(sort))
            }
        };
        match (value.sort, sort) {
            (own, wanted) if own == wanted => Ok(value),
            (_, Some(Sort::Bool)) => Err(error("expected a condition here, not a number".into())),
            (None, Some(wanted @ Sort::Word(word))) => {
                if value.text.contains(['!', '~', '<', '>', '/', '%']) && !value.text.starts_with('\'') {
                    return self.retyped(&value, word);
                }
                if let Some(number) = self.constant(&value).filter(|number| word.wrap(number) != *number) {
                    let wrapped = word.wrap(&number);
                    let help =
                        format!("widen the other side with `as int`, or to wrap this to {wrapped}, {}", cast(wanted));
                    return Err(error(format!("this does not fit `{}`", name(wanted))).help(help));
                }
                let text = value.text;
                Ok(self.convert(value, wanted, text))
            }
            (None, _) => Ok(Value { sort, ..value }),
            (Some(own), wanted) => {
                let wanted = wanted.unwrap_or(Sort::Int);
                Err(error(format!("this is `{}`, but it meets `{}`", name(own), name(wanted))).help(cast(wanted)))
            }
        }
    }

    /// The type in which operands meet: a number's if any is one, and of words the widest.
    fn common_sort(values: &[&Value]) -> Option<Sort> {
        let rank = |sort: &Option<Sort>| match sort {
            Some(Sort::Bool) => 0,
            None => 1,
            Some(Sort::Word(word)) => 2 + word.bits,
            Some(Sort::Int) => u32::MAX,
        };
        values.iter().rev().map(|value| value.sort).max_by_key(rank).flatten()
    }

    pub(crate) fn all_different(&mut self, values: Vec<Value<'a>>) -> Result<Value<'a>> {
        let (sort, text) = (Self::common_sort(&values.iter().collect::<Vec<_>>()), values[0].text);
        let (mut operands, mut is_defined) = (Vec::new(), None);
        for value in values {
            is_defined = self.both(is_defined, value.is_defined);
            operands.push(self.coerce(value, sort)?.term);
        }
        Ok(Value { term: self.apply(Op::Distinct, &operands), sort: Some(Sort::Bool), is_defined, text })
    }

    pub(crate) fn prefix(&mut self, sign: &str, operand: Value<'a>, text: &'a str) -> Result<Value<'a>> {
        let wanted = match (sign, operand.sort) {
            ("not", _) => Some(Sort::Bool),
            ("-" | "abs", Some(Sort::Bool)) => Some(Sort::Int),
            (_, own) => own,
        };
        let operand = self.coerce(operand, wanted)?;
        let terms = &mut self.puzzle.terms;
        let term = match (sign, wanted) {
            (_, Some(Sort::Bool)) => terms.not(operand.term),
            ("-", _) => terms.negate(operand.term),
            ("abs", _) => terms.apply(Op::Abs, &[operand.term]),
            _ => terms.with_constant(Op::BitXor, operand.term, -1),
        };
        Ok(Value { term: self.settle(term, wanted), text, ..operand })
    }

    pub(crate) fn operate(&mut self, sign: &str, a: Value<'a>, b: Value<'a>, text: &'a str) -> Result<Value<'a>> {
        let sort = match (sign, Self::common_sort(&[&a, &b])) {
            ("and" | "or", _) => return self.connect(sign == "and", a, b, text),
            ("<<" | ">>", _) => return self.shift(sign == "<<", a, b, text),
            // `1 << k = 8` meets no type, so it has Rust's default.
            ("=" | "!=" | "<" | "<=" | ">" | ">=", None)
                if [&a, &b].iter().any(|side| side.sort.is_none() && self.constant(side).is_none()) =>
            {
                Some(Sort::Word(Word { bits: 32, signed: true }))
            }
            ("=" | "!=" | "&" | "|" | "^", sort) => sort,
            (_, Some(Sort::Bool)) => Some(Sort::Int),
            (_, sort) => sort,
        };
        if sign == "^" && matches!(sort, Some(Sort::Int) | None) && matches!(b.text, "2" | "3") {
            self.notes
                .push(self.line.error_at(text, "`^` is exclusive or, not a power").help("for a square, write `x*x`"));
        }
        let mut is_defined = self.both(a.is_defined, b.is_defined);
        let is_safe_divisor = self.constant(&b).is_some_and(|divisor| !divisor.is_zero());
        let (a, b) = (self.coerce(a, sort)?.term, self.coerce(b, sort)?.term);
        if matches!(sign, "/" | "%") && !is_safe_divisor {
            let is_zero = self.puzzle.terms.with_constant(Op::Equal, b, 0);
            let is_nonzero = self.puzzle.terms.not(is_zero);
            is_defined = self.both(is_defined, Some(is_nonzero));
        }
        let terms = &mut self.puzzle.terms;
        let comparison = match sign {
            "=" | "!=" => Some(terms.apply(Op::Equal, &[a, b])),
            "<=" | ">" => Some(terms.apply(Op::AtMost, &[a, b])),
            ">=" | "<" => Some(terms.apply(Op::AtMost, &[b, a])),
            _ => None,
        };
        if let Some(term) = comparison {
            let term = if matches!(sign, "!=" | ">" | "<") { terms.not(term) } else { term };
            return Ok(Value { term, sort: Some(Sort::Bool), is_defined, text });
        }
        let term = match (sign, terms.as_constant(a).zip(terms.as_constant(b)).filter(|_| is_safe_divisor)) {
            ("/", Some((a, b))) => terms.constant(a / b),
            ("%", Some((a, b))) => terms.constant(a % b),
            ("/", _) => terms.truncating(Op::Divide, a, b),
            ("%", _) => terms.truncating(Op::Modulo, a, b),
            ("+", _) => terms.apply(Op::Add, &[a, b]),
            ("-", _) => terms.apply(Op::Subtract, &[a, b]),
            ("*", _) => terms.apply(Op::Multiply, &[a, b]),
            ("&", _) => terms.apply(Op::BitAnd, &[a, b]),
            ("|", _) => terms.apply(Op::BitOr, &[a, b]),
            _ => terms.apply(Op::BitXor, &[a, b]),
        };
        Ok(Value { term: self.settle(term, sort), sort, is_defined, text })
    }

    /// The right side is not looked at once the left decides, so it may then divide by zero.
    fn connect(&mut self, is_and: bool, a: Value<'a>, b: Value<'a>, text: &'a str) -> Result<Value<'a>> {
        let (a, b) = (self.coerce(a, Some(Sort::Bool))?, self.coerce(b, Some(Sort::Bool))?);
        let is_safe = b.is_defined.map(|is_defined| {
            let decides = if is_and { self.puzzle.terms.not(a.term) } else { a.term };
            self.apply(Op::Or, &[decides, is_defined])
        });
        let term = self.apply(if is_and { Op::And } else { Op::Or }, &[a.term, b.term]);
        Ok(Value { term, sort: a.sort, is_defined: self.both(a.is_defined, is_safe), text })
    }

    /// A word's shift is taken modulo its width, as by Rust's `wrapping_shl`.
    fn shift(&mut self, is_left: bool, a: Value<'a>, b: Value<'a>, text: &'a str) -> Result<Value<'a>> {
        let numeric = |sort| if sort == Some(Sort::Bool) { Some(Sort::Int) } else { sort };
        let (sort, own) = (numeric(a.sort).or(numeric(b.sort).filter(|&sort| sort == Sort::Int)), numeric(b.sort));
        let (a, b) = (self.coerce(a, sort)?, self.coerce(b, own)?);
        let mut is_defined = self.both(a.is_defined, b.is_defined);
        let amount = match (sort, self.constant(&b)) {
            (Some(Sort::Word(Word { bits, .. })), Some(amount)) if amount >= bits.into() => {
                return Err(self.line.error_at(b.text, format!("a word of {bits} bits cannot be shifted this far")));
            }
            (_, Some(amount)) if amount < BigInt::ZERO => {
                return Err(self.line.error_at(b.text, "a shift cannot be negative"));
            }
            (_, Some(_)) => b.term,
            (Some(Sort::Word(word)), None) => self.puzzle.terms.with_constant(Op::BitAnd, b.term, word.bits - 1),
            (_, None) => {
                let zero = self.puzzle.terms.constant(0);
                let is_natural = self.apply(Op::AtMost, &[zero, b.term]);
                is_defined = self.both(is_defined, Some(is_natural));
                self.apply(Op::Abs, &[b.term])
            }
        };
        let term = self.apply(if is_left { Op::ShiftLeft } else { Op::ShiftRight }, &[a.term, amount]);
        Ok(Value { term: self.settle(term, sort), sort, is_defined, text })
    }
}
