import { noteWaits, stateSeenBy } from '../play/position';
import type { BattlePosition } from '../play/position';
import { evolve, isLifecycleEvent } from '../rules';
import type {
  Audience,
  BattleFork,
  BattleOpening,
  BattleSetup,
  DomainEvent,
  Envelope,
  Ruleset,
} from '../rules';
import { openingPosition, showEvent, showOpening, teamBehind } from '../secrets/views';
import type { Showing } from '../secrets/views';

/** All that folding a battle's log up to some version gives. Plain JSON, so it is its own snapshot. */
export interface Battle extends BattlePosition {
  readonly battleId: string;
  readonly ruleset: string;
  readonly rulesVersion: number;
  readonly contentHash: string;
  readonly metadata: Readonly<Record<string, string>>;
  readonly teams: BattleSetup['teams'];
  practice: boolean;
  seedHash: string;
  fork: BattleFork | null;
  turnTimeoutSeconds: number | null;
  turnStartedAt: string;
  lootTimeoutSeconds: number | null;
  endedAt: string | null;
  hash: string;
  /** Once a battle with secrets has ended. Its later envelopes still take their salts from it. */
  revealedSeed?: string;
  /** Set when `state` is what this audience knows. */
  readonly audience?: Audience;
}

export function openingIn(first: Envelope): BattleOpening {
  if (!isLifecycleEvent(first) || first.type !== 'BattleStarted') {
    throw new Error(`a battle starts with BattleStarted, not ${first.type}`);
  }
  return first.data;
}

/** The battle just after its first event. From an audience's envelopes it folds to that audience's state. */
export function openBattle(ruleset: Ruleset, first: Envelope): Battle {
  const opening = openingIn(first);
  const position = first.redacted
    ? { version: 1, entropy: '', state: ruleset.initialState(opening.setup) }
    : openingPosition(ruleset, opening);
  return battleOf(first, opening, position);
}

/** Who is shown what of the first event, given the battle that it has opened. */
export function showFirst(ruleset: Ruleset, { views, state }: Battle, first: Envelope): Showing | undefined {
  return views && showOpening(ruleset, openingIn(first), state);
}

export function battleOf(
  { battleId, hash, at }: Pick<Envelope, 'battleId' | 'hash' | 'at'>,
  {
    ruleset,
    rulesVersion,
    contentHash,
    metadata,
    practice,
    seedHash,
    turnTimeoutSeconds,
    lootTimeoutSeconds,
    setup,
  }: BattleOpening,
  position: BattlePosition,
): Battle {
  stampWaits(position, at);
  return {
    battleId,
    ruleset,
    rulesVersion,
    contentHash,
    metadata,
    teams: setup.teams.map(({ id, controller }) => ({ id, controller })),
    practice,
    seedHash,
    fork: null,
    turnTimeoutSeconds: turnTimeoutSeconds ?? null,
    turnStartedAt: at,
    lootTimeoutSeconds: lootTimeoutSeconds ?? null,
    endedAt: position.state.status === 'ended' ? at : null,
    hash,
    ...position,
  };
}

/** Moves a battle on by its next event, in place. While there are secrets, it returns who is shown what of that. */
export function advance(ruleset: Ruleset, battle: Battle, envelope: Envelope): Showing | undefined {
  if (battle.hasSecrets) return advanceWithSecrets(ruleset, battle, envelope);
  fold(ruleset, battle, envelope);
  return undefined;
}

function advanceWithSecrets(ruleset: Ruleset, battle: Battle, envelope: Envelope): Showing | undefined {
  const { type, data, command } = envelope;
  const { state, views } = battle;
  if (views && type === 'StateRevealed') {
    delete battle.views;
    // The whole state needs no revealing, and may have fields that it lacked when the event was written.
    fold(ruleset, battle, { ...envelope, data: {} });
    return undefined;
  }
  const commandOf = views && command && teamBehind(ruleset, state, command.body);
  fold(ruleset, battle, envelope);
  noteSeed(battle, envelope);
  return views && { to: showEvent(ruleset, state, views, { type, data }), commandOf };
}

function fold(ruleset: Ruleset, battle: Battle, envelope: Envelope): void {
  const { state } = battle;
  const { turn } = state;
  evolve(ruleset, state, envelope);
  noteWaits(battle, turn);
  moveTo(battle, turn, envelope);
  if (envelope.command?.entropy !== undefined) battle.entropy = envelope.command.entropy;
  if (envelope.type === 'BattleForked') branch(battle, envelope.data as BattleFork);
}

/** For a battle with secrets. */
export function noteSeed(battle: Battle, event: DomainEvent): void {
  if (isLifecycleEvent(event) && event.type === 'BattleEnded') {
    battle.revealedSeed = event.data.seed;
  }
}

/** A battle with nothing in it that an audience has not been shown. It shares its state with the whole. */
export function seenBy(battle: Battle, audience: Audience): Battle {
  const { views, ...shared } = battle;
  return { ...shared, entropy: '', state: stateSeenBy(battle, audience), audience };
}

/** Puts a battle at the envelope that its state has just reached, whether by folding or by play. */
export function moveTo(
  battle: Battle,
  turnBefore: number,
  { version, hash, at }: Pick<Envelope, 'version' | 'hash' | 'at'>,
): void {
  battle.version = version;
  battle.hash = hash;
  if (battle.state.turn !== turnBefore) battle.turnStartedAt = at;
  if (battle.state.status === 'ended') battle.endedAt ??= at;
  if (battle.waits) stampWaits(battle, at);
}

function stampWaits({ waits }: BattlePosition, at: string): void {
  if (waits) for (const wait of waits.teams) wait.since ??= at;
}

function branch(battle: Battle, fork: BattleFork): void {
  battle.fork = fork;
  battle.practice = true;
  battle.seedHash = fork.seedHash;
  battle.entropy = '';
  // A fork is for trying things out at leisure, so it has no clock.
  battle.turnTimeoutSeconds = null;
  battle.lootTimeoutSeconds = null;
}
