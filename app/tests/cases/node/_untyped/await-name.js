const await = 1;
exports.name = await ;
