const http = require('node:http');

async function makeReport(ms) {
  for (let done = 0; done < ms; done += 10) {
    const end = Date.now() + 10;
    while (Date.now() < end) Math.random();
    await new Promise(setImmediate);
  }
}

http.createServer(async function handle(req, res) {
  if (req.url === '/report') await makeReport(1500);
  console.log('answered', req.url);
  res.end('ok');
}).listen(0, '127.0.0.1');
