localStorage.clear();
localStorage.setItem("count", 1);
localStorage.theme = { dark: true };
sessionStorage.count = 2;
addEventListener("storage", () => console.log("only other pages hear of it"));
console.log(localStorage.count + 1, localStorage.getItem("theme"), localStorage.getItem("none"), localStorage.none, sessionStorage.count);
console.log(localStorage.length, Object.keys(localStorage).sort().join(), localStorage.key(2), "count" in localStorage);
localStorage.setItem("getItem", "hidden");
console.log(typeof localStorage.getItem, localStorage.getItem("getItem"), localStorage instanceof Storage, `${localStorage}`);
delete localStorage.theme;
localStorage.removeItem("getItem");
console.log(JSON.stringify(localStorage));
try { localStorage.big = "x".repeat(6e6); } catch (error) { console.log(error.name, localStorage.length); }
try { localStorage.setItem("one"); } catch (error) { console.log(error.name); }
localStorage.clear();
console.log(localStorage.length, sessionStorage.length);
