- insert:
    - id: scratch-vault-dsh
      name: scratch-vault-dsh
