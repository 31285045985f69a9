// Sets a client up as 0.4's `init` did.
import fs from 'node:fs';
import { merge, put } from './machine.mjs';

const FIXTURES = `${import.meta.dirname}/../../../crates/cli/tests/fixtures/init-0.4`;

export function setUpBy04(machine) {
  // The fixtures have a path that needs no quoting.
  machine.moveBinary(`${machine.home}/bin/scratch-vault`);
  const folder = `${FIXTURES}/${machine.client.name}`;
  for (const name of fs.readdirSync(folder, { recursive: true })) {
    if (!fs.statSync(`${folder}/${name}`).isFile()) continue;
    const text = fs.readFileSync(`${folder}/${name}`, 'utf8').replaceAll('/opt/bin/scratch-vault', machine.binary);
    const file = `${machine.home}/${name}`;
    if (name.endsWith('.json')) merge(file, JSON.parse(text));
    else put(file, fs.existsSync(file) ? `${fs.readFileSync(file, 'utf8')}\n${text}` : text);
  }
}
