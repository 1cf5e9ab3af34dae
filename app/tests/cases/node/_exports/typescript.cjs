const __exportStar = (from, to) => Object.assign(to, from);
__exportStar(require('./leaf.cjs'), exports);
