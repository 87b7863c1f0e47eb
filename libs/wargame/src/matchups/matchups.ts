import { compareText, Refusal } from '@skald/engine/rules';
import { modelCountOf, pointsOf } from '../armies/army';
import { InvalidArmy } from '../armies/army-problem';
import { gapsOf } from '../armies/gaps';
import { importArmy } from '../armies/import-army';
import type { ImportedArmy } from '../armies/import-army';
import { withIds } from '../armies/unit-ids';
import { entryAt } from '../entry-at';
import { WARGAME_LIMITS } from '../limits';
import { Budget } from '../odds/budget';
import { rulesOfDistance } from '../odds/left-out';
import { refuse } from '../refusals';
import type { WargameContent } from '../rules/content';
import { Belligerent } from './belligerent';
import { matchupOf } from './matchup';
import type { Entrant, Terms } from './matchup';
import type { Matchup, Matchups, MatchupsRequest } from './matchups-schema';

/**
 * In multiplications. Each pair is allowed its share of `whole` only as its turn comes, so a question that is too large is
 * found out after little more than `start`, and not after all the work that the largest answer may take.
 */
const BUDGETS = { start: 100_000_000, whole: 3_000_000_000, mostForPair: 20_000_000 };

type SideName = 'attackers' | 'defenders';

interface Side extends Pick<Matchups, 'unknownRules' | 'warnings'> {
  readonly entrants: readonly Entrant[];
  readonly units: Matchups['attackers'];
}

/** The exact odds of each unit of one list against each of another, all at full strength. */
export function wargameMatchups(request: MatchupsRequest, content: WargameContent): Matchups | Refusal {
  const attackers = importArmy(request.attackers, content);
  if (attackers instanceof InvalidArmy) return refuseList('attackers', attackers);
  const defenders = importArmy(request.defenders, content);
  if (defenders instanceof InvalidArmy) return refuseList('defenders', defenders);
  return matchupsOfArmies(attackers, defenders, request, content);
}

function refuseList(side: SideName, { detail }: InvalidArmy): Refusal {
  return refuse('invalid-army', `the ${side}: ${detail}`, {
    path: side,
    message: `is not a valid list: ${detail}`,
  });
}

export function matchupsOfArmies(
  attacking: ImportedArmy,
  defending: ImportedArmy,
  terms: Terms,
  content: WargameContent,
): Matchups | Refusal {
  const pairs = attacking.unitCount * defending.unitCount;
  if (pairs > WARGAME_LIMITS.matchups) {
    const size = `${attacking.unitCount} units against ${defending.unitCount} make ${pairs} pairs`;
    return refuse(
      'odds-too-large',
      `${size}, and at most ${WARGAME_LIMITS.matchups} are computed at once; split a list`,
    );
  }
  const attackers = enterSide(attacking, 'attackers', content);
  if (attackers instanceof Refusal) return attackers;
  const defenders = enterSide(defending, 'defenders', content);
  if (defenders instanceof Refusal) return defenders;
  const matchups = allPairs(attackers.entrants, defenders.entrants, terms);
  if (matchups instanceof Refusal) return matchups;

  const sheets = [...attackers.entrants, ...defenders.entrants].map(({ unit }) => unit.start.fighter.sheet);
  const holders = sheets.flatMap(({ kinds, armaments }) => [...kinds, ...armaments]);
  const phases = content.rulebook.core.distanceBeforeCharge
    ? (['shooting', 'melee'] as const)
    : (['shooting'] as const);
  return {
    attackers: attackers.units,
    defenders: defenders.units,
    matchups,
    unknownRules: [...new Set([...attackers.unknownRules, ...defenders.unknownRules])].sort(compareText),
    warnings: [
      ...attackers.warnings,
      ...defenders.warnings,
      ...(terms.distance === undefined ? rulesOfDistance(holders, phases) : []),
    ],
  };
}

function allPairs(
  attackers: readonly Entrant[],
  defenders: readonly Entrant[],
  terms: Terms,
): Matchup[] | Refusal {
  const pairs = attackers.length * defenders.length;
  const share = Math.min(BUDGETS.mostForPair, BUDGETS.whole / pairs);
  let latest = '';
  const table = Budget.within(BUDGETS.start, (budget) => {
    const cells = Array<Matchup>(pairs);
    // By diagonals, so that a list's largest units do not all come before their shares have.
    for (let diagonal = 0; diagonal < defenders.length; diagonal++) {
      attackers.forEach((attacker, row) => {
        const column = (row + diagonal) % defenders.length;
        const defender = entryAt(defenders, column);
        latest = `${attacker.profile.name} against ${defender.profile.name}`;
        budget.allow(share);
        cells[row * defenders.length + column] = matchupOf(attacker, defender, terms, {
          budget,
          tables: new Map(),
        });
      });
    }
    return cells;
  });
  return (
    table ??
    refuse(
      'odds-too-large',
      `these lists have too many outcomes to compute, as at ${latest}; ask about fewer or smaller units, or simulate`,
    )
  );
}

function enterSide(imported: ImportedArmy, side: SideName, content: WargameContent): Side | Refusal {
  const { army } = imported;
  const profiles = withIds(army.units);
  const twice = profiles.find(({ id }, index) => profiles.findIndex((other) => other.id === id) < index);
  if (twice) {
    return refuse('duplicate-id', `two of the ${side} have the id "${twice.id}"`, {
      path: side,
      message: `has two units with the id "${twice.id}"`,
    });
  }
  return {
    entrants: profiles.map((profile) => ({
      profile,
      // An attacker is a target only once it has charged.
      unit: Belligerent.fresh(profile, army.factionRules, content.rulebook, side === 'attackers'),
    })),
    units: profiles.map((profile) => ({
      id: profile.id,
      name: profile.name,
      points: pointsOf(profile),
      models: modelCountOf(profile),
      gaps: gapsOf({ ...army, units: [profile] }, content, true),
    })),
    unknownRules: imported.unknownRules,
    warnings: imported.warnings.map((warning) => `the ${side}: ${warning}`),
  };
}
