import { times } from '../http';
import type { Http } from '../http';
import { asQuick, interleave, millisecondsOf } from '../measure';
import type { Row, Sample } from '../measure';
import { playSkirmish } from '../play-skirmish';
import { startSkald } from '../processes';
import { planOf } from '../product';
import { SKIRMISH } from '../skirmish';
import type { Order } from '../skirmish';

const BATTLES = 32;
const SEED = 'bench';
const FIGHTS_IN_MEMORY = 100;

function fogged(sight: number) {
  const teams = SKIRMISH.setup.teams.map((team) => ({
    ...team,
    members: team.members.map((member) => ({ ...member, overrides: { ...member.overrides, sight } })),
  }));
  return { ...SKIRMISH, setup: { ...SKIRMISH.setup, teams, fogOfWar: true } };
}

/** Whole fights, each command from its team's seat. The cost of one is the time of all over their number. */
function served(http: Http, encounter: typeof SKIRMISH): () => Promise<Sample> {
  const orders: Order[] = [];
  playSkirmish(SEED, (order) => orders.push(order), planOf(encounter));
  const commands = orders.map((order) => ({
    body: JSON.stringify(order),
    teamId: order.actorId.split('-')[0],
  }));
  return async () => {
    const battles = await times(BATTLES, () => http.json('/v1/battles', { ...encounter, seed: SEED }));
    const time = await millisecondsOf(() =>
      times(BATTLES, async (i) => {
        const { battleId, seats } = battles[i];
        for (const { body, teamId } of commands) {
          await http.text(`/v1/battles/${battleId}/commands`, body, seats[teamId]);
        }
      }),
    );
    const { state } = await http.json(`/v1/battles/${battles[0].battleId}`);
    if (state.status !== 'ended') throw new Error('The server played another fight than the kernel');
    return { value: time / (BATTLES * commands.length), outcome: state };
  };
}

function inMemory(encounter: typeof SKIRMISH): () => Sample {
  const plan = planOf(encounter);
  return () => {
    let count = 0;
    const began = performance.now();
    const outcome = Array.from({ length: FIGHTS_IN_MEMORY }, (_, fight) =>
      playSkirmish(`fight-${fight}`, () => (count += 1), plan),
    );
    return { value: (performance.now() - began) / count, outcome };
  };
}

export async function measureFog(): Promise<Row[]> {
  const { http, stop } = await startSkald({ SKALD_RATE_LIMIT: '0' });
  const { open, far, near } = await interleave({
    open: served(http, SKIRMISH),
    far: served(http, fogged(8)),
    near: served(http, fogged(2)),
  });
  await stop();
  const rules = await interleave({ open: inMemory(SKIRMISH), fog: inMemory(fogged(8)) });
  const microseconds = ({ value }: { value: number }) => `${(value * 1000).toFixed(1)} µs`;
  return [
    {
      ...asQuick("A seat's command in fog of war", far.value, 'open', open.value, 2),
      checksum: far.checksum,
    },
    { ...asQuick('The same, with a sight of 2', near.value, 'open', open.value, 2), checksum: near.checksum },
    {
      measure: 'The rules alone for a command in fog of war',
      value: microseconds(rules.fog),
      against: `open: ${microseconds(rules.open)}`,
      checksum: rules.fog.checksum,
    },
  ];
}
