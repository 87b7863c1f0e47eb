// One whole tactics fight, written apart from the hands that play it and from the browser that shows it.
import type { BattleClient, Cell, SkaldClient } from '@skald/client';
import { eventually } from '@skald/event-store/testing';

/** What a player does to the page, and reads from it. */
export interface Player {
  /** Presses a button of the play panel. */
  press(order: string): Promise<void>;
  /** `from` is the cell of whoever acts. */
  aimAtCell(cell: Cell, from: Cell): Promise<void>;
  aimAtFighter(id: string, name: string): Promise<void>;
  turnTo(direction: string): Promise<void>;
  confirm(): Promise<void>;
  /** The cells that the board draws as covered, and the words beside them. */
  readPreview(): Promise<{ cells: Cell[]; text: string }>;
  waitForVersion(version: number): Promise<void>;
}

const at = (x: number, y: number): Cell => ({ x, y });
const sorted = (cells: readonly Cell[]) => [...cells].sort((a, b) => a.y - b.y || a.x - b.x);

/** They stand still, and any zone's least roll fells them. */
const foe = (id: string, name: string, position: Cell) => ({
  id,
  name,
  monsterId: 'goblin',
  traitIds: [],
  position,
  overrides: { maxHealth: 2, defense: 0, speed: 0, initiative: 0 },
});

export async function smallFight(skald: SkaldClient): Promise<BattleClient<'tactics'>> {
  const ayla = {
    id: 'ayla',
    name: 'Ayla',
    classId: 'sorcerer',
    position: at(1, 3),
    overrides: { initiative: 50 },
  };
  const foes = [
    foe('grukk', 'Grukk', at(5, 3)),
    foe('snik', 'Snik', at(2, 0)),
    foe('mog', 'Mog', at(6, 6)),
    foe('zib', 'Zib', at(4, 6)),
  ];
  const teams = [
    { id: 'heroes', members: [ayla] },
    { id: 'warband', controller: 'bot' as const, members: foes },
  ];
  const setup = { grid: { width: 8, height: 7 }, teams };
  return skald.battle(await skald.createBattle({ ruleset: 'tactics', seed: 'a whole fight', setup }));
}

/** Plays `smallFight` from its first turn until it closes. */
export async function playSmallFight(player: Player, battle: BattleClient<'tactics'>): Promise<void> {
  /** Returns the events of the one command that `act` sends. */
  async function sent(act: () => Promise<void>) {
    const { version: after } = await battle.get();
    await act();
    const version = await eventually(async () => {
      const now = await battle.get();
      expect(now.version).toBeGreaterThan(after);
      expect(now.state.activeTeamId).not.toBe('warband');
      return now.version;
    });
    await player.waitForVersion(version);
    return battle.events({ after }).all();
  }
  const confirm = () => sent(() => player.confirm());
  const endTurn = () => sent(() => player.press('End turn'));
  const standing = async () =>
    (await battle.get()).state.combatants.filter(
      ({ teamId, condition }) => teamId === 'warband' && condition === 'standing',
    );

  async function lay(order: string, from: Cell, aim: Cell, direction: string, cells: Cell[], victim: string) {
    await player.press(order);
    await player.aimAtCell(aim, from);
    await player.turnTo(direction);
    const preview = await player.readPreview();
    expect(sorted(preview.cells)).toEqual(sorted(cells));
    expect(preview.text).toContain(`Catches ${victim}`);
    const created = (await confirm()).find((event) => event.type === 'ZoneCreated');
    expect(sorted(created!.data.cells)).toEqual(sorted(cells));
  }

  // Neither zone runs the way that it would by default, which is away from Ayla.
  const line = [at(3, 1), at(4, 2), at(5, 3), at(6, 4), at(7, 5)];
  await lay('Wall of Fire', at(1, 3), at(3, 1), 'South-east', line, 'Grukk');
  await endTurn();

  await player.press('Move');
  await player.aimAtCell(at(1, 4), at(1, 3));
  await confirm();
  const cone = [2, 1, 0].flatMap((y) =>
    [0, 1, 2, 3, 4, 5].filter((x) => Math.abs(x - 2) <= 3 - y).map((x) => at(x, y)),
  );
  await lay('Frost Fan', at(1, 4), at(2, 3), 'North', cone, 'Snik');
  await endTurn();
  expect((await standing()).map(({ id }) => id)).toEqual(['mog', 'zib']);

  for (let foes = await standing(); foes.length > 0; foes = await standing()) {
    const { id, name } = foes.at(-1)!;
    await player.press('Fire Bolt');
    await player.aimAtFighter(id, name);
    expect((await confirm())[0].command!.body).toMatchObject({ abilityId: 'fire-bolt', targetId: id });
    if ((await battle.get()).state.status === 'active') await endTurn();
  }
  await player.press('Collect loot');
  await confirm();
  expect((await battle.get()).state).toMatchObject({ winner: 'heroes', closed: true });
}
