import { WARGAME_LIMITS } from '../limits';
import type { Core } from './core';
import { comesUp, isRated } from './rule-definition';
import type { EffectDefinition, RuleDefinition } from './rule-definition';
import { nameKey, readRule, writeRule } from './rule-name';
import { PHASES } from './vocabulary';
import type { Phase, Step } from './vocabulary';

/** A rule as a model or a weapon has it. */
export interface HeldRule {
  readonly rule: RuleDefinition;
  readonly rating: number;
  readonly phases: readonly Phase[];
  /** It reaches the bearer's whole unit. */
  readonly isAura: boolean;
}

interface PhaseSuffix {
  readonly key: string;
  readonly text: string;
  readonly phase: Phase;
}

const BEFORE_PLAY: readonly Step[] = ['muster', 'placement'];
const AURA = 'aura';
const PHASE_SUFFIXES: readonly PhaseSuffix[] = [
  { key: 'inmelee', text: ' in Melee', phase: 'melee' },
  { key: 'whenshooting', text: ' when Shooting', phase: 'shooting' },
];

/** The rules of one content set: its core, and its special rules by every name that they go by. */
export class Rulebook {
  /** Every distance that a condition asks about, in ascending order. */
  readonly distances: readonly number[];
  /** Each rule's name and aliases. */
  readonly names: readonly string[];
  private readonly byName = new Map<string, RuleDefinition>();
  private readonly keywords = new Set<string>();
  private readonly suffixes = new Map<string, RuleDefinition>();
  /** Rules are told apart by identity, so each that is made from a suffix is made once. */
  private readonly suffixed = new Map<string, RuleDefinition>();

  constructor(
    rules: readonly RuleDefinition[],
    readonly core: Core,
  ) {
    const conditions = rules.flatMap(({ effects }) => effects.flatMap(({ when }) => when ?? []));
    const distances = conditions.flatMap(({ over, within }) => [over ?? [], within ?? []].flat());
    this.distances = [...new Set(distances)].sort((a, b) => a - b);
    this.names = rules.flatMap(({ name, aliases }) => [name, ...aliases]);
    for (const { targetKeyword } of conditions) if (targetKeyword) this.keywords.add(nameKey(targetKeyword));
    for (const rule of rules) {
      for (const name of [rule.name, ...rule.aliases]) {
        (rule.suffix ? this.suffixes : this.byName).set(nameKey(name), rule);
      }
    }
  }

  /** The rule that a list means by `text`. A rule's own name wins over a reading with a suffix. */
  find(text: string): HeldRule | undefined {
    const { name, rating } = readRule(text);
    let key = nameKey(name);
    const isAura = !this.byName.has(key) && key.endsWith(AURA);
    if (isAura) key = key.slice(0, -AURA.length);
    const { rule = this.withSuffix(key, rating), limit } = this.lookUp(key);
    return rule && { rule, rating: rating ?? 1, isAura, phases: limit ? [limit.phase] : PHASES };
  }

  /** A keyword is any name that a condition asks a target for. */
  keywordOf(text: string): string | undefined {
    const key = nameKey(readRule(text).name);
    return this.keywords.has(key) ? key : undefined;
  }

  /** Whether content has the name at all, be it for a rule that does nothing. */
  defines(text: string): boolean {
    return this.find(text) !== undefined || this.keywordOf(text) !== undefined;
  }

  /** Whether the name can make a difference to a game. */
  knows(text: string): boolean {
    return (
      this.effectsOf(text).some(
        ({ kind, rules = [] }) =>
          !kind.startsWith('grant-') ||
          rules.some((gift) => this.worksAsGift(gift, kind === 'grant-attackers')),
      ) || this.keywordOf(text) !== undefined
    );
  }

  /** What is settled before the game is no use as a gift during it. A mark's rule is held only to attack, or to charge. */
  worksAsGift(text: string, isMark: boolean): boolean {
    return this.effectsOf(text).some(({ step, kind, affects }) => {
      if (kind === 'faction-rules') return true;
      if (isMark) {
        return affects === 'weapon' || (affects === 'self' && (step === 'declaration' || step === 'move'));
      }
      return !BEFORE_PLAY.includes(step) && kind !== 'toughness';
    });
  }

  /** All that a rule can do as it is written, through those that it stands for too. */
  effectsOf(text: string): EffectDefinition[] {
    return this.withGranted(this.findAll([text]), undefined).flatMap(({ rule, phases }) =>
      rule.effects.filter(
        (effect) =>
          effect.kind !== 'grant' &&
          comesUp(
            effect,
            rule.phases.filter((phase) => phases.includes(phase)),
          ),
      ),
    );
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

  private lookUp(key: string): { rule?: RuleDefinition | undefined; limit?: PhaseSuffix | undefined } {
    const limit = this.byName.has(key)
      ? undefined
      : PHASE_SUFFIXES.find((suffix) => key.endsWith(suffix.key));
    const rule = this.byName.get(limit ? key.slice(0, -limit.key.length) : key);
    return rule ? { rule, limit } : {};
  }

  /** A suffix's rule, with the rule whose name it follows filled in. */
  private withSuffix(key: string, written: number | undefined): RuleDefinition | undefined {
    for (const [ending, suffix] of this.suffixes) {
      const { rule, limit } = key.endsWith(ending) ? this.lookUp(key.slice(0, -ending.length)) : {};
      if (!rule) continue;
      // What is made here is kept, so the ratings that a request can have it made for must be few.
      const rating = isRated(rule) ? written : undefined;
      if (rating !== undefined && rating > WARGAME_LIMITS.rating) return undefined;
      const stem = writeRule({ name: rule.name, rating, count: undefined }) + (limit?.text ?? '');
      const id = `${suffix.id} ${stem}`;
      const made = this.suffixed.get(id) ?? {
        ...suffix,
        id,
        name: `${stem} ${suffix.name}`,
        aliases: [],
        effects: suffix.effects.map((effect) =>
          effect.rules ? { ...effect, rules: [...effect.rules, stem] } : effect,
        ),
      };
      this.suffixed.set(id, made);
      return made;
    }
    return undefined;
  }
}
