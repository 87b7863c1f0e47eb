import { Injectable } from '@nestjs/common';
import { audiencesOf, SPECTATORS, suggestName, WHOLE_TRUTH } from '@skald/engine';
import type { Audience, Battle } from '@skald/engine';
import { LRUCache } from 'lru-cache';
import type { Caller } from '../../requests/caller';
import { Id } from '../../requests/fields';
import { forbidden, invalidField, Rejection } from '../../requests/rejection';
import { isGone } from '../../storage/markers';
import { LiveBattles } from '../live/live-battles';

export class ViewDto {
  @Id({
    description:
      "Whose view of a battle with secrets: a team's id, `spectators` or `all`. By default the token's own. Any other is for the operator, or for after the end",
  })
  readonly view?: string;
}

type Subject = Pick<Battle, 'battleId' | 'teams' | 'hasSecrets' | 'endedAt' | 'fork'>;

/** The audience that a caller reads a battle as. Undefined for the whole truth. */
export function audienceOf(caller: Caller, battle: Subject, view?: string): Audience | undefined {
  const own = caller.role === 'operator' ? WHOLE_TRUTH : (caller.teamId ?? SPECTATORS);
  const asked = view ?? own;
  if (asked !== own) {
    const views = [...audiencesOf(battle.teams), WHOLE_TRUTH];
    if (!views.includes(asked)) {
      throw invalidField(
        'view',
        `must be ${WHOLE_TRUTH}, ${SPECTATORS} or a team's id${suggestName(asked, views)}`,
      );
    }
    if (battle.hasSecrets && battle.endedAt === null && caller.role !== 'operator') {
      throw forbidden(`until the battle ends, this token has only the view of ${own}`);
    }
  }
  return battle.hasSecrets && asked !== WHOLE_TRUTH ? asked : undefined;
}

/** A fork holds its parent's secrets, and would give them away by ending first. */
@Injectable()
export class SecretForks {
  /** A battle that has ended stays so. */
  private readonly released = new LRUCache<string, true>({ max: 10_000 });

  constructor(private readonly battles: LiveBattles) {}

  /** Whether `requireOpenTo` has anything to look up. */
  mayBeClosedTo({ role }: Caller, { battleId, hasSecrets, fork }: Subject): boolean {
    return role !== 'operator' && hasSecrets === true && fork !== null && !this.released.has(battleId);
  }

  async requireOpenTo(caller: Caller, battle: Subject): Promise<void> {
    if (!this.mayBeClosedTo(caller, battle)) return;
    if ((await this.runningAncestorOf(battle)) !== undefined) {
      throw forbidden(
        'this is a fork of a battle with secrets, so it is for the operator alone until that has ended',
      );
    }
    this.released.set(battle.battleId, true);
  }

  /** The id of the nearest. A battle in between must not be erased meanwhile, or the way to it would be lost. */
  async runningAncestorOf(battle: Subject): Promise<string | undefined> {
    const met = new Set([battle.battleId]);
    // An import may name any battle as its parent, even its own child.
    for (let { fork } = battle; fork && !met.has(fork.parentId);) {
      met.add(fork.parentId);
      const parent = await this.battles.head(fork.parentId).catch(unlessElsewhere);
      if (parent?.endedAt === null) return fork.parentId;
      fork = parent?.fork ?? null;
    }
    return undefined;
  }
}

/** The parent of an imported fork may be in another store, and any may have been erased. */
function unlessElsewhere(error: unknown): undefined {
  if (isGone(error) || (error instanceof Rejection && error.code === 'battle-not-found')) {
    return undefined;
  }
  throw error;
}
