for (const query of ["(min-width:1px)", "(max-width: 1px)", "PRINT", "screen and (prefers-color-scheme: light)", "(prefers-reduced-motion: reduce)", ""]) {
  const list = matchMedia(query);
  console.log(JSON.stringify(list.media), list.matches, list instanceof MediaQueryList, list.onchange);
}
const list = matchMedia("all");
const listener = (event) => console.log(event.type, event.media, event.matches);
list.addListener(listener);
list.dispatchEvent(new MediaQueryListEvent("change", { media: "all", matches: true }));
list.removeListener(listener);
list.dispatchEvent(new Event("change"));
