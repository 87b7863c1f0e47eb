import { asRule, copyOf, moverOf, pick } from '../rules';
import type { BattleState, Dice, Ruleset } from '../rules';
import type { AnyDefinition, AnyTypes } from './definition';
import type { LegalMoves } from './legal-moves';
import { DEFAULT_PLAYOUTS, hurry, search } from './search';

type State = AnyTypes['state'];
type Command = AnyTypes['command'];

/** After this many commands of one turn, the default bot wants only to end it. */
const PATIENCE = 30;

/** A definition's own bot, or else a search. `imagine` plays a legal move on a state that is thrown away. */
export function botOf(
  { id, show, bot = { playouts: DEFAULT_PLAYOUTS } }: AnyDefinition,
  moves: LegalMoves,
  imagine: (state: State, content: AnyTypes['content'], move: Command, dice: Dice) => void,
  mostPlayouts = Infinity,
): Ruleset<AnyTypes>['bot'] {
  return (live, content, random, played = 0, teamId = moverOf(live)) => {
    // A bot decides nothing that is stored, so it may do as it likes with a copy.
    const state = copyOf(live);
    if (typeof bot === 'function') {
      const situation = { state, content, teamId, actions: moves.all(state, content, teamId), random };
      return moves.commandOf(
        'bot',
        asRule(id, 'bot', () => bot(situation)),
        teamId,
      );
    }
    // A game cannot be played out from a part of its state.
    if (show) return pick(random, moves.all(state, content, teamId));

    const skalds: BattleState = state;
    skalds.waitingFor &&= [teamId, ...skalds.waitingFor.filter((other) => other !== teamId)];
    const game = {
      moves: (imagined: State) => moves.all(imagined, content, moverOf(imagined)),
      randomMove: (imagined: State, dice: Dice) => moves.random(imagined, content, moverOf(imagined), dice),
      play: (imagined: State, move: Command, dice: Dice) => imagine(imagined, content, move, dice),
    };
    const hurried = played >= PATIENCE ? hurry(game, state, random) : undefined;
    return hurried ?? search(game, state, Math.min(bot.playouts, mostPlayouts), random);
  };
}
