import { startBattle, verify } from 'skald/engine';
import { tactics } from 'skald/tactics';
import { wargame } from 'skald/wargame';
import ticTacToe from '../rulesets/tic-tac-toe.mjs';

const byId = (id) => document.getElementById(id);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function verdictOn(file) {
  try {
    const { ok, checks, reason } = verify([ticTacToe, tactics, wargame], file);
    if (!ok) return `Failed: ${reason}`;
    const { status, detail } = checks.find(({ name }) => name === 're-execution');
    return status === 'passed' ? `Verified: ${detail}.` : 'Consistent so far, but it has not ended.';
  } catch (error) {
    return error.message;
  }
}

function draw(battle) {
  const { cells, closed } = battle.state;
  const buttons = cells.map((mark, cell) =>
    element('button', {
      textContent: mark ?? '',
      ariaLabel: `Cell ${cell}: ${mark ?? 'free'}`,
      disabled: closed || mark !== null,
      onclick() {
        battle.send({ type: 'mark', cell });
        draw(battle);
      },
    }),
  );
  byId('board').replaceChildren(...buttons);
  byId('log').replaceChildren(...battle.log.map((textContent) => element('li', { textContent })));
  byId('verdict').textContent = closed ? verdictOn(battle.export()) : '';
}

function begin() {
  draw(startBattle(ticTacToe, { setup: { teams: [{ id: 'x' }, { id: 'o', controller: 'bot' }] } }));
}

byId('again').onclick = begin;
byId('file').onchange = async ({ target: { files } }) => {
  if (files.length > 0) {
    byId('file-verdict').textContent = verdictOn(new Uint8Array(await files[0].arrayBuffer()));
  }
};
begin();
