import { shippedContent } from '@skald/engine/testing';
import { botGame } from '../testing/bot-game';
import { at, requestOf, skirmish, withContent, moveTo } from '../testing/skirmish';
import { wargame } from '../wargame';

const APPEND = 8 * 2 ** 20;
const LINKS = 2000;
const nameOf = (link: number) => `Link ${link}`.padEnd(100, '鎖');

/** Each rule grants the next, and has all the other effects that it can at one step. */
function chainOf(step: string, phases: string[]) {
  const rules = Array.from({ length: LINKS }, (_, link) => ({
    id: `link-${link}`,
    name: nameOf(link),
    phases,
    effects: [
      { step: 'muster', affects: 'self', kind: 'grant', rules: [nameOf((link + 1) % LINKS)] },
      ...Array(15).fill({ step, affects: 'self', kind: 'modifier', value: 0 }),
    ],
  }));
  return shippedContent(wargame, { 'extra-rules.json': { rules } });
}
const chained = { rules: [nameOf(0)] };
const bytesOf = (events: object[]) => Buffer.byteLength(JSON.stringify(events));

describe('with no weapon on the table, and a unit of 30,000 effects', () => {
  it('the bot leaves it standing, since its move could not be stored', () => {
    const content = chainOf('move', ['movement']);
    const { events } = withContent(content.compiled, () =>
      skirmish({ red: chained }).play(moveTo('advance', at(30, 11))),
    );
    expect(bytesOf(events)).toBeGreaterThan(APPEND);

    const { appends } = botGame(requestOf({ red: chained }), 'chain', content);
    expect(Math.max(...appends.map(bytesOf))).toBeLessThan(APPEND);
  });

  it('the bot does not charge it, since its morale test could not be stored', () => {
    const { compiled } = chainOf('morale', ['morale']);
    const choiceAgainst = (blue: object) => {
      // Only a charge gets as far as the objective.
      const scene = { table: { objectives: [at(30, 25.5)] }, blue: { ...blue, at: at(30, 22.5) } };
      const { state } = withContent(compiled, () => skirmish(scene));
      return wargame.bot(state, compiled, { roll: () => 1 }).type;
    };
    expect([choiceAgainst({}), choiceAgainst(chained)]).toEqual(['charge', 'move']);
  });
});
