// Times the Interactive Sudoku Solver for compare.py: node iss.mjs CHECKOUT FILE...
// A file is a constraint string, or a killer as f-puzzles JSON. For each it prints a line of JSON
// with the warm CPU seconds and the number of solutions up to two, or with an error.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInThisContext } from 'node:vm';

const WARM_UP_MS = 150;
const LIMIT_MS = 60_000;

const [checkout, ...files] = process.argv.slice(2);
Object.assign(globalThis, { self: globalThis, VERSION_PARAM: '' });
const { SimpleSolver } = await import(pathToFileURL(resolve(checkout, 'js/sandbox/simple_solver.js')));

/** @param {string} file @returns {string} */
function constraintsOf(file) {
  const text = readFileSync(file, 'utf8').trim();
  if (!text.startsWith('{')) return text;
  // Any other rule makes the answers disagree, which compare.py reports.
  const { grid, killercage = [] } = JSON.parse(text);
  const givens = grid.flatMap((row, r) => row.map((cell, c) => (cell.given ? `.~R${r + 1}C${c + 1}_${cell.value}` : '')));
  const cages = killercage.map(({ value, cells }) => `.Cage~${Number(value) || 0}~${cells.join('~')}`);
  return [...givens, ...cages].join('');
}

/** @param {string} file @param {number} timeout @returns {object} */
function measure(file, timeout) {
  try {
    const constraints = constraintsOf(file);
    const start = process.cpuUsage();
    globalThis.search = () => Array.from(new SimpleSolver().solutions(constraints, 2)).length;
    const count = runInThisContext('search()', { timeout });
    const { user, system } = process.cpuUsage(start);
    return { seconds: (user + system) / 1e6, count };
  } catch (error) {
    return { error: error.message };
  }
}

files.forEach((file) => measure(file, WARM_UP_MS));
for (const file of files) {
  const first = measure(file, LIMIT_MS);
  const again = first.seconds < 1 ? measure(file, LIMIT_MS) : first;
  console.log(JSON.stringify(again.seconds < first.seconds ? again : first));
}
