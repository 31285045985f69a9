- id: scratch-vault-check
  name: check for litter
  description: Fails if the commit adds throwaway scripts, reports, logs, backups or other litter.
  entry: scripts/check-litter
  language: script
  # It asks Git what is new, so an edit to a file that is already tracked never fails.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
