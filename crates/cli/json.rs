//! One line of JSON per result.

use std::time::Duration;

use satgrid_engine::Stats;
use satgrid_puzzle::{BigInt, Puzzle, Solution, Type};
use serde::Serialize;
use serde_json::{Map, Value, json};

/// An object written field by field, as a tree of values would cost more than an easy puzzle.
#[derive(Default)]
pub struct Object(Vec<u8>);

pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

pub fn number(value: &BigInt) -> Value {
    Value::Number(value.to_string().parse().expect("an integer is a JSON number"))
}

impl Object {
    pub fn with_status(status: impl ToString) -> Object {
        Object::default().field("status", status.to_string())
    }

    pub fn field(mut self, name: &str, value: impl Serialize) -> Object {
        self.0
            .extend([if self.0.is_empty() { "{\"" } else { ",\"" }, name, "\":"].iter().flat_map(|part| part.bytes()));
        serde_json::to_writer(&mut self.0, &value).expect("plain data can be written to memory");
        self
    }

    pub fn optional(self, name: &str, value: Option<impl Serialize>) -> Object {
        value.into_iter().fold(self, |object, value| object.field(name, value))
    }

    /// The fields `solution`, `values` and `read`, as far as the puzzle has them.
    pub fn solution(self, puzzle: &Puzzle, solution: &Solution) -> Object {
        let shown = puzzle.variables.iter().zip(&solution.values).filter(|(variable, _)| !variable.is_hidden);
        let value =
            |ty: &Type, value: &BigInt| if *ty == Type::Bool { json!(*value != BigInt::ZERO) } else { number(value) };
        let values: Map<String, Value> =
            shown.map(|(variable, own)| (variable.name.clone(), value(&variable.ty, own))).collect();
        self.optional(
            "solution",
            puzzle.board.as_ref().map(|grid| solution.sites.chunks(grid.columns).collect::<Vec<_>>()),
        )
        .optional("values", (!values.is_empty() || puzzle.board.is_none()).then_some(values))
        .optional("read", puzzle.read(solution))
    }

    pub fn stats(self, stats: Option<&Stats>) -> Object {
        let fields = |&Stats { variables, clauses, encode, solve, conflicts }| {
            let mut fields = json!({"variables": variables, "clauses": clauses, "encode_ms": milliseconds(encode), "solve_ms": milliseconds(solve)});
            conflicts.into_iter().for_each(|conflicts: u64| fields["conflicts"] = json!(conflicts));
            fields
        };
        self.optional("stats", stats.map(fields))
    }

    pub fn line(mut self) -> String {
        self.0.extend(if self.0.is_empty() { "{}\n" } else { "}\n" }.bytes());
        String::from_utf8(self.0).expect("JSON is UTF-8")
    }
}
