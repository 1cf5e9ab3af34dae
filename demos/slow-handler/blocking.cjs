const http = require('node:http');

function makeReport(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) Math.random();
}

http.createServer(function handle(req, res) {
  if (req.url === '/report') makeReport(1500);
  console.log('answered', req.url);
  res.end('ok');
}).listen(0, '127.0.0.1');
