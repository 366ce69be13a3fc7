//! The links of puzz.link and pzv.jp: `?GENRE/COLUMNS/ROWS/DATA`.

use percent_encoding::percent_decode_str;
use satgrid_genres::{GENRES, Genre, Sketch, codec::pzpr::Cursor};
use satgrid_language::{
    Document,
    diagnostic::{Result, excerpt},
    source::Line,
};
use satgrid_puzzle::{Board, Puzzle};

const HOSTS: [&str; 3] = ["puzz.link/", "pzv.jp/", "pzprxs.vercel.app/"];
/// What other copies of the player have before the genre.
const PAGES: [&str; 2] = ["/p?", "/p.html?"];

/// Reads the link on `line`, if there is one.
pub(crate) fn read(line: &Line) -> Option<Result<Document>> {
    let is_link = |word: &&str| {
        let has_path = word
            .split_once('?')
            .is_some_and(|(_, query)| query.split('/').nth(1).is_some_and(|size| size.parse::<u32>().is_ok()));
        HOSTS.iter().any(|host| word.contains(host)) && word.contains('?')
            || has_path && PAGES.iter().any(|page| word.contains(page))
    };
    let mut links = line.text.split([' ', '\t', '"', '\'', '<', '>', '(', ')', '[', ']', '`', ',']).filter(is_link);
    let link = links.next()?;
    if links.any(|other| other != link) {
        return Some(Err(line.error("this line has several links").help("put each on a line of its own")));
    }
    let query = link.split_once('?')?.1.split(['&', '#']).next()?;
    // A percent sign is also a character of the data, so only a link with escaped slashes is decoded.
    let query = if query.contains('/') { query.into() } else { percent_decode_str(query).decode_utf8_lossy() };
    Some(
        puzzle(&query)
            .map(Document::from)
            .map_err(|fault| line.error_at(link, format!("cannot read this link: {fault}"))),
    )
}

fn puzzle(query: &str) -> std::result::Result<Puzzle, String> {
    let mut parts = query.splitn(4, '/');
    let name = parts.next().unwrap_or_default().trim_end_matches("_edit").trim_end_matches("_play");
    let known =
        GENRES.iter().find_map(|&genre| Some((genre, genre.link.as_ref().filter(|link| link.names.contains(&name))?)));
    let (genre, link) = known.ok_or_else(|| format!("satgrid lacks the genre `{}`", excerpt(name)))?;
    let mut side = || match parts.next().filter(|part| !part.is_empty()).ok_or("it is cut short")? {
        digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => Ok(digits.parse::<u16>().unwrap_or(u16::MAX)),
        flag => Err(format!("satgrid lacks the variant `{}` of {name}", excerpt(flag))),
    };
    let (columns, rows) = (side()?, side()?);
    let mut sketch = Sketch::new(genre, usize::from(rows) + link.margin, usize::from(columns) + link.margin)?;
    let mut data = Cursor(parts.next().unwrap_or_default());
    (link.read)(&mut sketch, &mut data)?;
    // A sentence may end after the link, and some editors close it with a slash.
    match data.0.trim_end_matches(['/', '.']) {
        "" => sketch.finish(),
        rest => Err(format!("it goes on after its last cell, with `{}`", excerpt(rest))),
    }
}

/// The link to `puzzle`, as far as one can say it, if its genre has links.
pub(crate) fn write(puzzle: &Puzzle, board: &Board) -> Option<String> {
    let link = Genre::of(board).link.as_ref()?;
    let (columns, rows) = (board.columns - link.margin, board.rows - link.margin);
    Some(format!("https://puzz.link/p?{}/{columns}/{rows}/{}", link.names[0], (link.write)(puzzle, board)))
}
