// The panel's words in English. The other languages must have the same shape.

/** @typedef {(count: number) => string} OfCount */
/** @typedef {(text: string) => string} OfText */

export default {
  tab: 'Scratch',
  thisSession: 'This session',
  allSessions: 'All sessions',
  search: 'Search files',
  loading: 'Loading',
  empty: { session: 'Nothing set aside in this session', workspace: 'Nothing set aside in this workspace' },
  emptyHint: 'When a turn ends, the throwaway files that the agent made leave the workspace and are listed here.',
  noMatch: 'No file matches',
  /** @type {OfText} */
  showEarlier: count => `Show ${count} from other sessions`,
  /** @type {OfText} */
  showMore: count => `Show more (${count} left)`,
  engineSilent: 'Scratch Vault is not answering',
  cannotLoad: 'This could not be loaded',
  retry: 'Try again',
  readOnly: 'This session is read-only, so nothing here can be changed.',
  dismiss: 'Dismiss',
  cancel: 'Cancel',

  turn: 'Turn',
  tidied: 'Tidied by you',
  otherFiles: 'Other files',
  anotherSession: 'another session',
  undo: 'Undo',
  undoHint: 'Put back all that was set aside here',
  /** @type {OfCount} */
  setNamedAside: count => `Set ${count} aside`,
  states: { 'set-aside': 'Set aside', named: 'Looks like litter', kept: 'Kept', archived: 'Archived' },
  actions: { putBack: 'Keep', setAside: 'Set aside', pin: 'Pin', unpin: 'Unpin', remove: 'Delete' },
  actionHints: {
    putBack: 'Keep it in the workspace for good',
    setAside: 'Move it from the workspace to the vault',
    pin: 'Pin it, so that it never expires',
    unpin: 'Unpin',
    remove: 'Delete it from the vault',
  },
  /** @type {Record<string, OfText>} */
  done: {
    'put-back': what => `Put ${what} back in the workspace.`,
    kept: what => `Kept ${what} in the workspace.`,
    'set-aside': what => `Set ${what} aside.`,
    pinned: what => `Pinned ${what}.`,
    unpinned: what => `Unpinned ${what}.`,
    removed: what => `Deleted ${what}.`,
  },
  /** @type {OfText} */
  refused: why => `Not done: ${why}`,
  /** @type {OfCount} */
  files: count => `${count} files`,
  /** @type {OfText} */
  confirmDelete: path => `Delete ${path}?`,
  confirmDeleteHint: 'Every revision of it is removed from the vault. This cannot be undone.',

  pinned: 'pinned',
  /** @type {OfCount} */
  expires: days => (days === 0 ? 'expires today' : `expires in ${days} ${days === 1 ? 'day' : 'days'}`),
  /** @type {OfCount} */
  revisions: count => `${count} revisions`,
  /** @type {OfCount} */
  revision: number => `Revision ${number}`,
  chooseRevision: 'Revision',
  content: 'Content',
  changes: 'Changes',
  notText: 'This file is not text, and cannot be shown.',
  emptyFile: 'This file is empty.',
  unchanged: 'The content is the same as in the revision before.',
  truncated: 'Only the beginning is shown.',
  /**
   * By rule. In English the engine's own reasons serve.
   * @type {Record<string, string> | undefined}
   */
  reasons: undefined,

  settings: {
    mode: 'Mode',
    modes: { redirect: 'Set aside', deny: 'Refuse', report: 'Only watch', off: 'Off' },
    /** @type {Record<string, string>} */
    modeHints: {
      redirect: 'Throwaway files leave the workspace, and scripts still run',
      deny: 'The agent may not write a throwaway script in the workspace',
      report: 'Nothing is moved; /scratch status lists what would have been',
      off: 'Nothing is moved or reported',
    },
    kindsTitle: 'Litter, by kind',
    kindsHint: 'The most that happens to a file that looks like litter. What you asked for always stays.',
    outcomes: { 'set-aside': 'Set aside', name: 'Tell me', keep: 'Leave alone' },
    /** @type {Record<string, [string, string]>} */
    kinds: {
      script: ['Scripts', 'Probes, reproductions and one-off edits'],
      junk: ['Junk', 'Stray redirects, exact backups, used commit messages'],
      backup: ['Other backups', 'Copies made before an edit'],
      document: ['Documents', 'Summaries, reports and notes'],
      log: ['Logs', "Commands' captured output"],
      image: ['Images', 'Screenshots and recordings'],
      patch: ['Patches', 'Diffs saved along the way'],
      source: ['Other source', 'Probes in compiled languages, trial pages'],
      binary: ['Binaries', 'What a compiler made of a probe'],
      data: ['Data', 'JSON, tables, archives and the rest'],
    },
    retention: 'Retention',
    autoPurge: 'Clean the vault automatically',
    autoPurgeHint: 'Pinned files, and those in use, are never removed',
    retainDays: 'Keep files for',
    retainDaysHint: '0 keeps them until the vault is full',
    days: 'days',
    notice: 'Tell me before a last copy goes',
    noticeHint: 'It then stays for one more week',
    saved: 'Saved. It applies from now on.',
    disabled: 'The settings file has "enabled": false, so Scratch Vault does nothing.',
    readOnly: 'DSH was started read-only, so these settings cannot be changed here.',
    /** @type {OfText} */
    where: path => `These settings are in ${path}. A project's .scratch-vault.json is laid over them.`,
  },
}
