//! The grammar of expressions: Rust's operators and precedence, and `and`, `or` and `not`.

use satgrid_puzzle::{Op, TermId, Word};

use super::{
    keywords::{Keyword, Sort},
    parser::Parser,
    token::{Kind, Token},
    value::Value,
};
use crate::diagnostic::Result;

/// The deepest nesting of brackets and prefix operators.
const MAX_DEPTH: usize = 200;
/// Shifts within the amounts of shifts would be read again and again.
const MAX_RETYPING: usize = 2;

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
    pub(crate) fn condition(&mut self) -> Result<TermId> {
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

    /// An expression of plain numbers, read again with each of them a `word`: in `u8`, `!0 >> 1` is 127.
    pub(crate) fn retyped(&mut self, value: &Value<'a>, word: Word) -> Result<Value<'a>> {
        if self.retyping.1 == MAX_RETYPING {
            return Err(self
                .line
                .error_at(value.text, "the type of this is unclear")
                .help("give its first number one, as in `1 as u32`"));
        }
        let mut notes = Vec::new();
        let mut again = Parser::new(self.line, value.text, self.puzzle, self.names, &mut notes)?;
        again.retyping = (Some(word), self.retyping.1 + 1);
        let Value { term, sort, is_defined, .. } = again.binary(0, 0)?;
        Ok(Value { term, sort, is_defined, text: value.text })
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
            // A shift's amount has a type of its own.
            let word = self.retyping.0.take_if(|_| matches!(sign, "<<" | ">>"));
            let right = self.binary(level + 1, depth)?;
            self.retyping.0 = self.retyping.0.or(word);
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
            if let (None, None, Sort::Word(word)) = (value.sort, self.puzzle.terms.as_constant(value.term), sort) {
                value = self.retyped(&value, word)?;
            }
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
                match self.retyping.0 {
                    None => Op::Constant(value),
                    // One past the greatest, for the sake of `-128`.
                    Some(word) if value <= word.max() + u8::from(word.signed) => {
                        return Ok(Value {
                            sort: Some(Sort::Word(word)),
                            ..self.leaf(Op::Constant(word.wrap(&value)), text)
                        });
                    }
                    Some(word) => {
                        return Err(self.line.error_at(
                            text,
                            format!("this does not fit `{}`", Keyword::Declare(Sort::Word(word)).name()),
                        ));
                    }
                }
            }
            Some(Token { kind: Kind::Word, .. }) => {
                self.variable().map_or_else(|| self.cell().map(Op::Cell), |id| Ok(Op::Variable(id)))?
            }
            _ => return Err(self.expected("a cell, a variable or a number")),
        };
        Ok(self.leaf(leaf, text))
    }
}
