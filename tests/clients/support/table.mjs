// The table of what works where, as docs/hosts.md has it.
import fs from 'node:fs';

const page = fs.readFileSync(`${import.meta.dirname}/../../../docs/hosts.md`, 'utf8');
const section = page.split(/^## What works where$/m)[1].split(/^#/m)[0];
const [header, , ...body] = section.split('\n')
  .filter((line) => line.startsWith('|'))
  .map((line) => line.split('|').slice(1, -1).map((text) => text.trim()));

export const columns = header.slice(1);
export const rows = body.map(([label]) => label);

export function cell(row, client) {
  return body[rows.indexOf(row)]?.[header.findIndex((column) => column.startsWith(`${client.title} `))];
}
