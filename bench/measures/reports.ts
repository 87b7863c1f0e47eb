import { times } from '../http';
import { asQuick, interleave, milliseconds, millisecondsOf } from '../measure';
import type { Row } from '../measure';
import { startSkald } from '../processes';

const [FEW, MANY] = [10_000, 100_000];
const CLIENTS = 16;
const REQUESTS = 50;
const CLASSES = ['warrior', 'mage', 'rogue'];
const MONSTERS = ['goblin', 'orc', 'skeleton', 'slime'];

/** A short real fight that the bots play out as it is created, with dice, abilities and loot in it. */
function fight(index: number): object {
  const hero = { classId: CLASSES[index % CLASSES.length], level: 5, position: { x: 1, y: 1 } };
  const monster = {
    monsterId: MONSTERS[index % MONSTERS.length],
    position: { x: 2, y: 1 },
    overrides: { health: 4 },
  };
  const teams = [hero, monster].map((member) => ({ controller: 'bot', members: [member] }));
  return { ruleset: 'tactics', setup: { teams }, metadata: { league: String(index % 100) } };
}

async function storeOf(battles: number) {
  const skald = await startSkald();
  let next = 0;
  await times(CLIENTS, async () => {
    while (next < battles) await skald.http.create(fight(next++));
  });
  for (let counted = 0; counted < battles;) counted = (await skald.http.json('/v1/reports/balance')).battles;
  return skald;
}

export async function measureReports(): Promise<Row[]> {
  const [few, many] = [await storeOf(FEW), await storeOf(MANY)];
  const asking =
    ({ http }: typeof few, path: string, battles: number, requests = REQUESTS) =>
    async () => {
      let report = { battles: 0, complete: false };
      const time = await millisecondsOf(async () => {
        for (let count = 0; count < requests; count++) report = await http.json(`/v1/reports/${path}`);
      });
      if (report.battles !== battles || !report.complete) {
        throw new Error(`${path} has ${report.battles} battles`);
      }
      return { value: time / requests, outcome: report };
    };

  const rows: Row[] = [];
  for (const name of ['dice', 'balance']) {
    const { small, large } = await interleave({
      small: asking(few, name, FEW),
      large: asking(many, name, MANY),
    });
    rows.push(asQuick(`The ${name} report over 100,000 battles`, large.value, 'over 10,000', small.value, 2));
  }
  const { filtered } = await interleave({
    filtered: asking(many, 'balance?metadata.league=7', MANY / 100, 1),
  });
  rows.push({
    measure: 'The balance report over 1,000 of them, by metadata',
    value: milliseconds(filtered.value),
  });
  await Promise.all([few.stop(), many.stop()]);
  return rows;
}
