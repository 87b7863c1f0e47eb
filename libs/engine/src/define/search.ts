import { copyOf, moverOf, shuffle } from '../rules';
import type { BattleState, Dice } from '../rules';

/** A game as the search sees it. */
export interface Searchable<State extends BattleState, Move> {
  /** The legal moves of the team that `moverOf` gives. */
  moves(state: State): readonly Move[];
  randomMove(state: State, dice: Dice): Move | undefined;
  /** Plays a move, in place. */
  play(state: State, move: Move, dice: Dice): void;
}

export const DEFAULT_PLAYOUTS = 800;
/** A playout that is undecided after this many commands counts as a draw. */
const PLAYOUT_LENGTH = 200;
const LOOKED_AHEAD = 16;
const EXPLORATION = 0.3;

type Winner = string | null;

/** How the game goes from here if every team plays its best, and in how many commands. */
interface Proof {
  readonly winner: Winner;
  readonly length: number;
}

interface Node<State, Move> {
  readonly state: State;
  /** How many commands it is from the root. */
  readonly depth: number;
  branches?: Branch<State, Move>[];
  visits: number;
  proof?: Proof;
}

interface Branch<State, Move> {
  readonly move: Move;
  /** Where the move leads, once it is known to roll no dice. */
  certain?: Node<State, Move>;
  visits: number;
  /** For the team that makes the move: 1 for each win, and a half for each draw. */
  score: number;
}

/**
 * Monte Carlo tree search that also proves what it can: a line with no dice in it that is won or lost by force is
 * known to be, and not merely estimated. The rolls that it imagines come from `random`.
 */
export function search<State extends BattleState, Move>(
  game: Searchable<State, Move>,
  state: State,
  playouts: number,
  random: Dice,
): Move {
  const tree = new Tree(game, quickDice(random));
  const root: Node<State, Move> = { state, depth: 0, visits: 1 };
  const branches = tree.branchesOf(root);
  if (branches.length === 0) {
    throw new RangeError(`actions lists nothing that ${moverOf(state)} can do`);
  }
  while (root.visits <= playouts && branches.length > 1 && !root.proof) tree.visit(root);

  const merit = ({ certain, visits, score }: Branch<State, Move>): number => {
    const proof = certain?.proof;
    if (!proof || proof.winner === null) return visits + score / (visits + 1);
    // The quickest win, or it might put winning off for ever; the slowest loss, to leave room for a blunder.
    return proof.winner === moverOf(state) ? 2 * playouts + 1 / proof.length : -1 / proof.length;
  };
  return best(branches, merit).move;
}

/**
 * A move that ends the turn, or failing that any move. Where every way to end it loses, a search would go on making
 * free moves for ever.
 */
export function hurry<State extends BattleState, Move>(
  game: Searchable<State, Move>,
  state: State,
  random: Dice,
): Move | undefined {
  const dice = quickDice(random);
  const moves = shuffle(dice, game.moves(state));
  const endsTurn = (move: Move): boolean => {
    const after = copyOf(state);
    game.play(after, move, dice);
    return after.status !== 'active' || after.turn !== state.turn || moverOf(after) !== moverOf(state);
  };
  return moves.find(endsTurn) ?? moves[0];
}

class Tree<State extends BattleState, Move> {
  /** Lines that reach one state in as many commands share what is learnt of it. */
  private readonly nodes = new Map<string, Node<State, Move>>();

  constructor(
    private readonly game: Searchable<State, Move>,
    private readonly dice: Dice,
  ) {}

  branchesOf(node: Node<State, Move>): Branch<State, Move>[] {
    if (node.branches) return node.branches;
    const moves = shuffle(this.dice, this.game.moves(node.state));
    node.branches = moves.map((move) => ({ move, visits: 0, score: 0 }));
    // Seeing at once that a move wins saves the playouts that would stumble on it.
    for (const branch of node.branches.slice(0, LOOKED_AHEAD)) this.outcomeOf(node, branch);
    node.proof = proofAmong(node.branches, node.state);
    return node.branches;
  }

  /** Follows the most promising line to a position that is new, plays that out, and returns who won. */
  visit(node: Node<State, Move>): Winner {
    const branches = node.proof ? [] : this.branchesOf(node);
    if (node.proof || branches.length === 0) return node.proof?.winner ?? null;
    if (node.visits++ === 0) return this.playOut(node.state);
    const branch = best(branches, (candidate) => promiseOf(candidate, node));
    const winner = this.visit(branch.certain ?? this.outcomeOf(node, branch));
    branch.visits += 1;
    branch.score += worthOf(winner, node.state);
    const proof = proofAmong(branches, node.state);
    node.proof = proof;
    return proof ? proof.winner : winner;
  }

  private outcomeOf(from: Node<State, Move>, branch: Branch<State, Move>): Node<State, Move> {
    const [state, depth] = [copyOf(from.state), from.depth + 1];
    let rolls = 0;
    this.game.play(state, branch.move, { roll: (sides) => (rolls++, this.dice.roll(sides)) });
    const key = `${depth} ${JSON.stringify(state)}`;
    const proof = state.status === 'ended' ? { winner: state.winner ?? null, length: 1 } : undefined;
    const node = this.nodes.get(key) ?? { state, depth, visits: 0, proof };
    this.nodes.set(key, node);
    if (rolls === 0) branch.certain = node;
    return node;
  }

  private playOut(from: State): Winner {
    const state = copyOf(from);
    for (let length = 0; length < PLAYOUT_LENGTH && state.status === 'active'; length++) {
      const move = this.game.randomMove(state, this.dice);
      if (move === undefined) break;
      this.game.play(state, move, this.dice);
    }
    return state.winner ?? null;
  }
}

function worthOf(winner: Winner, state: BattleState): number {
  return winner === null ? 0.5 : Number(winner === moverOf(state));
}

/** With a square root in the place of the usual logarithm, whose last digits differ between JavaScript engines. */
function promiseOf<State extends BattleState, Move>(
  { certain, visits, score }: Branch<State, Move>,
  from: Node<State, Move>,
): number {
  if (visits === 0 && !certain?.proof) return Infinity;
  const mean = certain?.proof ? worthOf(certain.proof.winner, from.state) : score / visits;
  return certain?.proof && mean === 0 ? -1 : mean + (EXPLORATION * Math.sqrt(from.visits)) / (1 + visits);
}

/** One forced win proves a position. Anything less takes a proof of every move. */
function proofAmong<State extends BattleState, Move>(
  branches: readonly Branch<State, Move>[],
  state: State,
): Proof | undefined {
  const proofs = branches.map(({ certain }) => certain?.proof).filter((proof) => proof !== undefined);
  if (proofs.length === 0) return undefined;
  const { winner, length } = best(proofs, (proof) => worthOf(proof.winner, state));
  const isForced = worthOf(winner, state) === 1 || proofs.length === branches.length;
  return isForced ? { winner, length: length + 1 } : undefined;
}

function best<Item>(items: readonly Item[], meritOf: (item: Item) => number): Item {
  const merits = items.map(meritOf);
  return items[merits.reduce((top, merit, index) => (merit > (merits[top] ?? 0) ? index : top), 0)] as Item;
}

/** Marsaglia's xorshift. A hash for every few imagined rolls would cost more than the rules do. */
function quickDice(random: Dice): Dice {
  let word = random.roll(2 ** 32 - 1);
  return {
    roll(sides) {
      word ^= word << 13;
      word ^= word >>> 17;
      word ^= word << 5;
      return Math.floor(((word >>> 0) / 2 ** 32) * sides) + 1;
    },
  };
}
