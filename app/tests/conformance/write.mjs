// node write.mjs FOLDER FIRST COUNT: writes the generator's programs as FOLDER/HOST/seed-N.EXT, each
// with its options in seed-N.args, for tests that need no peer.
import fs from 'node:fs';
import path from 'node:path';
import { COMPANIONS, browserProgram } from './browser.mjs';
import { nodeProgram } from './node.mjs';
import { MODULES } from './node_modules.mjs';
import { clickOptions, print } from './program.mjs';

const [root, first, count] = process.argv.slice(2);

for (const [host, generate] of [['browser', browserProgram], ['node', nodeProgram]]) {
  const write = (name, text) => fs.writeFileSync(path.join(root, host, name), text);
  fs.mkdirSync(path.join(root, host), { recursive: true });
  for (const [name, text] of Object.entries({ ...COMPANIONS, ...MODULES })) write(name, text);
  for (let seed = Number(first); seed < Number(first) + Number(count); seed++) {
    const program = generate(seed);
    write(`seed-${seed}${program.extension}`, print(program));
    write(`seed-${seed}.args`, ['--host', host, ...clickOptions(program)].join(' '));
  }
}
