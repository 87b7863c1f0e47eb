/** A program that compiles against 0.2.0. It writes a game, and then uses each entry point with it. */
export const ENTRY_POINTS_PROGRAM = `
  import { SkaldClient, SkaldError, type RulesetId, type TypesFor } from 'skald/client';
  import { Refusal, replay, simulate, startBattle, verify, type LocalBattle, type Verification } from 'skald/engine';
  import { Rejection, SkaldModule, SkaldService, TacticsModule, WargameModule } from 'skald/nest';
  import {
    defineCommands, defineEvents, defineRuleset, diceRollSchema, pick, refuse, rollDice, shuffle, z,
    type Play, type Situation, type State, type TypesOf,
  } from 'skald/rules';
  import { tactics } from 'skald/tactics';
  import { checkConformance, given } from 'skald/testing';
  import { wargame } from 'skald/wargame';

  interface Own { deck: string[]; pot: number }
  const content = { cards: { fields: { dice: z.string() }, entries: [{ id: 'spark', dice: '1d6' }] } } as const;
  type Content = typeof content;

  const events = defineEvents<Own, Content>()({
    Shuffled: { data: { deck: z.array(z.string()) }, evolve: (state, { deck }) => (state.deck = deck) },
    Rolled: {
      data: { teamId: z.string(), roll: diceRollSchema },
      evolve: (state, { roll }) => (state.pot += roll.total),
      describe: ({ teamId }, { pot }) => teamId + pot,
    },
  });
  const isEmpty = ({ state }: Situation<Own, Content>) => state.deck.length === 0;
  const commands = defineCommands<Own, typeof events, Content>()({
    roll: {
      body: { cardId: z.string() },
      check: (situation, { cardId }) => isEmpty(situation) && refuse('no-cards', cardId),
      decide({ content, teamId, dice, emit, done }, { cardId }) {
        emit('Rolled', { teamId, roll: rollDice(dice, content.cards.get(cardId)!.dice) });
        done();
      },
    },
  });
  function settle({ state, dice, ask, eliminate, end }: Play<Own, typeof events, Content>) {
    const { teams, pot }: State<Own> = state;
    if (pot > 20) end({ winner: teams[0].id, reason: 'rich' });
    else if (pot > 10) eliminate(pick(dice, teams).id);
    else ask(teams.map(({ id }) => id));
  }
  const game = defineRuleset({
    id: 'pot',
    rulesVersion: 1,
    teams: { min: 2, max: 4 },
    content,
    state: (): Own => ({ deck: [], pot: 0 }),
    events,
    commands,
    start({ state, dice, emit, waitFor }) {
      emit('Shuffled', { deck: shuffle(dice, ['spark']) });
      waitFor(state.teams.map(({ id }) => id));
    },
    allDecided: settle,
    show: ({ type }, audience) => (type === 'Shuffled' && audience === 'spectators' ? 'concealed' : 'whole'),
    actions: ({ deck }) => deck.map((cardId) => ({ type: 'roll', cardId })),
    bot: { playouts: 0 },
  });
  const roll: TypesOf<typeof game>['command'] = { type: 'roll', cardId: 'spark' };

  export function test() {
    given(game, { state: { pot: 9 } }).when(roll, { d6: [1] }).then({ type: 'Rolled' }).thenState({ pot: 10 });
    checkConformance(game, { fights: 1, seed: 'a', maxCommands: 100 });
  }

  export function playLocally(trustedKeys: string[]) {
    const battle: LocalBattle<TypesOf<typeof game>> = startBattle(game, { seed: 'a', now: () => new Date(0) });
    const sent = battle.send(battle.actions('red')[0]);
    const outcome: string = sent instanceof Refusal ? sent.code : sent[0].hash;
    const seen = battle.seenBy('red');
    const verdict: Verification = verify([game, tactics, wargame], battle.export(), { trustedKeys, seen });
    const pots: number[] = [battle.state.pot, seen.state.pot, replay(game, battle.export(), { version: 2, view: 'red' }).state.pot];
    const { units } = startBattle(wargame, { scenario: 'ford-patrol', rulebook: 'opr-3.5' }).state;
    const report = simulate(tactics, { scenario: 'goblin-raid', rulesVersion: 1, runs: 3 });
    return [outcome, verdict.ok, pots, units.length, report.runs, battle.waitingFor, battle.log];
  }

  export async function playRemotely(url: string, trustedKeys: string[]) {
    const skald = new SkaldClient({ url, socket: true });
    const created = await skald.createBattle({ ruleset: game, scenario: 'pot' });
    for (const { ruleset, setup } of await skald.scenarios<RulesetId | typeof game>()) {
      if (ruleset === 'pot') await skald.createBattle({ ruleset: game, setup });
    }
    const battle = skald.withToken(created.seats.red).battle(created);
    const state: TypesFor<typeof game>['state'] = (await battle.seenBy('red').get()).state;
    battle.keep('red');
    await battle.send(roll, { expectedTurn: state.turn }).catch((error) => error instanceof SkaldError && error.currentTurn);
    const { ok } = await battle.checkSeen(game, { trustedKeys });

    const { webhookId, secret } = await skald.createWebhook({ url, types: ['BattleEnded'], practice: false });
    const { position } = await skald.webhook(webhookId).get();
    for await (const { event, cursor, inherited } of skald.followFeed({ cursor: position })) {
      if (!inherited) return [event.type, cursor];
    }
    await skald.content('wargame').makeCurrent({ rulebook: 'opr-3.5' });
    const { differs } = await battle.rerun({ rulebook: 'opr-3.5' });
    await skald.battle<'tactics'>(created.battleId).send({ type: 'spawn', teamId: 'a', member: { monsterId: 'orc' } });
    await battle.erase();
    return [ok, secret, differs, await skald.diceReport()];
  }

  export const modules = [
    SkaldModule.forRoot({ prefix: 'combat', rulesets: [game, 'skald/tactics'], modules: [TacticsModule, WargameModule] }),
    SkaldModule.forRootAsync({ useFactory: () => ({ rulesets: [game], store: 'sqlite:a.db' }) }),
  ];

  export async function playEmbedded(skald: SkaldService<TypesOf<typeof game>>) {
    const { battleId } = await skald.createBattle({ scenario: 'pot' }, { idempotencyKey: 'match' });
    await skald.sendCommand(battleId, roll, { asTeam: 'red' }).catch((error) => error instanceof Rejection && error.code);
    skald.events$.subscribe(({ type }) => type === 'BattleEnded');
    const pot: number = (await skald.getBattle(battleId, { view: 'red' })).state.pot;
    return [pot, await skald.listActions(battleId, { asTeam: 'red' })];
  }
`;
