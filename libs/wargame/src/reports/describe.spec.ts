import type { WargameCommand } from '../battle/commands';
import { BOLT, duel } from '../testing/duels';
import {
  BLUE_SHOOTS,
  bolt,
  CASTER,
  deploy,
  embark,
  fatigued,
  itUnderOpr,
  reserve,
  use,
  withTokens,
  wounded,
} from '../testing/opr';
import { at, blade, CHARGE, gun, moveTo, SHOOT, Skirmish, skirmish } from '../testing/skirmish';
import { wargame } from '../wargame';

const ROUTINE = [
  'ActivationStarted',
  'ActivationEnded',
  'TurnStarted',
  'TeamFinished',
  'RoundStarted',
  'RoundEnded',
];

const told = (game: Skirmish, command: WargameCommand, dice: number[] = []) =>
  game
    .play(command, dice)
    .events.filter(({ type }) => !ROUTINE.includes(type))
    .map((event) => wargame.describe(game.state, game.content, event));

itUnderOpr('tells of transports', () => {
  const game = skirmish({
    red: [{ size: 2 }, { id: 'truck', rules: ['Transport(6)'], at: at(36, 10) }],
    blue: { weapons: [gun()] },
  });
  expect([
    ...told(game, embark('red', 'truck')),
    ...told(game, { ...BLUE_SHOOTS, targetId: 'truck' }, [4, 1, 1, 2]),
  ]).toMatchInlineSnapshot(`
   [
     "red rushes 4.8" from (30, 10) to (34.8, 10).",
     "red boards truck.",
     "blue shoots at truck, 13.42" away, with Gun.",
     "Gun, 1 attack at Quality 4+: [4] on 4+, 1 hit.",
     "truck defends at Defense 4+: [1] on 4+, 0 blocked, 1 wound.",
     "truck takes 1 wound from Gun: m1 takes 1.",
     "Model m1 of truck is killed.",
     "truck is destroyed.",
     "red leaves truck at (36, 10).",
     "red tests for dangerous terrain: [1 2], 1 wound.",
     "red takes 1 wound from a wrecked transport: m2 takes 1.",
     "Model m2 of red is killed.",
     "red is Shaken.",
     "red is Shaken, and so fails a morale test.",
   ]
  `);
});

itUnderOpr('tells of reserves and tokens', () => {
  const game = new Skirmish({ red: { rules: ['Rapid Ambush', 'Caster(2)'] } });
  expect(
    [reserve('red'), deploy('blue', 30, 40), deploy('red', 30, 20)].flatMap((command) => told(game, command)),
  ).toMatchInlineSnapshot(`
   [
     "red waits in reserve (Ambush, Rapid Ambush).",
     "blue deploys at (30, 40).",
     "red has 2 tokens (Caster).",
     "red deploys at (30, 20) (Ambush).",
   ]
  `);
});

itUnderOpr('tells of a spell that is boosted and resisted', () => {
  const spells = [bolt({ hits: 1, targets: 2, rollsFaces: true, rules: ['Surge'] })];
  const game = skirmish({ red: CASTER, blue: [CASTER, { at: at(35, 15) }], redArmy: { spells } });
  withTokens(withTokens(game, 3), 1, 'blue');
  expect([
    ...told(game, { type: 'set-orders', unitId: 'blue', resist: 1, strikeBack: 'never' }),
    ...told(game, { ...BOLT, moreTargetIds: ['blue-2'], boost: 2 }, [3, 6, 6, 6, 1, 6]),
  ]).toMatchInlineSnapshot(`
   [
     "blue is never to strike back, and to spend up to 1 token against a spell.",
     "red spends 1 token on a spell.",
     "red spends 2 tokens to help a spell.",
     "blue spends 1 token against a spell.",
     "red casts Bolt on blue and blue-2, boost +2, resisted -1: [3] on 3+, it works (Caster).",
     "Bolt of red deals 2 hits to blue, rolling [6] (Surge: +1 hit).",
     "blue defends at Defense 4+: [6 6] on 4+, 2 blocked, 0 wounds.",
     "Bolt of red deals 1 hit to blue-2, rolling [1].",
     "blue-2 defends at Defense 4+: [6] on 4+, 1 blocked, 0 wounds.",
   ]
  `);
});

itUnderOpr('tells of powers', () => {
  const rules = ['Bounding', 'Mend', 'Tough(3)', 'Breath Attack', 'Mind Control', 'Martial Prowess'];
  const game = wounded(duel(gun, { model: rules, distance: 6 }), 'red', 1);
  expect([
    ...told(game, use('Bounding', { position: at(30, 14) }), [1]),
    ...told(game, use('Mend', { targetId: 'red' }), [6]),
    ...told(game, use('Breath Attack', { targetId: 'blue' }), [1]),
    ...told(game, use('Mind Control', { targetId: 'blue', position: at(30, 22) }), [1]),
    ...told(game, use('Martial Prowess')),
  ]).toMatchInlineSnapshot(`
   [
     "red uses Bounding: [1], for up to 2".",
     "red shifts 2" from (30, 10) to (30, 12) (Bounding).",
     "red uses Mend on red: [6], for up to 3 wounds.",
     "Model m1 of red regains 1 wound.",
     "red uses Breath Attack on blue: [1] on 2+, it fails.",
     "red uses Mind Control on blue.",
     "blue tests morale 4+: [1] on 4+, failed.",
     "blue is driven 6" from (30, 16) to (30, 22) (Mind Control).",
     "red uses Martial Prowess, to be activated again this round.",
   ]
  `);
});

itUnderOpr('tells of gifts and marks', () => {
  const game = duel(gun, {
    model: ['Precise Buff', 'AP(1) Mark', 'Unpredictable', 'Harassing', 'Primal'],
    target: ['Darkborn', 'Armor(3)'],
  });
  expect([
    ...told(game, use('Precise Buff', { targetId: 'red' })),
    ...told(game, use('AP(1) Mark', { targetId: 'blue' })),
    ...told(game, { ...SHOOT, retreatTo: at(30, 7) }, [2, 6, 6, 1]),
  ]).toMatchInlineSnapshot(`
   [
     "red uses Precise Buff on red.",
     "red has Precise until it first applies.",
     "red uses AP(1) Mark on blue.",
     "The next attack on blue that AP(1) can affect has it.",
     "red shoots at blue, 12" away, with Gun, rolling [2] for the attack (Darkborn: range -4").",
     "Gun, 1 attack at Quality 4+, Precise +1: [6] on 3+, 1 hit.",
     "blue defends at Defense 3+: [6] on 5+ against AP 2, 1 blocked, 0 wounds (AP: AP +1, Unpredictable: AP +1, Armor: Defense 3+).",
     "Gun, 1 attack at Quality 4+, Precise +1: [1] on 3+, 0 hits (Primal: +1 attack).",
     "red has used up Precise.",
     "The mark of AP(1) on blue is used up.",
     "red slips away 3" from (30, 10) to (30, 7) (Harassing).",
   ]
  `);
});

itUnderOpr('tells of a melee, its tests and the moves after it', () => {
  const blue = { size: 2, rules: ['Fearless', 'No Retreat'], weapons: [blade('Counter')] };
  const game = duel(blade, { model: ['Impact(2)', 'Ravage(1)'], blue }).shaken('blue');
  expect(told(game, CHARGE, [5, 1, 6, 1, 3, 4])).toMatchInlineSnapshot(`
   [
     "red charges 10.8" from (30, 10) to (30, 20.8).",
     "blue strikes first at red with Blade, fatigued (Counter).",
     "Blade, 1 attack at Quality 6+: [5] on 6+, 0 hits.",
     "red strikes blue with Impact, Ravage, Blade.",
     "Impact, 1 die: [1] on 2+, 0 hits (Counter: 1 die fewer).",
     "Ravage, 1 die: [6] on 6+, 1 wound.",
     "blue takes 1 wound from Ravage: m2 takes 1.",
     "Model m2 of blue is killed.",
     "Blade, 1 attack at Quality 4+: [1] on 4+, 0 hits.",
     "blue is fatigued.",
     "red is fatigued.",
     "red caused 1 wound; blue caused 0 wounds: blue loses the melee.",
     "blue is Shaken, and so fails a morale test.",
     "blue has a second chance: Fearless [3] on 4+.",
     "blue stands fast, at a wound for each die that fails: No Retreat [4] on 4+.",
     "red steps back 1" from (30, 20.8) to (30, 19.8).",
   ]
  `);
  const tired = fatigued(duel(blade, { model: ['Self-Destruct(1)'] }));
  expect(told(tired, CHARGE, [5, 6])).toMatchInlineSnapshot(`
   [
     "red charges 10.8" from (30, 10) to (30, 20.8).",
     "red strikes blue with Blade, fatigued.",
     "Blade, 1 attack at Quality 6+: [5] on 6+, 0 hits.",
     "red takes 1 wound from Self-Destruct: m1 takes 1.",
     "Model m1 of red is killed.",
     "red is destroyed.",
     "Self-Destruct of red deals 1 hit to blue.",
     "blue defends at Defense 4+: [6] on 4+, 1 blocked, 0 wounds.",
   ]
  `);
  expect(
    told(duel(blade, { blue: { size: 1 } }), { ...CHARGE, consolidateTo: at(30, 23) }, [4, 1]).at(-1),
  ).toMatchInlineSnapshot(`"red follows up 2.2" from (30, 20.8) to (30, 23)."`);
});

itUnderOpr('tells of an attack in passing', () => {
  const game = duel(gun, {
    model: ['Aircraft', '1x Crossing Attack(1)'],
    weapon: ['Strafing', 'Hazardous'],
    red: { size: 3 },
  });
  expect(told(game, moveTo('advance', at(30, 40)), [6, 1])).toMatchInlineSnapshot(`
   [
     "red advances 30" from (30, 10) to (30, 40) (Aircraft: +30").",
     "red makes a passing attack on blue with Crossing Attack, Gun (Strafing).",
     "Crossing Attack, 1 die: [6] on 6+, 1 wound.",
     "blue takes 1 wound from Crossing Attack: m10 takes 1.",
     "Model m10 of blue is killed.",
     "Gun, 1 attack at Quality 4+: [1] on 4+, 0 hits.",
     "red takes 1 wound from Hazardous: m3 takes 1.",
     "Model m3 of red is killed.",
   ]
  `);
});
