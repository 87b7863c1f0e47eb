import { createHash } from 'node:crypto';
import { canonicalJson, checkShape, loadContent, openingOf, Referee, Refusal, Seed } from '@skald/engine';
import type {
  BattleSetup,
  ContentDocument,
  DomainEvent,
  PinnedContent,
  Ruleset,
  Showing,
  Step,
} from '@skald/engine';
import type { EffectKind } from './effect-kinds';
import { Frozen } from './frozen';

/** The fights that a release played under one version of one ruleset. */
export interface Corpus {
  ruleset: string;
  rulesVersion: number;
  /** The content files that the release shipped, by name. */
  shipped: Record<string, string>;
  /** Those of each rulebook. */
  rulebooks?: Record<string, Record<string, string>>;
  contents: {
    rulebook?: string;
    files: Record<string, unknown>;
    document: ContentDocument;
    encounters: Encounter[];
    /** Set-ups that this content forbids. */
    refused?: { name: string; request: object }[];
  }[];
  eventTypes: string[];
  /** Each with the seed of a fight that goes differently without it, or the name of a set-up that only it forbids. */
  effectKinds: (EffectKind & { witness: string })[];
}

export interface Encounter {
  request: object;
  /** What a server adds to the request: the sheets of stored characters. */
  entered?: object;
  setup: BattleSetup;
  fights: Fight[];
}

export interface Fight {
  seed: string;
  commands: { type: string; entropy?: string }[];
  /** The SHA-256 of all its events. */
  digest: string;
  /** A byte of the digest so far after the opening and after each command, which shows where a fight strays. */
  trail: string;
}

export const CORPORA = new Frozen<Corpus[]>('corpus');

/** Files by name, each laid over those before. */
export function loadLayers(ruleset: Ruleset, ...layers: object[]) {
  const filesOf = (layer: object) =>
    Object.entries(layer).map(([path, body]) => ({
      path,
      body: typeof body === 'string' ? body : JSON.stringify(body),
    }));
  return loadContent(ruleset, layers.map(filesOf));
}

export function prepare(ruleset: Ruleset, content: PinnedContent, request: object, entered?: object) {
  const checked = ruleset.schemas.setupRequest.parse(request) as object;
  return ruleset.prepare({ ...checked, ...entered }, content.compiled);
}

const showings = new WeakMap<Referee, Showing[]>();

/** What each audience is shown is frozen with the rules. The form of the state, which `StateRevealed` holds, is not. */
function asFrozen(referee: Referee, events: readonly DomainEvent[]): DomainEvent[] {
  const shown = showings.get(referee)!.splice(0);
  return events.map((event, i) =>
    event.type === 'StateRevealed'
      ? { ...event, data: {} }
      : { ...event, ...(shown[i] && { shown: shown[i].to, commandOf: shown[i].commandOf ?? null }) },
  );
}

export function start(ruleset: Ruleset, content: PinnedContent, setup: BattleSetup, seedText: string) {
  const seed = Seed.fromText(seedText);
  const opening = openingOf({ ruleset, content, setup, seed, practice: true });
  const shown: Showing[] = [];
  const onShown = (showing: Showing) => shown.push(showing);
  const { referee, events } = Referee.start({ ruleset, content: content.compiled, seed, onShown }, opening);
  showings.set(referee, shown);
  // Verification takes BattleStarted as it was recorded, so it is no part of the digest.
  const steps: Step[] = [{ command: { type: 'start' }, events: asFrozen(referee, events.slice(1)) }];
  return { referee, steps };
}

/** Some effects only forbid, so a refusal is part of a fight here, and counts as an event of this type. */
export const REFUSED = 'Refused';

export function attempt(
  ruleset: Ruleset,
  referee: Referee,
  { entropy, ...command }: Fight['commands'][number],
): Step {
  const isWellFormed = command.type === 'abort' || checkShape(ruleset.schemas.command, command).ok;
  const events = isWellFormed ? referee.execute(command, entropy) : new Refusal('invalid-request', '');
  return {
    command,
    events:
      events instanceof Refusal
        ? [{ type: REFUSED, data: { code: events.code } }]
        : asFrozen(referee, events),
  };
}

/** Plays the recorded commands, as verification does. */
export function replay(ruleset: Ruleset, content: PinnedContent, setup: BattleSetup, fight: Fight): Step[] {
  const { referee, steps } = start(ruleset, content, setup, fight.seed);
  return [...steps, ...fight.commands.map((command) => attempt(ruleset, referee, command))];
}

export function digestOf(steps: readonly { events: readonly DomainEvent[] }[]) {
  const hash = createHash('sha256');
  const trail = steps.map(({ events }) =>
    hash.update(canonicalJson(events)).copy().digest('hex').slice(0, 2),
  );
  return { digest: hash.digest('hex'), trail: trail.join('') };
}

/** Where the steps first differ from the recording, if they do. */
export function strayingOf(fight: Fight, steps: readonly Step[]): string | undefined {
  const { digest, trail } = digestOf(steps);
  if (digest === fight.digest) return undefined;
  const at = steps.findIndex((_, i) => !fight.trail.startsWith(trail.slice(0, 2 * i + 2)));
  const { command, events } = steps.at(at)!;
  return `${fight.seed}: command ${at < 0 ? steps.length - 1 : at}, ${JSON.stringify(command)}, now causes ${JSON.stringify(events)}`;
}
