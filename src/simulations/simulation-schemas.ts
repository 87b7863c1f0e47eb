import { hashSchema, simulationReportSchema } from '@skald/engine';
import { z } from 'zod';

export const subjectSchema = z
  .object({
    ruleset: z.string(),
    rulesVersion: z.int(),
    contentHash: hashSchema,
    rulebook: z.string().optional().describe('The one that the request or its scenario named'),
    scenario: z.string().optional(),
    position: z
      .object({ battleId: z.string(), version: z.int() })
      .optional()
      .describe('Where each run began, if not at a set-up'),
    teams: z.array(z.string()),
    metadata: z.record(z.string(), z.string()),
  })
  .meta({ id: 'SimulationSubject' });
export type SimulationSubject = z.infer<typeof subjectSchema>;

const progressShape = {
  simulationId: z.string(),
  status: z.enum(['queued', 'running', 'done', 'cancelled', 'failed']),
  runs: z.int(),
  completedRuns: z.int(),
  seed: z.string(),
  createdAt: z.string(),
  subject: subjectSchema.optional().describe('What is simulated. Skald 0.1.0 did not record it'),
  error: z.string().optional().describe('Why it failed'),
};

export const simulationSchema = z
  .object({ ...progressShape, report: simulationReportSchema.optional() })
  .meta({ id: 'Simulation' });
export type Simulation = z.infer<typeof simulationSchema>;

export const simulationSummarySchema = z
  .object({
    ...progressShape,
    report: z
      .object(simulationReportSchema.pick({ teams: true, draws: true, drawRate: true }).shape)
      .optional()
      .describe('The part of the report that says who won'),
  })
  .meta({ id: 'SimulationSummary' });
export type SimulationSummary = z.infer<typeof simulationSummarySchema>;

export const simulationPageSchema = z
  .object({
    simulations: z.array(simulationSummarySchema),
    next: z.string().nullable().describe('The next `cursor`'),
  })
  .meta({ id: 'SimulationPage' });
export type SimulationPage = z.infer<typeof simulationPageSchema>;

export const simulatedSetupSchema = z
  .object({
    ruleset: z.string(),
    setup: z.looseObject({}).describe('As the request gave it, or as its scenario had it then'),
  })
  .meta({ id: 'SimulatedSetup' });
export type SimulatedSetup = z.infer<typeof simulatedSetupSchema>;
