// https://svgwg.org/svg2-draft/paths.html#PathData, for new Path2D('M 0 0 …').
'use strict';

/** @typedef {import('./path.js').Path} Path */

/** What each command takes: an x, a y, another number, or a flag. */
const ARGUMENTS = { m: 'xy', l: 'xy', h: 'x', v: 'y', c: 'xyxyxy', s: 'xyxy', q: 'xyxy', t: 'xy', a: 'nnnffxy', z: '' };
const COMMAND = /[\s,]*([mlhvcsqtaz])/iy;
const NUMBER = /[\s,]*([+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)/iy;
const FLAG = /[\s,]*([01])/y;

/**
 * https://svgwg.org/svg2-draft/implnote.html#ArcConversionEndpointToCenter
 * @type {(path: Path, x1: number, y1: number, numbers: number[]) => void}
 */
function addArc(path, x1, y1, [radiusX, radiusY, degrees, isLarge, isClockwise, x2, y2]) {
  if (x1 === x2 && y1 === y2) return;
  if (!radiusX || !radiusY) return path.lineTo(x2, y2);
  const tilt = (degrees * Math.PI) / 180;
  const [cos, sin, dx, dy] = [Math.cos(tilt), Math.sin(tilt), (x1 - x2) / 2, (y1 - y2) / 2];
  const [px, py] = [cos * dx + sin * dy, cos * dy - sin * dx];
  const growth = Math.max(1, Math.hypot(px / radiusX, py / radiusY));
  const [rx, ry] = [Math.abs(radiusX) * growth, Math.abs(radiusY) * growth];
  const [u, v] = [px / rx, py / ry];
  const reach = Math.sqrt(Math.max(0, 1 / (u * u + v * v) - 1)) * (isLarge === isClockwise ? -1 : 1);
  const [cu, cv] = [reach * v, -reach * u];
  path.ellipse(cos * cu * rx - sin * cv * ry + (x1 + x2) / 2, sin * cu * rx + cos * cv * ry + (y1 + y2) / 2,
    rx, ry, tilt, Math.atan2(v - cv, u - cu), Math.atan2(-v - cv, -u - cu), !isClockwise);
}

/** @type {(path: Path, text: string) => void} What comes before an error is kept. */
function addSvgPath(path, text) {
  let at = 0;
  const take = (/** @type {RegExp} */ pattern) => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match?.[1];
  };
  let [x, y, controlX, controlY] = [0, 0, 0, 0];
  let last = '';
  for (let command = take(COMMAND); command && (last || /m/i.test(command));) {
    const kind = command.toLowerCase();
    const origin = kind === command ? { x, y } : {};
    const n = [...ARGUMENTS[kind]].map((role) => Number(take(role === 'f' ? FLAG : NUMBER)) + (origin[role] ?? 0));
    if (!n.every(Number.isFinite)) return;
    if (kind === 'h') n.push(y);
    if (kind === 'v') n.unshift(x);
    if (kind === 's' || kind === 't') {
      const isSmooth = (kind === 's' ? 'cs' : 'qt').includes(last);
      n.unshift(isSmooth ? 2 * x - controlX : x, isSmooth ? 2 * y - controlY : y);
    }
    if (kind === 'z') path.closePath();
    else if (kind === 'm') path.moveTo(n[0], n[1]);
    else if (kind === 'a') addArc(path, x, y, n);
    else if (n.length === 2) path.lineTo(n[0], n[1]);
    else if (n.length === 4) path.quadraticCurveTo(n[0], n[1], n[2], n[3]);
    else path.bezierCurveTo(n[0], n[1], n[2], n[3], n[4], n[5]);
    [controlX, controlY] = n.slice(-4);
    [x, y] = [path.x, path.y];
    last = kind;
    // Numbers that follow with no command repeat the last, and after a move they are lines.
    command = take(COMMAND) ?? { m: 'l', M: 'L', z: '', Z: '' }[command] ?? command;
  }
}

module.exports = { addSvgPath };
