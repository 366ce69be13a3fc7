//! The grammar of expressions: Rust's operators and precedence, and `and`, `or` and `not`.

use satgrid_puzzle::{Op, TermId};

use super::{
    keywords::{Keyword, Sort},
    parser::Parser,
    token::{Kind, Token},
    value::Value,
};
use crate::diagnostic::Result;

/// The deepest nesting of brackets and prefix operators.
const MAX_DEPTH: usize = 200;

/// The binary operators, loosest first.
const LEVELS: [&[&str]; 9] = [
    &["or"],
    &["and"],
    &["=", "!=", "<", "<=", ">", ">="],
    &["|"],
    &["^"],
    &["&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
const COMPARISON: usize = 2;

impl<'a> Parser<'a> {
    /// A whole condition. One that would divide by zero does not hold.
    pub(super) fn condition(&mut self) -> Result<TermId> {
        let value = self.binary(0, 0)?;
        if self.sign() == Some("**") {
            return Err(self.line.error_at(self.here(), "there is no power operator").help("write `x*x`"));
        }
        if self.peek().is_some() {
            return Err(self.expected("an operator"));
        }
        if value.sort != Some(Sort::Bool) {
            return Err(self
                .line
                .error_at(value.text, "this states nothing")
                .help("compare it with something, as in `A1 + A2 = 10`"));
        }
        Ok(self.both(value.is_defined, Some(value.term)).unwrap_or(value.term))
    }

    fn level(&self) -> Option<(usize, &'a str)> {
        let sign = self.sign()?;
        LEVELS.iter().position(|signs| signs.contains(&sign)).map(|level| (level, sign))
    }

    fn binary(&mut self, loosest: usize, depth: usize) -> Result<Value<'a>> {
        let start = self.here();
        let mut left = self.cast(depth)?;
        // In `1 <= x <= 9`, the operand that the next comparison continues from.
        let mut middle: Option<Value> = None;
        while let Some((level, sign)) = self.level().filter(|&(level, _)| level >= loosest) {
            self.advance();
            let right = self.binary(level + 1, depth)?;
            let (text, previous) = (self.since(start), middle.take());
            middle = (level == COMPARISON).then(|| right.clone());
            left = match previous.filter(|_| level == COMPARISON) {
                Some(previous) => {
                    self.operate(sign, previous, right, text).and_then(|link| self.operate("and", left, link, text))?
                }
                None => self.operate(sign, left, right, text)?,
            };
        }
        Ok(left)
    }

    fn cast(&mut self, depth: usize) -> Result<Value<'a>> {
        let start = self.here();
        let mut value = self.unary(depth)?;
        while self.eat("as") {
            let Some(Keyword::Declare(sort @ (Sort::Int | Sort::Word(_)))) = self.word().and_then(Keyword::named)
            else {
                return Err(self.expected("`int` or a word type such as `u32`"));
            };
            self.advance();
            value = self.convert(value, sort, self.since(start));
        }
        Ok(value)
    }

    fn unary(&mut self, depth: usize) -> Result<Value<'a>> {
        let start = self.here();
        if depth > MAX_DEPTH {
            return Err(self.line.error_at(start, format!("this is nested past the limit of {MAX_DEPTH} levels")));
        }
        if let Some(sign @ ("-" | "!" | "not")) = self.sign() {
            self.advance();
            let operand = if sign == "not" { self.binary(COMPARISON, depth + 1)? } else { self.unary(depth + 1)? };
            return self.prefix(sign, operand, self.since(start));
        }
        if self.eat("(") {
            let inner = self.binary(0, depth + 1)?;
            self.expect(")")?;
            return Ok(Value { text: self.since(start), ..inner });
        }
        if self.eat("abs") {
            self.expect("(")?;
            let operand = self.binary(0, depth + 1)?;
            self.expect(")")?;
            return self.prefix("abs", operand, self.since(start));
        }
        if self.eat("distinct") {
            self.expect("(")?;
            let mut operands = vec![self.binary(0, depth + 1)?];
            while self.eat(",") {
                operands.push(self.binary(0, depth + 1)?);
            }
            self.expect(")")?;
            return Ok(Value { text: self.since(start), ..self.all_different(operands)? });
        }
        self.atom()
    }

    fn atom(&mut self) -> Result<Value<'a>> {
        let text = self.here();
        if let Some(truth) = ["false", "true"].into_iter().position(|word| self.eat(word)) {
            return Ok(Value { sort: Some(Sort::Bool), ..self.leaf(Op::Constant(truth.into()), text) });
        }
        let leaf = match self.peek().cloned() {
            Some(Token { kind: Kind::Number(value), .. }) => {
                self.advance();
                Op::Constant(value)
            }
            Some(Token { kind: Kind::Word, .. }) => {
                self.variable().map_or_else(|| self.cell().map(Op::Cell), |id| Ok(Op::Variable(id)))?
            }
            _ => return Err(self.expected("a cell, a variable or a number")),
        };
        Ok(self.leaf(leaf, text))
    }
}
