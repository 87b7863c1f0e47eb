import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { BattleVerifier, isLifecycleType, Landmarks, Rulesets } from '@skald/engine';
import type { Trust, Verification } from '@skald/engine';
import { noteOn } from '../battles/log/append-note';
import type { Origin } from '../battles/log/append-note';
import { parseEnvelope } from '../battles/log/replay';
import { seedOf } from '../battles/log/seeds';
import { BattleReader } from '../battles/reading/battle-reader';
import type { OpenBattle } from '../battles/reading/open-battle';
import { ContentLibrary } from '../content/content-library';
import type { Caller } from '../requests/caller';
import { notFound, Rejection } from '../requests/rejection';
import { ABANDONED } from '../secrets/derived-ids';
import { Keyring } from '../secrets/keyring';
import { StoreCheck } from './store-check';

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

interface Survey {
  readonly landmarks: Landmarks;
  readonly origin: Origin | undefined;
  readonly version: number;
}

/** A verdict rests on the store and nothing else (no cache, no snapshot), so that it judges what is really there. */
@QueryHandler(VerifyBattle)
export class VerifyBattleHandler implements IQueryHandler<VerifyBattle> {
  constructor(
    private readonly reader: BattleReader,
    private readonly library: ContentLibrary,
    private readonly rulesets: Rulesets,
    private readonly keyring: Keyring,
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
    const { landmarks, origin, version } = await this.survey(battle, battleId);
    const verifier = new BattleVerifier({
      rulesets: this.rulesets,
      battleId,
      landmarks,
      content: await landmarks.content(this.rulesets, (ruleset, hash) => this.library.stored(ruleset, hash)),
      secretSeed: origin && seedOf(this.keyring, battleId, origin),
      trustedKeys: trust.trustedKeys ?? this.keysFor(origin, landmarks),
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
    return verifier.finish([storeCheck.result()]);
  }

  private async survey(battle: OpenBattle, battleId: string): Promise<Survey> {
    const landmarks = new Landmarks();
    let origin: Origin | undefined;
    let version = 0;
    let wasNeverCreated = false;
    for await (const page of battle.evidence()) {
      for (const stored of page) {
        if (isLifecycleType(stored.type)) landmarks.note(parseEnvelope(stored.data), stored.version);
        version = stored.version;
        if (origin) continue;
        const note = noteOn(stored);
        origin = note?.origin;
        wasNeverCreated = note?.staged === true || (version === 1 && stored.type === ABANDONED);
      }
    }
    if (version === 0 || wasNeverCreated) throw notFound('battle', battleId);
    return { landmarks, origin, version };
  }

  /** An import was signed elsewhere. Unless its signer is trusted here, the result says that it was not checked. */
  private keysFor(origin: Origin | undefined, { signer }: Landmarks): readonly string[] | undefined {
    const { trustedKeys } = this.keyring;
    return origin?.kind === 'imported' && !trustedKeys.includes(signer ?? '') ? undefined : trustedKeys;
  }
}

function unlessForbidden(error: unknown): undefined {
  if (error instanceof Rejection && error.kind === 'forbidden') throw error;
  return undefined;
}
