import { randomUUID } from 'node:crypto';
import { attack, endTurn, tacticsBattle } from '../support/battles';
import { ok } from '../support/server';
import type { Fleet } from './fleet';

/** A command's key is also sent as its `entropy`, which the log records, so that it can be found there. */
export interface Acknowledged {
  key: string;
  version: number;
  hash: string;
}

/** A client with one character, that fights battle after battle and remembers all that it was told. */
export class Player {
  readonly battles = new Map<string, Acknowledged[]>();
  commands = 0;
  goldSpent = 0;

  private constructor(
    private readonly fleet: Fleet,
    private readonly number: number,
    readonly characterId: string,
  ) {}

  static async join(fleet: Fleet, number: number): Promise<Player> {
    const created = fleet.post('/v1/characters', { name: 'Ayla', classId: 'warrior' }, { key: randomUUID() });
    return new Player(fleet, number, (await ok(created)).characterId);
  }

  async fightAndShop(): Promise<void> {
    await this.fight();

    const spend = { type: 'spend-currency', currencyId: 'gold', amount: 7 };
    const reply = await this.fleet.post(`/v1/characters/${this.characterId}/commands`, spend, {
      key: randomUUID(),
    });
    if (reply.body.code === 'insufficient-funds') return;
    await ok(reply);
    this.goldSpent += spend.amount;
  }

  /** Plays each turn as an attack and then its end, and asks for the state only after a refusal or the last blow. */
  private async fight(): Promise<void> {
    const created = await ok(this.fleet.post('/v1/battles', this.encounter(), { key: randomUUID() }));
    const { battleId, seats } = created;
    this.battles.set(battleId, []);
    const round = [
      [seats.heroes, attack('ayla', 'orc')],
      [seats.heroes, endTurn('ayla')],
      ...(seats.orcs ? [[seats.orcs, endTurn('orc')]] : []),
    ];
    for (let step = 0; ; step++) {
      const [token, command] = round[step % round.length];
      if (await this.send(battleId, token, command)) continue;
      const { state } = await ok(this.fleet.get(`/v1/battles/${battleId}`, { token }));
      if (state.closed) return;
      if (state.status === 'ended') {
        await this.send(battleId, seats.heroes, { type: 'collect-loot', actorId: 'ayla' });
      }
    }
  }

  /** False when the rules refuse it: the fight may be over, or the timer may have played the turn. */
  private async send(battleId: string, token: string, command: object): Promise<boolean> {
    const key = randomUUID();
    const reply = await this.fleet.post(
      `/v1/battles/${battleId}/commands`,
      { ...command, entropy: key },
      { token, key },
    );
    if (reply.status === 422) return false;
    const { version, hash } = await ok(reply);
    this.battles.get(battleId)!.push({ key, version, hash });
    this.commands += 1;
    return true;
  }

  /** In every fourth battle the bot plays the orc, and turns have a deadline that an outage is likely to pass. */
  private encounter(): object {
    const isTimed = (this.number + this.battles.size) % 4 === 0;
    const hero = { id: 'ayla', characterId: this.characterId, position: { x: 1, y: 1 } };
    const orc = {
      id: 'orc',
      monsterId: 'orc',
      position: { x: 2, y: 1 },
      overrides: { maxHealth: 120, attack: 0 },
    };
    return {
      ...tacticsBattle([
        { id: 'heroes', members: [hero] },
        { id: 'orcs', controller: isTimed ? 'bot' : 'client', members: [orc] },
      ]),
      ...(isTimed && { turnTimeoutSeconds: 1 }),
    };
  }
}
