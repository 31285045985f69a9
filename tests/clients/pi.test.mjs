import { shared } from './scenarios/index.mjs';
import { pi } from './support/pi.mjs';
import { playShared } from './support/scenario.mjs';

playShared(pi, shared);
