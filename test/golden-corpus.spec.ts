import { formatContentProblem, loadContent, pinContent } from '@skald/engine';
import type { PinnedContent } from '@skald/engine';
import { SHIPPED } from './support/shipped';
import { CORPORA, REFUSED, replay, strayingOf } from './release/corpus';
import { without } from './release/effect-kinds';
import { recordCorpus } from './release/record-corpus';

// A failure here means that stored battles would stop verifying. Never record a corpus again:
// docs/versions.md says how to make the change so that old battles keep their rules.

it('has a corpus for this version', () => {
  return CORPORA.expectRecorded(() => SHIPPED.current.map(recordCorpus));
}, 600_000);

describe.each(
  CORPORA.releases.flatMap((release) => CORPORA.read(release).map((corpus) => ({ release, ...corpus }))),
)('the corpus of $ruleset $rulesVersion from $release', (corpus) => {
  const ruleset = SHIPPED.pinnedBy(corpus);
  const contents = corpus.contents.map(({ document, ...rest }) => ({
    ...rest,
    document,
    content: pinContent(ruleset, document) as PinnedContent,
  }));
  const fights = contents.flatMap(({ content, encounters }) =>
    encounters.flatMap(({ setup, fights }) => fights.map((fight) => ({ content, setup, fight }))),
  );

  it('has pinned content that still opens: a format may only gain what is optional or has a default', () => {
    expect(contents.map(({ content }) => content).filter((content) => 'detail' in content)).toEqual([]);
  });

  it('has content files that still load, to the same definitions', () => {
    const layerOf = (files: object) =>
      Object.entries(files).map(([path, body]) => ({
        path,
        body: typeof body === 'string' ? body : JSON.stringify(body),
      }));
    for (const { files, document } of contents) {
      const { content, problems } = loadContent(ruleset, [layerOf(corpus.shipped), layerOf(files)]);
      expect(problems.filter(({ severity }) => severity === 'error').map(formatContentProblem)).toEqual([]);
      expect(content!.document.definitions).toMatchObject(document.definitions);
    }
  });

  it('has set-ups that are still accepted, as requests and as pinned', () => {
    for (const { content, encounters } of contents) {
      for (const { request, entered, setup } of encounters) {
        const checked = { ...(ruleset.schemas.setupRequest.parse(request) as object), ...entered };
        expect(ruleset.prepare(checked, content.compiled)).toMatchObject(setup);
        expect(ruleset.schemas.setup.safeParse(setup).error).toBeUndefined();
      }
    }
  });

  it('plays to the same events, of every type: a changed outcome needs a new rulesVersion', () => {
    const types = new Set<string>();
    const strayed = fights.flatMap(({ content, setup, fight }) => {
      const steps = replay(ruleset, content, setup, fight);
      for (const { type } of steps.flatMap(({ events }) => events)) types.add(type);
      return strayingOf(fight, steps) ?? [];
    });
    expect({ strayed: strayed.length, first: strayed.slice(0, 3) }).toEqual({ strayed: 0, first: [] });
    types.delete(REFUSED);
    expect([...types].sort()).toEqual(corpus.eventTypes.toSorted());
  });

  it('has, for every kind of effect, a fight that goes differently without it', () => {
    const unnoticed = corpus.effectKinds.filter((kind) => {
      const { content, setup, fight } = fights.find(({ fight }) => fight.seed === kind.witness)!;
      const lacking = without(ruleset, content, kind);
      return !lacking || !strayingOf(fight, replay(ruleset, lacking, setup, fight));
    });
    expect(unnoticed).toEqual([]);
  });
});
