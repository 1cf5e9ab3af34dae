// The page's picture, put together from tiles. See mosaic.h.
'use strict';
const { say } = require('./handout.js');
const { element } = require('./dom.js');

/**
 * @param {Mosaic} mosaic
 * @param {HTMLCanvasElement} canvas
 * @returns {(picture: number) => void}
 */
function painter(mosaic, canvas) {
  const { tile, columns, sheetColumns, sheetTiles } = mosaic;
  const context = canvas.getContext('2d');
  /** @type {number[]} */
  const drawn = [];
  /** @type {number[]} */
  const wanted = [];
  let applied = 0;
  /** @type {Set<number>} */
  const loaded = new Set();

  const sheets = mosaic.sheets.map((bytes, i) => {
    const image = new Image();
    image.addEventListener('load', () => {
      loaded.add(i);
      draw();
    });
    image.src = `data:image/png;base64,${bytes}`;
    return image;
  });

  function draw() {
    wanted.forEach((number, cell) => {
      const sheet = Math.floor(number / sheetTiles);
      if (drawn[cell] === number || !loaded.has(sheet)) return;
      const place = number % sheetTiles;
      context?.drawImage(sheets[sheet],
        place % sheetColumns * tile, Math.floor(place / sheetColumns) * tile, tile, tile,
        cell % columns * tile, Math.floor(cell / columns) * tile, tile, tile);
      drawn[cell] = number;
    });
    canvas.setAttribute('aria-busy', String(loaded.size < sheets.length));
  }

  return (picture) => {
    if (picture === applied) return;
    for (applied = picture < applied ? 0 : applied; applied < picture; applied++) {
      const cells = mosaic.pictures[applied];
      for (let i = 0; i < cells.length; i += 2) wanted[cells[i]] = cells[i + 1];
    }
    draw();
  };
}

/** @param {Mosaic} mosaic */
function pageView(mosaic) {
  const canvas = element('canvas', {
    role: 'img',
    width: Math.floor(mosaic.width * mosaic.scale),
    height: Math.floor(mosaic.height * mosaic.scale),
  });
  const paint = painter(mosaic, canvas);
  const pointer = element('span', 'pointer');
  const keys = element('kbd');
  const screen = element('div', { class: 'screen', dir: 'ltr' }, canvas, pointer, keys);
  screen.style.setProperty('--shape', String(mosaic.width / mosaic.height));
  screen.style.setProperty('--natural', `${mosaic.width}px`);
  const caption = element('figcaption');

  /**
   * @param {State & Partial<FrameState>} state
   * @param {string} usual what to say if nothing is amiss
   */
  function show(state, usual) {
    if (state.picture) paint(state.picture);
    screen.classList.toggle('missing', !state.picture);
    screen.classList.toggle('frozen', Boolean(state.frozen));
    canvas.setAttribute('aria-label', state.seen ? say('pageShows', state.seen) : say('page'));
    keys.textContent = state.keys ?? '';
    const { x = 0, y = 0, opacity = 0, pressed = false } = state.pointer ?? {};
    pointer.classList.toggle('pressed', pressed);
    Object.assign(pointer.style,
      { left: `${100 * x / mosaic.width}%`, top: `${100 * y / mosaic.height}%`, opacity });
    const reason = !state.picture ? 'noPicture' : state.unborn ? 'unborn' : state.frozen && 'frozen';
    caption.textContent = state.unpainted ?? (reason ? say(reason) : usual);
    caption.classList.toggle('behind', Boolean(state.unpainted));
  }

  return { element: element('figure', 'page', screen, caption), show };
}

module.exports = { pageView };
