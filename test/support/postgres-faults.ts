import { eventually, queryPostgres } from '@skald/event-store/testing';

let faults = 0;

export interface Fault {
  /** Resolves once a server has run into it. */
  met(): Promise<void>;
  mend(): Promise<void>;
}

/** A sequence keeps its count when the statement that met the fault is rolled back. */
async function stage(store: string, statements: (name: string) => [string, string]): Promise<Fault> {
  const name = `fault_${++faults}`;
  const [cause, cure] = statements(name);
  await queryPostgres(store, `create sequence ${name}; ${cause}`);
  return {
    met: () =>
      eventually(async () => {
        const [{ is_called }] = await queryPostgres(store, `select is_called from ${name}`);
        if (!is_called) throw new Error(`No server has met this fault: ${cause}`);
      }),
    mend: async () => void (await queryPostgres(store, cure)),
  };
}

/** Makes a write such as `insert on events` fail as a bad disk would, for the rows that meet `condition`. */
export function failWrites(store: string, write: string, condition = 'true'): Promise<Fault> {
  return stage(store, (name) => [
    `create function ${name}() returns trigger language plpgsql as $$ begin
       if ${condition} then perform nextval('${name}'); raise io_error; end if;
       return null;
     end $$;
     create trigger ${name} after ${write} for each row execute function ${name}()`,
    `create or replace function ${name}() returns trigger language plpgsql as 'begin return null; end'`,
  ]);
}

export function withApplicationName(store: string, name: string): string {
  return `${store}${store.includes('?') ? '&' : '?'}application_name=${name}`;
}

/** Holds one server's appends just before they take their turn, so that other servers can overtake it. */
export function holdAppends(store: string, applicationName: string): Promise<Fault> {
  return stage(store, (name) => [
    `create table ${name}_mended ();
     alter function append_events rename to ${name}_append;
     create function append_events(text[], bigint[], integer[], text[], text[], text[])
     returns integer[] language plpgsql as $$ begin
       while current_setting('application_name') = '${applicationName}' and not exists (select from ${name}_mended) loop
         perform nextval('${name}'), pg_sleep(0.01);
       end loop;
       return ${name}_append($1, $2, $3, $4, $5, $6);
     end $$`,
    `insert into ${name}_mended default values`,
  ]);
}
