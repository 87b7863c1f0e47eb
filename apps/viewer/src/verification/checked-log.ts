import type { BattleEvent, State, Verification } from '@skald/client';
import type { BattleExport, Definitions, Line, Subject, Trust } from '@skald/engine';
import type { BattleOpening, Envelope } from '@skald/engine/rules';
import { releaseProxy } from 'comlink';
import type { Remote } from 'comlink';
import type { Recording } from '../replay/recording';
import type { Source } from './source';
import { verifier } from './verifier';
import type { LogChecker, Taken } from './worker';

/** A battle's events, which pass through the verifier on their way to the recording. Call one method at a time. */
export class CheckedLog {
  recording: Recording | undefined;
  /** The content, once it has been found to be what the battle pins. */
  definitions: Definitions | undefined;
  rejected: Taken['rejected'];

  private checker: Promise<Remote<LogChecker>>;

  constructor(
    private readonly source: Source,
    { content, view }: BattleExport,
    private readonly recordingOf: (opening: BattleOpening) => Recording,
  ) {
    this.checker = this.open({ content, view });
  }

  get version(): number {
    return this.recording?.version ?? 0;
  }

  /** From the end on, each append closes with a signature, and the rest of one may still be on its way. */
  get isMidAppend(): boolean {
    const { recording, rejected } = this;
    return !rejected && recording?.hasEnded === true && !recording.events.at(-1)?.signature;
  }

  async take(events: readonly unknown[]): Promise<void> {
    const taken = await (await this.checker).push(events);
    this.record(taken);
    if (taken.needsWhole && !taken.rejected && this.source.whole) {
      await this.reveal(await this.source.whole());
    }
  }

  async verdict(trust: Trust): Promise<Verification> {
    return (await this.checker).verdict(trust, this.source.battle === undefined);
  }

  async close(): Promise<void> {
    (await this.checker)[releaseProxy]();
  }

  /** Goes over to the whole log, and holds it to what this view was shown. */
  private async reveal({ content, events }: BattleExport): Promise<void> {
    const seen = { view: this.source.view ?? '', events: this.recording?.events ?? [] };
    await this.close();
    this.checker = this.open({ content, seen });
    const taken = await (await this.checker).push(events);
    this.recording?.noteCommands(taken.lines.map(({ envelope }) => envelope));
    this.record({ ...taken, lines: taken.lines.slice(this.version) });
  }

  private open(subject: Subject): Promise<Remote<LogChecker>> {
    return verifier.open({ ...subject, battleId: this.source.battle?.id });
  }

  private record({ lines, definitions, rejected }: Taken): void {
    this.definitions ??= definitions;
    this.rejected = rejected;
    for (const line of lines) this.recordLine(line);
  }

  private recordLine({ envelope, prose, revealed }: Line): void {
    this.recording ??= this.recordingOf((envelope as Envelope<{ type: string; data: BattleOpening }>).data);
    this.recording.push(envelope as BattleEvent, revealed as State | undefined);
    if (prose !== undefined) this.recording.prose.push(prose);
  }
}
