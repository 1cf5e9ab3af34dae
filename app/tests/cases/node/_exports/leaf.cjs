exports.leaf = 1;
