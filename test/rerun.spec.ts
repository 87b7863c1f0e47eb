import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesOf, patchContent, rerun } from '@skald/engine';
import type { RerunReport } from '@skald/engine';
import { startBattle } from '@skald/engine/entries/engine';
import { tactics } from '@skald/tactics/plugin';
import { attack, endTurn, sparring, tacticsBattle } from './support/battles';
import { DRAFT_BATTLES, DRAFT_RULES, GOLDEN } from './support/golden-battles';
import { opened, playedOut } from './support/local-battles';
import { SHIPPED } from './support/shipped';

type Definitions = Record<string, ReturnType<typeof JSON.parse>[]>;

function rerunWith(file, patch: (definitions: Definitions) => Record<string, object>, rulesets = SHIPPED) {
  const { ruleset, content: recorded, log } = opened(rulesets, file);
  const { content, problems } = patchContent(
    ruleset,
    recorded,
    filesOf(patch(recorded.definitions as Definitions)),
  );
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  const report = rerun({
    ruleset,
    log,
    content: content!.compiled,
    recordedContent: () => recorded.compiled,
  });
  return { ...(report as RerunReport), isSameContent: content!.text === recorded.text };
}

const changing = (kind: string, id: string, change: (entry) => object) => (definitions: Definitions) => ({
  [`${kind}.json`]: {
    [kind]: definitions[kind]
      .filter((entry) => entry.id === id)
      .map((entry) => ({ ...entry, ...change(entry) })),
  },
});
const healthier = (id: string, more = 7) =>
  changing('monsters', id, ({ baseHealth }) => ({ baseHealth: baseHealth + more }));

const GOLDEN_FILES = readdirSync(GOLDEN).map((name) => ({
  name,
  file: JSON.parse(readFileSync(join(GOLDEN, name), 'utf8')),
  rulesets: DRAFT_BATTLES.includes(name) ? DRAFT_RULES : SHIPPED,
}));

describe('a rerun with unchanged content', () => {
  it.each(GOLDEN_FILES)('differs nowhere in $name', ({ file, rulesets }) => {
    const { winner } = file.events.find(({ type }) => type === 'BattleEnded').data;
    expect(rerunWith(file, () => ({}), rulesets)).toMatchObject({
      differs: false,
      firstDifferentVersion: null,
      botsFinished: false,
      recorded: { event: null, winner },
      rerun: { event: null, winner },
    });
  });

  it('differs nowhere in fog of war, and an empty patch is the same content', () => {
    const file = playedOut(tactics, { scenario: 'misty-ruins', seed: 'fog' });
    expect(rerunWith(file, () => ({}))).toMatchObject({ differs: false, isSameContent: true });
  });
});

describe("with one monster's health changed", () => {
  const against = (member: object, more: object = {}) =>
    playedOut(tactics, {
      seed: 'patch',
      setup: tacticsBattle(
        [
          { id: 'heroes', members: [{ classId: 'warrior', level: 3 }] },
          { id: 'foes', members: [member] },
        ],
        more,
      ).setup,
    });

  it.each(GOLDEN_FILES.filter(({ name }) => name.startsWith('tactics')))(
    '$name differs just if it had that monster',
    ({ file, rulesets }) => {
      const overridden = file.events[0].data.setup.teams.flatMap(({ members }) =>
        members.filter(({ overrides }) => overrides?.maxHealth).map(({ id }) => id),
      );
      for (const { id } of file.content.definitions.monsters) {
        const first = file.events.find(
          ({ data: { combatant, form = combatant } }) =>
            form?.monsterId === id && !overridden.includes(form.id),
        );
        const { differs, firstDifferentVersion } = rerunWith(file, healthier(id), rulesets);
        expect([id, differs, firstDifferentVersion]).toEqual([
          id,
          first !== undefined,
          first?.version ?? null,
        ]);
      }
    },
  );

  it.each([
    ['that monster', { monsterId: 'orc' }, true],
    ['another', { monsterId: 'goblin' }, false],
    ['that monster, with its health overridden', { monsterId: 'orc', overrides: { maxHealth: 12 } }, false],
    ['that monster, with something else overridden', { monsterId: 'orc', overrides: { speed: 2 } }, true],
  ])('a battle against %s', (_, member, differs) => {
    expect(rerunWith(against(member), healthier('orc')).differs).toBe(differs);
  });

  it('tells both events in prose, and lets the bots finish once the commands run out', () => {
    const report = rerunWith(against({ monsterId: 'orc', id: 'orc' }), healthier('orc', 900));
    expect(report).toMatchObject({
      botsFinished: true,
      outcomeDiffers: true,
      recorded: { winner: 'heroes' },
      rerun: { winner: 'foes' },
    });
    const [, now, before] = /^combatant\.(?:maxH|h)ealth is (\d+), and was (\d+)$/.exec(report.difference!)!;
    expect([report.recorded.event, report.rerun.event]).toEqual([
      expect.stringContaining(before),
      expect.stringContaining(now),
    ]);
  });
});

describe('a recorded command', () => {
  /** Borin falls to the attack that wins it, if each lands and rolls as it did. */
  function duel() {
    const battle = startBattle(tactics, { setup: sparring({ health: 150 }).setup, seed: 'position' });
    const round = [attack('ayla', 'borin'), endTurn('ayla'), attack('borin', 'ayla'), endTurn('borin')];
    for (let step = 0; battle.state.status === 'active'; step++) battle.send(round[step % 4]);
    return battle.export();
  }

  it('rolls at its original position, though an earlier one has caused an event more', () => {
    const file = duel();
    const harmless = changing('classes', 'warrior', () => ({
      triggers: [{ when: 'turn-start', effects: [{ type: 'apply-status', statusId: 'noted' }] }],
    }));
    const rolls: number[] = [];
    const { ruleset, content: recorded, log } = opened(SHIPPED, file);
    const files = {
      ...harmless(recorded.definitions as Definitions),
      'statuses.json': { statuses: [{ id: 'noted', name: 'Noted', category: 'buff', duration: 1 }] },
    };
    const { content, problems } = patchContent(ruleset, recorded, filesOf(files));
    const evolve = (state, event) => (
      event.type === 'AttackRolled' && rolls.push(event.data.roll),
      ruleset.evolve(state, event)
    );

    expect(problems).toEqual([]);
    const report = rerun({
      ruleset: { ...ruleset, evolve },
      log,
      content: content!.compiled,
      recordedContent: () => recorded.compiled,
    });

    expect(report).toMatchObject({
      differs: true,
      difference: expect.stringContaining('TriggerFired'),
      botsFinished: false,
      outcomeDiffers: false,
    });
    const rollsIn = (events) =>
      events.flatMap(({ type, data }) => (type === 'AttackRolled' ? data.roll : []));
    // The recorded battle is then folded as far as the difference, to describe it.
    expect(rolls).toEqual(rollsIn([...log, ...log.slice(0, (report as RerunReport).firstDifferentVersion!)]));
    expect(rolls.length).toBeGreaterThan(20);
  });

  it('that is no longer legal is named, and the bots finish', () => {
    const file = playedOut(tactics, { scenario: 'crypt-ambush', seed: 'illegal' });
    const { version, command } = file.events.find((event) => event.command?.body.abilityId === 'fire-bolt')!;
    const report = rerunWith(
      file,
      changing('abilities', 'fire-bolt', ({ cost }) => ({ cost: { ...cost, amount: 999 } })),
    );
    expect(report).toMatchObject({
      firstDifferentVersion: version,
      botsFinished: true,
      illegalCommand: { version, type: command!.body.type, code: expect.stringContaining('resource') },
      rerun: { event: expect.stringContaining('The command is refused') },
    });
  });
});

it('refuses a battle that has not ended, and content that lacks what it began with', () => {
  const running = startBattle(tactics, { scenario: 'goblin-raid' }).export();
  expect(rerunWith(running, () => ({}))).toMatchObject({ code: 'battle-not-ended' });

  const newcomer = {
    'monsters.json': {
      monsters: [{ id: 'gremlin', name: 'Gremlin', baseHealth: 1, baseAttack: 0, baseDefense: 0 }],
    },
  };
  const { setup } = tacticsBattle([
    { members: [{ classId: 'mage' }] },
    { members: [{ monsterId: 'gremlin' }] },
  ]);
  const { ruleset, log } = opened(SHIPPED, playedOut(tactics, { setup, content: newcomer }));
  const { compiled: content } = opened(SHIPPED, running).content;
  expect(rerun({ ruleset, log, content, recordedContent: () => content })).toMatchObject({
    code: 'not-playable',
    detail: expect.stringContaining('gremlin'),
  });
});
