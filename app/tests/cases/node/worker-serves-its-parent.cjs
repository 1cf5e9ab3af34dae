const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

async function main() {
  const worker = new Worker(__filename);
  const [port] = await once(worker, 'message');
  console.log(await (await fetch(`http://127.0.0.1:${port}/fetch`)).text());
  const [response] = await once(http.get(`http://127.0.0.1:${port}/get`, { agent: false }), 'response');
  console.log((await response.toArray()).join(''));

  await worker.terminate();
  const successor = net.createServer().listen(port, () => {
    console.log('the port is free');
    successor.close();
  });
}

if (isMainThread) {
  main();
} else {
  const server = http.createServer((req, res) => res.end(`a worker answers ${req.url}`));
  server.listen(0, () => parentPort.postMessage(server.address().port));
}
