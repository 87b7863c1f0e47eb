import { idSchema } from '@skald/engine/rules';
import { z } from 'zod';
import { WARGAME_LIMITS as LIMITS } from '../limits';
import { nameSchema } from '../rules/rule-name';

function inches(least: number, most: number): z.ZodNumber {
  return z
    .number()
    .min(least)
    .max(most)
    .refine(
      (value) => Math.abs(value * 10 - Math.round(value * 10)) < 1e-6,
      'must be given to a tenth of an inch',
    );
}

// Wider than any table, so that a point just off it gets the rules' own refusal.
const coordinateSchema = inches(-1000, 1000);
const pointShape = { x: coordinateSchema, y: coordinateSchema };

export const pointSchema = z
  .strictObject(pointShape)
  .describe("Inches from the table's corner, to a tenth")
  .meta({ id: 'WargamePoint' });
export type Point = z.infer<typeof pointSchema>;

const terrainSchema = z
  .strictObject({
    name: nameSchema.optional(),
    ...pointShape,
    width: inches(0.1, LIMITS.inches),
    height: inches(0.1, LIMITS.inches),
    cover: z.boolean().optional(),
    difficult: z.boolean().optional(),
    dangerous: z.boolean().optional(),
    impassable: z.boolean().optional(),
    blocksSight: z.boolean().optional(),
  })
  .describe('A rectangle from its corner with the lowest x and y. Its edges are part of it')
  .meta({ id: 'WargameTerrain' });
export type Terrain = z.infer<typeof terrainSchema>;

const sideSchema = inches(12, LIMITS.inches);
const terrainListSchema = z.array(terrainSchema).max(LIMITS.terrainPieces);

export const tableRequestSchema = z.strictObject({
  width: sideSchema.optional().describe('72 by default'),
  height: sideSchema.optional().describe('48 by default'),
  terrain: terrainListSchema.optional(),
  objectives: z
    .array(z.strictObject({ id: idSchema.optional(), ...pointShape }))
    .max(LIMITS.objectives)
    .optional()
    .describe('Three along the centre line by default'),
});

export const tableSchema = z
  .strictObject({ width: sideSchema, height: sideSchema, terrain: terrainListSchema })
  .meta({ id: 'WargameTable' });
export type Table = z.infer<typeof tableSchema>;

export function showPoint({ x, y }: Point): string {
  return `(${x}, ${y})`;
}

export function showInches(distance: number): string {
  return `${Math.ceil(distance * 100 - 1e-6) / 100}"`;
}

export function isOnTable({ width, height }: Table, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x <= width && y <= height;
}
