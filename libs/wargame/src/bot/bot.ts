import type { Dice } from '@skald/engine/rules';
import { castings, nearestFirst } from '../battle/actions';
import type { WargameCommand } from '../battle/commands';
import { enemiesOf, isDeployed, teamById, unitById } from '../battle/state';
import type { DeployedUnit, Unit, WargameState } from '../battle/state';
import { FIRST_ARRIVAL_ROUND } from '../battle/turns';
import { placementOf } from '../deployment/deploy';
import { freeSpot } from '../deployment/free-spot';
import type { WargameContent } from '../rules/content';
import { spellsOf } from '../spells/spellbook';
import type { Battle } from '../types';
import { bestShot, spellWorth } from './appraisal';
import { manoeuvre } from './manoeuvre';
import { nextUnit } from './next-unit';
import { behindStartingLine } from './starting-line';

/** Only the nearest are weighed, so that a turn costs little more with a hundred units than with ten. */
const ENEMIES_WEIGHED = 6;
/** How far to either side of an objective a unit may deploy, in inches. */
const SPREAD = 4;
/** What granting a rule is taken to be worth, in wounds. */
const BOON = 0.2;

export function bot(state: WargameState, content: WargameContent, random: Dice): WargameCommand {
  const battle = { state, content };
  const unit = nextUnit(battle, random);
  if (!isDeployed(unit)) return place(battle, unit, random);
  if (unit.shaken) return { type: 'rally', unitId: unit.id };

  const spell = bestSpell(battle, unit);
  if (spell) return spell;
  const enemies = nearestFirst(unit.position, enemiesOf(state, unit)).slice(0, ENEMIES_WEIGHED);
  const move = state.activation?.moved ? undefined : manoeuvre(battle, unit, enemies);
  if (move) return move;
  const shot = bestShot(battle, unit, unit.position, enemies);
  return shot
    ? { type: 'shoot', unitId: unit.id, targetId: shot.target.id }
    : { type: 'end-activation', unitId: unit.id };
}

/** Spreads the army over the objectives, and brings reserves in at one that the side does not hold. */
function place(battle: Battle, unit: Unit, random: Dice): WargameCommand {
  const { state } = battle;
  const placement = placementOf(battle, unit);
  const wait: WargameCommand = { type: 'reserve', unitId: unit.id };
  if (state.phase === 'deployment' && placement.reserve && state.rounds >= FIRST_ARRIVAL_ROUND) return wait;

  const placed = state.units.filter((other) => other.teamId === unit.teamId && isDeployed(other)).length;
  const wanted = state.objectives.filter(({ teamId }) => teamId !== unit.teamId);
  const { x, y } = wanted[placed % wanted.length]?.position ?? {
    x: state.table.width / 2,
    y: state.table.height / 2,
  };
  const aside = state.phase === 'deployment' ? random.roll(2 * SPREAD + 1) - SPREAD - 1 : 0;
  const spot = state.table.width >= state.table.height ? { x: x + aside, y } : { x, y: y + aside };
  const position = freeSpot(
    state,
    placement,
    state.phase === 'deployment' ? behindStartingLine(battle, unit, spot) : spot,
  );
  return position ? { type: 'deploy', unitId: unit.id, position } : wait;
}

/** The spell that should deal the most wounds, else a boon for the nearest friend that can still use one. */
function bestSpell(battle: Battle, unit: DeployedUnit): WargameCommand | undefined {
  const { state, content } = battle;
  let best: WargameCommand | undefined;
  let highest = 0;
  for (const command of castings(battle, unit)) {
    const target = unitById(state, command.targetId);
    const spell = spellsOf(teamById(state, unit.teamId), content).find(({ id }) => id === command.spellId);
    const boon = target.activated ? BOON / 2 : BOON;
    const worth = spell?.hits === undefined ? boon : spellWorth(battle, spell, spell.hits, target);
    if (worth > highest) [best, highest] = [command, worth];
  }
  return best;
}
