const server = require('node:http').createServer((request, response) => {
  if (request.url === '/exit') process.exit();
  if (request.url === '/freeze') {
    response.end();
    for (const end = Date.now() + 3000; Date.now() < end;);
    return;
  }
  response.setHeader('Content-Type', 'text/plain');
  response.end('Hello, world!');
});
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
