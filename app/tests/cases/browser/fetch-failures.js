// A missing file is a response; an abort is a rejection, before or after the request starts.
(async () => {
  const missing = await fetch('no-such-file.json');
  console.log(missing.ok, missing.status);

  const controller = new AbortController();
  const aborted = fetch('_planets.json', { signal: controller.signal });
  controller.abort();
  await aborted.catch((error) => console.log(error.name));
  await fetch('_planets.json', { signal: AbortSignal.abort('early') }).catch(console.log);

  const response = await fetch('_planets.json');
  await response.text();
  await response.json().catch((error) => console.log(error.name, response.bodyUsed));
})();
