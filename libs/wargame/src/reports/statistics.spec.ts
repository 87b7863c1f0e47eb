import { charging, duel } from '../testing/duels';
import { itUnderOpr } from '../testing/opr';
import { blade, CHARGE } from '../testing/skirmish';
import type { Outcome } from '../testing/skirmish';
import { WargameTally } from './statistics';

function moraleIn({ events }: Outcome) {
  const tally = new WargameTally();
  for (const event of events) tally.record(event);
  return tally.report(duel(blade, {}).state).totals.morale;
}

itUnderOpr('counts a morale test that a Shaken unit fails without a roll', () => {
  const game = duel(blade, { blue: { size: 2 } }).shaken('blue');
  expect(moraleIn(game.play(CHARGE, [4, 1]))).toEqual({ failed: 1, routed: 1 });
});

itUnderOpr('counts a morale test by how its second chance ends', () => {
  const scene = { target: ['Fearless'], blue: { quality: 6 } };
  expect([4, 3].map((die) => moraleIn(charging(scene, [4, 1, 5, die])))).toEqual([
    { passed: 1 },
    { failed: 1 },
  ]);
});
