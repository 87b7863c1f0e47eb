import { openingOf, Referee, Refusal, Seed } from '@skald/engine';
import type { DomainEvent, PinnedContent } from '@skald/engine';
import type { WargameState } from '../battle/state';
import type { WargameContent } from '../rules/content';
import { wargame } from '../wargame';
import { shipped } from './skirmish';

/** Plays a whole game between bots. Each entry of `appends` is what the opening or one turn caused. */
export function botGame(
  request: unknown,
  seedText: string,
  content: PinnedContent = shipped,
  observe?: (event: DomainEvent, state: unknown) => void,
) {
  const setup = wargame.prepare(
    wargame.schemas.setupRequest.parse(request),
    content.compiled as WargameContent,
  );
  if (setup instanceof Refusal) throw new Error(setup.detail);
  const seed = Seed.fromText(seedText);
  const opening = openingOf({ ruleset: wargame, content, setup, seed, practice: true });
  const { referee, events } = Referee.start(
    { ruleset: wargame, content: content.compiled, seed, observe },
    opening,
  );
  const appends = [events];
  while (!referee.position.state.closed) appends.push(referee.playTurn().flatMap((step) => step.events));
  return { appends, events: appends.flat().slice(1), state: referee.position.state as WargameState };
}
