/** A program that compiles against the client of 0.1.0. Being generic in its ruleset, it asks the most of the types. */
export const CLIENT_PROGRAM = `
  import type {
    Action, Actions, Answer, BattleClient, BattleExport, BattleFilter, BattleView, Command, CreatedBattle, Encounter,
    NewBattle, RulesetId, Rulesets, SkaldClient, State,
  } from 'skald/client';

  export async function play<R extends RulesetId>(
    skald: SkaldClient,
    ruleset: R,
    setup: Rulesets[R]['setup'],
    command: Rulesets[R]['command'],
  ) {
    const given = { ruleset, setup };
    const requests: [NewBattle<R>, Encounter<R>] = [given, given];
    const created = await skald.createBattle<R>(given);
    const states: [Rulesets[R]['state'], State<R>] = [created.state, created.state];
    const battle = skald.battle(created);
    const commands: [Action<R>, Command<R>] = [command, command];
    await battle.send(command);
    const view = await battle.get();
    const exported = await battle.export();
    const ids: R[] = [view.ruleset, exported.content.ruleset];
    const actions: readonly Rulesets[R]['command'][] = (await battle.actions()).actions;
    const odds: Rulesets[R]['odds'] = await battle.odds(command);
    const statistics: Rulesets[R]['statistics'] = await battle.stats();
    const examination: Rulesets[R]['examination'] = await battle.examine('hero');
    skald.content(ruleset);
    return [created.state.teams, states[1].teams, view.state.teams];
  }

  export const rulesetOf = ({ ruleset }: BattleFilter): RulesetId | undefined => ruleset;

  export const piecesOf = (view: BattleView) =>
    view.ruleset === 'tactics' ? view.state.combatants : view.state.units;

  type All<R extends RulesetId> =
    [CreatedBattle<R>, Answer<R>, Actions<R>, BattleExport<R>, BattleClient<R>, BattleView<R>, NewBattle<R>];
  export const widened = (narrow: All<'tactics'>): All<RulesetId> => narrow;
`;
