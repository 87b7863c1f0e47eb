import type { CallOptions, Transport, WriteOptions } from '../http/transport';
import type { ContentChoice, IdOf, NamedRuleset, RulesetId, TypesFor } from '../rulesets';

export type ContentKind<R extends NamedRuleset> = keyof TypesFor<R>['definitions'] & string;
type Entries<R extends NamedRuleset, Kind extends ContentKind<R>> = TypesFor<R>['definitions'][Kind];
export type Definition<R extends NamedRuleset, Kind extends ContentKind<R>> =
  Entries<R, Kind> extends readonly (infer Entry)[] ? Entry : never;

/** A ready-made set-up. Narrow it by `ruleset`. */
export type Scenario<R extends NamedRuleset = RulesetId> = R extends unknown
  ? {
      readonly id: string;
      readonly name: string;
      readonly description: string;
      readonly ruleset: IdOf<R>;
      readonly rulebook?: string;
      readonly setup: TypesFor<R>['setup'];
    }
  : never;

export interface UploadedContent {
  contentHash: string;
  warnings: { severity: 'error' | 'warning'; file: string; line: number; path: string; message: string }[];
}

export interface ContentMadeCurrent {
  type: 'ContentMadeCurrent';
  version: number;
  at: string;
  data: {
    ruleset: string;
    contentHash: string;
    previousHash: string;
    isServersOwn: boolean;
    reason?: string;
  };
}

export interface CurrentContent {
  contentHash: string;
  /** Of the files that the server started with. */
  serversOwnHash: string;
  /** Oldest first. */
  changes: ContentMadeCurrent[];
}

/** One ruleset's content: the current, a rulebook, or what was stored under a hash. */
export class ContentClient<R extends NamedRuleset> {
  /** @internal */
  constructor(
    private readonly transport: Transport,
    private readonly ruleset: string,
    private readonly choice: ContentChoice,
  ) {}

  async list<Kind extends ContentKind<R>>(
    kind: Kind,
    filter: { readonly tag?: string; readonly classId?: string } = {},
    options?: CallOptions,
  ): Promise<Definition<R, Kind>[]> {
    const query = { ...filter, ...this.choice };
    const path = ['content', this.ruleset, kind];
    return (await this.transport.get<Record<Kind, Definition<R, Kind>[]>>(path, query, options))[kind];
  }

  get<Kind extends ContentKind<R>>(
    kind: Kind,
    id: string,
    options?: CallOptions,
  ): Promise<Definition<R, Kind>> {
    const query = { ...this.choice };
    return this.transport.get(['content', this.ruleset, kind, id], query, options);
  }

  /**
   * Lays files, by name, over this rulebook, or else the server's own content. A file is its JSON, or its text. With
   * `'skald-content.json': { standalone: true }` among them, none of the server's content lies under them.
   */
  upload(files: Readonly<Record<string, object | string>>, options?: WriteOptions): Promise<UploadedContent> {
    return this.transport.write(
      ['content', this.ruleset],
      { files, rulebook: this.choice.rulebook },
      options,
    );
  }

  current(options?: CallOptions): Promise<CurrentContent> {
    return this.transport.get(['content', this.ruleset, 'current'], {}, options);
  }

  /** Makes an upload or a rulebook the content of new battles and of characters, on every server. An earlier hash undoes it. */
  makeCurrent(
    content: string | { readonly rulebook: string },
    { reason, signal }: CallOptions & { readonly reason?: string } = {},
  ): Promise<CurrentContent> {
    const path = ['content', this.ruleset, 'current'];
    const choice = typeof content === 'string' ? { contentHash: content } : { rulebook: content.rulebook };
    return this.transport.json({ method: 'PUT', path, body: { ...choice, reason }, signal });
  }
}
