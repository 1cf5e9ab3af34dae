import './leaf.mjs';
say('middle runs');
