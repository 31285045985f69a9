// What has to hold in every client, after a real `init`.
import { deleting } from './deleting.mjs';
import { everyday } from './everyday.mjs';
import { safety } from './safety.mjs';
import { screen } from './screen.mjs';
import { setup } from './setup.mjs';

export const shared = [...everyday, ...deleting, ...screen, ...safety, ...setup];

/** The one row of the table that tests/packages fills. */
export const PACKAGE_ROW = "The host's own installer takes a package";
