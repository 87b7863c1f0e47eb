import { Refusal } from '@skald/engine/rules';
import { InvalidArmy } from '../armies/army-problem';
import { doubledUnits } from '../armies/check-army';
import { importArmy } from '../armies/import-army';
import { withIds } from '../armies/unit-ids';
import { refuse } from '../refusals';
import type { WargameContent } from '../rules/content';
import { snap } from '../table/geometry';
import { isOnTable, showPoint } from '../table/table';
import { checkCapacity } from './capacity';
import type { WargameSetup, WargameSetupRequest } from './setup';

const DEFAULTS = { width: 72, height: 48, rounds: 4 };

export function prepare(request: WargameSetupRequest, content: WargameContent): WargameSetup | Refusal {
  const { rounds = DEFAULTS.rounds, ignoreUnknownRules = false } = request;
  const table = tableOf(request.table ?? {});
  if (table instanceof Refusal) return table;

  const teams: WargameSetup['teams'] = [];
  const unknown: string[] = [];
  for (const { id, controller = 'client', army } of request.teams) {
    const imported = importArmy(army, content);
    if (imported instanceof InvalidArmy) {
      return refuse('invalid-army', `the army of ${id}: ${imported.detail}`);
    }
    const [doubled] = doubledUnits(imported.army, content);
    if (doubled !== undefined) return refuse('invalid-army', `the army of ${id}: ${doubled}`);
    // Content may define a rule as doing nothing, to say that battles go ahead without it.
    const undefinedRules = imported.unknownRules.filter((name) => !content.rulebook.defines(name));
    if (undefinedRules.length > 0) unknown.push(`the army of ${id} has ${undefinedRules.join(', ')}`);
    teams.push({ id, controller, army: imported.army });
  }
  if (unknown.length > 0 && !ignoreUnknownRules) {
    return refuse(
      'unknown-rules',
      `${unknown.join(', and ')}, which no content defines; define them, or set ignoreUnknownRules`,
    );
  }

  const givenIds = teams.flatMap(({ army }) => army.units.flatMap(({ id }) => id ?? []));
  const duplicate =
    duplicateIn(
      'teams',
      teams.map(({ id }) => id),
    ) ?? duplicateIn('units', givenIds);
  if (duplicate) return duplicate;
  const taken = new Set(givenIds);
  const setup = {
    table,
    rounds,
    ignoreUnknownRules,
    teams: teams.map((team) => ({ ...team, army: { ...team.army, units: withIds(team.army.units, taken) } })),
  };
  return checkCapacity(setup, content) ?? setup;
}

function tableOf(request: NonNullable<WargameSetupRequest['table']>): WargameSetup['table'] | Refusal {
  const { x: width, y: height } = snap({
    x: request.width ?? DEFAULTS.width,
    y: request.height ?? DEFAULTS.height,
  });
  const terrain = (request.terrain ?? []).map((piece) => {
    const size = snap({ x: piece.width, y: piece.height });
    return { ...piece, ...snap(piece), width: size.x, height: size.y };
  });
  const centreLine = [1, 2, 3].map((quarter) =>
    width >= height
      ? { x: (width * quarter) / 4, y: height / 2 }
      : { x: width / 2, y: (height * quarter) / 4 },
  );
  const written: NonNullable<typeof request.objectives> = request.objectives ?? centreLine;
  const objectives = written.map((objective, index) => ({
    id: objective.id ?? `objective-${index + 1}`,
    ...snap(objective),
  }));

  const table = { width, height, terrain, objectives };
  const size = `the ${width} × ${height} table`;
  const stray = objectives.find((objective) => !isOnTable(table, objective));
  if (stray) return refuse('off-table', `the objective at ${showPoint(stray)} is off ${size}`);
  const outside = terrain.find(
    ({ x, y, ...piece }) => x > width || y > height || x + piece.width < 0 || y + piece.height < 0,
  );
  if (outside) return refuse('off-table', `the terrain at ${showPoint(outside)} is wholly off ${size}`);
  return (
    duplicateIn(
      'objectives',
      objectives.map(({ id }) => id),
    ) ?? table
  );
}

function duplicateIn(plural: string, ids: readonly string[]): Refusal | undefined {
  const twice = ids.find((id, index) => ids.indexOf(id) < index);
  return twice === undefined ? undefined : refuse('duplicate-id', `two ${plural} have the id "${twice}"`);
}
