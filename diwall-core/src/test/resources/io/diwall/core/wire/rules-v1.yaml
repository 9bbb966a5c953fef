# A frozen sample of version 1: every later release must read it as it is.
version: 1
default: ask
allow:
  - "POST https://wiki.example/doku.php do=login"
  - "PUT https://*.files.example/café/**"
ask: ["* https://git.example/*/*/settings/**"]
deny:
  - "* https://wiki.example/doku.php/** fn[delete]=*"
