import { formatContentProblem, loadContent, pinContent, Refusal } from '@skald/engine';
import { loadShipped } from '@skald/engine/testing';
import { tactics } from '../ruleset';
import { ability, damage, filesOf, monsterEntry, on, onSelf, status } from '../testing';

const load = (entries) => loadShipped(tactics, filesOf(entries));
const troll = (fields: object) => ({ monsters: [monsterEntry('troll', fields)] });
const trigger = (when: string, fields: object) => troll({ triggers: [on(when, [damage('1')], fields)] });
const spell = (effects: object[], fields: object = {}) => ({
  abilities: [ability('spell', 'enemy', effects, fields)],
});
const guarded = (condition: object) => spell([{ ...damage('1'), if: condition }]);

it.each([
  [trigger('is-hitt', {}), 'did you mean "is-hit"?'],
  [trigger('is-hit', { uses: { times: 1 } }), 'per'],
  [troll({ triggers: Array(9).fill(on('is-hit', [])) }), 'triggers'],
  [troll({ aura: { radius: 7, statusId: 'blessed' } }), 'radius must be at most 6'],
  [troll({ attacks: 11 }), 'attacks must be at most 10'],
  [troll({ modifiers: [{ advantage: true }] }), 'advantage'],
  [guarded({ self: { healthAtMost: 0.5 } }), 'half is 50'],
  [spell([damage('2–7')]), 'it is a range'],
  [guarded({ chance: 50 }), 'chance must be at most 1'],
  [spell([{ ...damage('1'), drain: 50 }]), 'drain must be at most 1'],
  [spell([{ ...damage('1'), save: { difficulty: 9, stat: 'luck' } }]), 'stat'],
  [spell([{ type: 'push' }]), 'cells'],
  [spell([{ type: 'revive', healthPercent: 0 }]), 'healthPercent must be at least 1'],
  [spell([], { recharge: 7 }), 'recharge must be at most 6'],
  [{ traits: [{ id: 'odd', name: 'Odd' }] }, 'effect is required unless it has triggers or passives'],
  [{ items: [{ id: 'odd', name: 'Odd', modifiers: [{ toHit: 1 }] }] }, 'slot is required'],
])('an error stops %j from loading', (entries, message) => {
  const { content, problems } = load(entries);
  expect(content).toBeUndefined();
  expect(problems.map(formatContentProblem).join('\n')).toContain(message);
});

it.each([
  [trigger('is-hit', { range: 2 }), 'does nothing for is-hit'],
  [trigger('is-defeated', { reaction: true }), 'the fallen cannot act'],
  [trigger('turn-start', { if: { melee: false } }), 'turn-start has none'],
  [troll({ triggers: [on('turn-start', [{ ...damage('1'), if: { melee: true } }])] }), 'turn-start has none'],
  [
    troll({ triggers: [on('is-defeated', [{ type: 'transform', monsterId: 'orc' }])] }),
    'put a revive before it',
  ],
  [troll({ triggers: [on('ally-defeated', [{ type: 'heal', dice: '1' }])] }), 'does nothing to the fallen'],
  [troll({ triggers: [on('is-damaged', [{ type: 'heal', dice: '1' }])] }), 'goes to the attacker'],
  [troll({ triggers: [on('turn-start', [{ type: 'attack' }])] }), 'is the bearer'],
  [spell([{ type: 'revive', healthPercent: 1 }], { target: 'ally' }), 'needs fallen-ally'],
  [troll({ modifiers: [{ damageMultiplier: 25 }] }), 'write 1.25'],
  [guarded({ healthAtMost: 50 }), 'it belongs inside "self" or "target"'],
  [troll({ modifiers: [{}] }), 'modifies nothing'],
  [troll({ modifiers: [{ toHit: 1, if: { critical: true } }] }), 'comes before it is known'],
  [troll({ aura: { radius: 1, statusId: 'nothing' } }), 'the aura is left out'],
  [troll({ statusImmunities: ['nothing'] }), 'undefined status "nothing"'],
  [troll({ grantsAbilityIds: ['nothing'] }), 'undefined ability "nothing"'],
  [troll({ triggers: [on('is-hit', [status('nothing')])] }), 'the effect is left out'],
  [guarded({ self: { healthAtLeast: 60, healthAtMost: 50 } }), 'it never holds'],
  [guarded({ target: { hasStatus: 'nothing' } }), 'it never holds'],
  [guarded({ target: { lacksStatus: 'nothing' } }), 'it always holds'],
  [guarded({ target: { tag: 'nothing' } }), 'it never holds'],
  [guarded({ abilityId: 'nothing' }), 'it never holds'],
  [spell([{ type: 'summon', monsterId: 'nothing' }]), 'undefined monster "nothing"'],
  [spell([{ type: 'transform', monsterId: 'nothing' }]), 'undefined monster "nothing"'],
  [spell([{ type: 'use-ability', abilityId: 'nothing' }]), 'undefined ability "nothing"'],
  [spell([{ type: 'reset-cooldown', abilityId: 'nothing' }]), 'undefined ability "nothing"'],
  [spell([{ type: 'change-resource', resourceId: 'nothing', amount: 1 }]), 'undefined resource "nothing"'],
  [spell([{ type: 'use-ability', abilityId: 'spell' }]), 'never used within itself'],
  [spell([onSelf({ type: 'attack' })]), 'nobody attacks itself'],
  [spell([damage('1')], { target: 'fallen-ally' }), 'nothing but a revive'],
])('a warning lets %j load, and be read back', (entries, message) => {
  const { content, problems } = load(entries);
  expect(problems.map(formatContentProblem)).toEqual([expect.stringContaining(message)]);
  expect(pinContent(tactics, content.document, content.hash)).not.toBeInstanceOf(Refusal);
});

it('content with nothing under it gets the `common` tier, level 1, and physical and magic damage', () => {
  const body = JSON.stringify({ monsters: [monsterEntry('troll')] });
  const { content, problems } = loadContent(tactics, [[{ path: 'monsters.json', body }]]);
  expect(problems).toEqual([]);
  expect(content.document.definitions).toMatchObject({
    tiers: [{ id: 'common' }],
    levels: [{ level: 1 }],
    damageTypes: [{ id: 'magic' }, { id: 'physical' }],
  });
});
