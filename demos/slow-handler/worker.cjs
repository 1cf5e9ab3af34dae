const http = require('node:http');
const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

function makeReport(ms) {
  const file = `${__dirname}/reporter.cjs`;
  const worker = new Worker(file, { workerData: ms });
  return once(worker, 'message');
}

http.createServer(async function handle(req, res) {
  if (req.url === '/report') await makeReport(1500);
  console.log('answered', req.url);
  res.end('ok');
}).listen(0, '127.0.0.1');
