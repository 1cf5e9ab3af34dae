// An Express app that is its own client. With either version of the package, Node 24 prints app.out.
module.exports = async (express) => {
  const app = express();
  const planets = express.Router();
  planets.get('/:name', (request, response) => response.json({ ...request.params, ...request.query }));
  planets.post('/', (request, response) => response.status(201).cookie('seen', 'yes').json(request.body));
  app.use(express.json(), express.urlencoded({ extended: false }));
  app.use('/planets', planets);
  app.use('/files', express.static(`${__dirname}/public`));
  app.get('/', (request, response) => response.send('Hello, world!'));
  app.get('/old', (request, response) => response.redirect('/'));
  app.get('/broken', () => JSON.parse('{'));
  app.use((error, request, response, _next) => response.status(error.status ?? 500).send(error.name));

  const server = app.listen(0, '127.0.0.1');
  await new Promise((resolve) => server.on('listening', resolve));
  async function show(path, options) {
    const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, options);
    const headers = ['content-type', 'content-length', 'set-cookie'].map((name) => response.headers.get(name)?.toLowerCase());
    console.log(path, response.status, `${headers}`, JSON.stringify(await response.text()));
    return response;
  }
  const posting = (type, body) => ({ method: 'POST', headers: { 'content-type': `application/${type}` }, body });
  const etag = (await show('/')).headers.get('etag');
  console.log(etag);
  await show('/', { headers: { 'if-none-match': etag, 'cache-control': 'max-age=9' } });
  await show('/old');
  await show('/planets/mars?moons=2');
  await show('/planets', posting('json', '{"name":"Érde"}'));
  await show('/planets', posting('x-www-form-urlencoded', 'name=Red+planet'));
  await show('/planets', posting('json', '{'));
  await show('/planets', posting('json', `[${'0,'.repeat(60_000)}0]`));
  await show('/files/note.txt');
  await show('/broken');
  await show('/missing');
  server.close();
};
