// `node assemble.mjs FOLDER` makes a page there of each app with each build of its library.
// With `--ask-chromium` it also runs them in Chromium, and rewrites what `expected` holds.
import fs from 'node:fs';
import path from 'node:path';
import { writeOutputs } from '../peers/scripted.mjs';

const here = (...parts) => path.join(path.dirname(process.argv[1]), ...parts);
const read = (file) => fs.readFileSync(here('node_modules', file), 'utf8');
const joined = (...files) => files.map(read).join('\n;');

/** React 19 has no build for a script tag, so its CommonJS files are linked as a bundler would. */
function react19(mode) {
  const files = {
    'react': 'react/cjs/react', 'scheduler': 'scheduler/cjs/scheduler', 'react-dom': 'react-dom/cjs/react-dom',
    'react-dom/client': 'react-dom/cjs/react-dom-client',
  };
  const modules = Object.entries(files).map(([name, file]) =>
    `(function (exports, module) {\n${read(`${file}.${mode}.js`)}\n})(loaded['${name}'] = {}, {});`);
  return `{ const loaded = {}, require = (name) => loaded[name], process = { env: { NODE_ENV: '${mode}' } };
    ${modules.join('\n')}
    window.React = loaded.react;
    window.ReactDOM = { ...loaded['react-dom'], ...loaded['react-dom/client'] }; }`;
}

const react18 = (build) => joined(`react-18/umd/react.${build}.js`, `react-dom-18/umd/react-dom.${build}.js`);
const preact = (...more) => joined('preact/dist/preact.umd.js', 'preact/hooks/dist/hooks.umd.js', ...more);

/** For each app, the text of each build. */
const BUILDS = {
  react: {
    '18-development': () => react18('development'),
    '18-production': () => react18('production.min'),
    '19-development': () => react19('development'),
    '19-production': () => react19('production'),
  },
  vue: { development: () => read('vue/dist/vue.global.js'), production: () => read('vue/dist/vue.global.prod.js') },
  preact: { production: preact, development: () => preact('preact/devtools/dist/devtools.umd.js', 'preact/debug/dist/debug.umd.js') },
  jquery: { development: () => read('jquery/dist/jquery.js'), production: () => read('jquery/dist/jquery.min.js') },
};

if (!fs.existsSync(here('node_modules'))) {
  console.error(`The frameworks are not installed. Run ./dev test, or npm ci in ${here()}.`);
  process.exit(1);
}
const [folder, option, only = ''] = process.argv.slice(2);
const cases = [];
fs.mkdirSync(folder, { recursive: true });
fs.copyFileSync(here('apps', 'planets.json'), path.join(folder, 'planets.json'));
for (const [app, builds] of Object.entries(BUILDS)) {
  for (const [build, library] of Object.entries(builds)) {
    const name = `${app}-${build}`;
    const stem = path.join(folder, name);
    const out = here('expected', `${name}.out`);
    fs.writeFileSync(`${stem}.js`, library());
    fs.writeFileSync(`${stem}.html`, fs.readFileSync(here('apps', `${app}.html`), 'utf8').replace('library.js', `${name}.js`));
    fs.copyFileSync(here('apps', `${app}.input`), `${stem}.input`);
    if (fs.existsSync(out)) fs.copyFileSync(out, `${stem}.out`);
    if (name.startsWith(only)) cases.push({ page: `${stem}.html`, input: `${stem}.input`, out });
  }
}
if (option === '--ask-chromium') await writeOutputs(cases);
