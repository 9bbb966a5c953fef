url: http://localhost/
actions:
  - {type: remplir, selecteur: "[name=password]", valeur: depuis_secrets, secret_cle: password}
  - {type: cliquer, selecteur: button}
  - {type: attendre, selecteur: h1}
