import { isOperatorCommand } from '../play/admission';
import { advance, openBattle, openingIn } from '../replay/battle';
import type { Battle } from '../replay/battle';
import { deadlineOf, isAwaited, isBot, lootDeadlineOf } from '../replay/deadlines';
import type { Rulesets } from '../replay/rulesets';
import type { CommandRecord, Envelope, Ruleset } from '../rules';
import { flawInShape } from './event-shape';
import { failed, skipped } from './verification';
import type { Check } from './verification';

/** What each sender's record may hold beside the command. `entropy` steers the dice, so only a request has any. */
const FIELDS_OF_SENDER = {
  team: ['teamId', 'auto', 'entropy', 'keyHash'],
  operator: ['auto', 'entropy', 'keyHash'],
  bot: [],
  timer: [],
} satisfies Record<CommandRecord['sender'], (keyof CommandRecord)[]>;

const NEEDS = 'it needs the seed and the content';

const COMMAND_OF_EVENT = new Map([
  ['BattleStarted', 'start'],
  ['BattleForked', 'fork'],
]);

/**
 * Why the sender of this event's command was not entitled to it, worded to follow "event 7". `battle` is as
 * it stood before the command, or for the first event as it opens.
 */
export function flawInSender(ruleset: Ruleset, battle: Battle, envelope: Envelope): string | undefined {
  const { command } = envelope;
  const flaw = command && flawInRecord(ruleset, battle, envelope, command);
  return flaw && `has a command from the ${command.sender}, but ${flaw}`;
}

/** Checks the senders of a log whose seed is still secret. That takes no dice, so it folds the events as they are. */
export class SenderCheck {
  private battle: Battle | undefined;
  private verdict: Check | undefined;

  /** `view` is set for a log that holds only what one audience was shown. */
  constructor(
    private readonly rulesets: Rulesets,
    private readonly view?: string,
  ) {}

  push(envelope: Envelope): void {
    try {
      this.verdict ??= this.fold(envelope);
    } catch {
      this.verdict = unfoldable(envelope);
    }
  }

  result(): Check {
    const needs =
      this.view === undefined
        ? NEEDS
        : `it needs the whole log, and this has only what ${this.view} was shown, which it does not prove`;
    return this.verdict ?? skipped('re-execution', needs);
  }

  private fold(envelope: Envelope): Check | undefined {
    const { version } = envelope;
    const ruleset = this.rulesets.pinnedBy(this.battle ?? openingIn(envelope));
    if (flawInShape(ruleset, envelope) !== undefined) return unfoldable(envelope);
    this.battle ??= openBattle(ruleset, envelope);
    const flaw = flawInSender(ruleset, this.battle, envelope);
    if (flaw !== undefined) return failed('re-execution', { version, detail: `event ${version} ${flaw}` });
    if (version > 1) advance(ruleset, this.battle, envelope);
    return undefined;
  }
}

function unfoldable({ version }: Envelope): Check {
  return skipped(
    're-execution',
    `${NEEDS}; event ${version} cannot be folded, so no later sender was checked`,
  );
}

function flawInRecord(
  ruleset: Ruleset,
  battle: Battle,
  envelope: Envelope,
  command: CommandRecord,
): string | undefined {
  const { sender, body } = command;
  const allowed: readonly string[] = FIELDS_OF_SENDER[sender];
  const beginning = COMMAND_OF_EVENT.get(envelope.type);
  if (beginning !== undefined && body.type !== beginning) {
    return `it should be ${beginning}, not ${body.type}`;
  }
  const closesAt = sender === 'timer' && body.type === 'abort' ? lootDeadlineOf(battle) : null;
  if (sender !== 'operator' && closesAt === null && (beginning !== undefined || body.type === 'abort')) {
    return `only the operator may ${body.type} a battle`;
  }
  if (sender !== 'operator' && closesAt === null && isOperatorCommand(ruleset, body)) {
    return `only the operator may send ${body.type}`;
  }
  const stray = FIELDS_OF_SENDER.team.find(
    (field) => command[field] !== undefined && !allowed.includes(field),
  );
  if (closesAt !== null && Date.parse(envelope.at) < closesAt) {
    return `the loot could be collected until ${new Date(closesAt).toISOString()}`;
  }
  const isActing = sender !== 'operator' && closesAt === null;
  const flaw = isActing ? flawInActing(ruleset, battle, command, envelope.at) : undefined;
  return flaw ?? (stray && `the ${sender} sends no ${stray}`);
}

function flawInActing(
  ruleset: Ruleset,
  battle: Battle,
  { sender, teamId, body }: CommandRecord,
  at: string,
): string | undefined {
  const { state, teams } = battle;
  const actingTeamId = ruleset.teamOf(state, body);
  if (sender === 'team') {
    if (actingTeamId !== teamId) return `${String(teamId)} cannot command another team`;
    const hasSeat = teams.some(({ id, controller }) => id === teamId && controller === 'client');
    return hasSeat ? undefined : `no client controls ${String(teamId)}`;
  }
  if (sender === 'timer' && battle.turnTimeoutSeconds === null) return 'the battle has no turn timer';
  if (!isAwaited(battle, actingTeamId)) return `it is not the turn of ${String(actingTeamId)}`;
  if (sender === 'bot') {
    return isBot(battle, actingTeamId) ? undefined : `a client controls ${String(actingTeamId)}`;
  }
  const deadline = deadlineOf(battle, actingTeamId);
  if (deadline === null) return `the bot controls ${String(actingTeamId)}, so it has no deadline`;
  return Date.parse(at) >= deadline ? undefined : `the turn had until ${new Date(deadline).toISOString()}`;
}
