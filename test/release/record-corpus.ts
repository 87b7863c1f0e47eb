import {
  checkShape,
  CommittedDice,
  legalActions,
  lifecycleEventSchema,
  pick,
  Refusal,
  Seed,
  stateSeenBy,
  typeOfOption,
  waitingFor,
} from '@skald/engine';
import type { BattleSetup, Command, Dice, PinnedContent, Ruleset, ShippedWith } from '@skald/engine';
import { attempt, digestOf, loadLayers, prepare, REFUSED, start } from './corpus';
import type { Corpus, Fight } from './corpus';
import { interruptions, varied } from './corpus-commands';
import { PROGRAMMES, SEARCHES } from './corpus-encounters';
import { EFFECT_KINDS } from './effect-kinds';
import type { EffectKind } from './effect-kinds';
import { RECORDED_GAMES } from './own-games';
import type { Programme } from './programme';
import { narrowedTo, witnessOf } from './witnesses';
import type { Played } from './witnesses';

const SEARCH_DRAWS = 100;

/** The events that Skald gives every game, and that these never cause. Between them they cause all. */
const ASKING = ['TeamsAsked', 'TurnResumed'];
const IN_TURN = [...ASKING, 'SharedTurnStarted', 'TeamDecided', 'TeamEliminated'];
const NEVER_CAUSED: Partial<Record<string, string[]>> = {
  'tic-tac-toe': IN_TURN,
  stalemate: [...IN_TURN, 'TeamConceded'],
  'card-duel': [...ASKING, 'TurnStarted', 'TeamEliminated'],
};

const diceFor = (text: string): Dice => new CommittedDice(Seed.fromText(text), 'bot', 0, 'corpus');

function play(
  ruleset: Ruleset,
  content: PinnedContent,
  setup: BattleSetup,
  seed: string,
  byBots: boolean,
  script: Command[],
) {
  const dice = diceFor(seed);
  const { referee, steps } = start(ruleset, content, setup, seed);
  const { position } = referee;
  const { state } = position;
  const teamIds = setup.teams.map(({ id }) => id);
  const candidates = (): Command[] => {
    const isActive = state.status === 'active';
    if (isActive && (byBots || dice.roll(3) === 1)) {
      const teamId = pick(dice, waitingFor(state));
      return [ruleset.bot(stateSeenBy(position, teamId), content.compiled, dice, 0, teamId)];
    }
    if (dice.roll(isActive ? 1500 : 5) === 1) return [{ type: 'abort' }];
    const { actions } = legalActions(ruleset, content.compiled, position, teamIds);
    const types = [...new Set(actions.map(({ type }) => type))];
    // Seldom, or few fights would last.
    const lasting = types.filter((type) => !['concede', 'flee'].includes(type) || dice.roll(50) === 1);
    const type = pick(dice, lasting.length > 0 ? lasting : types);
    const action = pick(
      dice,
      actions.filter((listed) => listed.type === type),
    );
    const fits = (command: Command) => checkShape(ruleset.schemas.command, command).ok;
    const guess = checkShape(ruleset.schemas.command, varied(dice, action, state, fits));
    return [...interruptions(ruleset.id, dice, state), ...(guess.ok ? [guess.value] : []), action];
  };

  const commands: Fight['commands'] = [...script];
  steps.push(...script.map((command) => attempt(ruleset, referee, command)));
  while (!state.closed) {
    const entropy = dice.roll(40) === 1 ? `entropy ${steps.length}` : undefined;
    const isPlayed = candidates().some((candidate) => {
      const command = { ...candidate, entropy };
      const step = attempt(ruleset, referee, command);
      commands.push(command);
      steps.push(step);
      return step.events[0].type !== REFUSED;
    });
    if (!isPlayed) throw new Error(`${seed} is stuck`);
  }
  return { seed, commands, ...digestOf(steps) };
}

const asText = (files: object = {}): Record<string, string> =>
  Object.fromEntries(
    Object.entries(files).map(([name, body]) => [
      name,
      typeof body === 'string' ? body : JSON.stringify(body),
    ]),
  );

function recordCorpus(ruleset: Ruleset, game: ShippedWith): Corpus {
  const { id, rulesVersion, schemas } = ruleset;
  const shipped = asText(game.content);
  const rulebooks = Object.fromEntries(
    (game.rulebooks ?? []).map(({ id, content }) => [id, asText(content)]),
  );
  const dice = diceFor(id);
  let count = 0;
  const record = ({ rulebook, files, setups, refused }: Programme): Played => {
    const content = loadLayers(ruleset, rulebook ? rulebooks[rulebook] : shipped, files).content!;
    const encounters = setups.flatMap(({ request, entered, script = [], fights }) => {
      const setup = prepare(ruleset, content, request, entered);
      if (setup instanceof Refusal) return [];
      const played = Array.from({ length: fights }, (_, i) =>
        play(ruleset, content, setup, `${id}-${++count}-${i % 2 ? 'random' : 'bots'}`, i % 2 === 0, script),
      );
      return { request, entered, setup, fights: played };
    });
    const named = refused?.map((request) => ({ name: `${id}-${++count}-refused`, request }));
    return { rulebook, files, content, encounters, refused: named };
  };
  const recorded = PROGRAMMES[id](ruleset, dice).map(record);

  const findWitness = (kind: EffectKind): string => {
    for (const played of recorded) {
      const witness = witnessOf(ruleset, played, kind);
      if (witness) return witness;
    }
    const search = SEARCHES[id];
    for (let draw = 0; search && draw < SEARCH_DRAWS; draw++) {
      const played = record(search(kind, dice));
      const witness = witnessOf(ruleset, played, kind);
      if (!witness) continue;
      recorded.push(narrowedTo(witness, played));
      return witness;
    }
    return '';
  };
  const effectKinds = (EFFECT_KINDS[id]?.(ruleset) ?? []).map((kind) => ({
    ...kind,
    witness: findWitness(kind),
  }));
  const unplayed = effectKinds.filter(({ witness }) => !witness);
  if (unplayed.length > 0) {
    throw new Error(`Add encounters of ${id} ${rulesVersion} that play ${JSON.stringify(unplayed)}`);
  }

  const eventTypes = [...lifecycleEventSchema.options, ...schemas.event.options]
    .map(typeOfOption)
    .filter(
      (type) => !['BattleStarted', 'BattleForked', 'Concealed', ...(NEVER_CAUSED[id] ?? [])].includes(type),
    )
    .filter((type) => type !== 'StateRevealed' || ruleset.show);
  const contents = recorded.map(({ content: { document }, ...rest }) => ({ ...rest, document }));
  return { ruleset: id, rulesVersion, shipped, rulebooks, contents, eventTypes, effectKinds };
}

/** One for each version of each game, since an old version gains what only new content turns on. */
export function recordCorpora(): Corpus[] {
  return RECORDED_GAMES.games.flatMap((game) => game.versions.map((ruleset) => recordCorpus(ruleset, game)));
}
