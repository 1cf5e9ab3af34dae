// The parts of a window's render step that scripts hear of. loop/browser_loop.c gives their order.
'use strict';

/**
 * The names are those of record/job_kinds.c.
 * @typedef {'resize' | 'scroll' | 'media-queries' | 'animations' | 'resize-observers' |
 *   'resize-loop-error' | 'intersections'} RenderPart
 * @typedef {{run: (frameMs: number) => void, isDue?: (frameMs: number) => boolean}} Steps
 */

/** @type {Map<string, Steps>} */
const parts = new Map();

/**
 * Has `run` called once, when a render step next gets to the part. It asks for a frame
 * only if the running one is past that.
 * @param {RenderPart} part
 * @param {Steps['run']} run
 */
function runInRenderStep(part, run) {
  parts.set(part, { ...parts.get(part), run });
  core.makeRenderPartDue(part);
}

/**
 * From now on each render step asks `isDue`, which must call none of the user's code.
 * @param {RenderPart} part
 * @param {Steps['isDue']} isDue
 * @param {Steps['run']} run
 */
function watchRenderSteps(part, isDue, run) {
  parts.set(part, { isDue, run });
  core.watchRenderPart(part, true);
}

/** @param {RenderPart} part */
const unwatchRenderSteps = (part) => core.watchRenderPart(part, false);

core.hooks.checkRenderPart = (part, frameMs) => {
  if (parts.get(part)?.isDue?.(frameMs)) core.makeRenderPartDue(part);
};
core.hooks.runRenderPart = (part, frameMs) => parts.get(part)?.run(frameMs);

module.exports = { runInRenderStep, watchRenderSteps, unwatchRenderSteps };
