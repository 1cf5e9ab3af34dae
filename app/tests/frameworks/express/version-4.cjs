require('./app.cjs')(require('express-4'));
