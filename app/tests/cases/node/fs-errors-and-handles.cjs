const fs = require('node:fs');

const notes = `${__dirname}/_notes.txt`;
const report = ({ code, syscall, errno }) => console.log(code, syscall, errno);
(async () => {
  await fs.promises.readFile(`${__dirname}/_missing`).catch(report);
  await fs.promises.readFile(__dirname).catch(report);
  await fs.promises.readdir(notes).catch(report);
  await fs.createReadStream(`${__dirname}/_missing`).toArray().catch(report);
  await fs.promises.readFile(notes, { signal: AbortSignal.abort() }).catch(report);

  const handle = await fs.promises.open(notes);
  console.log(await handle.read(Buffer.alloc(3), 0, 3, 4), (await handle.stat()).size);
  await handle.close();
  console.log(fs.statSync(notes).isFile(), fs.statSync(`${notes}.old`, { throwIfNoEntry: false }));
  console.log(await fs.createReadStream(notes, { start: 1, end: 6, encoding: 'hex' }).toArray());
})();
