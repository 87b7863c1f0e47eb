import { Inject } from '@nestjs/common';
import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { BattleVerifier, Rulesets } from '@skald/engine';
import type { LifecycleIndex, Trust, Verification } from '@skald/engine';
import { BattleListProjection } from '../battles/list/battle-list.projection';
import type { Origin } from '../battles/log/append-note';
import { parseEnvelope } from '../battles/log/replay';
import { seedOf } from '../battles/log/seeds';
import { BattleReader } from '../battles/reading/battle-reader';
import type { OpenBattle } from '../battles/reading/open-battle';
import { ContentLibrary } from '../content/content-library';
import { READ_MODELS } from '../injection';
import type { Caller } from '../requests/caller';
import { Rejection } from '../requests/rejection';
import { Keyring } from '../secrets/keyring';
import type { ReadModels } from '../storage/read-models';
import { StoreCheck } from './store-check';
import { survey } from './survey';

export class VerifyBattle extends Query<Verification> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
    /** What to check it against, beside this installation's own keys. */
    readonly trust?: Trust,
  ) {
    super();
  }
}

/** A verdict reads the log from the store, with no cache or snapshot, so that it judges what is really there. */
@QueryHandler(VerifyBattle)
export class VerifyBattleHandler implements IQueryHandler<VerifyBattle> {
  constructor(
    private readonly reader: BattleReader,
    private readonly library: ContentLibrary,
    private readonly rulesets: Rulesets,
    private readonly keyring: Keyring,
    private readonly list: BattleListProjection,
    @Inject(READ_MODELS) private readonly db: ReadModels,
  ) {}

  async execute(query: VerifyBattle): Promise<Verification> {
    const { caller, battleId, trust } = query;
    const battle = this.reader.open(caller, battleId);
    // One that cannot be loaded has no version to share a verdict by, and is most in need of one.
    const head = trust ? undefined : await battle.head().catch(unlessForbidden);
    if (!head) return this.verify(battle, query);
    const verdict = async (shared: OpenBattle): Promise<string> =>
      JSON.stringify(await this.verify(shared, query));
    // Never kept: the store may be tampered with while the version stays as it is.
    return JSON.parse(await battle.upTo(head, 'verification', verdict, { isKept: false })) as Verification;
  }

  private async verify(
    battle: OpenBattle,
    { caller, battleId, trust = {} }: VerifyBattle,
  ): Promise<Verification> {
    // Before the log, so that it is never ahead of an honest one.
    const listed = await this.list.progressOf(this.db, battleId);
    const { lifecycle, origin, version } = await survey(battle, battleId, listed !== undefined);
    const verifier = new BattleVerifier({
      rulesets: this.rulesets,
      battleId,
      lifecycle,
      content: await lifecycle.content(this.rulesets, (ruleset, hash) => this.library.stored(ruleset, hash)),
      secretSeed: origin && seedOf(this.keyring, battleId, origin),
      trustedKeys: trust.trustedKeys ?? this.keysFor(origin, lifecycle),
      receipts: trust.receipts,
      seen: trust.seen,
      isDiscreet: caller.role !== 'operator',
    });
    const storeCheck = new StoreCheck(this.keyring);
    for await (const page of battle.evidence(version)) {
      for (const stored of page) {
        const envelope = parseEnvelope(stored.data);
        verifier.push(envelope);
        storeCheck.push(stored, envelope);
      }
    }
    return verifier.finish([storeCheck.result(listed)]);
  }

  /** An import was signed elsewhere. Unless its signer is trusted here, the result says that it was not checked. */
  private keysFor(origin: Origin | undefined, { signer }: LifecycleIndex): readonly string[] | undefined {
    const { trustedKeys } = this.keyring;
    return origin?.kind === 'imported' && !trustedKeys.includes(signer ?? '') ? undefined : trustedKeys;
  }
}

function unlessForbidden(error: unknown): undefined {
  if (error instanceof Rejection && error.kind === 'forbidden') throw error;
  return undefined;
}
