import './middle.mjs';
import './leaf.mjs';
say('top runs');
