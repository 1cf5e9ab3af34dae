const TYPES = ["readystatechange", "loadstart", "progress", "abort", "error", "timeout", "load", "loadend"];
function ask(name, url, prepare = () => {}, after = () => {}) {
  return new Promise((done) => {
    console.log(`-- ${name}`);
    const request = new XMLHttpRequest();
    for (const type of TYPES) {
      request.addEventListener(type, (event) => console.log(type, request.readyState, request.status, event.loaded > 0));
    }
    request.addEventListener("loadend", () => setTimeout(done, 20, request));
    request.open("GET", url);
    prepare(request);
    request.send();
    after(request);
  });
}
const attempt = (action) => { try { action(); } catch (error) { console.log(error.name); } };
(async () => {
  const json = await ask("json", "_planets.json", (request) => (request.responseType = "json"));
  console.log(json.response[2].name, json.statusText, json.getResponseHeader("Content-Type").split(";")[0], json.responseURL.split("/").pop());
  attempt(() => json.responseText);
  attempt(() => json.send());
  attempt(() => (json.responseType = "text"));
  attempt(() => json.setRequestHeader("a", "b"));
  console.log((await ask("missing", "_missing.json")).statusText);
  await ask("abort at once", "_planets.json", undefined, (request) => { request.abort(); console.log(request.readyState); });
  await ask("abort at the headers", "_planets.json", (request) => {
    request.onreadystatechange = () => request.readyState === 2 && request.abort();
  });
  const bytes = await ask("bytes", "data:text/plain,abc", (request) => (request.responseType = "arraybuffer"));
  console.log(bytes.response.byteLength, bytes.response === bytes.response);
  const url = URL.createObjectURL(new Blob(["gone"]));
  URL.revokeObjectURL(url);
  await ask("revoked", url);

  console.log("-- synchronous");
  const blocking = new XMLHttpRequest();
  for (const type of TYPES) blocking.addEventListener(type, () => console.log(type, blocking.readyState));
  blocking.open("GET", "_planets.json", false);
  attempt(() => (blocking.timeout = 5));
  blocking.send();
  console.log(JSON.parse(blocking.responseText).length);
  blocking.open("GET", url, false);
  attempt(() => blocking.send());
  attempt(() => blocking.open("TRACE", "x"));
})();
