url: https://wiki.example/ignored
actions:
  - type: cliquer
    selecteur: .logout
