//! The state of a script, and what each command does to it.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use satgrid_puzzle::{Clue, Content, Origin, Puzzle, Sort, Typed, Variable};

use super::{
    command::Command,
    division::{OpenDivision, agreement},
    sort::{read_sort, sort_name},
};
use satgrid_language::diagnostic::{Result, excerpt};

/// Every two divisions that may be by zero need a condition that ties them.
const MAX_OPEN_DIVISIONS: usize = 500;

pub(crate) struct Function {
    pub command: Arc<Command>,
    pub parameters: Vec<(String, Sort)>,
    pub body: usize,
}

pub(crate) enum Definition {
    Constant(Typed),
    Function(Arc<Function>),
    Sort(Sort),
}

/// How much of everything there was at a `push`.
#[derive(Clone, Copy)]
struct Level {
    /// The pushes made at once that are still open.
    count: u64,
    variables: usize,
    clues: usize,
    names: usize,
    divisions: usize,
    was_incomplete: bool,
}

/// The assertions in force at a `check-sat`.
pub struct Query {
    /// Their puzzle.
    pub puzzle: Puzzle,
    /// An assertion was refused, so a solution to the puzzle proves nothing.
    pub is_incomplete: bool,
    pub(crate) script: Option<String>,
}

/// What a command asks of whoever runs the script.
pub enum Request {
    /// Nothing; the reply is `success`, if such replies are on.
    Nothing,
    /// Print this.
    Say(String),
    /// Decide these assertions.
    Check(Box<Query>),
    /// Print the model.
    Model,
    /// Print the values of these terms, each with its text.
    Values(Vec<(String, Typed)>),
    /// Stop.
    Exit,
}

/// A script being run.
#[derive(Default)]
pub struct Script {
    pub(crate) puzzle: Puzzle,
    pub(crate) names: FxHashMap<String, Definition>,
    pub(crate) divisions: Vec<OpenDivision>,
    defined: Vec<String>,
    levels: Vec<Level>,
    is_incomplete: bool,
    prints_success: bool,
    /// The commands so far that changed the assertions, where they are wanted for an export.
    record: Option<String>,
}

impl Script {
    pub(crate) fn recording() -> Script {
        Script { record: Some("(set-logic ALL)\n".into()), ..Script::default() }
    }

    /// Whether commands that ask for nothing are answered with `success`.
    pub fn prints_success(&self) -> bool {
        self.prints_success
    }

    pub(crate) fn query(&self) -> Query {
        let mut puzzle = self.puzzle.clone();
        for [first, second] in
            self.divisions.iter().array_combinations().filter(|[first, second]| first.operator == second.operator)
        {
            let agrees = agreement(&mut puzzle.terms.builder(), first, second).expect("divisions are of integers").term;
            let origin = Origin { text: Some("division by zero is a function".into()), line: None };
            puzzle.clues.push(Clue { content: Content::Condition { term: agrees, expression: None }, origin });
        }
        Query { puzzle, is_incomplete: self.is_incomplete, script: self.record.clone() }
    }

    /// Runs one command. After an error the script can go on.
    pub fn run(&mut self, command: &Arc<Command>) -> Result<Request> {
        let changes_assertions = ["assert", "declare-", "define-", "push", "pop", "reset"]
            .iter()
            .any(|start| command.name().starts_with(start));
        let request = self.dispatch(command).and_then(|request| match self.divisions.len() > MAX_OPEN_DIVISIONS {
            true => {
                Err(command.fault(format!("over the limit of {MAX_OPEN_DIVISIONS} integer divisions by variables")))
            }
            false => Ok(request),
        });
        match (&request, &mut self.record) {
            (Err(_), _) => {
                self.is_incomplete |= !["get-", "pop", "eval", "simplify", "echo", "check-sat"]
                    .iter()
                    .any(|start| command.name().starts_with(start))
            }
            (Ok(_), Some(record)) if changes_assertions => record.extend([command.text_of(0), "\n"]),
            _ => {}
        }
        request
    }

    fn dispatch(&mut self, command: &Arc<Command>) -> Result<Request> {
        let elements = command.elements(0);
        let is_empty_list = |at: usize| command.is_list(at) && command.token(at + 1) == ")";
        match (command.name(), elements.get(1..).unwrap_or_default()) {
            ("set-logic" | "set-info", _) => {}
            ("set-option", &[option, value]) if command.token(option) == ":print-success" => {
                self.prints_success = command.token(value) == "true"
            }
            ("set-option", &[option, value])
                if command.token(option) == ":global-declarations" && command.token(value) == "true" =>
            {
                return Ok(Request::Say("unsupported".into()));
            }
            ("set-option", [_, ..]) => {}
            ("declare-const", &[name, sort]) => self.declare(command, name, sort)?,
            ("declare-fun", &[name, parameters, sort]) if is_empty_list(parameters) => {
                self.declare(command, name, sort)?
            }
            ("declare-fun", &[name, _, _]) => {
                return Err(command.error(name, "uninterpreted functions are not supported"));
            }
            ("define-const", &[name, sort, body]) => self.define_function(command, name, &[], sort, body)?,
            ("define-fun", &[name, parameters, sort, body]) if command.is_list(parameters) => {
                self.define_function(command, name, &command.elements(parameters), sort, body)?;
            }
            ("define-sort", &[name, parameters, sort]) if is_empty_list(parameters) => {
                self.define(command, name, Definition::Sort(self.sort(command, sort)?))?;
            }
            ("assert", &[term]) => {
                let clue = self.clue(command, term)?;
                self.puzzle.clues.push(clue);
            }
            ("push" | "pop", counts @ ([] | [_])) => {
                let count = counts.first().map_or(Ok(1), |&at| {
                    command.token(at).parse().map_err(|_| command.error(at, "expected a numeral"))
                })?;
                if command.name() == "push" {
                    self.push(count)
                } else {
                    self.pop(count).ok_or_else(|| command.fault("there is no `push` to undo"))?
                }
            }
            // As in Z3, the declarations outside any `push` stay.
            ("reset-assertions", []) => {
                while self.pop(1).is_some() {}
                self.puzzle.clues.clear();
            }
            ("reset", []) => {
                *self = Script { prints_success: self.prints_success, record: self.record.take(), ..Script::default() };
            }
            ("check-sat", _) => return self.check(command, &elements[1..]),
            ("check-sat-assuming", &[assumptions]) if command.is_list(assumptions) => {
                return self.check(command, &command.elements(assumptions));
            }
            ("get-model", []) => return Ok(Request::Model),
            ("get-value", &[terms]) if command.is_list(terms) => {
                let read = |at| Ok((command.text_of(at).split_whitespace().join(" "), self.term(command, at)?));
                return command.elements(terms).into_iter().map(read).collect::<Result<_>>().map(Request::Values);
            }
            ("echo", &[text]) => {
                return Ok(Request::Say(
                    command
                        .token(text)
                        .strip_prefix('"')
                        .and_then(|rest| rest.strip_suffix('"'))
                        .unwrap_or_default()
                        .replace("\"\"", "\""),
                ));
            }
            ("get-info", &[key]) => return Ok(Request::Say(info(command.token(key)))),
            ("exit", []) => return Ok(Request::Exit),
            (name, _) => {
                return Err(
                    command.fault(format!("the command `{}` is not supported, or not in this form", excerpt(name)))
                );
            }
        }
        Ok(Request::Nothing)
    }

    fn sort(&self, command: &Command, at: usize) -> Result<Sort> {
        if let Some(Definition::Sort(sort)) = self.names.get(command.token(at)) {
            Ok(*sort)
        } else {
            read_sort(command, at)
        }
    }

    pub(crate) fn define(&mut self, command: &Command, at: usize, definition: Definition) -> Result<()> {
        let name = command.symbol(at)?;
        if self.names.contains_key(name) {
            return Err(command.error(at, format!("`{}` is already declared", excerpt(name))));
        }
        self.names.insert(name.into(), definition);
        self.defined.push(name.into());
        Ok(())
    }

    fn declare(&mut self, command: &Command, name: usize, sort: usize) -> Result<()> {
        let sort = self.sort(command, sort)?;
        let constant =
            self.puzzle.declare(Variable { name: command.symbol(name)?.into(), ty: sort.into(), is_hidden: false });
        self.define(command, name, Definition::Constant(constant)).inspect_err(|_| drop(self.puzzle.variables.pop()))
    }

    fn define_function(
        &mut self,
        command: &Arc<Command>,
        name: usize,
        parameters: &[usize],
        sort: usize,
        body: usize,
    ) -> Result<()> {
        let parameter = |&at: &usize| match command.elements(at)[..] {
            [name, sort] => Ok((command.symbol(name)?.to_owned(), self.sort(command, sort)?)),
            _ => Err(command.error(at, "expected `(NAME SORT)`")),
        };
        let function = Function {
            command: Arc::clone(command),
            parameters: parameters.iter().map(parameter).collect::<Result<_>>()?,
            body,
        };
        // A trial on ones finds the body's faults now, and a call to itself among them.
        let mut builder = self.puzzle.terms.builder();
        let ones = function.parameters.iter().map(|&(_, sort)| builder.constant(1, sort)).collect_vec();
        let value = self.body(&function, &ones)?;
        if value.sort != self.sort(command, sort)? {
            return Err(command.error(sort, format!("the body has the sort {}", sort_name(value.sort))));
        }
        self.define(
            command,
            name,
            if parameters.is_empty() { Definition::Constant(value) } else { Definition::Function(Arc::new(function)) },
        )
    }

    fn clue(&mut self, command: &Arc<Command>, at: usize) -> Result<Clue> {
        let Typed { term, sort } = self.term(command, at)?;
        if sort != Sort::Bool {
            return Err(command.error(at, format!("expected a Bool, but this has the sort {}", sort_name(sort))));
        }
        let text = format!("(assert {})", command.text_of(at).split_whitespace().format(" "));
        Ok(Clue {
            content: Content::Condition { term, expression: None },
            origin: Origin { text: Some(text), line: Some(command.line()) },
        })
    }

    fn check(&mut self, command: &Arc<Command>, assumptions: &[usize]) -> Result<Request> {
        let clues: Vec<Clue> = assumptions.iter().map(|&at| self.clue(command, at)).collect::<Result<_>>()?;
        let mut query = self.query();
        query.puzzle.clues.extend(clues);
        if let Some(script) = &mut query.script {
            script.extend(assumptions.iter().flat_map(|&at| ["(assert ", command.text_of(at), ")\n"]));
        }
        Ok(Request::Check(Box::new(query)))
    }

    fn push(&mut self, count: u64) {
        let (variables, clues) = (self.puzzle.variables.len(), self.puzzle.clues.len());
        self.levels.push(Level {
            count,
            variables,
            clues,
            names: self.defined.len(),
            divisions: self.divisions.len(),
            was_incomplete: self.is_incomplete,
        });
    }

    fn pop(&mut self, mut count: u64) -> Option<()> {
        if self.levels.iter().map(|level| u128::from(level.count)).sum::<u128>() < count.into() {
            return None;
        }
        while count > 0 {
            let level = self.levels.pop()?;
            self.puzzle.variables.truncate(level.variables);
            self.puzzle.clues.truncate(level.clues);
            self.divisions.truncate(level.divisions);
            self.defined.drain(level.names..).for_each(|name| drop(self.names.remove(&name)));
            self.is_incomplete = level.was_incomplete;
            self.levels.extend((level.count > count).then(|| Level { count: level.count - count, ..level }));
            count = count.saturating_sub(level.count);
        }
        Some(())
    }
}

fn info(key: &str) -> String {
    match key {
        ":name" => "(:name \"satgrid\")".into(),
        ":version" => format!("(:version \"{}\")", env!("CARGO_PKG_VERSION")),
        ":error-behavior" => "(:error-behavior continued-execution)".into(),
        ":reason-unknown" => "(:reason-unknown \"incomplete\")".into(),
        _ => "unsupported".into(),
    }
}
