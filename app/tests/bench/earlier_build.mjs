// Builds loopscope as it was at a commit, so that a row can have that as its peer.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT, run } from '../peers/programs.mjs';

async function mustRun(program, ...args) {
  const { status, lines, stderr } = await run(program, args, { cwd: ROOT, timeout: 0 });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${[...lines.slice(-20), stderr].join('\n')}`);
}

/** Resolves to the program. It stays in build/, so only the first call takes minutes. */
export async function earlierBuild(commit) {
  const folder = path.join(ROOT, 'build', `at-${commit}`);
  const [archive, source, build] = ['source.tar', 'source', 'build'].map((name) => path.join(folder, name));
  if (!fs.existsSync(path.join(build, 'build.ninja'))) {
    await mustRun('git', 'cat-file', '-e', `${commit}^{commit}`).catch(() => {
      throw new Error(`its peer is built from commit ${commit}, and git does not find that here. It needs a clone with the whole history`);
    });
    console.error(`bench: building commit ${commit} in ${path.relative(ROOT, folder)}`);
    fs.mkdirSync(source, { recursive: true });
    await mustRun('git', 'archive', '--output', archive, commit);
    await mustRun('tar', '-xf', archive, '-C', source);
    fs.rmSync(archive);
    await mustRun('cmake', '-S', source, '-B', build, '-G', 'Ninja');
  }
  await mustRun('cmake', '--build', build, '--parallel', `${os.availableParallelism()}`, '--target', 'loopscope');
  return path.join(build, 'loopscope');
}
