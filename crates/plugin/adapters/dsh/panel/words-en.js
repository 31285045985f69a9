// The panel's words in English. The other languages must have the same shape.

/** @typedef {(count: number) => string} OfCount */
/** @typedef {(text: string) => string} OfText */

export default {
  tab: 'Scratch',
  thisSession: 'This session',
  allSessions: 'All sessions',
  search: 'Search names and content',
  loading: 'Loading',
  empty: { session: 'Nothing set aside in this session', workspace: 'Nothing set aside in this workspace' },
  emptyHint: 'When a turn ends, the throwaway files that the agent made leave the workspace and are listed here.',
  noMatch: 'No file matches',
  /** @type {OfText} */
  showEarlier: count => `Show ${count} from other sessions`,
  /** @type {OfText} */
  showMore: count => `Show more (${count} left)`,
  /** @type {OfText} */
  contentNotSearched: why => `The files' content could not be searched: ${why}`,
  slow: 'Scratch Vault is slow to answer. Still waiting…',
  engineSilent: 'Scratch Vault is not answering',
  cannotLoad: 'This could not be loaded',
  retry: 'Try again',
  readOnly: 'This session is read-only, so nothing here can be changed.',
  dismiss: 'Dismiss',
  cancel: 'Cancel',

  /** @type {Record<'set-aside' | 'pointed-out' | 'deleted', OfText>} */
  line: {
    'set-aside': what => `${what} set aside`,
    'pointed-out': what => `${what} pointed out`,
    deleted: what => `${what} deleted by the agent`,
  },
  /** @type {OfCount} */
  andMore: count => `and ${count} more`,
  showFiles: 'Show files',

  tidied: 'Set aside by you',
  otherFiles: 'Also archived',
  /** @type {OfText} */
  anotherSession: id => `Session ${id}`,
  undo: 'Undo',
  undoHint: 'Put back all that left the workspace here',
  redo: 'Redo',
  redoHint: 'Take back the last Undo, Put back or Keep',
  /** @type {OfCount} */
  setAllAside: count => `Set ${count} aside`,
  /** @type {OfCount} */
  putAllBack: count => `Put ${count} back`,
  /** @type {OfCount} */
  putBackRevision: number => `Put back revision ${number}`,
  states: { 'set-aside': 'Set aside', named: 'Pointed out', kept: 'Kept', 'put-back': 'Put back', archived: 'Archived', deleted: 'Deleted by the agent' },
  actions: { putBack: 'Put back', keep: 'Keep', setAside: 'Set aside', pin: 'Pin', unpin: 'Unpin', remove: 'Delete' },
  actionHints: {
    putBack: 'Put it back in the workspace for good',
    keep: 'Keep it in the workspace, and stop pointing it out',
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
    unkept: what => `${what} is no longer marked as kept.`,
    pinned: what => `Pinned ${what}.`,
    unpinned: what => `Unpinned ${what}.`,
    removed: what => `Deleted ${what}.`,
  },
  /** @type {OfText} */
  refused: why => `Not done: ${why}`,
  /** @type {OfText} */
  unanswered: why => `Scratch Vault is not answering, so this may not have been done: ${why}`,
  nothingToDo: 'There was nothing left to do.',
  /** @type {OfText} */
  displaced: path => `another file is at ${path} now, and it stays.`,
  putBeside: 'Put back beside it',
  /** @type {OfCount} */
  files: count => (count === 1 ? '1 file' : `${count} files`),
  /** @type {OfCount} */
  filesAndFolders: count => (count === 1 ? '1 folder' : `${count} items`),
  /** @type {OfText} */
  confirmDelete: path => `Delete ${path}?`,
  confirmDeleteHint: 'Every revision of it is removed from the vault, and this cannot be undone. The workspace is not touched.',

  pinned: 'pinned',
  /** @type {OfCount} */
  expires: days => (days === 0 ? 'expires today' : `expires in ${days} ${days === 1 ? 'day' : 'days'}`),
  /** @type {OfCount} */
  revisions: count => `${count} revisions`,
  /** @type {OfCount} */
  revision: number => `Revision ${number}`,
  chooseRevision: 'Revision',
  compareWith: 'Compare with',
  lastRun: 'Last run as ',
  content: 'Content',
  changes: 'Changes',
  notText: 'This file is not text, and cannot be shown.',
  emptyFile: 'This file is empty.',
  unchanged: 'Both revisions have the same content.',
  truncated: 'Only the beginning is shown.',
  /**
   * By rule. In English the engine's own reasons serve.
   * @type {Record<string, string> | undefined}
   */
  reasons: undefined,
  /**
   * By doubt, why a file was only pointed out. The engine's reason already gives those that are not here.
   * @type {Record<string, string>}
   */
  doubts: {
    kind: 'the settings only point out files of this kind',
    none: 'that alone is not enough to move it',
    'not-own': 'nothing shows that the session made it',
    'project-settings': "only the project's settings say so",
  },
  /** @type {(reason: string, doubt: string) => string} */
  doubted: (reason, doubt) => `${reason}, but ${doubt}`,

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
    outcomes: { 'set-aside': 'Set aside', name: 'Point out', keep: 'Leave alone' },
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
