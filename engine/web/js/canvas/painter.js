// The hidden side of a 2D context: its state, and the calls that draw with it.
'use strict';

const { Path } = require('./path.js');
const { newState, packPen } = require('./state.js');

/** DrawMode of render/canvas/canvas.h. */
const Mode = { FILL: 0, EVEN_ODD: 1, STROKE: 2, CLEAR: 3 };

class Painter {
  state = newState();
  /** @type {import('./state.js').State[]} */
  saved = [];
  /** The current path, in the canvas's pixels. */
  path = new Path();
  penIsStale = true;
  /** @type {import('./state.js').Clip | null} That which C has. */
  #clip = null;
  /** @type {CanvasHandle | null} */
  #canvas = null;

  /** @param {import('./surface.js').Surface} surface */
  constructor(surface) {
    this.surface = surface;
    surface.onReset = () => {
      this.saved.length = this.path.length = 0;
      this.#canvas = null;
      this.adopt(newState());
    };
  }

  /** @param {import('./state.js').State} state */
  adopt(state) {
    this.state = state;
    this.setMatrix(state.matrix);
  }

  /** @param {import('./matrix.js').Matrix} matrix */
  setMatrix(matrix) {
    if (!matrix.every(Number.isFinite)) return;
    this.state.matrix = this.path.matrix = matrix;
    this.penIsStale = true;
  }

  /** @type {(canvas: CanvasHandle, clip: import('./state.js').Clip | null) => void} */
  #sendClip(canvas, clip) {
    const missing = [];
    for (; clip && clip !== this.#clip; clip = clip.outer) missing.push(clip);
    if (clip !== this.#clip) core.canvasResetClip(canvas);
    for (const { mode, path } of missing) core.canvasClip(canvas, mode, path, true);
  }

  /** The canvas, once C knows the state. */
  ready() {
    const { canvas } = this.surface;
    if (canvas !== this.#canvas) [this.#canvas, this.#clip, this.penIsStale] = [canvas, null, true];
    if (this.penIsStale) core.canvasSetPen(canvas, packPen(this.state));
    this.penIsStale = false;
    if (this.state.clip !== this.#clip) this.#sendClip(canvas, this.state.clip);
    this.#clip = this.state.clip;
    return canvas;
  }

  /** The same, for a call that changes pixels. */
  readyToDraw() {
    this.surface.touch();
    return this.ready();
  }

  /** @type {(image: ImageHandle, ...rectangles: number[]) => void} */
  drawImage(image, ...rectangles) { core.canvasDrawImage(this.readyToDraw(), image, ...rectangles); }
}

/** @type {(x: number, y: number, width: number, height: number) => number[]} With its sides made positive. */
const upright = (x, y, width, height) => [Math.min(x, x + width), Math.min(y, y + height), Math.abs(width), Math.abs(height)];

/**
 * Draws what of `from` lies inside the picture, on its share of `to`.
 * @type {(painter: Painter, picture: import('./surface.js').Picture, from: number[], to: number[]) => void}
 */
function drawPart(painter, picture, from, to) {
  const [sx, sy, sw, sh] = upright(from[0], from[1], from[2], from[3]);
  const [dx, dy, dw, dh] = upright(to[0], to[1], to[2], to[3]);
  const [left, top] = [Math.max(sx, 0), Math.max(sy, 0)];
  const [width, height] = [Math.min(sx + sw, picture.width) - left, Math.min(sy + sh, picture.height) - top];
  if (!(width > 0 && height > 0 && dw > 0 && dh > 0)) return;
  painter.drawImage(picture.image, left, top, width, height,
    dx + ((left - sx) * dw) / sw, dy + ((top - sy) * dh) / sh, (width * dw) / sw, (height * dh) / sh);
}

module.exports = { Mode, Painter, upright, drawPart };
