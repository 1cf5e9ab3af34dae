import 'node:path';
import './await-later.js';
