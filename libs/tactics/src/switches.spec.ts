import { shippedScenarios } from '@skald/engine/testing';
import { tactics, TACTICS_VERSIONS } from './ruleset';
import { StagedBattle } from './testing/staged-battle';

it.each(shippedScenarios(tactics))('the scenario $id plays alike under every version', ({ setup }) => {
  const [first, ...later] = TACTICS_VERSIONS.map(({ rulesVersion }) => {
    const battle = new StagedBattle(rulesVersion, {}, setup as object);
    const events = [];
    while (battle.state.status === 'active') events.push(...battle.append({ type: 'auto' }).events);
    return events;
  });
  expect(later).toEqual([first]);
});
