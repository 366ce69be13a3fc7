//! What each line of puzzle text is.

use std::{collections::VecDeque, sync::Arc};

use rustc_hash::FxHashSet;

use crate::{
    fpuzzles,
    grid::{Row, Shape, array_part, scan},
    tatham,
};
use satgrid_language::{
    self as language, Diagnostic, Document,
    diagnostic::Result,
    source::{Line, Lines, MAX_LINE_BYTES},
};

/// Sections of a SadMan file that look like grids but hold a player's notes.
const PLAYERS_SECTIONS: [&str; 4] = ["[state]", "[pencilmarks]", "[colours]", "[colors]"];

pub(crate) enum Item {
    Blank,
    Comment,
    /// A line that only draws.
    Frame,
    Row(Row),
    /// A line that starts with a keyword, or is an expression in declared variables.
    Statement(Line),
    /// An equation, or prose.
    Other(Line),
    /// A link, a game ID or a JSON document.
    Whole(Result<Box<Document>>),
    /// The rest of the input is lost.
    Unreadable(Diagnostic),
}

/// The items of a file, which can be put back.
pub(crate) struct Items {
    lines: Lines,
    ahead: VecDeque<Item>,
    /// The variables declared so far.
    pub names: FxHashSet<String>,
}

impl Items {
    pub fn new(lines: Lines) -> Items {
        Items { lines, ahead: VecDeque::new(), names: FxHashSet::default() }
    }

    pub fn source(&self) -> Arc<str> {
        Arc::clone(&self.lines.source)
    }

    pub fn pop(&mut self) -> Option<Item> {
        while self.ahead.is_empty() {
            match self.lines.next()? {
                Ok(line) => self.classify(line),
                Err(error) => return Some(Item::Unreadable(error)),
            }
        }
        self.ahead.pop_front()
    }

    pub fn put_back(&mut self, item: Item) {
        self.ahead.push_front(item);
    }

    fn classify(&mut self, mut line: Line) {
        let text = line.text.trim();
        let is_plain_row = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        if !is_plain_row {
            if text.starts_with('#') || text.eq_ignore_ascii_case("[puzzle]") {
                return self.ahead.push_back(Item::Comment);
            }
            if PLAYERS_SECTIONS.iter().any(|section| text.eq_ignore_ascii_case(section)) {
                while self
                    .lines
                    .next_if(|next| !next.trim_start().starts_with('[') && !next.contains(char::is_alphabetic))
                    .is_some()
                {}
                return self.ahead.push_back(Item::Blank);
            }
            if let Some(whole) = self.read_whole(&line) {
                return self.ahead.push_back(Item::Whole(whole.map(Box::new)));
            }
            // Bars may also close a row's last cells, but a row compares nothing.
            let may_be_condition = !self.names.is_empty() || text.contains(['=', '<', '>']);
            while may_be_condition && let Some(next) = self.lines.next_if(|next| line.is_continued_by(next)) {
                line.append(&next);
            }
            let text = line.text.trim();
            if text.contains('\n') {
                return self.ahead.push_back(Item::Statement(line));
            }
            // A program's `int grid[9][9] = {` starts with a keyword too.
            if language::is_statement(text)
                && (array_part(text).is_none() || !text.contains('=') || language::names_cells(text))
            {
                self.names.extend(language::declared_names(text).map(String::from));
                return self.ahead.push_back(Item::Statement(line));
            }
            if language::uses_variables(text, &self.names)
                && array_part(text).is_none_or(|_| !text.contains(['[', '{']))
            {
                return self.ahead.push_back(Item::Statement(line));
            }
            self.join_pretty_printed(&mut line);
            // Word processors make one character of three empty cells.
            line.text = line.text.replace('…', "...");
        }
        match scan(line) {
            Shape::Blank => self.ahead.push_back(Item::Blank),
            Shape::Frame => self.ahead.push_back(Item::Frame),
            Shape::Rows(rows) => self.ahead.extend(rows.into_iter().map(|row| {
                let after = &row.line.text[row.cells[row.width() - 1].end..];
                match row.is_listed.then(|| row.line.refuse_trailing_rule(after)) {
                    Some(Err(error)) => Item::Whole(Err(error)),
                    _ => Item::Row(row),
                }
            })),
            Shape::Other(line) => self.ahead.push_back(Item::Other(line)),
        }
    }

    fn read_whole(&mut self, line: &Line) -> Option<Result<Document>> {
        let text = line.text.trim();
        let result = if text.starts_with("p cnf ") || text.starts_with("c satgrid format ") {
            self.lines.by_ref().for_each(drop);
            Err(line.error("this is a CNF formula, not a puzzle").help("`satgrid sat` solves it"))
        } else if let Some(json) = self.gather_json(line) {
            fpuzzles::read_json(&json)
        } else {
            fpuzzles::read_link(line, &mut self.lines).or_else(|| tatham::read(line))?
        };
        let is_puzzle = |word: &&str| {
            word.len() >= 7
                && (word.contains("N4I") || word.contains(':') && word.contains(|c: char| c.is_ascii_digit()))
        };
        let word = text.split_whitespace().find(is_puzzle).filter(|_| !text.starts_with('{')).unwrap_or(text);
        let result = line.refuse_trailing_rule(&line.text[line.span_of(word).end..]).and(result);
        Some(result.map(|document| Document { source: self.source(), line: line.number, ..document }))
    }

    /// The lines of the JSON object that starts on `first`, if one does.
    fn gather_json(&mut self, first: &Line) -> Option<Vec<Line>> {
        let is_key = |text: &str| text.trim_start().strip_prefix('"').is_some_and(|rest| rest.contains(':'));
        let mut json = match first.text.trim().strip_prefix('{')? {
            "" => vec![first.clone(), self.lines.next_if(is_key)?],
            rest => is_key(rest).then(|| vec![first.clone()])?,
        };
        let (mut depth, mut size) = (json.iter().map(|line| brace_balance(&line.text)).sum::<isize>(), 0);
        while depth > 0 && size <= MAX_LINE_BYTES {
            let Some(line) = self.lines.next_if(|_| true) else { break };
            (depth, size) = (depth + brace_balance(&line.text), size + line.text.len() + 1);
            json.push(line);
        }
        Some(json)
    }

    /// Puts an array that has one number to a line onto one line.
    fn join_pretty_printed(&mut self, line: &mut Line) {
        let is_scalar =
            |text: &str| matches!(text.trim().trim_end_matches(',').len(), 1..=4) && !text.contains(['[', ']']);
        if line.text.trim() == "[" {
            while line.text.len() <= MAX_LINE_BYTES
                && let Some(next) = self.lines.next_if(is_scalar)
            {
                line.text += next.text.trim();
            }
        }
    }
}

/// Braces opened less braces closed, outside strings, which in JSON never span lines.
fn brace_balance(text: &str) -> isize {
    let (mut balance, mut in_string, mut bytes) = (0, false, text.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => in_string = !in_string,
            b'{' if !in_string => balance += 1,
            b'}' if !in_string => balance -= 1,
            _ => {}
        }
    }
    balance
}
