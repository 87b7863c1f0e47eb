import { z } from 'zod';
import { printable } from '../rules';

export const contentProblemSchema = z
  .object({
    severity: z.enum(['error', 'warning']),
    file: z.string(),
    line: z.int(),
    path: z.string().describe('Such as `monsters[2].baseHealth`; empty for the file as a whole'),
    message: z.string(),
  })
  .meta({ id: 'ContentProblem' });
export type ContentProblem = z.infer<typeof contentProblemSchema>;

export type Severity = ContentProblem['severity'];

export type ProblemListener = (problem: ContentProblem) => void;

/** A problem with a file as a whole. */
export function fileProblem(severity: Severity, file: string, message: string): ContentProblem {
  return { severity, file, line: 1, path: '', message };
}

/** `monsters.json:12: error: monsters[2].baseHealth is required` */
export function formatContentProblem({ severity, file, line, path, message }: ContentProblem): string {
  return printable(`${file}:${line}: ${severity}: ${path === '' ? '' : `${path} `}${message}`);
}
