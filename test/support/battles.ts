import { setTimeout as sleep } from 'node:timers/promises';
import { ok } from './server';
import type { Sending, Server } from './server';

const at = (x: number, y: number) => ({ x, y });

export function tacticsBattle(teams: object[], setup: object = {}) {
  return { ruleset: 'tactics', setup: { grid: { width: 12, height: 12 }, maxRounds: 1000, teams, ...setup } };
}

/** Ayla of `red` acts first, next to Borin of `blue`. By default neither falls for a thousand rounds. */
export function sparring({ blue = 'client', red = 'client', health = 100_000 } = {}) {
  const warrior = (id: string, x: number, initiative: number) => ({
    id,
    classId: 'warrior',
    position: at(x, 1),
    overrides: { maxHealth: health, initiative },
  });
  return tacticsBattle([
    { id: 'red', controller: red, members: [warrior('ayla', 1, 100)] },
    { id: 'blue', controller: blue, members: [warrior('borin', 2, 0)] },
  ]);
}

/** The bots of `red` and `blue` have 24,000 quick turns to play, so they are still at it on any machine. A test aborts it when done. */
export function longBotFight() {
  const members = (x: number) =>
    Array.from({ length: 12 }, (_, y) => ({
      classId: 'warrior',
      position: at(x, y),
      overrides: { maxHealth: 1_000_000 },
    }));
  return tacticsBattle(['red', 'blue'].map((id, x) => ({ id, controller: 'bot', members: members(x) })));
}

/** Ayla acts first, next to an orc that has 1 health, cannot hurt her much, and always drops gold. */
export function easyPrey(hero: object = { classId: 'warrior' }) {
  return tacticsBattle([
    { id: 'heroes', members: [{ ...hero, id: 'ayla', position: at(1, 1), overrides: { initiative: 100 } }] },
    {
      id: 'orcs',
      controller: 'bot',
      members: [{ id: 'orc', monsterId: 'orc', position: at(2, 1), overrides: { health: 1, attack: 0 } }],
    },
  ]);
}

/** A wargame between two clients that goes on for well over 500 events. */
export function siege() {
  const army = '2x Pavises [10] Q4+ D2+ | 200pts | Tough(6), Fearless\n10x Bow (48", A1), 10x Knife (A1)';
  return { ruleset: 'wargame', setup: { rounds: 50, teams: ['red', 'blue'].map((id) => ({ id, army })) } };
}

export const endTurn = (actorId: string) => ({ type: 'end-turn', actorId });
export const attack = (actorId: string, targetId: string) => ({ type: 'attack', actorId, targetId });

/** One battle, as a client of one server sees it. */
export class Battle {
  readonly path: string;

  constructor(
    readonly server: Server,
    /** The reply that created it. */
    readonly created: ReturnType<typeof JSON.parse>,
  ) {
    this.path = `/v1/battles/${created.battleId}`;
  }

  static async create(server: Server, body: object, sending?: Sending): Promise<Battle> {
    return new Battle(server, await ok(server.post('/v1/battles', body, sending)));
  }

  get id(): string {
    return this.created.battleId;
  }

  on(server: Server): Battle {
    return new Battle(server, this.created);
  }

  send(command: unknown, sending?: Sending) {
    return this.server.post(`${this.path}/commands`, command, sending);
  }

  get(route = '', sending?: Sending) {
    return this.server.get(this.path + route, sending);
  }

  read(route = '', sending?: Sending) {
    return ok(this.get(route, sending));
  }

  async fork(body: object, sending?: Sending): Promise<Battle> {
    return new Battle(this.server, await ok(this.server.post(`${this.path}/forks`, body, sending)));
  }

  async events(filter = '') {
    const events = [];
    for (let after = 0; after !== null;) {
      const page = await this.read(`/events?after=${after}${filter && `&${filter}`}`);
      events.push(...page.events);
      after = page.next;
    }
    return events;
  }

  async playTurns(count: number): Promise<void> {
    for (let turn = 0; turn < count; turn++) await ok(this.send({ type: 'auto' }));
  }

  /** Lets the bot play until the fight is decided, and returns the state then. */
  async playToEnd() {
    const { teams } = (await this.read('/events?limit=1')).events[0].data.setup;
    for (;;) {
      const { state } = await this.read();
      if (state.status === 'ended') return state;
      // After `botsPending`, the server is still playing them.
      if (teams.some(({ id, controller }) => id === state.activeTeamId && controller === 'bot')) {
        await sleep(20);
      } else {
        await this.send({ type: 'auto' }).then((reply) => reply.body.code === 'battle-ended' || ok(reply));
      }
    }
  }

  /** Also collects what is left, so that the battle closes. */
  async playToClose() {
    await this.playToEnd();
    for (;;) {
      const [action] = (await this.read('/actions')).actions;
      if (!action) return (await this.read()).state;
      await ok(this.send(action));
    }
  }
}

/** A monster that the shipped content lacks. */
export const PLAIN_TROLL = {
  id: 'troll',
  name: 'Troll',
  baseHealth: 80,
  baseAttack: 9,
  baseDefense: 2,
  baseExperienceValue: 60,
};
