// The rows that compare a storyboard's film with ffmpeg alone, encoding the same frames.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { LOOPSCOPE } from '../peers/programs.mjs';
import { loopscope } from './processes.mjs';

/** Its run is a saved trace, since a page's own work is no part of making a film. */
async function writeStoryboard(scratch, size) {
  if (!fs.existsSync(path.join(scratch, 'film-run.json')))
    await loopscope(['record', 'crunch', '--trace', path.join(scratch, 'film-run.json'), '-o', path.join(scratch, 'film.png')]);
  const scenes = [
    { title: 'Why is it stuck?', hold_ms: 1000 },
    { targets: ['film-run.json', 'film-run-2.json'], cues: [{ at_ms: 1500, view: 'code', caption: 'Here', hold_ms: 1000 }] },
  ];
  const file = path.join(scratch, 'film.story.json');
  fs.writeFileSync(file, JSON.stringify({ size, fps: 60, scenes }));
  return ['record', file, '-o', path.join(scratch, 'film.mp4')];
}

/** Makes the film through an "ffmpeg" that keeps its frames. Returns the arguments that it got. */
function keepFrames(args, scratch, frames) {
  const folder = fs.mkdtempSync(path.join(scratch, 'bin-'));
  const script = '#!/bin/sh\nPATH=${PATH#*:}\nprintf "%s\\n" "$@" >"$FRAMES.args"\ntee "$FRAMES" | ffmpeg "$@"\n';
  fs.writeFileSync(path.join(folder, 'ffmpeg'), script, { mode: 0o755 });
  execFileSync(LOOPSCOPE, args, { env: { ...process.env, FRAMES: frames, PATH: `${folder}:${process.env.PATH}` } });
  return fs.readFileSync(`${frames}.args`, 'utf8').trim().split('\n');
}

function ffmpegAlone(args, scratch) {
  const frames = path.join(scratch, 'frames.yuv');
  try {
    const files = { 'pipe:0': frames, '/dev/fd/3': path.join(scratch, 'alone.mp4') };
    const words = keepFrames(args, scratch, frames).map((word) => files[word] ?? word);
    // Writing the frames out to the disk would otherwise slow ffmpeg down.
    execFileSync('sync', [frames]);
    const began = performance.now();
    execFileSync('ffmpeg', words);
    return performance.now() - began;
  } finally {
    fs.rmSync(frames, { force: true });
  }
}

function speedRow(name, size) {
  const measure = async (scratch) => {
    const args = await writeStoryboard(scratch, size);
    return { 'ffmpeg alone': ffmpegAlone(args, scratch), loopscope: (await loopscope(args)).ms };
  };
  return { name, unit: 'ms', measure, against: 'ffmpeg alone', atMost: 1.25 };
}

/** Slow motion makes the film longer from the same traces. */
function memoryRow(name, size) {
  const measure = async (scratch) => {
    const args = await writeStoryboard(scratch, size);
    const short = (await loopscope(args, { weigh: true })).peakMegabytes;
    const story = JSON.parse(fs.readFileSync(args[1], 'utf8'));
    story.scenes[1].speed = 6 / 22;
    fs.writeFileSync(args[1], JSON.stringify(story));
    return { loopscope: (await loopscope(args, { weigh: true })).peakMegabytes, 'a third as long': short };
  };
  return { name, unit: 'MiB', measure, against: 'a third as long', atMost: 1.1, rounds: 1 };
}

export const FILM_ROWS = [
  speedRow('film-720p60', '1280x720'),
  speedRow('film-1080p60', '1920x1080'),
  memoryRow('film-720p60-memory', '1280x720'),
  memoryRow('film-1080p60-memory', '1920x1080'),
];
