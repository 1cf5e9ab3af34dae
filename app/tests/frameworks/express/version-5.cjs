require('./app.cjs')(require('express'));
