import { showInches } from '@skald/wargame';
import type {
  Battle,
  OrderPreview,
  PowerPreview,
  RoutePreview,
  ShotPreview,
  SpellPreview,
  UnitLosses,
} from '@skald/wargame';
import type { ReactNode } from 'react';
import { counted, figure, listed, percent, signed } from '../../shell/wording';
import type { PreviewProps } from '../game';
import { PreviewLines, WARNING } from '../preview-lines';
import type { Line } from '../preview-lines';
import { reasonOf } from './refusals';
import { nameOfUnit } from './units';
import { useBattle, usePreview } from './use-battle';

type State = Battle['state'];

/** What an order would do, in words. The board draws its route. */
export function Preview({ state, command }: PreviewProps<'wargame'>): ReactNode {
  const { route, melee, shot, spell, power } = usePreview(useBattle(state), command);
  const lines = [
    route && linesOfRoute(state, route),
    melee && linesOfMelee(state, melee, route),
    shot && linesOfShot(state, shot),
    spell && linesOfSpell(state, spell),
    power && linesOfPower(state, power),
  ];
  return <PreviewLines lines={lines.flatMap((some) => some ?? [])} />;
}

function linesOfRoute(state: State, route: RoutePreview): Line[] {
  const { distance, allowance, crossed, danger, endsInCover, passedId } = route;
  const lines: Line[] = [
    [distance === 0 ? 'Stays where it is' : `Moves ${showInches(distance)} of ${allowance}"`],
    ...crossed.map(({ terrain, hindrances }): Line => {
      const kinds = hindrances.map(({ kind, ignoredBy }) =>
        ignoredBy ? `${kind} (ignored by ${ignoredBy})` : kind,
      );
      const isHindered = hindrances.some(({ ignoredBy }) => ignoredBy === undefined);
      return [`Crosses ${terrain.name ?? 'terrain'}: ${listed(kinds)}`, isHindered ? WARNING : undefined];
    }),
  ];
  if (danger) {
    const dice = `Rolls ${danger.dice} ${danger.dice === 1 ? 'die' : 'dice'} for dangerous terrain`;
    lines.push([danger.losses ? `${dice}: ${lossesInWords(danger.losses)}` : dice, WARNING]);
  }
  if (passedId !== undefined) lines.push([`Attacks ${nameOfUnit(state, passedId)} in passing`]);
  if (endsInCover) lines.push(['Ends in cover']);
  return lines;
}

function linesOfMelee(
  state: State,
  { targetId, strikesBack }: NonNullable<OrderPreview['melee']>,
  route: RoutePreview | undefined,
): Line[] {
  const target = nameOfUnit(state, targetId);
  const lines: Line[] = [[strikesBack ? `${target} may strike back` : `${target} will not strike back`]];
  if (route?.danger) lines.push(['The odds below are for a charger that arrives unhurt', 'dimmed']);
  return lines;
}

function linesOfShot(state: State, { targetId, distance, cover, firing, silent }: ShotPreview): Line[] {
  return [
    [
      `${nameOfUnit(state, targetId)}: ${showInches(distance)} away, ${cover ? `${cover} cover` : 'with no cover'}`,
    ],
    ...firing.map(({ name, range, attacks }): Line => [
      `${name} (${range}") fires ${counted(attacks, 'attack')}`,
    ]),
    ...silent.map((refusal): Line => [`Does not fire: ${reasonOf(state, refusal)}`, 'dimmed']),
  ];
}

function linesOfSpell(
  state: State,
  { needed, modifiers, chance, spent, relayId, losses }: SpellPreview,
): Line[] {
  const changes = modifiers.map(({ source, value }) => `${source} ${signed(value)}`).join(', ');
  return [
    [`${percent(chance)} to cast, on ${needed}+${changes && ` (${changes})`}`],
    ...(relayId === undefined ? [] : [[`Measured from ${nameOfUnit(state, relayId)}`] as const]),
    ...spent.map(({ unitId, tokens }): Line => [
      `Costs ${nameOfUnit(state, unitId)} ${counted(tokens, 'token')}`,
    ]),
    ...losses.map((each) => lineOfLosses(state, each)),
  ];
}

function linesOfPower(state: State, power: PowerPreview): Line[] {
  const target = nameOfUnit(state, power.targetId);
  switch (power.kind) {
    case 'hits':
      return [
        [`${percent(power.chance)} to hit, on ${power.needed}+`],
        ...(power.losses ? [lineOfLosses(state, power.losses)] : []),
      ];
    case 'heal':
      return [[`Heals ${target} of ${figure(power.meanHealed, 1)} mean wounds`]];
    case 'place':
      return [
        [
          `Is put down ${showInches(power.distance)} away${power.chance < 1 ? `: ${percent(power.chance)} to get so far` : ''}`,
        ],
        ...(power.isDangerous ? [['Lands in dangerous terrain', WARNING] as const] : []),
      ];
    case 'compel':
      return [
        [
          `${percent(power.chance)} that ${target} fails a morale test, and is moved up to ${showInches(power.distance)}`,
        ],
      ];
    case 'sure':
      return [
        [power.rules.length > 0 ? `Puts ${listed(power.rules)} on ${target}, with no roll` : 'Needs no roll'],
      ];
  }
}

function lineOfLosses(state: State, losses: UnitLosses): Line {
  return [`${nameOfUnit(state, losses.unitId)}: ${lossesInWords(losses)}`];
}

function lossesInWords({ wounds, kills, destroyChance }: UnitLosses): string {
  const parts = [
    `${percent(1 - (wounds.distribution[0] ?? 1))} to be wounded`,
    `${figure(wounds.mean, 1)} mean wounds`,
    kills.mean > 0 && kills.mean !== wounds.mean && `${figure(kills.mean, 1)} mean models lost`,
    destroyChance > 0 && `${percent(destroyChance)} to be destroyed`,
  ];
  return parts.filter(Boolean).join(', ');
}
