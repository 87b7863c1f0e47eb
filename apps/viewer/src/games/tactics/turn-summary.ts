import type { BattleEvent, Cell, Combatant } from '@skald/client';

type Turn = readonly BattleEvent<'tactics'>[];

/** An unbroken way that one combatant went, from the cell that it left. */
export interface Course {
  readonly combatantId: string;
  readonly isForced: boolean;
  readonly cells: Cell[];
}

/** `opening` is everyone as the turn began, since a move does not say where it starts. */
export function coursesIn(turn: Turn, opening: readonly Pick<Combatant, 'id' | 'position'>[]): Course[] {
  const places = new Map(opening.map(({ id, position }) => [id, position]));
  const courses: Course[] = [];
  for (const { type, data } of turn) {
    if (type === 'CombatantSpawned') places.set(data.combatant.id, data.combatant.position);
    // With `by`, it is the whole truth telling who sees whom, and the way is unbroken.
    if (type === 'CombatantSighted' && !data.by) places.set(data.combatant.id, data.combatant.position);
    if (type === 'CombatantRevived') places.set(data.targetId, data.position);
    if (type !== 'CombatantMoved') continue;
    const { actorId: combatantId, path, manner } = data;
    const [from, to] = [places.get(combatantId), path.at(-1)];
    if (!from || !to) continue;
    const isForced = manner === 'push' || manner === 'pull';
    const earlier = courses.findLast((course) => course.combatantId === combatantId);
    // A move is told in legs.
    if (earlier?.cells.at(-1) === from && earlier.isForced === isForced) earlier.cells.push(...path);
    else courses.push({ combatantId, isForced, cells: [from, ...path] });
    places.set(combatantId, to);
  }
  return courses;
}

/** What a turn has done to one combatant. */
export interface Upshot {
  health?: number;
  absorbed: number;
  /** The latest of them. */
  news?: 'miss' | 'revived' | 'transformed' | 'collided' | 'combo';
}

export function upshotsIn(turn: Turn): Map<string, Upshot> {
  const upshots = new Map<string, Upshot>();
  const of = (id: string): Upshot => {
    const upshot = upshots.get(id) ?? { absorbed: 0 };
    upshots.set(id, upshot);
    return upshot;
  };
  const change = (id: string, by: number, absorbed = 0): void => {
    const upshot = of(id);
    if (by !== 0 || absorbed === 0) upshot.health = (upshot.health ?? 0) + by;
    upshot.absorbed += absorbed;
    if (upshot.news === 'miss') delete upshot.news;
  };
  for (const { type, data } of turn) {
    if (type === 'DamageDealt') change(data.targetId, -data.amount, data.absorbed);
    if (type === 'Healed') change(data.targetId, data.amount);
    if (type === 'AttackRolled' && !data.hit && !upshots.has(data.targetId)) of(data.targetId).news = 'miss';
    if (type === 'ComboCompleted') of(data.actorId).news = 'combo';
    if (type === 'CombatantRevived') of(data.targetId).news = 'revived';
    if (type === 'CombatantTransformed') of(data.combatantId).news = 'transformed';
    if (type === 'CombatantCollided') of(data.combatantId).news = 'collided';
  }
  return upshots;
}
