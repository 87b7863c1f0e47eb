import type { BattlePosition } from '../play/referee';
import { evolve, isLifecycleEvent } from '../rules';
import type { BattleFork, BattleOpening, BattleSetup, BattleState, Envelope, Ruleset } from '../rules';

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
}

export function openingIn(first: Envelope): BattleOpening {
  if (!isLifecycleEvent(first) || first.type !== 'BattleStarted') {
    throw new Error(`a battle starts with BattleStarted, not ${first.type}`);
  }
  return first.data;
}

/** The battle just after its first event. */
export function openBattle(ruleset: Ruleset, first: Envelope): Battle {
  const opening = openingIn(first);
  return battleOf(first, opening, ruleset.initialState(opening.setup));
}

export function battleOf(
  { battleId, version, hash, at }: Pick<Envelope, 'battleId' | 'version' | 'hash' | 'at'>,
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
  state: BattleState,
): Battle {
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
    endedAt: state.status === 'ended' ? at : null,
    hash,
    version,
    entropy: '',
    state,
  };
}

/** Moves a battle on by its next event, in place. */
export function advance(ruleset: Ruleset, battle: Battle, envelope: Envelope): void {
  const { turn } = battle.state;
  evolve(ruleset, battle.state, envelope);
  moveTo(battle, turn, envelope);
  if (envelope.command?.entropy !== undefined) battle.entropy = envelope.command.entropy;
  if (envelope.type === 'BattleForked') branch(battle, envelope.data as BattleFork);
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

export function isBotsTurn({ state, teams }: Battle): boolean {
  return teams.some(({ id, controller }) => id === state.activeTeamId && controller === 'bot');
}

/** When the turn will be played for its client, in milliseconds since 1970. */
export function turnDeadlineOf(battle: Battle): number | null {
  if (battle.turnTimeoutSeconds === null || battle.state.status !== 'active' || isBotsTurn(battle)) {
    return null;
  }
  return Date.parse(battle.turnStartedAt) + Math.round(battle.turnTimeoutSeconds * 1000);
}

/** When a battle that has ended will be closed, whatever is left to collect. */
export function lootDeadlineOf({ lootTimeoutSeconds, endedAt, state }: Battle): number | null {
  if (lootTimeoutSeconds === null || endedAt === null || state.closed) return null;
  return Date.parse(endedAt) + Math.round(lootTimeoutSeconds * 1000);
}
