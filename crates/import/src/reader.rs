//! Streaming puzzles out of a file of any format.

mod items;

use std::{
    collections::VecDeque,
    io::{BufRead, Cursor, Read},
    sync::Arc,
};

pub(crate) use self::items::{Item, Items};
use crate::grid::{self, Block, Splitter, Taken};
use satgrid_language::{
    self as language, Diagnostic, Document, Layout, Statement,
    diagnostic::Result,
    source::{self, Input, Line, Lines, MAX_LINE_BYTES},
};
use satgrid_smt as smt;

/// The most statements for one puzzle.
const MAX_STATEMENTS: usize = 200_000;

/// What a [`Reader`] finds next.
#[derive(Debug)]
pub enum Event {
    /// A puzzle.
    Puzzle(Box<Document>),
    /// Something that was meant as a puzzle. Reading goes on after it.
    Error(Diagnostic),
    /// A line that is neither grid nor statement.
    Skipped(Diagnostic),
}

impl From<Result<Document>> for Event {
    fn from(result: Result<Document>) -> Event {
        result.map_or_else(Event::Error, |document| Event::Puzzle(Box::new(document)))
    }
}

/// The puzzles of a file, in order and in flat memory. There is always a puzzle or an error.
pub struct Reader(Box<dyn Iterator<Item = Event> + Send>);

impl Reader {
    /// Reads `bytes`, called `name` in messages, adding the statements `rules` to every puzzle.
    pub fn new(name: &str, bytes: impl Read + Send + 'static, rules: &[String]) -> Reader {
        let rules: Vec<Line> = rules.iter().flat_map(|rule| language::statement_lines("--rule", rule)).collect();
        let (name, (is_smt, input)) = (Arc::from(name), sniff(source::decode(bytes)));
        if is_smt {
            return Reader(Box::new(smt::puzzles(name, input, rules).map(Event::from)));
        }
        let mut reader = TextReader {
            items: Items::new(Lines::new(name, input)),
            splitter: Splitter::default(),
            common: Vec::new(),
            rules,
            draft: None,
            events: VecDeque::new(),
            is_finished: false,
        };
        reader.rules.iter().for_each(|rule| drop(reader.splitter.layout.absorb(&Statement::on(rule))));
        reader
            .items
            .names
            .extend(reader.rules.iter().flat_map(|rule| language::declared_names(&rule.text)).map(String::from));
        Reader(Box::new(reader))
    }
}

impl Iterator for Reader {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        self.0.next()
    }
}

/// Reads text that holds exactly one puzzle.
pub fn read_one(name: &str, text: &str, rules: &[String]) -> Result<Document> {
    let mut found = None;
    for event in Reader::new(name, Cursor::new(text.to_owned()), rules) {
        match event {
            Event::Skipped(_) => {}
            Event::Error(error) => return Err(error),
            Event::Puzzle(_) if found.is_some() => {
                return Err(Diagnostic::new(format!("{name} holds more than one puzzle")));
            }
            Event::Puzzle(document) => found = Some(*document),
        }
    }
    Ok(found.expect("a reader yields a puzzle or an error"))
}

/// Whether the input is SMT-LIB, and the input again from its start.
fn sniff(mut input: Input) -> (bool, Input) {
    let (mut seen, mut line_start) = (Vec::new(), 0);
    // A failure to read shows again, with its line, to whoever reads on.
    while input
        .by_ref()
        .take((MAX_LINE_BYTES - seen.len()) as u64)
        .read_until(b'\n', &mut seen)
        .is_ok_and(|read| read > 0)
    {
        match seen[line_start..].trim_ascii() {
            [] | [b';', ..] => line_start = seen.len(),
            [b'('] => {}
            _ => break,
        }
    }
    (smt::starts_script(&String::from_utf8_lossy(&seen[line_start..])), Box::new(Cursor::new(seen).chain(input)))
}

enum Body {
    Grid(Block),
    Whole(Box<Document>),
    StatementsOnly,
}

/// A puzzle that may still get statements from the lines below it.
struct Draft {
    body: Result<Body>,
    statements: Vec<Line>,
}

struct TextReader {
    items: Items,
    splitter: Splitter,
    /// The statements above the first grid.
    common: Vec<Line>,
    rules: Vec<Line>,
    draft: Option<Draft>,
    events: VecDeque<Event>,
    is_finished: bool,
}

impl Iterator for TextReader {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        while self.events.is_empty() && !self.is_finished {
            self.step();
        }
        self.events.pop_front()
    }
}

impl TextReader {
    fn step(&mut self) {
        match self.items.pop() {
            None => self.finish(),
            Some(Item::Blank) => self.splitter.pass_blank(),
            Some(Item::Frame) => {}
            Some(Item::Comment) => self.splitter.pass_text(""),
            Some(Item::Whole(whole)) => self.start(whole.map(Body::Whole)),
            Some(Item::Statement(line)) => self.add_statement(line),
            Some(Item::Other(line)) => self.add_other(line),
            Some(Item::Unreadable(error)) => {
                // The lost lines may have held this puzzle's rules, unless it is one of a list.
                if !matches!(self.draft, Some(Draft { body: Ok(Body::Grid(Block { is_one_line: true, .. })), .. })) {
                    self.draft = None;
                }
                self.start(Err(error));
            }
            Some(Item::Row(row)) => {
                let Taken { titles, block } = self.splitter.take(row, &mut self.items);
                titles.into_iter().for_each(|line| self.add_other(line));
                self.splitter.remember(block.as_ref());
                block.into_iter().for_each(|block| self.start(block.map(Body::Grid)));
            }
        }
    }

    fn add_other(&mut self, line: Line) {
        self.splitter.pass_text(&line.text);
        if language::looks_like_rule(&line.text, &self.items.names) {
            self.add_statement(line);
        } else {
            self.events.push_back(Event::Skipped(line.error("skipped, as neither grid nor statement")));
        }
    }

    fn add_statement(&mut self, line: Line) {
        self.splitter.pass_text("");
        if self.draft.is_none() {
            self.splitter.layout.absorb(&Statement::on(&line)).ok();
        }
        let statements = self.draft.as_mut().map_or(&mut self.common, |draft| &mut draft.statements);
        if statements.len() < MAX_STATEMENTS {
            return statements.push(line);
        }
        self.events.push_back(Event::Error(line.error(format!("over the limit of {MAX_STATEMENTS} statements"))));
        self.is_finished = true;
    }

    fn start(&mut self, body: Result<Body>) {
        if let Some(done) = self.draft.replace(Draft { body, statements: Vec::new() }) {
            self.events.push_back(self.build(done).into());
        }
    }

    fn finish(&mut self) {
        let last = self.draft.take().unwrap_or(Draft { body: Ok(Body::StatementsOnly), statements: Vec::new() });
        self.events.push_back(self.build(last).into());
        self.is_finished = true;
    }

    fn build(&self, Draft { body, statements }: Draft) -> Result<Document> {
        let statements: Vec<Statement> =
            self.common.iter().chain(&statements).chain(&self.rules).map(Statement::on).collect();
        let (body, layout) = (body?, Layout::of(&statements)?);
        let mut document = match body {
            Body::Grid(block) => grid::interpret(&block, &layout, &statements)?,
            Body::Whole(document) => *document,
            Body::StatementsOnly => self.without_rows(&layout)?,
        };
        let start = Line { source: document.source.clone(), number: document.line, text: String::new() };
        layout.apply(&mut document.puzzle, &start)?;
        language::apply(&mut document, &statements)?;
        if document.puzzle.board.is_none() && document.puzzle.variables.is_empty() {
            let start = Line { source: document.source, number: 1, text: String::new() };
            let help = "a puzzle is a grid, a link, a game ID, SMT-LIB, or variables such as `int x in 0..9`";
            return Err(start.error("found no puzzle").help(help));
        }
        Ok(document)
    }

    fn without_rows(&self, layout: &Layout) -> Result<Document> {
        let mut document = Document { source: self.items.source(), line: 1, ..Document::default() };
        document.puzzle.board = layout.empty_board()?;
        Ok(document)
    }
}
