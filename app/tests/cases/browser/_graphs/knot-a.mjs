import './knot-b.mjs';
import './throws.mjs';
