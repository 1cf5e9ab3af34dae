import { stem } from './leaf.mjs';
