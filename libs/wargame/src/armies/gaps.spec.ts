import { reportOf, Refusal, tallyRuns } from '@skald/engine';
import { loadShipped, shippedContent } from '@skald/engine/testing';
import { wargameMatchups } from '../matchups/matchups';
import { wargameCommandOdds, wargameOdds } from '../odds/odds';
import { gun, opr, requestOf, shipped, SHOOT, skirmish, withContent } from '../testing/skirmish';
import { wargame } from '../wargame';
import { importArmy } from './import-army';

const unitWith = (rules, more = {}) => ({ name: 'Wardens', size: 1, quality: 4, defense: 4, rules, ...more });
const read = (rules, army = {}, content = opr) =>
  importArmy({ ...army, units: [unitWith(rules)] }, content.compiled);
const brief = ({ gaps }) => gaps.map(({ rule, kind }) => `${kind} ${rule}`);

describe("a unit's gaps", () => {
  it('are none when every rule is played as written', () => {
    expect(
      read(['Tough(3)', 'Fearless', 'Stealth Aura', 'Rending in Melee', 'Furious Buff', 'Unique']),
    ).toMatchObject({ gaps: [], unknownRules: [], warnings: [] });
  });

  it('name an unknown rule, by the unit that has it', () => {
    const { gaps } = importArmy({ units: [unitWith([]), unitWith(['Spawn(Leeches [5])'])] }, opr.compiled);
    expect(gaps).toEqual([
      {
        unitId: 'wardens-2',
        unit: 'Wardens',
        rule: 'Spawn(Leeches [5])',
        kind: 'unplayed',
        detail: expect.any(String),
      },
    ]);
  });

  it.each([
    'Fast in Melee',
    'Relentless in Melee',
    'Scout Buff',
    'Tough(3) Buff',
    'Buff',
    'Gloom Mark',
    'Stealth Mark',
    'Fearless Mark',
  ])('count %s, which can do nothing, as unknown', (rule) => {
    expect(read([rule])).toMatchObject({
      unknownRules: [rule.replace('(3)', '')],
      gaps: [{ kind: 'unplayed' }],
    });
  });

  it('count a rule with no effects as unknown, though it lets a battle start', () => {
    const content = shippedContent(wargame, {
      'rules.json': { rules: [{ id: 'idle', name: 'Idle', phases: ['melee'], effects: [] }] },
    });
    expect(read(['Idle'], {}, content).unknownRules).toEqual(['Idle']);
    expect(wargame.prepare(requestOf({ red: { rules: ['Idle'] } }), content.compiled)).not.toBeInstanceOf(
      Refusal,
    );
  });

  it("count a rule whose phases never bring up its step as unknown, and the content's check warns of it", () => {
    const effects = [{ step: 'ap', affects: 'weapon', kind: 'modifier', value: 1 }];
    const { content, problems } = loadShipped(wargame, {
      'rules.json': { rules: [{ id: 'idle', name: 'Idle', phases: ['morale'], effects }] },
    });
    expect(problems).toMatchObject([
      { severity: 'warning', message: expect.stringMatching(/never acts.*shooting, melee, spell/) },
    ]);
    expect(read(['Idle'], {}, content).unknownRules).toEqual(['Idle']);
  });

  it('name a rule that does nothing on a weapon', () => {
    expect(
      brief(importArmy({ units: [unitWith([], { weapons: [gun('Fast', 'AP(1)')] })] }, opr.compiled)),
    ).toEqual(['unplayed Fast']);
  });

  it.each(['Wolfborn', 'Wolfborn Aura', 'Wolfborn Buff'])('name the approximation in %s', (rule) => {
    expect(brief(read([rule]))).toEqual(['approximated Wolfborn']);
  });

  it("name each stand-in spell of a caster, under either rulebook, but not an army's own", () => {
    const standIns = (imported) => imported.gaps.filter(({ kind }) => kind === 'stand-in');
    expect(standIns(read(['Caster(2)']))).toHaveLength(6);
    expect(standIns(read(['Caster(2)'], {}, shipped))).toHaveLength(4);
    expect(standIns(read(['Caster(2)'], { spells: ['ember-lash'] }))).toEqual([]);
  });

  it("name a caster's spells that are left out or have unknown rules", () => {
    const army = {
      spells: [{ id: 'hex', name: 'Hex', range: 6, hinders: 'Gloom' }],
      unplayedSpells: [{ name: 'Quake', cause: 'it is prose' }],
    };
    expect(brief(read(['Caster(1)'], army))).toEqual([
      'approximated Caster',
      'unplayed Quake',
      'unplayed Gloom',
    ]);
    expect(read([], army).gaps).toEqual([]);
  });

  it.each([
    [{ grants: 'Scout' }, ['unplayed Scout']],
    [{ marks: 'Stealth' }, ['unplayed Stealth']],
    [{ hits: 1, rules: ['Fast', 'AP(1)'] }, ['unplayed Fast']],
    [{ grants: 'Stealth' }, []],
    [{ marks: 'Rapid Charge' }, []],
    [{ marks: 'Impact(2)' }, []],
  ])('name a rule that can do nothing in the spell %j', (effect, gaps) => {
    const spells = [{ id: 'hex', name: 'Hex', range: 6, ...effect }];
    expect(brief(read(['Caster(1)'], { spells }))).toEqual(['approximated Caster', ...gaps]);
  });

  it('stop at 500, and say how many more there are', () => {
    const units = Array(20).fill(unitWith(Array.from({ length: 30 }, (_, i) => `Odd ${'x'.repeat(i)}`)));
    const { gaps } = importArmy({ units }, opr.compiled);
    expect([gaps.length, gaps.at(-1).detail]).toEqual([501, 'This and 99 more are too many to list.']);
  });
});

describe('the same gaps are given', () => {
  const red = { rules: ['Gloom', 'Bounding', 'Breath Attack'], weapons: [gun()] };
  const PLAYED = ['unplayed Gloom', 'approximated Bounding'];
  const COUNTED = [...PLAYED, 'uncounted Breath Attack'];
  const scene = { red, ignoreUnknownRules: true };

  it('by the odds and the matchups, with what those leave out', () => {
    const [attacker, defender] = [unitWith(red.rules), unitWith([])];
    expect(brief(wargameOdds({ attacker, defender, situation: { kind: 'shoot' } }, opr.compiled))).toEqual(
      COUNTED,
    );
    const { attackers, defenders } = wargameMatchups(
      { attackers: { units: [attacker] }, defenders: { units: [defender] } },
      opr.compiled,
    );
    expect([...attackers, ...defenders].map(brief)).toEqual([COUNTED, []]);
  });

  it('in a battle, by its odds and its examination', () => {
    const { state, content } = withContent(opr.compiled, () => skirmish(scene));
    expect(brief(wargameCommandOdds(state, content, SHOOT))).toEqual(COUNTED);
    expect(brief(wargame.examine(state, content, 'red'))).toEqual(PLAYED);
  });

  it("by a simulation's report", () => {
    const plan = {
      ruleset: wargame,
      content: opr,
      start: { setup: wargame.prepare(requestOf(scene), opr.compiled) },
      seed: 'gaps',
    };
    const report = reportOf(plan, tallyRuns(plan, 1, 1));
    expect([brief(report), report.gaps[0].unitId]).toEqual([PLAYED, 'red']);
  });
});
