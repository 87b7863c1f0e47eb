// Plays a whole fight from a seat. Start a server with `npm start`, then: node examples/play-a-fight.mjs
import { SkaldClient } from 'skald/client';

const url = process.env.SKALD_URL ?? 'http://127.0.0.1:3000';
const operator = new SkaldClient({ url, token: process.env.SKALD_API_KEY });

// Your backend creates the battle, and gives each player the token of a seat.
const created = await operator.createBattle({ ruleset: 'tactics', scenario: 'crypt-ambush' });
const battle = operator.withToken(created.seats.heroes).battle(created);

async function watch() {
  for await (const { type, data } of battle.follow()) {
    if (type === 'DamageDealt') console.log(`${data.actorId} deals ${data.amount} to ${data.targetId}`);
    if (type === 'BattleEnded') console.log(`Winner: ${data.winner ?? 'nobody'}`);
  }
}

async function play() {
  while (!(await battle.get()).state.closed) {
    const { actions, version } = await battle.actions();
    // Take the loot, or else swing at whoever is in reach, or else let the bot finish the turn.
    const choice = ['collect-loot', 'attack'].flatMap((type) => actions.filter((a) => a.type === type))[0];
    await battle.send(choice ?? { type: 'auto' }, { expectedVersion: version });
  }
}

await Promise.all([watch(), play()]);
console.log(`Verified: ${(await battle.verify()).ok}`);
