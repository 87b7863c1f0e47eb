import { Injectable } from '@nestjs/common';
import { openingIn } from '@skald/engine';
import type { Envelope } from '@skald/engine';
import {
  ABANDONED,
  batchesOf,
  BattleHistory,
  BattleLog,
  isGone,
  LiveBattles,
  parseEnvelope,
  Rejection,
  unlessGone,
} from '@skald/server/for-games';
import type { BattleHead } from '@skald/server/for-games';
import { characterIdsOf, isReward, release, takeRewards } from '@skald/tactics';
import type { Reward, TacticsSetup } from '@skald/tactics';
import { Characters } from './characters';

/** A server that has reserved a character has this long to store the battle, before another may call it off. */
const RESERVATION_GRACE_MS = 10_000;
const REWARDS_PER_APPEND = 50;

/** Brings characters up to date with battles. All of it can be repeated, or cut short, at any step, on any server. An erased character is owed nothing. */
@Injectable()
export class Settlements {
  constructor(
    private readonly characters: Characters,
    private readonly battles: LiveBattles,
    private readonly history: BattleHistory,
    private readonly log: BattleLog,
  ) {}

  /** Pays what a battle owes so far and, once it has ended, releases its characters. Returns their ids. */
  async settle(battleId: string): Promise<string[]> {
    const head = await this.battles.head(battleId).catch(unlessGone);
    if (!head || head.practice || head.origin.kind !== 'created') return [];
    const { characterIds, rewards, hasEnded } = await this.readBattle(head);
    for (const characterId of characterIds) {
      const own = rewards.filter(({ data }) => data.characterId === characterId);
      for (const batch of batchesOf(own, REWARDS_PER_APPEND)) {
        await this.characters
          .change(characterId, (ledger) => takeRewards(ledger, battleId, batch))
          .catch(unlessGone);
      }
      if (hasEnded) await this.release(characterId, battleId);
    }
    return characterIds;
  }

  /** A rebuild delivers every battle again, and one whose secret has been dropped since can no longer be loaded. */
  async settleUnlessPaid(battleId: string): Promise<void> {
    await this.settle(battleId).catch(async (error: unknown) => {
      // It was paid before it was erased.
      if (isGone(error)) return;
      if (!(error instanceof Rejection) || !(await this.isPaid(battleId))) throw error;
    });
  }

  /** Frees a character that is still reserved for a battle which has ended, or which never came to exist. */
  async reclaim(characterId: string): Promise<void> {
    const { battleId, reservedAt } = await this.characters.read(characterId, ({ character, reservedAt }) => ({
      battleId: character.battleId,
      reservedAt,
    }));
    if (battleId === null) return;
    const events = await this.log.read(battleId, 0, 1).catch(unlessGone);
    const [first] = events ?? [];
    if (!events || (first && first.type !== ABANDONED)) {
      // It can be left out when two different requests with one idempotency key raced to create the battle.
      if (!(await this.settle(battleId)).includes(characterId)) await this.release(characterId, battleId);
    } else if (first ?? Date.now() - reservedAt > RESERVATION_GRACE_MS) {
      await this.callOff(battleId, [characterId]);
    }
  }

  /** The battle's stream is closed first, so a slow server cannot go on to create it with a character that has left. */
  async callOff(battleId: string, characterIds: readonly string[]): Promise<void> {
    if (!(await this.log.abandon(battleId))) return;
    for (const characterId of characterIds) await this.release(characterId, battleId);
  }

  private async release(characterId: string, battleId: string): Promise<void> {
    await this.characters.change(characterId, (ledger) => release(ledger, battleId)).catch(unlessGone);
  }

  /** It pays nothing, so it can take the log's word for what is owed. */
  private async isPaid(battleId: string): Promise<boolean> {
    const lastRewards = new Map<string, number>();
    for await (const page of this.log.pages(battleId, 0, Infinity, { owner: battleId })) {
      for (const { version, data } of page) {
        const envelope = parseEnvelope(data);
        if (!envelope) return false;
        if (version === 1) for (const id of characterIdsIn(envelope)) lastRewards.set(id, 0);
        if (isReward(envelope)) lastRewards.set(envelope.data.characterId ?? '', version);
      }
    }
    for (const [characterId, version] of lastRewards) {
      const hasAll = await this.characters
        .read(
          characterId,
          ({ character }) =>
            character.battleId !== battleId && (character.settled.get(battleId) ?? 0) >= version,
        )
        .catch(unlessGone);
      if (hasAll === false) return false;
    }
    return true;
  }

  private async readBattle(
    head: BattleHead,
  ): Promise<{ characterIds: string[]; rewards: Reward[]; hasEnded: boolean }> {
    const replay = this.history.from(head.battleId);
    let characterIds: string[] = [];
    const rewards: Reward[] = [];
    await this.history.play(replay, head.version, (envelope) => {
      if (envelope.version === 1) characterIds = characterIdsIn(envelope);
      if (isReward(envelope)) rewards.push(envelope);
    });
    if (replay.battle.hash !== head.hash) {
      throw new Rejection('conflict', 'log-tampered', `the log of battle ${head.battleId} was rewritten`);
    }
    return { characterIds, rewards, hasEnded: replay.battle.state.status === 'ended' };
  }
}

function characterIdsIn(first: Envelope): string[] {
  return characterIdsOf(openingIn(first).setup as TacticsSetup);
}
