import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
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
} from '@skald/engine';
import type { BattleSetup, Command, Dice, PinnedContent, Ruleset } from '@skald/engine';
import { loadShipped } from '@skald/engine/testing';
import { ROOT } from '../support/skald';
import { attempt, digestOf, REFUSED, replay, start, strayingOf } from './corpus';
import type { Corpus, Fight } from './corpus';
import { INTERVENTIONS, PROGRAMMES } from './corpus-encounters';
import { EFFECT_KINDS, without } from './effect-kinds';

const diceFor = (text: string) => new CommittedDice(Seed.fromText(text), 'bot', 0, 'corpus');

/** Optional fields of commands, which no listed action has. */
const VARIATIONS = [
  ...['n', 'e', 'sw'].map((direction) => ({ direction })),
  ...['ap', 'hit'].map((versatile) => ({ versatile })),
  { retreatTo: null },
  { weapons: ['w1'] },
  { modelId: 'm1' },
];

/** A command like a listed one, with its points moved a little, or another target or field. It may be illegal. */
function varied(dice: Dice, command: Command, state: object): Command {
  const fighters: { id: string }[] = state['combatants'] ?? state['units'];
  if ('targetId' in command && dice.roll(2) === 1) {
    return { ...command, targetId: pick(dice, fighters).id } as Command;
  }
  if (dice.roll(2) === 1) return { ...command, ...pick(dice, VARIATIONS) };
  return JSON.parse(JSON.stringify(command), (key, value) =>
    key === 'x' || key === 'y' ? Math.round((value + dice.roll(3) - 2) * 10) / 10 : value,
  );
}

/** Now and then one of the operator's commands, which no list of actions has. */
function intervention(ruleset: Ruleset, dice: Dice, setup: BattleSetup): Command[] {
  const make = INTERVENTIONS[ruleset.id];
  return make && dice.roll(30) === 1 ? [make(dice, setup)] : [];
}

function play(ruleset: Ruleset, content: PinnedContent, setup: BattleSetup, seed: string, byBots: boolean) {
  const dice = diceFor(seed);
  const { referee, steps } = start(ruleset, content, setup, seed);
  const { position } = referee;
  const { state } = position;
  const teamIds = setup.teams.map(({ id }) => id);
  const candidates = (): Command[] => {
    const isActive = state.status === 'active';
    if (isActive && (byBots || dice.roll(3) === 1)) {
      return [ruleset.bot(stateSeenBy(position, state.activeTeamId!), content.compiled, dice)];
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
    const guess = checkShape(ruleset.schemas.command, varied(dice, action, state));
    const conceding = dice.roll(500) === 1 ? [{ type: 'concede', teamId: pick(dice, setup.teams).id }] : [];
    return [...conceding, ...intervention(ruleset, dice, setup), ...(guess.ok ? [guess.value] : []), action];
  };

  const commands: Fight['commands'] = [];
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

export function recordCorpus(ruleset: Ruleset): Corpus {
  const { id, rulesVersion, schemas } = ruleset;
  let count = 0;
  const recorded = PROGRAMMES[id](ruleset, diceFor(id)).map(({ files, setups }) => {
    const content = loadShipped(ruleset, files).content!;
    const encounters = setups.flatMap(({ request, entered, fights }) => {
      const setup = ruleset.prepare(
        { ...(schemas.setupRequest.parse(request) as object), ...entered },
        content.compiled,
      );
      if (setup instanceof Refusal) return [];
      const played = Array.from({ length: fights }, (_, i) =>
        play(ruleset, content, setup, `${id}-${++count}-${i % 2 ? 'random' : 'bots'}`, i % 2 === 0),
      );
      return { request, entered, setup, fights: played };
    });
    return { files, content, encounters };
  });

  const effectKinds = EFFECT_KINDS[id](ruleset).map((kind) => {
    for (const { content, encounters } of recorded) {
      const lacking = without(ruleset, content, kind);
      for (const { setup, fights } of lacking ? encounters : []) {
        const witness = fights.find((fight) => strayingOf(fight, replay(ruleset, lacking!, setup, fight)));
        if (witness) return { ...kind, witness: witness.seed };
      }
    }
    return { ...kind, witness: '' };
  });
  const unplayed = effectKinds.filter(({ witness }) => !witness);
  if (unplayed.length > 0) throw new Error(`Add encounters that play ${JSON.stringify(unplayed)}`);

  const folder = join(ROOT, 'config', id);
  return {
    ruleset: id,
    rulesVersion,
    shipped: Object.fromEntries(
      readdirSync(folder)
        .filter((name) => name.endsWith('.json'))
        .map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
    ),
    contents: recorded.map(({ content: { document }, ...rest }) => ({ ...rest, document })),
    eventTypes: [...lifecycleEventSchema.options, ...schemas.event.options]
      .map(typeOfOption)
      .filter((type) => !['BattleStarted', 'BattleForked', 'Concealed'].includes(type))
      .filter((type) => type !== 'StateRevealed' || ruleset.show),
    effectKinds,
  };
}
