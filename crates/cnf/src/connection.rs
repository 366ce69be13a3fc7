//! That some nodes form one piece, as clauses that are added only once a model breaks them.
//!
//! - Helpers: none.
//! - Size: a *cut* for each stray piece of each model: "if this node and that one are both present,
//!   so is something that now parts them". There may be exponentially many, but few are ever needed.
//! - Propagation: none, until the cut is there.
//! - Paper: the subtour elimination of Dantzig, Fulkerson and Johnson, "Solution of a large-scale
//!   traveling-salesman problem", Operations Research 1954.

use crate::Lit;

/// A possible link from one node to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbour {
    /// The place of the other node.
    pub node: usize,
    /// The link counts where this holds, and both nodes are present.
    pub link: Lit,
}

/// The nodes that are present form one piece, or there are none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connection {
    /// Where one of these holds, it does not apply.
    pub unless: Vec<Lit>,
    /// For each node, the literal that says that it is present.
    pub nodes: Vec<Lit>,
    /// For each node, its links.
    pub neighbours: Vec<Vec<Neighbour>>,
}

const NO_PIECE: usize = usize::MAX;

impl Connection {
    /// Clauses that it implies, and that the assignment `holds` breaks; none if that is connected.
    pub fn cuts(&self, holds: impl Fn(Lit) -> bool) -> Vec<Vec<Lit>> {
        if self.unless.iter().any(|&lit| holds(lit)) {
            return Vec::new();
        }
        let (pieces, piece_of) = self.pieces(&holds);
        if pieces.len() < 2 {
            return Vec::new();
        }
        // A node that is always present shortens the cut, and makes it hold in more cases.
        let witness =
            |piece: &[usize]| piece.iter().copied().find(|&node| self.nodes[node] == Lit::TRUE).unwrap_or(piece[0]);
        let witnesses: Vec<usize> = pieces.iter().map(|piece| witness(piece)).collect();
        let rank = |piece: &usize| (self.nodes[witnesses[*piece]] == Lit::TRUE, pieces[*piece].len());
        let main = (0..pieces.len()).max_by_key(rank).unwrap_or(0);

        let strays = (0..pieces.len()).filter(|&piece| piece != main);
        let pairs = strays.map(|stray| (stray, main)).chain([(main, usize::from(main == 0))]);
        let cut = |(piece, other): (usize, usize)| {
            let mut cut = self.fence(&pieces[piece], &piece_of, witnesses[other], &holds);
            cut.extend([piece, other].map(|each| !self.nodes[witnesses[each]]).iter().chain(&self.unless));
            cut.retain(|&lit| lit != Lit::FALSE);
            cut.sort_unstable();
            cut.dedup();
            cut
        };
        pairs.map(cut).collect()
    }

    /// The nodes of each piece, and the piece of each node.
    fn pieces(&self, holds: &impl Fn(Lit) -> bool) -> (Vec<Vec<usize>>, Vec<usize>) {
        let (mut pieces, mut piece_of) = (Vec::new(), vec![NO_PIECE; self.nodes.len()]);
        for first in 0..self.nodes.len() {
            if piece_of[first] != NO_PIECE || !holds(self.nodes[first]) {
                continue;
            }
            piece_of[first] = pieces.len();
            let (mut piece, mut done) = (vec![first], 0);
            while let Some(&current) = piece.get(done) {
                done += 1;
                for &Neighbour { node, link } in &self.neighbours[current] {
                    if piece_of[node] == NO_PIECE && holds(link) && holds(self.nodes[node]) {
                        piece_of[node] = pieces.len();
                        piece.push(node);
                    }
                }
            }
            pieces.push(piece);
        }
        (pieces, piece_of)
    }

    /// The false literals that part `piece` from the node `outsider`. Those around its holes do not.
    fn fence(&self, piece: &[usize], piece_of: &[usize], outsider: usize, holds: &impl Fn(Lit) -> bool) -> Vec<Lit> {
        // The absent nodes beside the piece, which alone keep a link from counting.
        let mut is_post = vec![false; self.nodes.len()];
        for next in piece.iter().flat_map(|&node| &self.neighbours[node]) {
            is_post[next.node] |= holds(next.link) && !holds(self.nodes[next.node]);
        }
        let (mut fence, mut is_seen, mut frontier) = (Vec::new(), vec![false; self.nodes.len()], vec![outsider]);
        is_seen[outsider] = true;
        while let Some(current) = frontier.pop() {
            for &Neighbour { node, link } in &self.neighbours[current] {
                if piece_of[node] == piece_of[piece[0]] {
                    fence.push(link);
                } else if !std::mem::replace(&mut is_seen[node], true) {
                    if is_post[node] { fence.push(self.nodes[node]) } else { frontier.push(node) }
                }
            }
        }
        fence
    }
}
