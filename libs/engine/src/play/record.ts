import { Seed } from '../dice/seed';
import { seal } from '../log/chain';
import type { ChainHead, SealedEvent } from '../log/chain';
import type { SigningKey } from '../log/signature';
import { battleOf, moveTo, noteSeed } from '../replay/battle';
import type { Battle } from '../replay/battle';
import { extended, NO_HASH, Refusal } from '../rules';
import type { Command, CommandRecord } from '../rules';
import { actingTeam } from './admission';
import { openingOf } from './opening';
import type { BattlePlan } from './opening';
import { Referee } from './referee';
import type { Step, PlayContext } from './referee';

/** Who sent a command, and when. */
export interface Sending extends Omit<CommandRecord, 'body'> {
  readonly at: string;
}

/** Starts a battle, and puts its opening events in their envelopes. */
export function recordOpening(
  plan: BattlePlan,
  battleId: string,
  sending: Sending,
  key: SigningKey,
): { battle: Battle; sealed: SealedEvent[] } {
  const opening = openingOf(plan);
  const { referee, events } = Referee.start(extended(plan, { content: plan.content.compiled }), opening);
  const head = { battleId, version: 0, hash: NO_HASH };
  const battle = battleOf(extended(head, { at: sending.at }), opening, referee.position);
  const steps = [{ command: { type: 'start' }, events }];
  return {
    battle,
    sealed: sealSteps(battle, extended(head, { turn: 0 }), steps, sending, { key, seed: plan.seed }),
  };
}

/**
 * Plays a command on a battle, in place, and puts its events in their envelopes. With `auto` the bot plays the rest of
 * a team's turn. `key` signs from the end on.
 */
export function recordCommand(
  context: PlayContext,
  battle: Battle,
  command: Command,
  sending: Sending,
  key: SigningKey,
): SealedEvent[] | Refusal {
  const { battleId, version, hash, state } = battle;
  const before = { battleId, version, hash, turn: state.turn };
  const referee = new Referee(context, battle);
  const seals = {
    key,
    seed: battle.revealedSeed === undefined ? context.seed : Seed.fromHex(battle.revealedSeed),
  };
  if (command.type === 'auto') {
    const teamId = actingTeam(context.ruleset, battle, command, sending.teamId);
    return sealSteps(battle, before, referee.playTurn(sending.entropy, teamId), sending, seals);
  }
  const events = referee.execute(command, sending.entropy);
  return events instanceof Refusal
    ? events
    : sealSteps(battle, before, [{ command, events }], sending, seals);
}

/** Of several commands that one request caused, only the first has the request's entropy and key. */
export function recordOf(body: Command, sending: Sending, isFirst = true): CommandRecord {
  const record: CommandRecord = { sender: sending.sender, body };
  if (sending.teamId !== undefined) record.teamId = sending.teamId;
  if (sending.auto) record.auto = true;
  if (isFirst && sending.entropy !== undefined) record.entropy = sending.entropy;
  if (isFirst && sending.keyHash !== undefined) record.keyHash = sending.keyHash;
  return record;
}

function sealSteps(
  battle: Battle,
  before: ChainHead & { readonly turn: number },
  steps: readonly Step[],
  sending: Sending,
  { key, seed }: { key: SigningKey; seed: Seed },
): SealedEvent[] {
  const { at } = sending;
  const signed =
    battle.state.status === 'ended' ? steps.reduce((sum, { events }) => sum + events.length, 0) : 0;
  const sealed: SealedEvent[] = [];
  let head: ChainHead = before;
  for (const step of steps) {
    let command: CommandRecord | undefined = recordOf(step.command, sending, sealed.length === 0);
    for (const { type, data } of step.events) {
      const salt = battle.hasSecrets && seed.saltOf(head.version + 1);
      if (salt) noteSeed(battle, { type, data });
      const event = seal(
        head,
        { type, data, at, command, salt },
        sealed.length + 1 === signed ? key : undefined,
      );
      sealed.push(event);
      [head, command] = [event, undefined];
    }
  }
  moveTo(battle, before.turn, { version: head.version, hash: head.hash, at });
  return sealed;
}
