import type { RuleDefinition } from './rule-definition';
import { nameKey, readRule } from './rule-name';
import { PHASES } from './vocabulary';
import type { Phase } from './vocabulary';

/** A rule as a model or a weapon has it. */
export interface HeldRule {
  readonly rule: RuleDefinition;
  readonly rating: number;
  readonly phases: readonly Phase[];
  /** It reaches the bearer's whole unit. */
  readonly isAura: boolean;
}

const AURA = 'aura';
const PHASE_SUFFIXES: readonly (readonly [string, Phase])[] = [
  ['inmelee', 'melee'],
  ['whenshooting', 'shooting'],
];

/** The rules of one content set, by every name that they go by. */
export class Rulebook {
  /** Every distance that a condition asks about, in ascending order. */
  readonly distances: readonly number[];
  /** Each rule's name and aliases. */
  readonly names: readonly string[];
  private readonly byName = new Map<string, RuleDefinition>();
  private readonly keywords = new Set<string>();

  constructor(rules: readonly RuleDefinition[]) {
    const conditions = rules.flatMap(({ effects }) => effects.flatMap(({ when }) => when ?? []));
    const distances = conditions.flatMap(({ over, within }) => [over ?? [], within ?? []].flat());
    this.distances = [...new Set(distances)].sort((a, b) => a - b);
    this.names = rules.flatMap(({ name, aliases }) => [name, ...aliases]);
    for (const { targetKeyword } of conditions) if (targetKeyword) this.keywords.add(nameKey(targetKeyword));
    for (const rule of rules) {
      for (const name of [rule.name, ...rule.aliases]) this.byName.set(nameKey(name), rule);
    }
  }

  /** The rule that a list means by `text`. A rule's own name wins over a reading with a suffix. */
  find(text: string): HeldRule | undefined {
    const { name, rating = 1 } = readRule(text);
    let key = nameKey(name);
    const isAura = !this.byName.has(key) && key.endsWith(AURA);
    if (isAura) key = key.slice(0, -AURA.length);
    const limit = this.byName.has(key) ? undefined : PHASE_SUFFIXES.find(([suffix]) => key.endsWith(suffix));
    const rule = this.byName.get(limit ? key.slice(0, -limit[0].length) : key);
    return rule && { rule, rating, isAura, phases: limit ? [limit[1]] : PHASES };
  }

  /** A keyword is any name that a condition asks a target for. */
  keywordOf(text: string): string | undefined {
    const key = nameKey(readRule(text).name);
    return this.keywords.has(key) ? key : undefined;
  }

  knows(text: string): boolean {
    return this.find(text) !== undefined || this.keywordOf(text) !== undefined;
  }

  findAll(texts: readonly string[]): HeldRule[] {
    return texts.flatMap((text) => this.find(text) ?? []);
  }

  /** Adds the rules that these rules stand for. Each rule grants once in a phase, so a circle of grants ends. */
  withGranted(rules: readonly HeldRule[], factionRules: readonly string[] | undefined): HeldRule[] {
    const held = [...rules];
    const grantedIn = new Map<RuleDefinition, Phase[]>();
    for (const { rule, phases } of held) {
      const grants = rule.effects.filter(({ kind }) => kind === 'grant' || kind === 'faction-rules');
      if (grants.length === 0) continue;
      const before = grantedIn.get(rule) ?? [];
      const fresh = phases.filter((phase) => rule.phases.includes(phase) && !before.includes(phase));
      grantedIn.set(rule, [...before, ...fresh]);
      for (const { kind, rules: named = [], when } of fresh.length > 0 ? grants : []) {
        const open = fresh.filter((phase) => when?.phases?.includes(phase) ?? true);
        for (const found of this.findAll(kind === 'faction-rules' ? (factionRules ?? named) : named)) {
          held.push({ ...found, phases: found.phases.filter((phase) => open.includes(phase)) });
        }
      }
    }
    return held;
  }
}
