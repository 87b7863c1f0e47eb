import type { State, Zone } from '@skald/client';
import { nextTargetOf, zoneOdds } from '@skald/tactics';
import type { ActionPreview, MovePreview, Reached } from '@skald/tactics';
import type { ReactNode } from 'react';
import { counted, figure, listed, percent, sentence } from '../../shell/wording';
import type { PreviewProps } from '../game';
import { PreviewLines, WARNING } from '../preview-lines';
import type { Line } from '../preview-lines';
import { cellLabel } from './cells';
import { findCombatant, nameOfCombatant } from './combatants';
import { targetInWords } from './combo-hint';
import { useCompiledContent } from './compiled-content';
import { DIRECTIONS } from './directions';
import { usePreview } from './use-preview';
import type { Battle } from './use-preview';

/** What an order would do, in words. The board draws the same. */
export function Preview({ state, command }: PreviewProps<'tactics'>): ReactNode {
  const content = useCompiledContent();
  const preview = usePreview(state, command);
  if (!preview) return null;
  const battle = { state, content };
  const lines = 'path' in preview ? linesOfMove(battle, preview) : linesOfAction(battle, preview);
  return <PreviewLines lines={lines} />;
}

export function nameWithSide(state: State<'tactics'>, { id, isAlly }: Reached): string {
  return nameOfCombatant(state, id) + (id === state.activeId ? ' (itself)' : isAlly ? ' (ally)' : '');
}

function linesOfMove(battle: Battle, { path, cost, movementLeft, zones, reactions }: MovePreview): Line[] {
  const { state, content } = battle;
  return [
    [`${counted(path.length, 'step')} for ${cost} movement, leaving ${movementLeft}`],
    ...zones.map(({ zone, at, isHarmful }): Line => {
      const effects = effectsOf(battle, zone, state.activeId, false);
      return [
        `Enters ${content.zones.get(zone.zoneId).name} at ${cellLabel(at)}${effects}`,
        isHarmful ? WARNING : undefined,
      ];
    }),
    ...reactions.map(({ bearerId, at, rule }): Line => [
      `${nameOfCombatant(state, bearerId)} may react at ${cellLabel(at)}. ${sentence(rule)}`,
      WARNING,
    ]),
  ];
}

function linesOfAction(battle: Battle, preview: ActionPreview): Line[] {
  const { state, content } = battle;
  const { cells, reached, isHostile, landing } = preview;
  const comboName = (id: string): string => content.combos.get(id).name;
  const lines: Line[] = [];
  if (landing) lines.push([`Leaps to ${cellLabel(landing)}`]);
  if (cells.length > 0 || reached.length > 1) {
    const whom = listed(reached.map((one) => nameWithSide(state, one))) || 'nobody';
    lines.push([`Reaches ${whom}`, isHostile && reached.some(({ isAlly }) => isAlly) ? WARNING : undefined]);
  }
  return [
    ...lines,
    ...preview.zones.flatMap((zone) => linesOfZone(battle, zone)),
    ...preview.steps.map(({ comboId, step, totalSteps }): Line => [
      step === totalSteps
        ? `Finishes ${comboName(comboId)}`
        : `Step ${step} of ${totalSteps} of ${comboName(comboId)}`,
      'var(--gold)',
    ]),
    ...preview.missedCombos.map((progress): Line => {
      const where = targetInWords(state, nextTargetOf(content, progress));
      return [
        `Does not carry on ${comboName(progress.comboId)}${where && `, whose next step is${where}`}`,
        WARNING,
      ];
    }),
  ];
}

function linesOfZone(battle: Battle, { zone, caught, spared }: ActionPreview['zones'][number]): Line[] {
  const { state, content } = battle;
  const way =
    zone.shape === 'Line' || zone.shape === 'Cone'
      ? ` to the ${DIRECTIONS.get(zone.direction)?.toLowerCase() ?? ''}`
      : '';
  const nobody = caught.length + spared.length === 0 ? ', where nobody stands' : '';
  const lines: Line[] = [
    [`${content.zones.get(zone.zoneId).name} covers ${counted(zone.cells.length, 'cell')}${way}${nobody}`],
    ...caught.map((one): Line => [
      `Catches ${nameWithSide(state, one)}${effectsOf(battle, zone, one.id, true)}`,
      one.isAlly && one.isHarmed ? WARNING : undefined,
    ]),
  ];
  if (spared.length > 0) {
    lines.push([`Spares ${listed(spared.map((one) => nameWithSide(state, one)))}`, 'dimmed']);
  }
  return lines;
}

/** What a zone does to one combatant, to follow its name. Empty for one that only bars or slows. */
function effectsOf(battle: Battle, zone: Zone, visitorId: string | null, atTurnStart: boolean): string {
  const visitor = findCombatant(battle.state, visitorId);
  if (!visitor) return '';
  const { odds, statusId, allowsSave } = zoneOdds(battle, zone, visitor, atTurnStart);
  const { expectedDamage = 0, expectedHealing = 0, defeatChance = 0 } = odds ?? {};
  const when = atTurnStart ? ' as its turn starts' : '';
  const effects = [
    expectedDamage > 0 && `${figure(expectedDamage, 1)} mean damage${when}`,
    defeatChance > 0 && `${percent(defeatChance)} to be defeated`,
    expectedHealing > 0 && `${figure(expectedHealing, 1)} mean healing${when}`,
    statusId !== undefined &&
      battle.content.statuses.get(statusId).name + (allowsSave ? ' unless it saves' : ''),
  ].filter(Boolean);
  return effects.length > 0 ? `: ${effects.join(', ')}` : '';
}
