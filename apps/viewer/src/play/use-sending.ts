import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { ConnectionError, SkaldError } from '@skald/client';
import type { BattleClient, Command, RulesetId, SendOptions } from '@skald/client';
import type { BattleState, CommandRecord } from '@skald/engine/rules';
import { useMutation } from '@tanstack/react-query';
import type { UseMutationResult } from '@tanstack/react-query';
import { useRef } from 'react';

/** The client has already tried several times, with pauses, when it gives up. */
const ASK_AGAIN_MS = 1000;

/** A battle at the version that commands are given at. */
export interface Sender<R extends RulesetId> {
  readonly battle: BattleClient<R>;
  readonly state: BattleState;
  readonly version: number;
  readonly recording: {
    readonly isPractice: boolean;
    readonly events: readonly { readonly command?: CommandRecord }[];
  };
}

/** Only `refused` means that the command has not been played, and never will be. */
export type Trouble = Readonly<{ kind: 'unanswered' } | { kind: 'unknown' | 'refused'; error: Error }>;

export interface Sending<R extends RulesetId> {
  readonly isBusy: boolean;
  /** The version that the last command's answer brought the battle to. */
  readonly answered: number;
  readonly trouble: Trouble | undefined;
  readonly send: (command: Command<R>) => void;
  /** Sends the last command again under its key, to learn what became of it. */
  readonly askAgain: () => void;
  readonly forgetTrouble: () => void;
}

/** However often it is sent, its key has it played once, and fetches the answer that it got. */
interface Submission<R extends RulesetId> {
  readonly command: Command<R>;
  readonly version: number;
  readonly options: SendOptions;
}

/** In a turn that several teams have a part in, the others move the version on while this one decides. */
export function sharedTurnOf(state: BattleState): number | undefined {
  return state.waitingFor && state.status === 'active' ? state.turn : undefined;
}

/** Sends commands, and finds out what became of one whose answer is lost: from the log, or by asking again. */
export function useSending<R extends RulesetId>(sender: Sender<R>): Sending<R> {
  const { battle, state, version, recording } = sender;
  const isLogged = ({ command, options: { expectedVersion } }: Submission<R>): boolean =>
    expectedVersion !== undefined && isRecordOf(command, recording.events[expectedVersion]?.command);

  // Two presses can both come before the next render.
  const latest = useRef<Submission<R>>(undefined);
  const sending = useMutation({
    async mutationFn(submission: Submission<R>): Promise<number> {
      if (isLogged(submission)) return submission.version + 1;
      return (await battle.send(submission.command, submission.options)).version;
    },
    retry: (_, error) => error instanceof ConnectionError,
    retryDelay: ASK_AGAIN_MS,
    onError(_, submission) {
      if (latest.current === submission) latest.current = undefined;
    },
  });
  const sent = sending.variables;
  const answered = sending.data ?? 0;
  const isOpen = sent !== undefined && !isLogged(sent);
  // A command's answer may come before its events have been shown.
  const isBusy = (sending.isPending && isOpen) || answered > version;

  function submit(submission: Submission<R>): void {
    if (isBusy || latest.current?.version === submission.version) return;
    latest.current = submission;
    sending.mutate(submission);
  }

  return {
    isBusy,
    answered,
    trouble: isOpen ? troubleOf(sending, sent, sender) : undefined,
    askAgain: () => sent && submit(sent),
    send(command) {
      const expectedTurn = sharedTurnOf(state);
      const options = {
        ...(expectedTurn === undefined ? { expectedVersion: version } : { expectedTurn }),
        idempotencyKey: randomHex(),
        // With entropy, a practice battle would stop repeating.
        entropy: !recording.isPractice && randomHex(),
      };
      submit({ command, version, options });
    },
    forgetTrouble() {
      if (sending.isError) sending.reset();
    },
  };
}

/** A failure is told of until the battle has moved on from where it happened, which in a shared turn is that whole turn. */
function troubleOf<R extends RulesetId>(
  { error, isPending, failureCount }: Pick<UseMutationResult, 'error' | 'isPending' | 'failureCount'>,
  { version: sentAt, options: { expectedTurn } }: Submission<R>,
  { version, state }: Sender<R>,
): Trouble | undefined {
  if (!error) return isPending && failureCount > 0 ? { kind: 'unanswered' } : undefined;
  const answer = error instanceof SkaldError ? error : undefined;
  const hasMovedOn =
    expectedTurn === undefined
      ? version > (answer?.currentVersion ?? sentAt)
      : sharedTurnOf(state) !== expectedTurn;
  if (hasMovedOn) return undefined;
  const isVerdict = answer && !answer.mayHaveTakenEffect && answer.code !== 'unexpected-reply';
  return { kind: isVerdict ? 'refused' : 'unknown', error };
}

/** Whoever sent it: if the same order was given from another tab, it has gone through all the same. */
function isRecordOf(command: { readonly type: string }, record: CommandRecord | undefined): boolean {
  if (record?.sender !== 'team' && record?.sender !== 'operator') return false;
  return command.type === 'auto' ? record.auto === true : isPartOf(command, record.body);
}

/** The server adds a command's defaults to its record, and puts its fields in another order. */
function isPartOf(part: unknown, whole: unknown): boolean {
  if (!(part instanceof Object && whole instanceof Object)) return part === undefined || part === whole;
  if (Array.isArray(part) && part.length !== Object.keys(whole).length) return false;
  return Object.entries(part).every(([name, value]) => isPartOf(value, Reflect.get(whole, name)));
}

/** `randomUUID` is missing from a page served over plain HTTP. */
function randomHex(): string {
  return bytesToHex(randomBytes(16));
}
