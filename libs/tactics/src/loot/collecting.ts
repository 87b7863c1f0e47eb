import { Refusal, suggestName, winnersOf } from '@skald/engine/rules';
import type { CommandOf } from '../battle/commands';
import type { Fight } from '../battle/fight';
import { lookUpCombatant } from '../battle/look-up';
import { isRefusal } from '../battle/refusals';
import type { TacticsRefusal } from '../battle/refusals';
import { characterField, heroesOf, isStanding, pileOf } from '../battle/roster';
import type { Combatant, TacticsState } from '../battle/state';
import { isEmpty } from '../items/belongings';
import type { Belongings } from '../items/belongings';

type LootPile = Belongings & { readonly teamId: string };

/** The piles that a team's heroes may take from now: its own, and after a victory all but those of allied heroes. */
export function pilesOpenTo(state: TacticsState, teamId: string): LootPile[] {
  const winners = state.status === 'ended' ? winnersOf(state) : [];
  const isOpen = (id: string): boolean =>
    winners.length === 0
      ? id === teamId
      : winners.includes(teamId) &&
        (id === teamId || !winners.includes(id) || heroesOf(state, id).length === 0);
  const piles = state.teams
    .filter(({ id }) => !isEmpty(pileOf(state, id)) && isOpen(id))
    .map(({ id }) => ({ teamId: id, ...pileOf(state, id) }));
  if (piles.length === 0) return piles;
  const mayLoot = state.teams.some((team) => team.id === teamId && team.mayLoot);
  return mayLoot && heroesOf(state, teamId).length > 0 ? piles : [];
}

export function collectLoot(fight: Fight, hero: Combatant, itemId?: string): TacticsRefusal | undefined {
  if (hero.kind !== 'hero') {
    return new Refusal('not-a-hero', `${hero.id} is a monster, and only heroes collect loot`);
  }
  const piles = pilesOpenTo(fight.state, hero.teamId);
  if (piles.length === 0) return new Refusal('nothing-to-collect', `no loot lies there for ${hero.teamId}`);

  const wanted = itemId?.toLowerCase();
  const lying = piles.flatMap(({ items }) => items.map((stack) => stack.itemId));
  if (wanted !== undefined && !lying.includes(wanted)) {
    return new Refusal(
      'nothing-to-collect',
      `no ${wanted} lies there for ${hero.teamId}${suggestName(wanted, lying)}`,
    );
  }
  for (const { teamId: fromTeamId, currency, items } of piles) {
    const taken =
      wanted === undefined
        ? { currency, items }
        : { currency: {}, items: items.filter((stack) => stack.itemId === wanted) };
    if (isEmpty(taken)) continue;
    fight.emit({
      type: 'LootCollected',
      data: { combatantId: hero.id, ...characterField(hero), fromTeamId, ...taken },
    });
  }
  return undefined;
}

export function collectAfterTheFight(
  fight: Fight,
  { actorId, itemId }: CommandOf<'collect-loot'>,
): TacticsRefusal | undefined {
  const hero = lookUpCombatant(fight.state, actorId);
  const refusal = isRefusal(hero) ? hero : collectLoot(fight, hero, itemId);
  if (!refusal) closeIfLooted(fight);
  return refusal;
}

export function abandonLoot(fight: Fight, teamId: string): TacticsRefusal | undefined {
  if (fight.state.status === 'active') {
    return new Refusal('battle-not-ended', 'the fight is still going on; to leave it, concede');
  }
  if (pilesOpenTo(fight.state, teamId).length === 0) {
    return new Refusal('nothing-to-collect', `${teamId} has no loot left to give up`);
  }
  fight.emit({ type: 'LootAbandoned', data: { teamId } });
  closeIfLooted(fight);
  return undefined;
}

/** For `abort`, which closes the battle whatever lies there. */
export function abandonAllLoot(fight: Fight): void {
  const { state, content } = fight;
  if (!content.switches.abandonsLootOnAbort) return;
  for (const { id: teamId } of state.teams) {
    if (pilesOpenTo(state, teamId).length > 0) fight.emit({ type: 'LootAbandoned', data: { teamId } });
  }
}

export function collectForBots(fight: Fight): void {
  const { state } = fight;
  for (const { id, controller } of state.teams) {
    if (controller !== 'bot' || pilesOpenTo(state, id).length === 0) continue;
    const heroes = heroesOf(state, id);
    const collector = heroes.find(isStanding) ?? heroes[0];
    if (collector) collectLoot(fight, collector);
  }
}

export function closeIfLooted(fight: Fight): void {
  const { state } = fight;
  if (state.teams.every(({ id }) => pilesOpenTo(state, id).length === 0)) {
    fight.emit({ type: 'BattleClosed', data: {} });
  }
}
