import { randomUUID } from 'node:crypto';
import { Inject } from '@nestjs/common';
import { Command, CommandHandler } from '@nestjs/cqrs';
import type { ICommandHandler } from '@nestjs/cqrs';
import { openingIn, teamsOf } from '@skald/engine';
import type { Envelope, SimulationPlan } from '@skald/engine';
import type { EventStore } from '@skald/event-store';
import { EncounterDto } from '../battles/commands/create-battle.dto';
import { encounterOf } from '../battles/commands/encounter';
import { Rosters } from '../battles/commands/rosters';
import { LiveBattles } from '../battles/live/live-battles';
import { BattleHistory } from '../battles/log/battle-history';
import { BattleLog } from '../battles/log/battle-log';
import { namesContent } from '../content/content-choice';
import { ContentLibrary } from '../content/content-library';
import { EVENT_STORE } from '../injection';
import { MAX_RUNS } from '../limits';
import { Id, Text, WholeNumber } from '../requests/fields';
import { requireSameRequest } from '../requests/idempotency';
import type { Idempotency } from '../requests/idempotency';
import { invalidField, requireUuid } from '../requests/rejection';
import { idToCreate } from '../secrets/derived-ids';
import { Keyring } from '../secrets/keyring';
import { KeyEpochs } from '../storage/key-epochs';
import { StreamQueue } from '../storage/stream-queue';
import { SimulationQueue } from './simulation-queue';
import { SimulationRecords, simulationStream } from './simulation-records';
import type { SimulatedSetup, SimulationSubject } from './simulation-schemas';
import { randomSimulationSeed } from './simulator';

export class StartSimulationDto extends EncounterDto {
  @Id({ description: 'Simulate from a position of this battle, rather than from a set-up' })
  readonly battleId?: string;

  @WholeNumber({
    min: 1,
    description: "With `battleId`: from the end of this version's command. By default the latest",
  })
  readonly version?: number;

  @WholeNumber({ min: 1, max: MAX_RUNS, required: true })
  readonly runs!: number;

  @Text({ max: 1000, description: 'The same seed gives the same report' })
  readonly seed?: string;
}

export class StartSimulation extends Command<{ simulationId: string }> {
  constructor(
    readonly body: StartSimulationDto,
    readonly idempotency: Idempotency | undefined,
  ) {
    super();
  }
}

/** What a request comes to, and what is kept of where that came from. */
interface Prepared {
  readonly plan: Omit<SimulationPlan, 'seed'>;
  readonly source: Pick<SimulationSubject, 'scenario' | 'rulebook' | 'position'>;
  readonly setup?: SimulatedSetup;
}

@CommandHandler(StartSimulation)
export class StartSimulationHandler implements ICommandHandler<StartSimulation> {
  private readonly requests = new StreamQueue();

  constructor(
    @Inject(EVENT_STORE) readonly store: EventStore,
    readonly keyring: Keyring,
    private readonly history: BattleHistory,
    private readonly log: BattleLog,
    private readonly battles: LiveBattles,
    private readonly library: ContentLibrary,
    private readonly rosters: Rosters,
    private readonly records: SimulationRecords,
    private readonly queue: SimulationQueue,
    private readonly epochs: KeyEpochs,
  ) {}

  execute({ body, idempotency }: StartSimulation): Promise<{ simulationId: string }> {
    return this.epochs.decideFinally(idempotency, (current) => this.start(body, current));
  }

  private start(
    body: StartSimulationDto,
    idempotency: Idempotency | undefined,
  ): Promise<{ simulationId: string }> {
    // In turn for each key, or copies of one request would each take a place in the queue, and fill it.
    return this.requests.run(idempotency?.keyHash ?? randomUUID(), async () => {
      const { id: simulationId, first } = await idToCreate(
        this,
        { streamOf: simulationStream, scope: 'simulation' },
        idempotency,
      );
      if (first && idempotency) {
        requireSameRequest(idempotency, (JSON.parse(first.data) as { fingerprint?: string }).fingerprint);
        return { simulationId };
      }
      const { runs, seed = randomSimulationSeed(), battleId } = body;
      const { plan, source, setup } =
        battleId === undefined ? await this.fromSetup(body) : await this.fromPosition(battleId, body);
      const { ruleset, content, start } = plan;
      const subject: SimulationSubject = {
        ruleset: ruleset.id,
        rulesVersion: ruleset.rulesVersion,
        contentHash: content.hash,
        ...source,
        teams: teamsOf(start).map(({ id }) => id),
        metadata: body.metadata ?? {},
      };
      const characterIds = await this.characterIdsIn(plan);
      await this.epochs.requireOpen(idempotency);
      await this.queue.add(simulationId, { ...plan, seed }, runs, async () => {
        // So that a run can be created as a practice battle with this content, whatever the server has by then.
        await this.library.keep(ruleset, content);
        await this.records.create(
          { simulationId, status: 'queued', runs, completedRuns: 0, seed, subject },
          { fingerprint: idempotency?.fingerprint, characterIds },
          setup,
        );
      });
      return { simulationId };
    });
  }

  private async characterIdsIn({ ruleset, start }: Prepared['plan']): Promise<string[]> {
    const [first] = 'setup' in start ? [] : await this.log.read(start.position.battleId, 0, 1);
    const setup =
      'setup' in start ? start.setup : first && openingIn(JSON.parse(first.data) as Envelope).setup;
    return (setup && this.rosters.of(ruleset.id).characterIdsOf(setup)) ?? [];
  }

  private async fromSetup(body: StartSimulationDto): Promise<Prepared> {
    if (body.version !== undefined) throw invalidField('version', 'goes with battleId');
    const encounter = await encounterOf(this.library, body);
    const { ruleset, content } = encounter;
    const start = { setup: await this.rosters.of(ruleset.id).enlist(encounter, undefined) };
    const scenario = body.scenario === undefined ? undefined : this.library.scenario(body.scenario);
    return {
      plan: { ruleset, content, start },
      source: {
        scenario: scenario?.id,
        rulebook: namesContent(body) ? body.rulebook?.toLowerCase() : scenario?.rulebook,
      },
      setup: { ruleset: ruleset.id, setup: (scenario ?? body).setup ?? {} },
    };
  }

  private async fromPosition(battleId: string, body: StartSimulationDto): Promise<Prepared> {
    const misplaced = (['scenario', 'ruleset', 'setup', 'contentHash', 'rulebook'] as const).find(
      (field) => body[field] !== undefined,
    );
    if (misplaced) throw invalidField(misplaced, 'cannot be given with battleId');
    const head = await this.battles.head(requireUuid('battle', battleId));
    const position = await this.history.forkPoint(head, body);
    const ruleset = this.history.rulesets.pinnedBy(head);
    return {
      plan: { ruleset, content: await this.library.pinnedBy(ruleset, head), start: { position } },
      source: { position: { battleId, version: position.version } },
    };
  }
}
