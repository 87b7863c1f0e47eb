import { formatContentProblem, pinContent, Refusal } from '@skald/engine';
import type { PinnedContent } from '@skald/engine';
import { CORPORA, loadLayers, prepare, REFUSED, replay, strayingOf } from './release/corpus';
import { RECORDED_GAMES } from './release/own-games';
import { recordCorpora } from './release/record-corpus';
import { narrowedTo, witnessOf } from './release/witnesses';

// A failure here means that stored battles would stop verifying. Never record a corpus again:
// docs/versions.md says how to make the change so that old battles keep their rules.

it('has a corpus for this version', () => {
  return CORPORA.expectRecorded(recordCorpora);
}, 1_800_000);

describe.each(
  CORPORA.releases.flatMap((release) => CORPORA.read(release).map((corpus) => ({ release, ...corpus }))),
)('the corpus of $ruleset $rulesVersion from $release', (corpus) => {
  const ruleset = RECORDED_GAMES.pinnedBy(corpus);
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
    for (const { rulebook, files, document } of contents) {
      const { content, problems } = loadLayers(
        ruleset,
        rulebook ? corpus.rulebooks![rulebook] : corpus.shipped,
        files,
      );
      expect(problems.filter(({ severity }) => severity === 'error').map(formatContentProblem)).toEqual([]);
      expect(content!.document.definitions).toMatchObject(document.definitions);
    }
  });

  it('has set-ups that are still accepted, as requests and as pinned', () => {
    for (const { content, encounters } of contents) {
      for (const { request, entered, setup } of encounters) {
        expect(prepare(ruleset, content, request, entered)).toMatchObject(setup);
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

  it('has, for every kind of effect, a fight that goes differently without it, or a set-up that only it forbids', () => {
    for (const { content, refused = [] } of contents) {
      for (const { request } of refused) expect(prepare(ruleset, content, request)).toBeInstanceOf(Refusal);
    }
    const unnoticed = corpus.effectKinds.filter(
      (kind) =>
        !contents
          .map((played) => narrowedTo(kind.witness, played))
          .some(
            (played) =>
              (played.encounters.length > 0 || played.refused?.length) && witnessOf(ruleset, played, kind),
          ),
    );
    expect(unnoticed).toEqual([]);
  });
});
