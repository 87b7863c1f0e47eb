import { balanceOf, diceReportOf, openingOf, pinContent, Referee, Rulesets, Seed } from '@skald/engine';
import type { PinnedContent } from '@skald/engine';
import { defineRuleset, z } from '@skald/engine/entries/rules';
import { tactics } from '@skald/tactics/plugin';
import { wargame } from '@skald/wargame/plugin';
import { oprSetups } from '../libs/wargame/src/testing/opr-setups';
import { opr } from '../libs/wargame/src/testing/skirmish';
import { CORPORA } from './release/corpus';
import { easyPrey } from './support/battles';
import { countsOf, playedOut, totalOf } from './support/local-battles';
import { figuresOf, recountBalance, recountDice } from './support/recount';
import { SHIPPED } from './support/shipped';

describe.each(CORPORA.read('0.1.0'))('in the corpus of $ruleset, the events', ({ ruleset: id, contents }) => {
  it('tell of no die twice, and of every die but the draws of monsters and loot', () => {
    const ruleset = SHIPPED.newest(id)!;
    let told = 0;
    for (const { document, encounters } of contents) {
      const content = pinContent(ruleset, document) as PinnedContent;
      for (const { setup, fights } of encounters) {
        const seed = Seed.fromText(fights[0].seed);
        const untold: string[] = [];
        const table = {
          ruleset,
          content: content.compiled,
          seed,
          isRehearsal: true,
          onRoll: (sides: number, face: number) => untold.push(`d${sides} ${face}`),
          observe(event) {
            ruleset.diceIn!(event, (sides, face) => {
              const index = untold.indexOf(`d${sides} ${face}`);
              if (index < 0) throw new Error(`${event.type} tells of a d${sides} that was not rolled`);
              untold.splice(index, 1);
              told += 1;
            });
            if (/^(CombatantSpawned|CombatantTransformed|\w+Dropped)$/.test(event.type)) untold.length = 0;
          },
        };
        const { referee } = Referee.start(
          table,
          openingOf({ ruleset, content, setup, seed, practice: true }),
        );
        for (const { entropy, ...command } of fights[0].commands) {
          referee.execute(command, entropy);
          expect([command, untold]).toEqual([command, []]);
        }
      }
    }
    expect(told).toBeGreaterThan(1000);
  });
});

it('under opr-3.5, the events tell of every die once', () => {
  const [ruleset, content] = [SHIPPED.newest('wargame')!, opr];
  const kinds = new Set<string>();
  for (const request of [1, 2].flatMap(oprSetups)) {
    const [rolled, told] = [[] as number[], [] as number[]];
    const seed = Seed.fromText('counted');
    const table = {
      ruleset,
      content: content.compiled,
      seed,
      onRoll: (_: number, face: number) => rolled.push(face),
      observe: (event) =>
        ruleset.diceIn!(event, (_, face) => {
          told.push(face);
          kinds.add(event.type);
        }),
    };
    const setup = ruleset.prepare(request, content.compiled);
    const { referee } = Referee.start(table, openingOf({ ruleset, content, setup, seed, practice: true }));
    while (!referee.position.state.closed) referee.playTurn();
    expect(told.sort()).toEqual(rolled.sort());
  }
  expect([...kinds]).toEqual(
    expect.arrayContaining(['AttackDeclared', 'PowerUsed', 'NerveRolled', 'HitsInflicted']),
  );
});

describe('the counts of the shipped scenarios', () => {
  const filesOf = (game, id: string) =>
    SHIPPED.games
      .find(({ newest }) => newest.id === id)!
      .scenarios.map((scenario) => playedOut(game, { scenario: scenario.id, seed: 'counted' }));

  it('equal a recount in tactics', () => {
    const files = filesOf(tactics, 'tactics');
    const [counts, logs] = [
      files.map((file) => countsOf(SHIPPED, file)),
      files.map(({ events }) => [...events]),
    ];
    const figures = figuresOf(balanceOf(totalOf(counts, 'balance')));

    expect(diceReportOf(totalOf(counts, 'dice'))).toMatchObject(recountDice(logs));
    expect(figures).toEqual(recountBalance(logs));
    expect(Object.keys(figures).join()).toMatch(
      /^(?=.*combo \S+ damage)(?=.*zone \S+ damage)(?=.*item \S+ dropped)/,
    );
  });

  it('equal a recount in the wargame', () => {
    const files = filesOf(wargame, 'wargame');
    const counts = files.map((file) => countsOf(SHIPPED, file));
    const events = files.flatMap((file) => file.events);
    const { fighters, uses } = balanceOf(totalOf(counts, 'balance'));
    const attacks = events.filter(
      ({ type, data }) => type === 'WoundsAllocated' && !['terrain', 'morale'].includes(data.cause),
    );
    const names = files.flatMap(({ events }) =>
      events[0].data.setup.teams.flatMap(({ army }) => army.units.map(({ name }) => name)),
    );

    expect(diceReportOf(totalOf(counts, 'dice'))).toMatchObject(
      recountDice(files.map((file) => [...file.events])),
    );
    expect(uses.reduce((sum, { damage }) => sum + damage, 0)).toBe(
      attacks.reduce((sum, { data }) => sum + data.taken, 0),
    );
    expect(new Set(fighters.filter(({ kind }) => kind === 'unit').map(({ id }) => id))).toEqual(
      new Set(names),
    );
  });
});

it('expects the loot that drops, over many battles', () => {
  const { setup } = easyPrey();
  const counts = Array.from({ length: 400 }, (_, run) =>
    countsOf(SHIPPED, playedOut(tactics, { setup, seed: `loot ${run}` })),
  );
  const { loot } = balanceOf(totalOf(counts, 'balance'));
  expect(loot.length).toBeGreaterThan(1);
  for (const { kind, dropped, expected } of loot) {
    // An item's count varies by at most about its square root, and a sum of 400 amounts by far less than a tenth.
    expect(Math.abs(dropped - expected)).toBeLessThan(
      kind === 'item' ? 4 * Math.sqrt(expected) : expected / 10,
    );
  }
});

describe("a game of one's own", () => {
  const race = (more: object = {}) =>
    defineRuleset({
      id: 'race',
      state: () => ({ red: 0, blue: 0 }),
      events: {
        Ran: {
          data: { teamId: z.string(), paces: z.int() },
          evolve: (state, { teamId, paces }) => void (state[teamId] += paces),
        },
      },
      commands: {
        run: {
          body: {},
          decide({ state, teamId, dice, emit, end, waitFor }) {
            emit('Ran', { teamId, paces: dice.roll(6) });
            if (state[teamId] >= 30) end({ winner: teamId });
            else waitFor();
          },
        },
      },
      actions: () => [{ type: 'run' }],
      ...more,
    });
  const count = (game) => {
    const file = playedOut(game, { seed: 'race' });
    const paces = file.events.flatMap(({ data }) => data.paces ?? []);
    return { paces, winner: file.events.at(-2)!.data.winner, ...countsOf(new Rulesets([game]), file).own };
  };

  it('has its dice, events and seats counted with no code of its own', () => {
    const { paces, winner, dice, balance } = count(race());
    const faces = [1, 2, 3, 4, 5, 6].map((face) => paces.filter((rolled) => rolled === face).length);
    expect(diceReportOf(dice).dice).toMatchObject([{ sides: 6, faces }]);
    expect(balanceOf(balance)).toMatchObject({
      fighters: ['red', 'blue'].map((id, i) => ({
        kind: 'seat',
        id: String(i + 1),
        wins: Number(id === winner),
      })),
      uses: expect.arrayContaining([{ kind: 'event', id: 'Ran', battles: 1, uses: paces.length, damage: 0 }]),
    });
  });

  it('may say what counts', () => {
    const { paces, balance } = count(
      race({
        count(counter, { data }) {
          counter.fighter({ teamId: data.teamId, kind: 'runner', id: '__proto__' });
          counter.damage('shoes', 7, data.paces);
        },
      }),
    );
    const { fighters, uses } = balanceOf(balance);
    expect(fighters[0]).toMatchObject({ kind: 'runner', id: '__proto__', battles: 1, teams: 2, wins: 1 });
    expect(uses).toEqual([
      { kind: 'shoes', id: '7', battles: 1, uses: 0, damage: paces.reduce((a, b) => a + b) },
    ]);
  });
});
