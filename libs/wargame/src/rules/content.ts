import type { ContentFormat, ContentPlace, ContentReport } from '@skald/engine/rules';
import { GIFTS, spellSchema } from '../spells/spell';
import type { Spell } from '../spells/spell';
import { coreOf, reportBadSettings, settingSchema } from './core';
import type { Setting } from './core';
import { comesUp, ruleDefinitionSchema } from './rule-definition';
import type { RuleDefinition } from './rule-definition';
import { nameKey } from './rule-name';
import { Rulebook } from './rulebook';
import { PHASES_OF_STEP } from './vocabulary';

export type WargameDefinitions = Readonly<{
  rules: readonly RuleDefinition[];
  spells: readonly Spell[];
  core?: readonly Setting[];
}>;

export interface WargameContent {
  readonly rulebook: Rulebook;
  readonly spells: ReadonlyMap<string, Spell>;
  readonly standardSpells: readonly Spell[];
}

export const contentFormat: ContentFormat<WargameDefinitions, WargameContent> = {
  version: 1,
  kinds: {
    rules: { files: ['rules.json', 'extra-rules.json'], idField: 'id', entry: ruleDefinitionSchema },
    spells: { files: ['spells.json'], idField: 'id', entry: spellSchema },
    core: { files: ['core.json'], idField: 'id', entry: settingSchema, mapValueField: 'value' },
  },

  resolve({ rules, spells, core = [] }, report) {
    reportBadSettings(core, report);
    reportSharedNames(rules, report);
    reportIdleEffects(rules, report);
    const rulebook = new Rulebook(rules, coreOf([]));
    const isDefined = (name: string, place: ContentPlace, consequence = 'it is left out'): boolean => {
      if (rulebook.find(name)) return true;
      report.warnUndefined(place, { noun: 'rule', id: name, known: rulebook.names, consequence });
      return false;
    };
    const pruned = <Owner extends { rules?: string[] }>(owner: Owner, at: ContentPlace): Owner => ({
      ...owner,
      ...(owner.rules && {
        rules: owner.rules.filter((name, i) => isDefined(name, { ...at, path: [...at.path, 'rules', i] })),
      }),
    });
    return {
      rules: rules.map((rule) => ({
        ...rule,
        effects: rule.effects.flatMap((effect, i) => {
          const place = { kind: 'rules', id: rule.id, path: ['effects', i] };
          const base = effect.when?.with;
          const at = { ...place, path: [...place.path, 'when', 'with'] };
          return base === undefined || isDefined(base, at, 'the effect is left out')
            ? pruned(effect, place)
            : [];
        }),
      })),
      spells: spells
        .filter((spell) =>
          GIFTS.every((field) => {
            const place = { kind: 'spells', id: spell.id, path: [field] };
            return spell[field] === undefined || isDefined(spell[field], place, 'the spell is left out');
          }),
        )
        .map((spell) => pruned(spell, { kind: 'spells', id: spell.id, path: [] })),
      // Left out when empty, so that content from before there were switches keeps its hash.
      ...(core.length > 0 && { core }),
    };
  },

  idOf: ({ rulebook }, kind, name) => (kind === 'rules' ? rulebook.find(name)?.rule.id : undefined),

  compile: ({ rules, spells, core = [] }) => ({
    rulebook: new Rulebook(rules, coreOf(core)),
    spells: new Map(spells.map((spell) => [spell.id, spell])),
    standardSpells: spells.filter(({ standard }) => standard),
  }),
};

function reportIdleEffects(rules: readonly RuleDefinition[], report: ContentReport): void {
  for (const { id, phases, effects } of rules) {
    effects.forEach((effect, i) => {
      if (comesUp(effect, phases)) return;
      const needed = PHASES_OF_STEP[effect.step].join(', ');
      report.warn(
        { kind: 'rules', id, path: ['effects', i] },
        `never acts, since its phases have none of those of the step ${effect.step}: ${needed}`,
      );
    });
  }
}

function reportSharedNames(rules: readonly RuleDefinition[], report: ContentReport): void {
  const owners = new Map<string, { id: string; path: ContentPlace['path'] }>();
  for (const { id, name, aliases } of rules) {
    [name, ...aliases].forEach((written, i) => {
      const place = { id, path: i === 0 ? ['name'] : ['aliases', i - 1] };
      const owner = owners.get(nameKey(written)) ?? place;
      owners.set(nameKey(written), owner);
      if (owner.id === id) return;
      // Either of the two may be the user's, so both are told.
      const message = `"${written}" names both "${owner.id}" and "${id}"; to replace a rule, reuse its id`;
      for (const at of [owner, place]) report.error({ kind: 'rules', ...at }, message);
    });
  }
}
