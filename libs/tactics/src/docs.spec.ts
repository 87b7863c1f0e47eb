import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { playRandomFight, typeOfOption } from '@skald/engine';
import { tactics } from './ruleset';
import { contentOf, endTurn, event, opened, rolling, useAbility } from './testing';

const page = (name: string) => readFileSync(join(__dirname, '../../../docs', name), 'utf8');
const missingFrom = (text: string, names: Iterable<string>) =>
  [...names].filter((name) => !text.includes(`\`${name}\``));

function blocksOf(text: string) {
  return Object.fromEntries(
    [...text.matchAll(/```json title="(.+?)"\n(.*?)```/gs)].map(([, title, body]) => [title, body]),
  );
}

describe('the rules page', () => {
  const text = page('tactics.md');

  it('names every command, event and refusal', () => {
    const { command, event: events } = tactics.schemas;
    const types = [...command.options, ...events.options].map(typeOfOption);
    expect(missingFrom(text, [...types, ...Object.keys(tactics.refusals)])).toEqual([]);
  });

  it('shows a set-up that can be played', () => {
    const { setup } = JSON.parse(blocksOf(text).battle);
    expect(opened(setup).state.status).toBe('active');
  });
});

describe('the content page', () => {
  const text = page('content.md');
  const { battle, ...files } = blocksOf(text);
  const { setup } = JSON.parse(battle);

  it('names every file and field', () => {
    const names = new Set<string>();
    for (const { files: fileNames, entry, mapValueField } of Object.values(tactics.contentFormat.kinds)) {
      fileNames.forEach((name) => names.add(name));
      if (mapValueField) continue;
      z.toJSONSchema(entry, {
        override: ({ jsonSchema }) =>
          Object.keys(jsonSchema.properties ?? {}).forEach((name) => names.add(name)),
      });
    }
    expect(missingFrom(text, names)).toEqual([]);
  });

  it('has a guide whose monster, ability, combo and zone do what it says', () => {
    const troll = { id: 'troll' };
    opened(setup, undefined, { files })
      .after(useAbility('ice-shard', troll))
      .then(event('ComboStarted', { comboId: 'deep-freeze' }))
      .untilTurnOf({ id: 'yrsa' })
      .when(useAbility('hailstorm', troll), rolling({ d6: [3, 4] }))
      .then(
        event('ComboCompleted', { comboId: 'deep-freeze' }),
        event('DamageDealt', { base: 7, multiplier: 1.5, resistance: -50, amount: 16 }),
        event('ZoneCreated', { zoneId: 'black-ice' }),
        event('StatusApplied', { statusId: 'slowed' }),
      )
      .when(endTurn, rolling({ d4: [2] }))
      .then(
        event('ZoneTicked'),
        event('DamageDealt', { damageType: 'ice', amount: 3 }),
        event('Healed', { sourceId: 'regenerating' }),
      );
  });

  it('has a guide whose battle can be played to its end', () => {
    expect(
      playRandomFight({ ruleset: tactics, content: contentOf(files), setup, seed: 'guide' }).state.closed,
    ).toBe(true);
  });
});
