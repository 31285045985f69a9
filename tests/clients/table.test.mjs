// The table in docs/hosts.md says nothing that no test holds it to.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { PACKAGE_ROW, shared } from './scenarios/index.mjs';
import { cell, columns, rows } from './support/table.mjs';

const NAMES = ['dsh', 'claude', 'codex', 'gemini', 'opencode', 'copilot', 'pi'];
const read = (file) => fs.readFileSync(`${import.meta.dirname}/${file}`, 'utf8');
const clients = await Promise.all(NAMES.map(async (name) => (await import(`./support/${name}.mjs`))[name]));

test('its rows are those of the scenarios', () => {
  assert.deepEqual(rows, [...shared.flatMap((scenario) => scenario.rows), PACKAGE_ROW]);
});

test('its columns are the clients, at the versions that are pinned', () => {
  const { dependencies } = JSON.parse(read('../tools/clients/package.json'));
  const dshVersion = /^[\w-]+==(\S+)/m.exec(read('../tools/dsh-newest.txt'))[1].replace('rc', '-rc.');
  assert.deepEqual(columns, clients.map((client) => `${client.title} ${dependencies[client.package] ?? dshVersion}`));
});

test('it gives no package to a client that has none', () => {
  assert.deepEqual(clients.map((client) => cell(PACKAGE_ROW, client)), clients.map((client) => (client.hasPackage ? 'yes' : 'n/a')));
});
