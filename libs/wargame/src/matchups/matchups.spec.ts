import { wargameOdds } from '../odds/odds';
import { opr, shipped } from '../testing/skirmish';
import { wargameMatchups } from './matchups';
import { matchupsSchema } from './matchups-schema';

const ask = (attackers, defenders, more = {}, content = opr) =>
  wargameMatchups({ attackers, defenders, ...more }, content.compiled);
const pair = (...question: Parameters<typeof ask>) => ask(...question).matchups[0];
const model = (rules = '', weapons = 'Blade (A1)', points = 10) =>
  `Lone [1] Q4+ D4+ | ${points}pts | ${rules}\n${weapons}`;

describe('matchups', () => {
  it("have each attacker's entry against each defender, in the order of the lists", () => {
    const reply = ask(
      `2x ${model()}`,
      'Wall [5] Q4+ D2+ | 50pts\nMob [9] Q5+ D6+ | 45pts\nOgre [1] Q4+ D4+ | 70pts',
    );
    expect(matchupsSchema.parse(reply)).toEqual(reply);
    expect(reply.matchups.map(({ attackerId, defenderId }) => `${attackerId} ${defenderId}`)).toEqual(
      ['lone', 'lone-2'].flatMap((attacker) =>
        ['wall', 'mob', 'ogre'].map((defender) => `${attacker} ${defender}`),
      ),
    );
  });

  it.each([shipped, opr])('give a shot the odds of that shot (%#)', (content) => {
    const attacker =
      'Rifles [5] Q4+ D4+ | 100pts | Relentless\n5x Rifle (24", A2, Rending), Mortar (24", A1, Blast(3))';
    const defender = 'Brutes [4] Q4+ D3+ | 200pts | Tough(3), Regeneration, Stealth';
    const odds = wargameOdds(
      { attacker, defender, situation: { kind: 'shoot', distance: 18, cover: true } },
      content.compiled,
    );
    const { shooting } = pair(attacker, defender, { distance: 18, cover: true }, content);
    expect([shooting.wounds, shooting.kills]).toEqual([odds.wounds, odds.kills]);
    // Each of the 12 wounds is worth 200 / 12 points.
    expect(shooting.pointsPerPoint).toBeCloseTo((odds.wounds.mean * 200) / 12 / 100, 12);
  });

  it('count the blows that come back only from the living', () => {
    const { charge } = pair(model(), model());
    expect([charge.destroyChance, charge.attacker.destroyChance]).toEqual([
      expect.closeTo(1 / 4, 12),
      expect.closeTo(3 / 16, 12),
    ]);
  });

  it('count Counter first', () => {
    const { charge } = pair(model(), model('', 'Pike (A1, Counter)'));
    expect([charge.destroyChance, charge.attacker.destroyChance]).toEqual([
      expect.closeTo(3 / 16, 12),
      expect.closeTo(1 / 4, 12),
    ]);
  });

  it('shake a loser above half strength and rout one at it, which removes all its points', () => {
    // One wound in four, and then a test on 4+.
    const { charge: above } = pair(model(), model('Tough(3)', ''));
    expect([above.shakenChance, above.routChance]).toEqual([expect.closeTo(1 / 8, 12), 0]);
    const { charge: halved } = pair(model(), model('Tough(2)', '', 40));
    expect([halved.shakenChance, halved.routChance]).toEqual([0, expect.closeTo(1 / 8, 12)]);
    expect(halved.pointsPerPoint).toBeCloseTo((20 / 8 + 40 / 8) / 10, 12);
  });

  it("count the charger's own morale", () => {
    expect(pair(model('', ''), model('Fear(1)', '')).charge.attacker.shakenChance).toBeCloseTo(1 / 2, 12);
  });

  it.each([
    [model(), model(), 13.2, true],
    [model(), model(), 13.3, false],
    [model('Fast'), model('Darkborn'), 15.2, true],
    [model('Fast'), model('Darkborn'), 15.3, false],
    [model('Immobile'), model(), undefined, false],
    [model(), model('Aircraft'), undefined, false],
  ])('say whether a charge is possible (%#)', (attacker, defender, distance, possible) => {
    expect(pair(attacker, defender, { distance }).charge.possible).toBe(possible);
  });

  it('warn of the rules that a missing distance leaves out, and give no rate for a unit without points', () => {
    const reply = ask(model('Relentless', 'Gun (24", A1)', 0), model('Sturdy'));
    expect(reply.warnings).toEqual(
      ['Relentless', 'Sturdy'].map((rule) => `${rule} is left out, since no distance is given`),
    );
    expect(reply.matchups[0].shooting).toMatchObject({ possible: true, pointsPerPoint: null });
  });

  it.each([
    [`65x ${model()}`, `64x ${model()}`, 'odds-too-large', /4160 pairs/],
    [
      'Horde [100] Q4+ D4+ | 1pts | Tough(20)\n100x Axe (A20, Counter), 100x Pick (A9)',
      'Host [100] Q4+ D4+ | 1pts | Tough(20)\n100x Axe (A20, Counter), 100x Pick (A9)',
      'odds-too-large',
      /Horde against Host/,
    ],
    [
      model(),
      `${model('Hero, Tough(12)')}\n| Joined to:\nMob [9] Q5+ D6+ | 45pts`,
      'invalid-army',
      /^the defenders: line 1: cannot join/,
    ],
  ])('are refused with the cause (%#)', (attackers, defenders, code, detail) => {
    expect(ask(attackers, defenders)).toMatchObject({ code, detail: expect.stringMatching(detail) });
  });
});

describe('the odds under opr-3.5', () => {
  const mean = (situation, rules = '', content = opr) =>
    wargameOdds(
      {
        attacker: model(rules),
        defender: model('Tough(9), Sturdy'),
        situation: { kind: 'melee', charging: true, ...situation },
      },
      content.compiled,
    );

  it('hit only on a 6 when the attacker is fatigued, and roll no Impact', () => {
    expect(mean({}, 'Impact(6), Reliable').wounds.mean).toBeCloseTo((7 * 5) / 12, 12);
    expect(mean({ attackerFatigued: true }, 'Impact(6), Reliable').wounds.mean).toBeCloseTo(1 / 12, 12);
  });

  it('measure a charge from where it began', () => {
    expect([9, 9.1].map((distance) => mean({ distance }).wounds.mean)).toEqual([
      expect.closeTo(1 / 4, 12),
      expect.closeTo(1 / 6, 12),
    ]);
  });

  it('warn that the default rulebook has no fatigue', () => {
    expect(mean({ attackerFatigued: true }, '', shipped)).toMatchObject({
      wounds: { mean: 1 / 4 },
      warnings: [expect.stringContaining('no fatigue')],
    });
  });
});
