import type { Reply } from './server';

// What the reports should say, worked out from envelopes in the plainest way, with none of the product's code.

type Event = Reply['body'];

/** `[sides, face, who rolled it]` */
function diceIn({ type, data }: Event): [number, number, string?][] {
  const d = (sides: number, faces: number[], id?: string) =>
    faces.map((face) => [sides, face, id] as [number, number, string]);
  if (data.unitId !== undefined || type === 'RollOffWon') {
    const faces: number[] = [];
    JSON.stringify(data, (name, value) => {
      if (['roll', 'rolls', 'rerolled'].includes(name)) {
        faces.push(...[value].flat().filter(Number.isInteger));
      }
      return value;
    });
    return d(6, faces);
  }
  if (type === 'AttackRolled') return d(20, data.rolls ?? [data.roll], data.actorId);
  if (type.startsWith('Sav')) return d(20, [data.roll], data.targetId);
  if (type === 'RechargeRolled') return d(6, [data.roll], data.actorId);
  if (data.initiativeRoll) return d(20, [data.initiativeRoll], data.combatant.id);
  if (data.chance) return d(data.chance.sides, [data.chance.roll], data.actorId);
  if (type.endsWith('Dropped')) return data.rolls.map(({ sides, roll }) => [sides, roll]);
  if (!data.dice) return [];
  const sides = [...data.dice.notation.matchAll(/(\d*)d(\d+)/g)].flatMap(([, count, size]) =>
    Array(Number(count || 1)).fill(Number(size)),
  );
  // Only a die that explodes rolls more than its notation says.
  return data.dice.rolls.map((face: number, i: number) => [sides[i] ?? sides[0], face, data.actorId]);
}

const ownPart = (log: Event[]) => log.slice(log.findLastIndex(({ type }) => type === 'BattleForked') + 1);

export function recountDice(logs: Event[][], { characterId = '', inherited = false } = {}) {
  const rolled = logs.flatMap((log) => {
    const own = log.find(({ data }) => data.combatant?.characterId === characterId)?.data.combatant.id;
    return (inherited ? log : ownPart(log)).flatMap(diceIn).filter(([, , id]) => !characterId || id === own);
  });
  const dice = [...new Set(rolled.map(([sides]) => sides))]
    .sort((a, b) => a - b)
    .map((sides) => {
      const all = rolled.filter(([size]) => size === sides).map(([, face]) => face);
      const width = Math.max(1, sides / 100);
      const faces = Array.from(
        { length: sides / width },
        (_, i) => all.filter((face) => Math.ceil(face / width) === i + 1).length,
      );
      return { sides, count: all.length, faces, mean: all.reduce((sum, face) => sum + face) / all.length };
    });
  return { battles: logs.length, dice };
}

/** For battles of `tactics`. Keys are `<kind> <id> <figure>`. */
export function recountBalance(logs: Event[][]): Record<string, number> {
  const figures: Record<string, number> = {};
  const add = (name: string, amount = 1) => amount !== 0 && (figures[name] = (figures[name] ?? 0) + amount);
  for (const log of logs) {
    const ending = log.find(({ type }) => type === 'BattleEnded')?.data;
    if (!ending || ending.reason === 'aborted') continue;
    add('battles');
    add('rounds', log.findLast(({ type }) => type === 'RoundStarted').data.round);
    const fielded = log.flatMap(({ data: { combatant } }) =>
      combatant?.summonerId === null
        ? JSON.stringify([
            combatant.classId ? `class ${combatant.classId}` : `monster ${combatant.monsterId}`,
            combatant.teamId,
          ])
        : [],
    );
    for (const [name, teamId] of [...new Set(fielded)].map((pair) => JSON.parse(pair))) {
      add(`${name} teams`);
      add(`${name} wins`, Number((ending.winners ?? [ending.winner]).includes(teamId)));
    }
    for (const { type, data } of ownPart(log)) {
      if (type === 'AbilityUsed') add(`ability ${data.abilityId} uses`);
      if (type === 'ComboCompleted') add(`combo ${data.comboId} uses`);
      if (type === 'ZoneCreated') add(`zone ${data.zoneId} uses`);
      if (type === 'DamageDealt') {
        const combos = (data.factors ?? []).filter(({ source }) => source === 'combo');
        const names = [data, ...combos]
          .filter(({ source }) => USED.includes(source))
          .map(({ source, sourceId }) => `${source} ${sourceId}`);
        for (const name of new Set(names)) add(`${name} damage`, data.amount - (data.overkill ?? 0));
      }
      if (type !== 'LootDropped') continue;
      for (const [id, amount] of Object.entries<number>(data.currency)) add(`currency ${id} dropped`, amount);
      for (const { itemId, quantity } of data.items) add(`item ${itemId} dropped`, quantity);
    }
  }
  return figures;
}

const USED = ['ability', 'combo', 'zone'];

/** The same figures, out of a group of the balance report. */
export function figuresOf({ battles, rounds, fighters, uses, loot }: Reply['body']): Record<string, number> {
  const named = (rows: Event[], ...fields: string[]) =>
    rows.flatMap((row) => fields.map((field) => [`${row.kind} ${row.id} ${field}`, row[field]]));
  return Object.fromEntries(
    [
      ['battles', battles],
      ['rounds', Math.round(rounds.value * battles)],
      ...named(
        fighters.filter(({ kind }) => ['class', 'monster'].includes(kind)),
        'teams',
        'wins',
      ),
      ...named(
        uses.filter(({ kind }) => USED.includes(kind)),
        'uses',
        'damage',
      ),
      ...named(loot, 'dropped'),
    ].filter(([, amount]) => amount !== 0),
  );
}
