import { WARGAME_VERSIONS } from '@skald/wargame';
import type { Game } from '../game';
import { Board } from './board';
import { cuesOf } from './cues';
import { Means } from './means';
import { FighterNotes, TeamNotes } from './notes';
import { Odds } from './odds';
import { useOrders } from './orders';
import { Preview } from './preview';
import { resultOf } from './result';
import { Sheet } from './sheet';
import { fighterOf, withDistinctNames } from './units';

export const wargameGame: Game<'wargame'> = {
  versions: WARGAME_VERSIONS,
  healthWord: 'wounds',
  fightersOf: (state) => withDistinctNames(state).units.map((unit) => fighterOf(state, unit)),
  captionOf({ round, rounds, phase, activeTeamId }) {
    const stage = round === 0 ? 'Deployment' : `Round ${round} of ${rounds}`;
    return activeTeamId === null
      ? stage
      : `${stage} · ${activeTeamId} to ${phase === 'activation' ? 'activate' : 'deploy'}`;
  },
  cuesOf,
  resultOf,
  sourceName: (source) => source,
  useOrders,
  Means,
  Preview,
  Board,
  FighterNotes,
  TeamNotes,
  Sheet,
  Odds,
};
