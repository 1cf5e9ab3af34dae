import './unlinked-b.mjs';
import { missing } from './slow.mjs';
