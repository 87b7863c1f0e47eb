import { openingOf, Referee, Seed } from '@skald/engine';
import { shippedScenarios } from '@skald/engine/testing';
import { tactics } from '../ruleset';
import { contentOf, prepared } from '../testing';

function play(scenarioId: string, seedText: string, controller = 'client') {
  const content = contentOf();
  const request = structuredClone(shippedScenarios(tactics).find(({ id }) => id === scenarioId).setup);
  request.teams[0].controller = controller;
  const seed = Seed.fromText(seedText);
  const opening = openingOf({ ruleset: tactics, content, setup: prepared(request), seed, practice: true });
  const { referee, events } = Referee.start({ ruleset: tactics, content: content.compiled, seed }, opening);
  while (referee.position.state.status === 'active') {
    events.push(...referee.playTurn().flatMap((step) => step.events));
  }
  return events;
}
const typesOf = (events) => events.map(({ type }) => type);

describe('crypt-ambush, played by the bots,', () => {
  it.each(['a', 'b', 'c', 'd', 'e', 'f'])(
    'shows an ability, a combo, a zone and loot from the seed %s',
    (seed) => {
      expect(typesOf(play('crypt-ambush', seed))).toEqual(
        expect.arrayContaining(['AbilityUsed', 'ComboCompleted', 'ZoneTicked', 'LootDropped']),
      );
    },
  );

  it("is the same fight whoever the heroes' controller is", () => {
    const fight = (events) => events.slice(1, typesOf(events).indexOf('BattleEnded') + 1);
    expect(fight(play('crypt-ambush', 'a', 'bot'))).toEqual(fight(play('crypt-ambush', 'a', 'client')));
  });
});

it.each([
  [
    'drakes-lair',
    ['TriggerFired', 'CombatantTransformed', 'SavingThrowRolled', 'ShieldGained', 'CombatantRevived'],
  ],
  ['hold-the-bridge', ['TriggerFired', 'CombatantCollided', 'ObjectiveMet']],
  ['pilgrims-road', ['ObjectiveMet', 'ObjectiveFailed']],
])('%s shows %j within ten fights', (scenarioId, types) => {
  const unseen = new Set(types);
  for (let run = 0; run < 10 && unseen.size > 0; run++) {
    for (const type of typesOf(play(scenarioId, String(run)))) unseen.delete(type);
  }
  expect([...unseen]).toEqual([]);
});
