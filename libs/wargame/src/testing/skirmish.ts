import { Refusal } from '@skald/engine/rules';
import { resolve, ScriptedDice, shippedContent } from '@skald/engine/testing';
import type { Army, ArmyUnit, Profile, Weapon } from '../armies/army';
import type { WargameCommand } from '../battle/commands';
import type { EventData, WargameEvent } from '../battle/events';
import type { WargameSetupRequest } from '../battle/setup';
import { unitById } from '../battle/state';
import type { WargameContent } from '../rules/content';
import type { Point } from '../table/table';
import { wargame } from '../wargame';

export const shipped = shippedContent(wargame);
export const opr = shippedContent(wargame, {}, 'opr-3.5');
let current: WargameContent = shipped.compiled;

/** Runs a test with other content than the shipped. */
export function withContent<Result>(content: WargameContent, test: () => Result): Result {
  current = content;
  try {
    return test();
  } finally {
    current = shipped.compiled;
  }
}

export const at = (x: number, y: number): Point => ({ x, y });
export const gun = (...rules: string[]): Weapon => ({ name: 'Gun', range: 24, attacks: 1, rules });
export const blade = (...rules: string[]): Weapon => ({ name: 'Blade', attacks: 1, rules });
export const hero = (more: Partial<Profile> = {}): Profile => ({
  name: 'Captain',
  size: 1,
  quality: 4,
  defense: 4,
  ...more,
  rules: ['Hero', ...(more.rules ?? [])],
});

/** One model of Quality and Defense 4+, unless it says otherwise. */
export type Troop = Partial<ArmyUnit> & { at?: Point };

export interface Scene extends Omit<WargameSetupRequest, 'teams'> {
  /** The first unit of each side has the side's name as its id. Red stands at (30, 10) and blue at (30, 22). */
  red?: Troop | Troop[];
  blue?: Troop | Troop[];
  redArmy?: Omit<Army, 'units'>;
}

/** What a command caused. */
export class Outcome {
  constructor(readonly events: WargameEvent[]) {}

  get types() {
    return this.events.map(({ type }) => type);
  }

  all<Type extends WargameEvent['type']>(type: Type) {
    return this.events.filter((event) => event.type === type).map(({ data }) => data as EventData<Type>);
  }

  first<Type extends WargameEvent['type']>(type: Type) {
    return this.all(type)[0];
  }

  woundsTo(unitId: string) {
    return this.all('WoundsAllocated').reduce(
      (sum, data) => sum + (data.unitId === unitId ? data.taken : 0),
      0,
    );
  }

  /** Those that blue took. */
  get wounds() {
    return this.woundsTo('blue');
  }

  get hits() {
    return this.all('HitsRolled').reduce((sum, data) => sum + (data.unitId === 'red' ? data.hits : 0), 0);
  }

  get killed() {
    return this.all('ModelKilled').map(({ modelId }) => modelId);
  }
}

/** A battle in which every die is scripted, and must be used. */
export class Skirmish {
  readonly content = current;
  readonly state;

  /** At the start of deployment, with red to place first. */
  constructor(private readonly scene: Scene = {}) {
    const setup = wargame.prepare(requestOf(scene), this.content);
    if (setup instanceof Refusal) throw new Error(setup.detail);
    this.state = wargame.initialState(setup);
    const dice = new ScriptedDice({ d6: [6, 1] });
    resolve(wargame, { ...this, dice }, (play) => wargame.start(play, setup));
  }

  /** Skips to red's first activation. */
  deployed() {
    for (const [side, y] of [
      ['red', 10],
      ['blue', 22],
    ] as const) {
      troopsOf(this.scene, side).forEach((troop, i) => {
        this.given({
          type: 'UnitDeployed',
          data: { unitId: troop.id, position: troop.at ?? at(30 + 15 * i, y), rules: [] },
        });
      });
    }
    return this.nextRound();
  }

  /** Skips to red's first activation of the next round. */
  nextRound() {
    return this.given({ type: 'RoundStarted', data: { round: this.state.round + 1 } }).turnOf('red');
  }

  turnOf(teamId: string) {
    return this.given({ type: 'TurnStarted', data: { teamId, phase: 'activation' } });
  }

  shaken(unitId: string) {
    return this.given({ type: 'UnitShaken', data: { unitId } });
  }

  given(event: WargameEvent) {
    wargame.evolve(this.state, event);
    return this;
  }

  unit(id: string) {
    return unitById(this.state, id);
  }

  play(command: WargameCommand, rolls: number[] = []) {
    const dice = new ScriptedDice({ d6: rolls });
    const { events, refusal } = resolve(wargame, { ...this, dice }, (play) =>
      wargame.decide(play, wargame.schemas.command.parse(command)),
    );
    if (refusal) throw new Error(`${refusal.code}: ${refusal.detail}`);
    dice.expectAllRolled();
    return new Outcome(events as WargameEvent[]);
  }

  /** The code that a command would be refused with, or nothing if it is legal. Changes nothing. */
  refusalOf(command: WargameCommand) {
    const copy = { state: structuredClone(this.state), content: this.content, dice: { roll: () => 3 } };
    return resolve(wargame, copy, (play) => wargame.decide(play, command)).refusal?.code;
  }
}

function troopsOf(scene: Scene, side: 'red' | 'blue') {
  return [scene[side] ?? {}]
    .flat()
    .map((troop, i) => ({ id: i === 0 ? side : `${side}-${i + 1}`, ...troop }));
}

export function requestOf(scene: Scene): WargameSetupRequest {
  const { red, blue, redArmy, ...rest } = scene;
  const unitsOf = (side: 'red' | 'blue') =>
    troopsOf(scene, side).map(({ at, ...troop }) => ({
      name: troop.id,
      size: 1,
      quality: 4,
      defense: 4,
      ...troop,
    }));
  return {
    ...rest,
    teams: [
      { id: 'red', army: { ...redArmy, units: unitsOf('red') } },
      { id: 'blue', army: { units: unitsOf('blue') } },
    ],
  };
}

export const skirmish = (scene?: Scene) => new Skirmish(scene).deployed();

export const SHOOT = { type: 'shoot', unitId: 'red', targetId: 'blue' } as const;
export const CHARGE = { type: 'charge', unitId: 'red', targetId: 'blue' } as const;
export const pass = (unitId: string) => ({ type: 'end-activation', unitId }) as const;
export const moveTo = (mode: 'advance' | 'rush', ...path: Point[]) =>
  ({ type: 'move', unitId: 'red', mode, path }) as const;
