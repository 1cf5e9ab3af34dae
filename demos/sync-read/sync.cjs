const fs = require('node:fs');
const http = require('node:http');
const log = `${__dirname}/access.txt`;

// As if there were a second's worth of logs.
function search() {
  const end = Date.now() + 1000;
  while (Date.now() < end) {
    fs.readFileSync(log);
  }
}

http.createServer(function handle(req, res) {
  if (req.url === '/search') search();
  console.log('answered', req.url);
  res.end('ok');
}).listen(0, '127.0.0.1');
