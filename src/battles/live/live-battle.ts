import { actingTeam, recordCommand, Refusal, Seed } from '@skald/engine';
import type { Battle, Command, PinnedContent, Ruleset, SealedEvent, Sending, Showing } from '@skald/engine';
import { StoreUnavailable } from '@skald/event-store';
import type { ContentLibrary } from '../../content/content-library';
import type { Idempotency } from '../../requests/idempotency';
import { Rejection, rejectionOf } from '../../requests/rejection';
import type { Keyring } from '../../secrets/keyring';
import type { Workers } from '../../workers/workers';
import type { Origin } from '../log/append-note';
import type { BattleLog } from '../log/battle-log';
import { KeyFilter } from '../log/key-filter';
import { noteAfter } from '../log/note-after';
import { parseEnvelope } from '../log/replay';
import type { Replay } from '../log/replay';
import { seedOf } from '../log/seeds';
import type { Showings } from '../log/showings';
import { LOG_PER_SNAPSHOT, SNAPSHOT_INTERVAL } from '../log/snapshots';
import type { SavedSnapshot, SnapshotMark, Snapshots } from '../log/snapshots';

export interface LiveBattleServices {
  readonly log: BattleLog;
  readonly snapshots: Snapshots;
  readonly showings: Showings;
  readonly library: ContentLibrary;
  readonly keyring: Keyring;
  readonly workers: Workers;
}

/** Who caused an append, and how. */
export interface Cause extends Omit<Sending, 'at' | 'keyHash'> {
  readonly idempotency?: Idempotency;
  /** A deadline that has passed. Verification holds the events' time to it, even if the clock is set back meanwhile. */
  readonly notBefore?: number;
}

/** The read models were emptied under a cached battle, which has to be loaded again. */
export class StaleSnapshot extends Error {}

/** Saving a snapshot can take seconds to fail, which must not be paid again at each append. */
const SNAPSHOT_RETRY_MS = 10_000;

/** No die is rolled after the end, so an ended battle needs no seed, and outlives the secret that made its own. */
const SPENT_SEED = new Seed(new Uint8Array(32));

/**
 * A battle at its latest version. Commands are played on its state in place, so only one caller may hold it at a time,
 * and it must be dropped if it is ever ahead of the store.
 */
export class LiveBattle {
  private storedVersion: number;
  private snapshot: SnapshotMark | undefined;
  /** The version at which each key was used, since `snapshot`. */
  private readonly keys = new Map<string, number>();
  /** Of those before `snapshot`, at least. */
  private readonly olderKeys: KeyFilter;
  private seed: Seed | undefined;
  /** How much the log has grown since `snapshot`, and how much it has to before another is worth writing out. */
  private growth = { bytes: 0, wanted: 0 };
  private hasLostKeys = false;
  private snapshotFailedAt = -Infinity;

  constructor(
    private readonly replay: Replay,
    private readonly services: LiveBattleServices,
    snapshot?: SavedSnapshot,
  ) {
    this.storedVersion = replay.version;
    this.snapshot = snapshot && { version: snapshot.battle.version, hash: snapshot.battle.hash };
    this.olderKeys = new KeyFilter(snapshot?.keyFilter);
  }

  get battle(): Battle {
    return this.replay.battle;
  }

  get ruleset(): Ruleset {
    return this.replay.ruleset;
  }

  get origin(): Origin {
    return this.replay.finish();
  }

  get isSpoiled(): boolean {
    return this.hasLostKeys || this.replay.version !== this.storedVersion;
  }

  content(): Promise<PinnedContent> {
    return this.services.library.pinnedBy(this.ruleset, this.battle);
  }

  /** Takes in what any server has stored since. */
  async catchUp(): Promise<void> {
    const { replay } = this;
    for await (const page of this.services.log.pages(replay.battleId, replay.version)) {
      for (const stored of page) {
        // Keys from before the origin are of the request that made the battle, or of a fork's parent.
        const isOwn = replay.origin !== null;
        const { command, version, hash } = replay.push(stored);
        if (replay.battle.hasSecrets) this.services.showings.note(hash, replay.showing, stored.data.length);
        this.growth.bytes += stored.data.length;
        if (isOwn && command?.keyHash !== undefined) this.keys.set(command.keyHash, version);
        if (replay.isVouchedFor && this.isSnapshotDue()) await this.takeSnapshot();
      }
    }
    replay.finish();
    this.storedVersion = replay.version;
  }

  /** The version of the first event of the command that had this key. */
  async versionOfKey(keyHash: string): Promise<number | undefined> {
    const recent = this.keys.get(keyHash);
    if (recent !== undefined || !this.snapshot || !this.olderKeys.mayHave(keyHash)) return recent;
    const { battleId } = this.battle;
    const older = await this.services.snapshots.lookUp(battleId, this.snapshot, keyHash);
    if (!older) throw new StaleSnapshot();
    for (const version of older) {
      const [event] = await this.services.log.read(battleId, version - 1, 1);
      if (event && parseEnvelope(event.data)?.command?.keyHash === keyHash) return version;
    }
    return undefined;
  }

  /** Plays a command, or for `auto` the rest of a team's turn, as one append. It returns once the events are durable. */
  async play(command: Command, cause: Cause): Promise<SealedEvent[] | Rejection> {
    const { sender, teamId, auto, entropy, idempotency, notBefore = 0 } = cause;
    const { battle, ruleset, storedVersion } = this;
    const { log, keyring, workers, showings } = this.services;
    const seed = (this.seed ??= battle.state.status === 'ended' ? SPENT_SEED : this.deriveSeed());
    if (!seed) {
      const detail =
        'this battle cannot go on: it was started with a secret that is no longer in SKALD_SECRET';
      return new Rejection('conflict', 'secret-retired', detail);
    }
    const content = await this.content();
    const isBots = command.type === 'auto';
    const isThoughtOut = isBots && workers.isCostly('chooseTurn', this);
    const rules = isThoughtOut ? await this.withTurnChosen(content, seed, command, cause) : ruleset;
    const shown: Showing[] = [];
    const context = {
      ruleset: rules,
      content: content.compiled,
      seed,
      onShown: (showing: Showing) => shown.push(showing),
    };
    const at = new Date(Math.max(Date.now(), notBefore)).toISOString();
    const sending = { sender, teamId, auto, entropy, keyHash: idempotency?.keyHash, at };
    const record = (): SealedEvent[] | Refusal =>
      recordCommand(context, battle, command, sending, keyring.newest.signingKey);
    const sealed = isBots && !isThoughtOut ? workers.timed('chooseTurn', battle, record) : record();
    if (sealed instanceof Refusal) return rejectionOf(sealed);

    // Before the append, which is when streams hear of it.
    if (battle.hasSecrets) sealed.forEach(({ hash, text }, i) => showings.note(hash, shown[i], text.length));
    await log.append(sealed, noteAfter(battle, idempotency));
    this.storedVersion = battle.version;
    for (const { text } of sealed) this.growth.bytes += text.length;
    if (idempotency) this.keys.set(idempotency.keyHash, storedVersion + 1);
    if (this.isSnapshotDue()) await this.takeSnapshot();
    return sealed;
  }

  /** The rules with a bot that has done its thinking already, on another thread. Its commands are played here like anyone's. */
  private async withTurnChosen(
    content: PinnedContent,
    seed: Seed,
    auto: Command,
    { entropy, teamId }: Cause,
  ): Promise<Ruleset> {
    const { battle, ruleset } = this;
    const turn = { seedHex: seed.revealHex(), entropy, teamId: actingTeam(ruleset, battle, auto, teamId) };
    const claim = { owner: battle.battleId };
    const commands = await this.services.workers.run('chooseTurn', { ruleset, content, battle }, turn, claim);
    return { ...ruleset, bot: (_state, _content, _random, played = 0) => commands[played] as Command };
  }

  private deriveSeed(): Seed | undefined {
    const seed = seedOf(this.services.keyring, this.battle.battleId, this.origin);
    return seed?.hash() === this.battle.seedHash ? seed : undefined;
  }

  private isSnapshotDue(): boolean {
    if (this.hasLostKeys || Date.now() - this.snapshotFailedAt < SNAPSHOT_RETRY_MS) return false;
    const events = this.replay.version - (this.snapshot?.version ?? 0);
    return events >= SNAPSHOT_INTERVAL && this.growth.bytes >= this.growth.wanted;
  }

  private async takeSnapshot(): Promise<void> {
    const { battle, origin } = this.replay;
    const { snapshots } = this.services;
    for (const keyHash of this.keys.keys()) this.olderKeys.add(keyHash);
    const body = snapshots.bodyOf({ battle, origin, keyFilter: this.olderKeys.toString() });
    this.growth.wanted = Buffer.byteLength(body) * LOG_PER_SNAPSHOT;
    if (this.growth.bytes < this.growth.wanted) return;
    try {
      this.hasLostKeys = !(await snapshots.save(battle, body, this.keys, this.snapshot));
    } catch (error) {
      // The events are durable already, and a later append will try again.
      if (!(error instanceof StoreUnavailable)) throw error;
      this.snapshotFailedAt = Date.now();
      return;
    }
    if (this.hasLostKeys) return;
    this.snapshot = { version: battle.version, hash: battle.hash };
    this.growth = { bytes: 0, wanted: 0 };
    this.keys.clear();
  }
}
