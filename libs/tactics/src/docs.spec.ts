import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { playRandomFight, typeOfOption } from '@skald/engine';
import { effectsSchema } from './abilities/effect-definition';
import { objectiveSchema } from './objectives/definition';
import { passiveFields } from './passives/definition';
import { tactics } from './ruleset';
import {
  attack,
  but,
  contentOf,
  endTurn,
  event,
  given,
  hero,
  monster,
  opened,
  orc,
  rolling,
  useAbility,
} from './testing';
import { momentSchema } from './triggers/definition';

const page = (name: string) => readFileSync(join(__dirname, '../../../docs', name), 'utf8');
const missingFrom = (text: string, names: Iterable<string>) =>
  [...names].filter((name) => !text.includes(`\`${name}\``));

function blocksOf(text: string) {
  return Object.fromEntries(
    [...text.matchAll(/```json title="(.+?)"\n(.*?)```/gs)].map(([, title, body]) => [title, body]),
  );
}

/** The names of a schema's fields at any depth, and with `withChoices` the values that they are chosen from. */
function namesIn(schema: z.ZodType, withChoices = false): string[] {
  const names = new Set<string>();
  z.toJSONSchema(schema, {
    override: ({ jsonSchema }) => {
      const choices = withChoices ? [...(jsonSchema.enum ?? []), jsonSchema.const] : [];
      for (const name of [...Object.keys(jsonSchema.properties ?? {}), ...choices]) {
        if (typeof name === 'string') names.add(name);
      }
    },
  });
  return [...names];
}

/** What the tables look things up by, so that a mention in passing does not count. */
const firstColumnsOf = (text: string) => text.match(/^\|[^|]+/gm)?.join('') ?? '';

describe('the rules page', () => {
  const text = page('tactics.md');

  it('names every command, event and refusal', () => {
    const { command, event: events } = tactics.schemas;
    const types = [...command.options, ...events.options].map(typeOfOption);
    expect(missingFrom(firstColumnsOf(text), [...types, ...Object.keys(tactics.refusals)])).toEqual([]);
  });

  it('names every field of a set-up and of a command, and every objective', () => {
    const { setupRequest, command } = tactics.schemas;
    expect(missingFrom(text, [...namesIn(setupRequest), ...namesIn(command)])).toEqual([]);
    expect(missingFrom(firstColumnsOf(text), objectiveSchema.options.map(typeOfOption))).toEqual([]);
  });

  it('quotes the log as it is written', () => {
    const skeleton = monster('skeleton');
    const { log } = given(hero('rogue', { weaponId: 'fire_sword' }), skeleton).when(
      attack(skeleton),
      rolling({ d20: [15], d8: [6] }),
    );
    expect(text).toContain(log.map((line) => `    ${line}\n`).join(''));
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

  it('names every file, and every field that the effects page does not', () => {
    const names = Object.values(tactics.contentFormat.kinds).flatMap(
      ({ files: fileNames, entry, mapValueField }) => [
        ...fileNames,
        ...(mapValueField ? [] : namesIn(entry)),
      ],
    );
    const elsewhere = namesIn(z.object(passiveFields));
    expect(
      missingFrom(
        text,
        names.filter((name) => !elsewhere.includes(name)),
      ),
    ).toEqual([]);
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

describe('the effects page', () => {
  const text = page('effects.md');

  it('has a row for every moment and every type of effect', () => {
    const types = effectsSchema.element.options.map(typeOfOption);
    expect(missingFrom(firstColumnsOf(text), [...momentSchema.options, ...types])).toEqual([]);
  });

  it('names every field and choice of triggers, effects, conditions and passives', () => {
    const ofAreas = ['shape', 'Circle', 'Square', 'Ring', 'Line', 'Cone'];
    expect(missingFrom(page('content.md'), ofAreas)).toEqual([]);
    expect(missingFrom(text, namesIn(z.object(passiveFields), true)).sort()).toEqual(ofAreas.sort());
  });

  it('shows a trait that does what it says', () => {
    const warrior = hero('warrior');
    given(warrior, but(orc, { traitIds: ['cinder-skin'] }), { files: blocksOf(text) })
      .when(attack(orc), rolling({ d20: [19, 1], d4: [1] }))
      .then(event('StatusApplied', { targetId: 'warrior', statusId: 'burning' }))
      .untilTurnOf(orc)
      .after(attack(warrior))
      .then(event('AttackRolled', { edge: 'advantage' }));
  });
});
