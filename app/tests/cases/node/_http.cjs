// Runs scenes one after another, each with a server of its own.
const http = require('node:http');
const net = require('node:net');
const { once } = require('node:events');

/** Resolves to all that the server sends before it closes. A function among `parts` is waited for. */
async function talk(port, ...parts) {
  const socket = net.connect(port, '127.0.0.1').setEncoding('latin1').on('error', () => {});
  let heard = '';
  socket.on('data', (text) => (heard += text));
  const closed = new Promise((resolve) => socket.on('close', resolve));
  for (const part of parts) await (typeof part === 'function' ? part(socket) : socket.write(part, 'latin1'));
  await closed;
  return heard.replace(/Date: .*GMT/g, 'Date: *').replaceAll('\r\n', '|');
}

/** Logs these events of an emitter. */
function watch(name, emitter, events) {
  for (const event of events.split(' ')) emitter.on(event, (value) => console.log(name, event, value?.code ?? ''));
  return emitter;
}

async function textOf(stream) {
  let text = '';
  for await (const chunk of stream) text += chunk;
  return text;
}

async function play(scenes) {
  for (const [title, scene] of Object.entries(scenes)) {
    console.log(`-- ${title}`);
    const server = http.createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address();
    await scene({ server, port, url: `http://127.0.0.1:${port}`, say: async (...parts) => console.log(await talk(port, ...parts)) });
    await new Promise((resolve) => server.close(resolve));
  }
}

module.exports = { http, net, once, play, textOf, watch };
