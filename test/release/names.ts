import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { SHIPPED } from '../support/shipped';
import { ROOT } from '../support/skald';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

/** What an entry point's declarations export, with the public members of each. */
function exportsOf(declarations: string): string[] {
  const file = join(ROOT, declarations);
  const options = { module: ts.ModuleKind.NodeNext, types: [], lib: ['lib.es5.d.ts'] };
  const program = ts.createProgram([file], options);
  const checker = program.getTypeChecker();
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!)
    .flatMap((one) => {
      const target = one.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(one) : one;
      const statics = target.flags & ts.SymbolFlags.Class ? [checker.getTypeOfSymbol(target)] : [];
      const members = [checker.getDeclaredTypeOfSymbol(target), ...statics]
        .flatMap((type) => checker.getPropertiesOfType(type))
        .filter(({ valueDeclaration: member }) => {
          const isHidden =
            member && ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier;
          return !isHidden && !(member && program.isSourceFileDefaultLibrary(member.getSourceFile()));
        });
      const kind = target.flags & ts.SymbolFlags.Value ? 'value' : 'type';
      return [`${kind} ${one.name}`, ...members.map(({ name }) => `${one.name}.${name}`)];
    });
}

/** The names that programs depend on and that no schema holds. `metrics` is a server's page of them. */
export function publicNames(metrics: string): string[] {
  const { bin, exports } = JSON.parse(read('package.json'));
  const [, errorTable] = /^\| Status +\| `code`(.*?)\n\n/ms.exec(read('docs/api.md'))!;
  return [
    ...Object.keys(bin).map((name) => `command ${name}`),
    ...Object.entries<{ types?: string }>(exports).flatMap(([entry, { types }]) =>
      ['', ...(types ? exportsOf(types) : [])].map((name) => `export ${entry} ${name}`.trim()),
    ),
    ...SHIPPED.current.flatMap(({ id, refusals }) =>
      Object.keys(refusals).map((code) => `refusal ${id} ${code}`),
    ),
    ...[...errorTable.matchAll(/`([a-z]+(?:-[a-z]+)*)`/g)].map(([, code]) => `error ${code}`),
    ...readdirSync(join(ROOT, 'config/scenarios')).map(
      (file) => `scenario ${JSON.parse(read(`config/scenarios/${file}`)).id}`,
    ),
    ...SHIPPED.games.flatMap(({ newest, rulebooks }) =>
      rulebooks.map(({ id }) => `rulebook ${newest.id} ${id}`),
    ),
    ...[...metrics.matchAll(/^# TYPE (skald_.*)$/gm)].map(([, metric]) => `metric ${metric}`),
  ];
}
