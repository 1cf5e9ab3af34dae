// One password hash on the thread pool, with the library's loading. Node only.
const start = performance.now();
require("node:crypto").pbkdf2("password", "salt", 1500000, 32, "sha256", () => {
  console.log("pbkdf2 " + Math.round(performance.now() - start) + " ms");
});
