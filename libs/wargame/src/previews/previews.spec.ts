import fc from 'fast-check';
import type { WargameCommand } from '../battle/commands';
import { snap } from '../table/geometry';
import { bolt, CASTER, fatigued, itUnderOpr, strip, use, withTokens, wounded } from '../testing/opr';
import { oprSetups } from '../testing/opr-setups';
import { expectDistribution, expectShare, samplesOf } from '../testing/sampling';
import {
  at,
  blade,
  CHARGE,
  gun,
  moveTo,
  opr,
  shipped,
  SHOOT,
  Skirmish,
  skirmish,
  withContent,
} from '../testing/skirmish';
import { botGame } from '../testing/bot-game';
import { wargame } from '../wargame';
import { legalRegion, placingOf } from './legal-region';
import { meansOf } from './means';
import { meleeOdds } from './melee-odds';
import { previewOrder } from './order-preview';
import { powerSummaries } from './powers';
import { spellSummaries } from './spells';

const CAST = { type: 'cast', unitId: 'red', spellId: 'bolt', targetId: 'blue' } as const;
const TERRAIN = [
  { name: 'River', x: 0, y: 13, width: 72, height: 2, difficult: true, dangerous: true },
  { name: 'Tower', x: 33, y: 7, width: 3, height: 10, impassable: true },
];
const squad = (size: number, ...rules: string[]) => ({
  size,
  rules,
  weapons: [{ ...blade(), count: size, attacks: 2 }],
});

/** Holds the region to `decide` at the ends of its runs, just beyond them, and at random points. */
function expectRegion(game: Skirmish, command: WargameCommand, samples = 150) {
  const placing = placingOf(game, command)!;
  const { step, rows } = legalRegion(game.state.table, placing);
  const left = Math.max(0, placing.bounds.x);
  const picks = fc.sample(
    fc.tuple(fc.nat(rows.length - 1), fc.nat(Math.round(placing.bounds.width / step)), fc.nat(99)),
    {
      seed: 7,
      numRuns: samples,
      unbiased: true,
    },
  );
  const verdicts = new Set<string | undefined>();
  for (const [row, column, pick] of picks) {
    const { y, runs } = rows[row];
    const edges = runs.flatMap(([from, to]) => [from - step, from, to, to + step]);
    for (const x of [left + column * step, ...(edges.length > 0 ? [edges[pick % edges.length]] : [])]) {
      const point = snap({ x, y });
      const code = game.refusalOf(placing.commandAt(point));
      const isOffered = runs.some(([from, to]) => from <= point.x && point.x <= to);
      expect([point, isOffered, placing.obstacleAt(point)?.().code]).toEqual([point, !code, code]);
      verdicts.add(code);
    }
  }
  return [...verdicts];
}

describe.each([
  ['the default content', shipped],
  ['opr-3.5', opr],
])('previews under %s', (_, content) => {
  const test = (title: string, body: () => void) => it(title, () => withContent(content.compiled, body));

  test('offer a rush just where decide allows it', () => {
    const game = skirmish({ table: { terrain: TERRAIN }, blue: { at: at(26, 8) } });
    expect(expectRegion(game, moveTo('rush'))).toEqual(
      expect.arrayContaining([undefined, 'too-far', 'impassable-terrain', 'too-close']),
    );
  });

  test('offer a scout and an ambush just where decide allows them', () => {
    const deploy = { type: 'deploy', unitId: 'red', position: at(0, 0) } as const;
    const turnTo = (game: Skirmish, phase: 'deployment' | 'arrival') =>
      game.given({ type: 'TurnStarted', data: { teamId: 'red', phase } });
    const blueDeployed = (rule: string) =>
      new Skirmish({ table: { terrain: TERRAIN }, red: { rules: [rule] } }).given({
        type: 'UnitDeployed',
        data: { unitId: 'blue', position: at(30, 40), rules: [] },
      });
    const scouting = turnTo(blueDeployed('Scout'), 'deployment');
    expect(expectRegion(scouting, deploy)).toEqual(expect.arrayContaining([undefined, 'impassable-terrain']));

    const game = blueDeployed('Ambush').given({ type: 'UnitReserved', data: { unitId: 'red', rules: [] } });
    turnTo(game.nextRound().nextRound(), 'arrival');
    expect(expectRegion(game, deploy)).toEqual(expect.arrayContaining([undefined, 'too-close']));
  });

  test('tell the terrain on a route, and what it costs in play', () => {
    const game = skirmish({ table: { terrain: TERRAIN }, red: squad(5, 'Regeneration') });
    const rush = moveTo('rush', at(30, 15.5));
    const { route } = previewOrder(game, rush);
    expect(route).toMatchObject({
      distance: 5.5,
      allowance: 6,
      crossed: [{ terrain: { name: 'River' }, hindrances: [{ kind: 'difficult' }, { kind: 'dangerous' }] }],
      danger: { dice: 5 },
    });
    expectDistribution(
      samplesOf(game, rush).map((outcome) => outcome.woundsTo('red')),
      route!.danger!.losses!.wounds,
    );
  });

  test('name the rule that ignores terrain', () => {
    const game = skirmish({ table: { terrain: strip({ difficult: true }) }, red: { rules: ['Strider'] } });
    expect(previewOrder(game, moveTo('rush', at(40, 10))).route).toMatchObject({
      allowance: 12,
      crossed: [{ hindrances: [{ kind: 'difficult', ignoredBy: 'Strider' }] }],
      danger: undefined,
    });
  });

  const worn: Record<string, (game: Skirmish) => Skirmish> = {
    'fresh units': (game) => game,
    'a Shaken target': (game) => game.shaken('blue'),
    'wounded and fatigued units': (game) => {
      game.unit('red').models[0].woundsLeft = 0;
      Object.assign(game.unit('red'), { modelsLeft: 3, woundsLeft: 3 });
      return fatigued(wounded(game, 'blue', 2));
    },
  };
  for (const [title, wear] of Object.entries(worn)) {
    test(`give both sides' losses and morale in a charge as play does, for ${title}`, () => {
      const game = wear(skirmish({ red: squad(4, 'Furious'), blue: squad(2, 'Tough(3)', 'Fearless') }));
      const samples = samplesOf(game, CHARGE);
      for (const { unitId, wounds, kills, shakenChance, routChance } of Object.values(
        meleeOdds(game, CHARGE)!,
      )) {
        const timesOf = (type: 'ModelKilled' | 'UnitShaken' | 'UnitRouted') =>
          samples.map((outcome) => outcome.all(type).filter((data) => data.unitId === unitId).length);
        expectDistribution(
          samples.map((outcome) => outcome.woundsTo(unitId)),
          wounds,
        );
        expectDistribution(timesOf('ModelKilled'), kills);
        expectShare(timesOf('UnitShaken').map(Boolean), shakenChance);
        expectShare(timesOf('UnitRouted').map(Boolean), routChance);
      }
    });
  }

  test('say which weapons reach, and the cover', () => {
    const game = skirmish({
      table: { terrain: [{ x: 28, y: 20, width: 4, height: 4, cover: true }] },
      red: { size: 3, weapons: [{ ...gun(), count: 3 }, { name: 'Pistol', range: 6, attacks: 1 }, blade()] },
    });
    expect(previewOrder(game, SHOOT).shot).toMatchObject({
      distance: 12,
      cover: 'in',
      firing: [{ name: 'Gun', range: 24, attacks: 3 }],
      silent: [{ detail: 'Pistol reaches 6", and the target is 12" away' }],
    });
  });
});

describe('previews of what opr-3.5 adds', () => {
  itUnderOpr("leave an aircraft's least move out of its region", () => {
    const game = skirmish({ red: { rules: ['Aircraft'] } });
    expect(expectRegion(game, moveTo('advance'))).toEqual(
      expect.arrayContaining([undefined, 'invalid-path']),
    );
    expect(meansOf(game, game.unit('red'))).toMatchObject({
      moves: [{ mode: 'advance' }],
      duty: { rule: 'Aircraft', inches: 30 },
    });
  });

  itUnderOpr('offer a power that moves its user just where decide allows it, until it is used', () => {
    const game = skirmish({ table: { terrain: TERRAIN }, red: { rules: ['Ethereal'] } });
    expect(expectRegion(game, use('Ethereal'))).toEqual(
      expect.arrayContaining([undefined, 'too-far', 'impassable-terrain']),
    );
    expect(powerSummaries(game, game.unit('red'))).toMatchObject([{ moves: 6, refusal: undefined }]);
    game.play(use('Ethereal', { position: at(28, 10) }));
    expect(powerSummaries(game, game.unit('red'))[0].refusal?.code).toBe('cannot-use');
  });

  itUnderOpr("give a boosted spell's odds as play does, with the faces that its hits roll", () => {
    const spell = bolt({ hits: 6, rules: ['Surge'], rollsFaces: true });
    const game = withTokens(skirmish({ red: CASTER, redArmy: { spells: [spell] }, blue: squad(12) }), 2);
    const command = { ...CAST, boost: 1 };
    const preview = previewOrder(game, command).spell!;
    const samples = samplesOf(game, command);
    expect(preview).toMatchObject({ needed: 3, spent: [{ unitId: 'red', tokens: 2 }] });
    expectShare(
      samples.map((outcome) => outcome.first('SpellCast').success),
      preview.chance,
    );
    expectDistribution(
      samples.map(({ wounds }) => wounds),
      preview.losses[0].wounds,
    );
    // Each of six hits earns a sixth of another, and half are saved.
    expect(preview.losses[0].wounds.mean).toBeCloseTo((4 / 6) * 7 * 0.5);
  });

  itUnderOpr('list every set of targets, and why a spell cannot be tried', () => {
    const spells = [
      bolt({ hits: 1, targets: 2, range: 18 }),
      bolt({ id: 'dear', hits: 1, cost: 5 }),
      bolt({ id: 'short', hits: 1, range: 3 }),
    ];
    const blue = [{}, { at: at(33, 22) }, { at: at(24, 22) }, { at: at(70, 40) }];
    const game = withTokens(skirmish({ red: CASTER, redArmy: { spells }, blue }), 3);
    const [wide, dear, short] = spellSummaries(game, game.unit('red'));
    expect(wide.casts.map(({ targetId, moreTargetIds = [] }) => [targetId, ...moreTargetIds].join())).toEqual(
      ['blue', 'blue-2', 'blue-3', 'blue,blue-2', 'blue,blue-3', 'blue-2,blue-3'],
    );
    expect([2, 3].map((boost) => game.refusalOf({ ...CAST, boost }))).toEqual([undefined, 'cannot-cast']);
    expect(wide.mostBoost).toBe(2);
    expect([dear.refusal?.code, short.refusal?.code]).toEqual(['cannot-cast', 'out-of-range']);
  });

  it('agree with the list of actions through games that have every rule', () => {
    const kinds = new Set<string>();
    oprSetups(3).forEach((setup, index) => {
      botGame(setup, `previews ${index}`, opr, ({ type }, shown) => {
        const battle = { state: shown as Skirmish['state'], content: opr.compiled };
        if (type !== 'TurnStarted' || battle.state.turn % 4 !== 0 || battle.state.phase !== 'activation') {
          return;
        }
        const { actions } = wargame.actions(battle.state, battle.content);
        for (const command of actions) {
          const parts = Object.keys(previewOrder(battle, command));
          const isPlain =
            command.type === 'move'
              ? command.mode === 'hold'
              : !('targetId' in command || 'rule' in command || 'transportId' in command);
          expect([command, parts.length === 0]).toEqual([command, isPlain]);
          for (const part of parts) kinds.add(part);
        }
        for (const unit of battle.state.units) {
          const casts = spellSummaries(battle, unit).flatMap((summary) => summary.casts);
          expect(casts.filter(({ moreTargetIds }) => !moreTargetIds)).toEqual(
            actions.filter((command) => command.type === 'cast' && command.unitId === unit.id),
          );
        }
      });
    });
    expect([...kinds].sort()).toEqual(['melee', 'power', 'route', 'shot', 'spell']);
  });
});
