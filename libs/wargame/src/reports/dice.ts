import type { DieListener } from '@skald/engine/rules';
import type { WargameEvent } from '../battle/events';

/** Every die that an event records. */
export function diceIn({ type, data }: WargameEvent, listener: DieListener): void {
  const rolled = (faces: readonly number[], rerolled: readonly number[] = []): void => {
    const unitId = 'unitId' in data ? data.unitId : undefined;
    for (const face of faces) listener(6, face, unitId);
    for (const face of rerolled) listener(6, face, unitId);
  };
  switch (type) {
    case 'RollOffWon':
      for (const { rolls } of data.rolls) rolled(rolls);
      return;
    case 'HitsRolled':
      rolled(data.rolls, data.rerolled);
      return;
    case 'DefenseRolled':
      for (const { rolls } of data.apRolls) rolled(rolls);
      for (const { rolls, rerolled } of data.groups) rolled(rolls, rerolled);
      return;
    case 'WoundsAllocated':
      for (const { ignoreRolls } of data.models) for (const { rolls } of ignoreRolls) rolled(rolls);
      return;
    case 'TerrainTested':
    case 'NerveRolled':
    case 'HitsInflicted':
      rolled(data.rolls ?? []);
      return;
    case 'MoraleTested':
      rolled([data.roll], data.rerolled);
      return;
    case 'RallyRolled':
    case 'SpellCast':
    case 'AttackDeclared':
    case 'PowerUsed':
      if (data.roll !== undefined) rolled([data.roll]);
      return;
    default:
      return;
  }
}
