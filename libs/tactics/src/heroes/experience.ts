import type { Departure, Fight } from '../battle/fight';
import { characterField, heroesOf, isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';

/** Shares out each monster by itself, but tells each hero once, so that a blast that kills many stays a short command. */
export function awardExperience(fight: Fight, departures: readonly Departure[]): void {
  const earned = new Map<Combatant, number>();
  for (const { combatant, creditedTeamId } of departures) {
    if (creditedTeamId === null) continue;
    const heroes = heroesOf(fight.state, creditedTeamId);
    const sharers = heroes.some(isStanding) ? heroes.filter(isStanding) : heroes;
    const { experienceValue } = combatant;
    sharers.forEach((hero, i) => {
      const share =
        Math.floor(experienceValue / sharers.length) + (i < experienceValue % sharers.length ? 1 : 0);
      if (share > 0) earned.set(hero, (earned.get(hero) ?? 0) + share);
    });
  }
  for (const [hero, amount] of earned) {
    fight.emit({
      type: 'ExperienceAwarded',
      data: { combatantId: hero.id, ...characterField(hero), amount },
    });
  }
}
