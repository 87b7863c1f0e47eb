import { suggestName } from '@skald/engine';
import { Rejection } from '../requests/rejection';

/** Only a team that a client controls has a seat. */
export function requireSeat(teams: readonly { id: string; controller: string }[], teamId: string): void {
  const seats = teams.filter(({ controller }) => controller === 'client').map(({ id }) => id);
  if (seats.includes(teamId)) return;
  throw new Rejection(
    'refused',
    'unknown-team',
    `no client controls a team "${teamId}"${suggestName(teamId, seats)}`,
  );
}
