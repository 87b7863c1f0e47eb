import { TACTICS_VERSIONS } from '@skald/tactics';
import { spelledOut } from '../../shell/wording';
import type { Game } from '../game';
import { Board } from './board';
import { fightersOf, unseenOf } from './combatants';
import { cuesOf } from './cues';
import { Means } from './means';
import { FighterNotes, TeamNotes } from './notes';
import { Odds } from './odds';
import { useOrders } from './orders';
import { Preview } from './preview';
import { resultOf } from './result';
import { Sheet } from './sheet';

const KIND_OF_SOURCE = new Map([
  ['ability', 'abilities'],
  ['class', 'classes'],
  ['combo', 'combos'],
  ['item', 'items'],
  ['monster', 'monsters'],
  ['status', 'statuses'],
  ['trait', 'traits'],
  ['zone', 'zones'],
]);

export const tacticsGame: Game<'tactics'> = {
  versions: TACTICS_VERSIONS,
  healthWord: 'health',
  fightersOf,
  unseenOf,
  captionOf(state) {
    if (state.round === 0) return 'Taking places';
    const actor = fightersOf(state).find(({ id }) => id === state.activeId);
    if (actor) return `Round ${state.round} · ${actor.name}’s turn`;
    const unseen = unseenOf(state).find(({ isActive }) => isActive);
    return `Round ${state.round}${unseen ? ` · ${unseen.name}’s turn, unseen` : ''}`;
  },
  cuesOf,
  resultOf,
  sourceName(source, nameOf) {
    const [, kind = '', id] = /^([a-z]+):(.*)$/.exec(source) ?? [];
    return id === undefined ? spelledOut(source) : nameOf(KIND_OF_SOURCE.get(kind) ?? kind, id);
  },
  useOrders,
  Means,
  Preview,
  Board,
  FighterNotes,
  TeamNotes,
  Sheet,
  Odds,
};
