import type { Point, RulesetId } from '@skald/client';
import type { Aim, Choice, Order } from '../games/game';

/** What the player has picked so far. */
export interface Aiming<R extends RulesetId> {
  readonly order: Order<R>;
  readonly choice?: Choice<R> | undefined;
  readonly optionLabel?: string | undefined;
  readonly cursor?: Point | undefined;
  readonly refusal?: string | undefined;
}

export function startAiming<R extends RulesetId>(order: Order<R>): Aiming<R> {
  const [first] = order.choices;
  const choice = order.suggested ?? (first?.at ? undefined : first);
  return { order, choice, cursor: choice?.at };
}

export function aimOf<R extends RulesetId>(aiming: Aiming<R>, change: (next: Aiming<R>) => void): Aim<R> {
  const { order, choice, optionLabel, cursor, refusal } = aiming;
  const option = choice?.options?.all.find(({ label }) => label === optionLabel) ?? choice?.options?.usual;
  return {
    order,
    choice,
    option,
    command: option?.command ?? choice?.command,
    cursor,
    refusal,
    choose: (chosen) => change({ order, optionLabel, choice: chosen, cursor: chosen.at }),
    chooseOption: ({ label }) => change({ ...aiming, optionLabel: label }),
    pointAt(point) {
      const found = order.freeAim?.choiceAt(point);
      const outcome = typeof found === 'string' ? { refusal: found } : { choice: found };
      change({ order, optionLabel, cursor: point, ...outcome });
    },
  };
}

/** Moves a free aim's cursor one step, or else goes on to the next choice or back to the last. */
export function nudge<R extends RulesetId>(aim: Aim<R>, way: Point, isFine: boolean): void {
  const { freeAim, choices } = aim.order;
  if (!freeAim) {
    const next = following(choices, aim.choice, way.x + way.y);
    if (next) aim.choose(next);
    return;
  }
  const { start, limit, step, fineStep = step } = freeAim.cursor;
  const from = aim.cursor ?? start;
  const along = (axis: keyof Point): number => {
    // Rounded, since tenths do not add up exactly.
    const to = Number((from[axis] + way[axis] * (isFine ? fineStep : step)).toFixed(6));
    return Math.min(Math.max(to, 0), limit[axis]);
  };
  aim.pointAt({ x: along('x'), y: along('y') });
}

export function cycleOption<R extends RulesetId>({ choice, option, chooseOption }: Aim<R>, by: number): void {
  const next = following(choice?.options?.all ?? [], option, by);
  if (next) chooseOption(next);
}

function following<Item>(ring: readonly Item[], current: Item | undefined, by: number): Item | undefined {
  return current === undefined ? ring[0] : ring.at((ring.indexOf(current) + by) % ring.length);
}
