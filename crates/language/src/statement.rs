//! Adding statements to a puzzle.

use satgrid_puzzle::{Clue, Op, Origin, Puzzle, ReadPart, Rule, Sort, Symbol, TermId, Type, Variable, VariableId};

use super::{
    condition::term_of,
    expression::Parsed,
    keywords::{Keyword, body, split_keyword},
    parser::{Names, Parser},
    spelling::misspelt_keyword,
    token::{Kind, Token, cell_name},
};
use crate::{
    Diagnostic, Document, Layout,
    diagnostic::{Result, excerpt},
    source::Line,
};

/// Adds one or more lines of statements to a puzzle. After an error the puzzle is unchanged.
pub fn add_statement(document: &mut Document, text: &str) -> std::result::Result<(), Diagnostic> {
    let lines: Vec<Line> = text.lines().map(|line| Line::loose("statement", line)).collect();
    let (lines, mut changed): (Vec<&Line>, _) = (lines.iter().collect(), document.clone());
    if let (Some(line), Some(_)) = (lines.first(), &document.script) {
        return Err(line.error("statements cannot be added to SMT-LIB").help("assert it in the script"));
    }
    let layout = Layout::of(&lines)?;
    if changed.puzzle.grid.is_none() {
        changed.puzzle.grid = layout.empty_grid()?;
    }
    layout.apply(&mut changed.puzzle)?;
    apply(&mut changed, &lines)?;
    *document = changed;
    Ok(())
}

/// Adds all but the settings, which the grid has already. Declarations count wherever they stand.
pub fn apply(document: &mut Document, lines: &[&Line]) -> Result<()> {
    let Document { puzzle, notes, .. } = document;
    let mut names: Names =
        puzzle.variables.iter().enumerate().map(|(id, variable)| (variable.name.clone(), VariableId(id))).collect();
    let lines: Vec<_> = lines.iter().map(|&line| (line, split_keyword(&line.text))).collect();
    for &(line, split) in &lines {
        let Some((Keyword::Declare(sort), rest)) = split else { continue };
        let (declared, ty) = Parser::new(line, rest, puzzle, &names, notes)?.declaration(sort)?;
        for name in declared {
            if names.insert(name.clone(), VariableId(puzzle.variables.len())).is_some() {
                return Err(line.error(format!("`{name}` is declared twice")));
            }
            puzzle.declare(Variable { name, ty: ty.clone(), is_hidden: false });
        }
    }
    for (line, split) in lines {
        let text = body(&line.text);
        if text.is_empty() || matches!(split, Some((Keyword::Setting(_) | Keyword::Declare(_), _))) {
            continue;
        }
        let parser = Parser::new(line, split.map_or(text, |split| split.1), puzzle, &names, notes);
        let rules = parser.and_then(|parser| parser.statement(split.map(|split| split.0))).map_err(|mut error| {
            let example =
                split.and_then(|(keyword, _)| keyword.example()).map(|example| format!("write it like `{example}`"));
            let comment = (line.number > 0).then(|| "if this line is no rule, start it with `#`".to_owned());
            error.help = error.help.or(example.into_iter().chain(comment).reduce(|a, b| format!("{a}; {b}")));
            error
        })?;
        // A line with several clues is no quote for any one of them.
        let origin = Origin {
            text: (rules.len() == 1).then(|| text.into()),
            line: Some(line.number).filter(|&number| number > 0),
        };
        puzzle.clues.extend(rules.into_iter().map(|rule| Clue { rule, origin: origin.clone() }));
    }
    Ok(())
}

impl Parser<'_> {
    fn statement(mut self, keyword: Option<Keyword>) -> Result<Vec<Rule>> {
        let rules = match (keyword, self.puzzle.grid.clone()) {
            (None, _) => vec![self.equation()?],
            (Some(Keyword::Read), _) => self.read().map(|()| Vec::new())?,
            (Some(Keyword::Distinct), _) => vec![self.distinct()?],
            (Some(keyword), Some(grid)) => self.clue(keyword, &grid)?,
            (Some(_), None) => return Err(self.line.error("this rule needs a sudoku grid")),
        };
        self.finish().map(|()| rules)
    }

    fn declaration(mut self, sort: Sort) -> Result<(Vec<String>, Type)> {
        let mut names = Vec::new();
        while names.is_empty() || self.eat(",") || self.word().is_some_and(|word| !word.eq_ignore_ascii_case("in")) {
            let name = self.word().ok_or_else(|| self.expected("a name"))?;
            let is_on_grid =
                |(row, column): (usize, usize)| self.puzzle.grid.as_ref()?.cell_at(row as i32 - 1, column as i32 - 1);
            if cell_name(name).and_then(is_on_grid).is_some() {
                return Err(self
                    .line
                    .error_at(name, format!("`{name}` is a cell of the grid"))
                    .help("choose another name"));
            }
            if ["true", "false", "abs", "distinct", "in"].contains(&name.to_lowercase().as_str()) {
                return Err(self
                    .line
                    .error_at(name, format!("`{name}` is a word of the language"))
                    .help("choose another name"));
            }
            names.push(name.into());
            self.advance();
        }
        let ty = match sort {
            Sort::Bool => Type::Bool,
            Sort::Word(_) if self.eat("in") => {
                return Err(self
                    .line
                    .error("only `int` takes bounds")
                    .help("state them as a rule, as in `32 <= k <= 126`"));
            }
            Sort::Word(word) => Type::Word(word),
            Sort::Int if self.eat("in") => {
                let (start, low) = (self.here(), self.integer()?);
                self.expect("..")?;
                let high = self.integer()?;
                if low > high {
                    return Err(self.line.error_at(self.since(start), "this range is empty"));
                }
                Type::Int(Some((low, high)))
            }
            Sort::Int => Type::Int(None),
        };
        self.finish().map(|()| (names, ty))
    }

    fn equation(&mut self) -> Result<Rule> {
        let text = body(&self.line.text);
        if text.starts_with("- ") {
            let error = self.line.error_at(&text[..1], "this may be a bullet or a minus sign");
            return Err(error.help("delete it, or if it is a sign, delete the space after it"));
        }
        let starts_with_operand =
            self.word().is_some_and(|word| cell_name(word).is_some() || self.names.contains_key(word));
        let may_be_keyword =
            !starts_with_operand && !text.starts_with(['(', '!']) && !text.to_lowercase().starts_with("abs");
        let is_one_word = self.names.is_empty() && text.chars().all(|c| c.is_alphabetic() || c == '-');
        let line = self.line;
        let unknown = |written: &str, advice: &str| {
            let error = line.error_at(written, format!("`{}` is no keyword here", excerpt(written)));
            error.help(format!("{advice} If this is no rule, start it with `#`"))
        };
        let term =
            self.expression().and_then(|parsed| term_of(&parsed, line, self.puzzle, self.notes)).map_err(|error| {
                match misspelt_keyword(text) {
                    Some((written, keyword)) if may_be_keyword => {
                        unknown(written, &format!("did you mean `{keyword}`, at the start of a line?"))
                    }
                    None if is_one_word => {
                        unknown(text, "equations and `distinct` can state a rule that has no keyword.")
                    }
                    _ => error,
                }
            })?;
        Ok(as_given(self.puzzle, term).unwrap_or(Rule::Holds(term)))
    }

    fn distinct(&mut self) -> Result<Rule> {
        let (start, mut cells, mut variables) = (self.here(), Vec::new(), Vec::new());
        while cells.len() + variables.len() == 0 || self.eat(",") || self.word().is_some() {
            match self.variable() {
                Some(id) => variables.push(id),
                None => self.run(&mut cells)?,
            }
        }
        if variables.is_empty() {
            return Ok(Rule::Distinct(cells));
        }
        let (mut parsed, text) = (Parsed::default(), self.since(start));
        let leaves = cells.into_iter().map(Symbol::Cell).chain(variables.into_iter().map(Symbol::Variable));
        let operands: Vec<_> = leaves.map(|leaf| parsed.push(leaf, &[], text)).collect();
        parsed.push(Symbol::Distinct, &operands, text);
        term_of(&parsed, self.line, self.puzzle, self.notes).map(Rule::Holds)
    }

    fn read(&mut self) -> Result<()> {
        let mut parts = Vec::new();
        while parts.is_empty() || self.eat(",") || self.peek().is_some() {
            if let Some(Token { kind: Kind::Text(text), .. }) = self.peek().cloned() {
                self.advance();
                parts.push(ReadPart::Text(text));
            } else if let Some(id) = self.variable() {
                parts.push(if self.eat("as") {
                    self.expect("char").map(|()| ReadPart::Character(id))?
                } else {
                    ReadPart::Number(id)
                });
            } else if self.word().is_some_and(|word| cell_name(word).is_none()) {
                return Err(self.expected("quoted text, a cell or a variable"));
            } else {
                let mut cells = Vec::new();
                self.run(&mut cells)?;
                parts.extend(cells.into_iter().map(ReadPart::Cell));
            }
        }
        self.puzzle.reads.push(parts);
        Ok(())
    }
}

/// `A1 = 5` is a given, as much as a digit in the grid.
fn as_given(puzzle: &Puzzle, term: TermId) -> Option<Rule> {
    let (Op::Equal, &[a, b]) = (&puzzle.terms[term].op, &puzzle.terms[term].operands[..]) else { return None };
    let Op::Cell(cell) = puzzle.terms[a].op else { return None };
    let digit = u8::try_from(puzzle.terms.as_constant(b)?).ok()?;
    puzzle.grid.as_ref()?.digits().contains(&digit).then_some(Rule::Given(cell, digit))
}
