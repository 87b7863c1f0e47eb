import { pick } from '@skald/engine';
import type { BattleState, Command, Dice } from '@skald/engine';

// Commands that no list of actions has, and that bots do not send. Any of them may be illegal.

const fightersIn = (state: BattleState): { id: string }[] =>
  state['combatants'] ?? state['units'] ?? state.teams;

/** Optional fields of commands. */
const variations = (otherId: string) => [
  ...['n', 'e', 'sw'].map((direction) => ({ direction })),
  ...['ap', 'hit'].map((versatile) => ({ versatile })),
  ...['retreatTo', 'consolidateTo'].map((field) => ({ [field]: { x: 20, y: 16 } })),
  { retreatTo: null },
  { weapons: ['w1'] },
  { modelId: 'm1' },
  { split: { targetId: otherId, weapons: ['w1'] } },
  { moreTargetIds: [otherId] },
  { passingId: otherId },
  { boost: 1 },
];

/** A command like a listed one, with its points moved a little, or another target or field. */
export function varied(
  dice: Dice,
  command: Command,
  state: BattleState,
  fits: (command: Command) => boolean,
): Command {
  const otherId = pick(dice, fightersIn(state)).id;
  if ('targetId' in command && dice.roll(3) === 1) return { ...command, targetId: otherId } as Command;
  const fuller = variations(otherId)
    .map((field) => ({ ...command, ...field }))
    .filter(fits);
  if (fuller.length > 0 && dice.roll(2) === 1) return pick(dice, fuller);
  return JSON.parse(JSON.stringify(command), (key, value) =>
    key === 'x' || key === 'y' ? Math.round((value + dice.roll(3) - 2) * 10) / 10 : value,
  );
}

function operatorsCommand(dice: Dice, { teams }: BattleState): object {
  const teamId = pick(dice, teams).id;
  const member = pick(dice, [
    { monsterId: 'goblin' },
    { classId: 'mage', position: { x: 0, y: 0 } },
    { random: {} },
  ]);
  const ending = pick(dice, [{ winner: teamId }, { winner: null, reason: 'time-is-up' }]);
  return dice.roll(6) === 1 ? { type: 'end', ...ending } : { type: 'spawn', teamId, member };
}

function standingOrders(dice: Dice, state: BattleState): object {
  return {
    type: 'set-orders',
    unitId: pick(dice, fightersIn(state)).id,
    strikeBack: pick(dice, ['always', 'once-activated', 'never']),
    withdraw: dice.roll(2) === 1,
    resist: dice.roll(3) - 1,
  };
}

/** Now and then, a command that waits for nobody's turn. */
export function interruptions(rulesetId: string, dice: Dice, state: BattleState): Command[] {
  const concession = () => ({ type: 'concede', teamId: pick(dice, state.teams).id });
  const [make, oneIn] = { tactics: [operatorsCommand, 30], wargame: [standingOrders, 8] }[rulesetId] ?? [
    concession,
    40,
  ];
  return [
    ...(dice.roll(500) === 1 ? [concession()] : []),
    ...(dice.roll(oneIn) === 1 ? [make(dice, state)] : []),
  ];
}
