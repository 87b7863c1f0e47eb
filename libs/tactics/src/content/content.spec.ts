import { formatContentProblem, pinContent, Refusal } from '@skald/engine';
import { loadShipped } from '@skald/engine/testing';
import { tactics } from '../ruleset';
import { ability, contentOf, filesOf, monsterEntry, status, zoneEntry } from '../testing';

const load = (entries) => loadShipped(tactics, filesOf(entries));
const troll = (fields) => ({ monsters: [monsterEntry('troll', fields)] });
const zone = (fields) => ({
  zones: [zoneEntry('pit', { effectType: 'Damage', damageValue: '1d6', ...fields })],
});
const steps = (...ids) => ids.map((abilityId, i) => ({ stepNumber: i + 1, abilityId }));
const combo = (fields) => ({
  combos: [{ comboId: 'duet', name: 'Duet', windowTurns: 1, steps: steps('smite', 'bless'), ...fields }],
});
const bonus = (effectType, fields) => combo({ bonusEffects: [{ effectType, ...fields }] });

describe('shipped content', () => {
  const { content, problems } = loadShipped(tactics);

  it('has no error and no warning', () => {
    expect(problems).toEqual([]);
  });

  it('has the damage types in their colours, their aliases, and gold', () => {
    const { damageTypes, aliases, currencies } = content.document.definitions;
    expect(Object.fromEntries(damageTypes.map(({ id, color }) => [id, color]))).toMatchObject({
      physical: 'white',
      fire: 'red',
      ice: 'cyan',
      lightning: 'yellow',
      poison: 'green',
      holy: 'gold',
      dark: 'purple',
      magic: expect.any(String),
    });
    expect(Object.fromEntries(aliases.map(({ alias, damageType }) => [alias, damageType]))).toEqual({
      radiant: 'holy',
      cold: 'ice',
      necrotic: 'dark',
      piercing: 'physical',
      slashing: 'physical',
      bludgeoning: 'physical',
    });
    expect(currencies[0]).toMatchObject({ id: 'gold', symbol: 'G', color: 'yellow' });
  });
});

describe('the filter by class', () => {
  const { compiled, document } = contentOf();
  const idsFor = (kind, value) =>
    document.definitions[kind]
      .map((entry) => entry[tactics.contentFormat.kinds[kind].idField])
      .filter((id) => tactics.contentFormat.matches(compiled, kind, id, { name: 'classId', value }));

  it('keeps what the class can come to use', () => {
    expect(idsFor('combos', 'paladin')).toEqual(['divine-judgment', 'warriors-onslaught']);
    expect(idsFor('abilities', 'rogue')).toEqual([
      'ambush',
      'backstab',
      'caltrops',
      'smoke-screen',
      'vanish',
    ]);
    expect(idsFor('zones', 'mage')).toEqual(['slow-field', 'wall-of-fire', 'web']);
    expect(idsFor('abilities', 'bard')).toEqual([]);
  });

  it('does not apply to other kinds', () => {
    expect(
      tactics.contentFormat.matches(compiled, 'monsters', 'orc', { name: 'classId', value: 'mage' }),
    ).toBeUndefined();
  });
});

describe('a folder laid over it', () => {
  it('replaces entries by id, and leaves the rest', () => {
    const { monsters } = contentOf(filesOf({ monsters: [monsterEntry('Goblin')] })).compiled;
    expect([monsters.get('goblin').baseHealth, monsters.get('orc').baseHealth]).toEqual([20, 50]);
  });

  it('takes what a tier omits from the shipped tier of that id', () => {
    const { tiers } = contentOf(
      filesOf({ tiers: ['named', 'boss'].map((id) => ({ id, name: id, namePrefix: null })) }),
    ).compiled;
    expect([tiers.get('named'), tiers.get('boss')]).toMatchObject([
      { traitCount: 2, generatesUniqueName: true },
      { traitCount: 3, randomSpawn: false },
    ]);
  });

  it('has one hash however it is spelled or saved', () => {
    const clean = {
      ...troll({
        baseExperienceValue: 5,
        aiBehavior: 'Support',
        damageDice: '2d6+1',
        baseResistances: { ice: 25 },
        lootTable: { entries: [{ itemId: 'mace' }] },
      }),
      ...combo({
        bonusEffects: [
          { effectType: 'DamageMultiplier', value: '2' },
          { effectType: 'Heal', value: '1d4', target: 'self' },
          { effectType: 'ResetCooldown', value: 'smite' },
          { effectType: 'RefundResource', value: '10' },
          { effectType: 'RefundResource', value: '50%' },
        ],
      }),
    };
    const typed = {
      'Monsters.JSON': `\ufeff// trolls\r\n{ "Monsters": [{ "ID": " Troll ", "name": "troll", "BaseHealth": "20", "baseAttack": 0, "baseDefense": 0,\r\n
        "experienceValue": 5, "behavior": "support", "damageDice": "2D6 + 1", "baseResistances": { "Cold": "25" }, "healAmount": null,
        "lootTable": { "entries": [{ "itemDefinitionId": "MACE", "dropChance": 1.0 },] } }] }`,
      ...filesOf(
        combo({
          steps: steps('Smite', 'bless').reverse(),
          bonusEffects: [
            { effectType: 'damagemultiplier', value: '2.0' },
            { effectType: 'heal', value: 'D4' },
            { effectType: 'ResetCooldown', value: 'Smite' },
            { effectType: 'RefundResource', value: '10.0' },
            { effectType: 'RefundResource', value: '50 %' },
          ],
        }),
      ),
    };
    expect(contentOf(typed).hash).toBe(contentOf(filesOf(clean)).hash);
  });

  it('may define a damage type in place of an alias', () => {
    const files = { 'damage-types.json': { damageTypes: [{ id: 'piercing', name: 'Piercing' }] } };
    expect(contentOf(files).compiled.items.get('dagger').damageType).toBe('piercing');
  });
});

describe('an error stops the load', () => {
  it.each([
    [troll({ baseHealth: undefined }), 'monsters[0].baseHealth is required'],
    [troll({ baseResistances: { fire: 101 } }), 'baseResistances.fire must be at most 100'],
    [troll({ baseResistances: { cold: 10, ice: 20 } }), 'given as 10 already'],
    [troll({ damageDice: '2d' }), 'is not dice'],
    [troll({ canHeal: true }), 'healAmount is required'],
    [
      troll({ lootTable: { entries: [{ itemId: 'mace', minQuantity: 2 }] } }),
      'maxQuantity must be at least minQuantity',
    ],
    [{ monsters: [monsterEntry('troll'), monsterEntry('TROLL')] }, 'is defined already'],
    [{ tiers: [{ id: 'odd', name: 'Odd', healthMultiplier: 1.0001 }] }, 'at most 3 decimals'],
    [
      { traits: [{ id: 'odd', name: 'Odd', effect: 'Armored', effectValue: 'lots' }] },
      'must be a whole number for Armored',
    ],
    [{ items: [{ id: 'club', name: 'Club', damageDice: '1d6' }] }, 'slot must be weapon'],
    [{ levels: [{ level: 22, experience: 99_999 }] }, 'there is no level 21'],
    [{ levels: [{ level: 3, experience: 100 }] }, 'must be over the 100 of level 2'],
    [zone({ damageValue: undefined }), 'damageValue is required for a Damage zone'],
    [zone({ radius: 7 }), 'radius must be at most 6'],
    [zone({ shape: 'Circel' }), 'did you mean "Circle"?'],
    [combo({ windowTurns: 0 }), 'windowTurns must be at least 1'],
    [combo({ steps: steps('smite') }), 'steps must have at least 2'],
    [combo({ steps: steps('smite', 'bless', 'smite').toSpliced(1, 1) }), 'without gaps'],
    [
      combo({ steps: steps('smite', 'bless').map((step) => ({ ...step, customRequirement: 'lucky' })) }),
      'must be targetBelowHalfHealth',
    ],
    [bonus('DamageMultiplier', { value: 'double' }), 'must be a number'],
    [bonus('ExtraDamage', {}), 'value is required'],
    [bonus('ApplyStatus', {}), 'statusEffectId is required'],
  ])('%#: %j', (entries, message) => {
    const { content, problems } = load(entries);
    expect(content).toBeUndefined();
    expect(problems.map(formatContentProblem).join('\n')).toContain(message);
  });
});

describe('a warning does not', () => {
  const trollIs = (fields) => (content) => expect(content.monsters.get('troll')).toMatchObject(fields);
  const noCombo = (content) => expect(content.combos.find('duet')).toBeUndefined();

  it.each([
    [troll({ baseHelth: 1 }), 'did you mean "baseHealth"?', trollIs({ baseHealth: 20 })],
    [troll({ behavior: 'Sly' }), 'it is read as Aggressive', trollIs({ aiBehavior: 'Aggressive' })],
    [
      troll({ lootTable: { entries: [{ itemId: 'tusk' }] } }),
      'undefined item "tusk"',
      trollIs({ lootTable: { entries: [{ itemId: 'tusk' }] } }),
    ],
    [troll({ healAmount: 5 }), 'unless canHeal is true', trollIs({ canHeal: false })],
    [
      zone({ monsterTypes: ['undaed'] }),
      'did you mean "undead"?',
      (content) => expect(content.zones.get('pit').monsterTypes).toEqual(['undaed']),
    ],
    [
      zone({ healValue: '5' }),
      'acts on everyone that this Damage zone affects',
      (content) => expect(content.zones.get('pit').healValue).toBe('5'),
    ],
    [troll({ damageType: 'acid' }), 'undefined damage type "acid"', trollIs({ damageType: 'acid' })],
    [troll({ possibleTiers: ['elit'] }), 'did you mean "elite"?', trollIs({ possibleTiers: ['common'] })],
    [
      troll({ possibleTraits: ['shy', 'flying'] }),
      'undefined trait "shy"',
      trollIs({ possibleTraits: ['flying'] }),
    ],
    [troll({ abilityIds: ['roar'] }), 'undefined ability "roar"', trollIs({ abilityIds: [] })],
    [
      troll({ lootTableId: 'horde' }),
      'undefined loot table "horde"',
      (content) => expect(content.monsters.get('troll').lootTableId).toBeUndefined(),
    ],
    [
      troll({ lootTable: { currencyDrops: [{ currencyId: 'tin', minAmount: 1, maxAmount: 1 }] } }),
      'undefined currency "tin"',
      trollIs({ lootTable: { currencyDrops: [] } }),
    ],
    [
      zone({ effectType: 'Debuff', statusEffectId: 'dizzy' }),
      'undefined status "dizzy"',
      (content) => expect(content.zones.get('pit').statusEffectId).toBeUndefined(),
    ],
    [
      { abilities: [ability('daze', 'enemy', [status('dizzy')])] },
      'the effect is left out',
      (content) => expect(content.abilities.get('daze').effects).toEqual([]),
    ],
    [
      combo({ steps: steps('smite', 'bless', 'smite') }),
      '3 steps need a window of 2 turns',
      (content) => expect(content.combos.get('duet').steps).toHaveLength(3),
    ],
    [combo({ steps: steps('smite', 'roar') }), 'the combo is left out', noCombo],
    [combo({ requiredClassIds: ['bard'] }), 'undefined class "bard"', noCombo],
    [
      bonus('ResetCooldown', { value: 'roar' }),
      'the bonus is left out',
      (content) => expect(content.combos.get('duet').bonusEffects).toEqual([]),
    ],
  ])('%#: %j', (entries, message, check) => {
    const { content, problems } = load(entries);
    expect(problems).toMatchObject([{ severity: 'warning', message: expect.stringContaining(message) }]);
    check(content.compiled);

    // What is pinned must hold up when it comes back in an export, and be settled for good.
    expect(pinContent(tactics, content.document, content.hash)).not.toBeInstanceOf(Refusal);
    const { definitions } = content.document;
    expect(tactics.contentFormat.resolve(definitions, { error() {}, warn() {}, warnUndefined() {} })).toEqual(
      definitions,
    );
  });
});
