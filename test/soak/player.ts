import { randomUUID } from 'node:crypto';
import { SkaldError } from '@skald/client';
import type { BattleClient, SkaldClient } from '@skald/client';
import { attack, endTurn, tacticsBattle } from '../support/battles';
import type { Acknowledged, Journal } from './journal';

/** A client with one character, that fights battle after battle and records all that it was told. */
export class Player {
  commands = 0;
  goldSpent = 0;
  private battles = 0;

  private constructor(
    private readonly operator: SkaldClient,
    private readonly journal: Journal,
    private readonly number: number,
    readonly characterId: string,
  ) {}

  static async join(operator: SkaldClient, journal: Journal, number: number): Promise<Player> {
    const { characterId } = await operator.createCharacter({ name: 'Ayla', classId: 'warrior' });
    return new Player(operator, journal, number, characterId);
  }

  async fightAndShop(): Promise<void> {
    await this.fight();

    const spend = { type: 'spend-currency', currencyId: 'gold', amount: 7 } as const;
    try {
      await this.operator.character(this.characterId).send(spend);
      this.goldSpent += spend.amount;
    } catch (error) {
      if (!(error instanceof SkaldError) || error.code !== 'insufficient-funds') throw error;
    }
  }

  /** Plays each turn as an attack and then its end, and asks for the state only after a refusal or the last blow. */
  private async fight(): Promise<void> {
    const { battleId, seats } = await this.operator.createBattle(this.encounter());
    const [heroes, orcs] = [seats.heroes, seats.orcs].map((token) =>
      this.operator.withToken(token).battle(battleId),
    );
    const acknowledged: Acknowledged[] = [];
    const round = [
      [heroes, attack('ayla', 'orc')],
      [heroes, endTurn('ayla')],
      ...(seats.orcs ? [[orcs, endTurn('orc')] as const] : []),
    ] as const;
    for (let step = 0; ; step++) {
      const [seat, command] = round[step % round.length];
      if (await this.send(seat, command, acknowledged)) continue;
      const { state } = await seat.get();
      if (state.closed) break;
      if (state.status === 'ended') {
        await this.send(heroes, { type: 'collect-loot', actorId: 'ayla' }, acknowledged);
      }
    }
    this.journal.add({ battleId, characterId: this.characterId, acknowledged });
    this.battles += 1;
  }

  /** False when the rules refuse it: the fight may be over, or the timer may have played the turn. */
  private async send(seat: BattleClient, command: object, acknowledged: Acknowledged[]): Promise<boolean> {
    const key = randomUUID();
    try {
      const { version, hash } = await seat.send(command, { idempotencyKey: key, entropy: key });
      acknowledged.push({ key, version, hash });
      this.commands += 1;
      return true;
    } catch (error) {
      if (error instanceof SkaldError && error.status === 422) return false;
      throw error;
    }
  }

  /** In every fourth battle the bot plays the orc, and turns have a deadline that an outage is likely to pass. */
  private encounter() {
    const isTimed = (this.number + this.battles) % 4 === 0;
    const hero = { id: 'ayla', characterId: this.characterId, position: { x: 1, y: 1 } };
    const orc = {
      id: 'orc',
      monsterId: 'orc',
      position: { x: 2, y: 1 },
      // Later battles are long enough to get snapshots.
      overrides: { maxHealth: 120 * Math.min(1 + this.battles, 4), attack: 0 },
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
