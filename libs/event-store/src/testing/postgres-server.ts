import { randomUUID } from 'node:crypto';
import { Client } from 'pg';
import type { StoreService } from './service';

/** A PostgreSQL that nobody else uses, so it can be stopped. It comes back on the same port with the same data. */
export interface OwnPostgres extends StoreService {
  stop(): Promise<void>;
  /** Stops without a checkpoint or a goodbye. What was not yet written to the log is lost. */
  crash(): Promise<void>;
  start(): Promise<void>;
}

/** Runs SQL on a connection of its own, and returns the rows. */
export async function queryPostgres(url: string, text: string): Promise<Record<string, unknown>[]> {
  const client = new Client({ connectionString: url });
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

/** Makes each store a database of the server at `adminUrl`, whose user must be allowed to create them. */
export function databasesOn(adminUrl: string): StoreService {
  const names: string[] = [];
  return {
    async createStore() {
      const name = `skald_test_${randomUUID().replaceAll('-', '')}`;
      await queryPostgres(adminUrl, `create database ${name} template template0 encoding 'UTF8'`);
      names.push(name);
      return Object.assign(new URL(adminUrl), { pathname: name }).href;
    },
    async dispose() {
      for (const name of names.splice(0)) await queryPostgres(adminUrl, `drop database ${name} with (force)`);
    },
  };
}
