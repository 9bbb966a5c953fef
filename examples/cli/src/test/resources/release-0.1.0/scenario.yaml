nom: "everything"
description: "Every step"
intention: "Stay readable"
url: "https://wiki.example/start?id=1"
parametres:
  user: "carol"
auth_indicator:
  texte: "Welcome"
auth_indicator_negative:
  etiquette: "Password"
wait_until: "domcontentloaded"
actions:
  - type: "naviguer"
    url: "https://wiki.example/a?q={{user}}#top"
  - type: "reculer"
  - type: "avancer"
  - type: "recharger"
  - type: "cliquer"
    cible:
      role: "button"
      nom: "Save \"all\""
    force: true
    repli_js: true
  - type: "cliquer"
    cible:
      selecteur: "tr[id={{user}}]"
      rang: 0
    masquer:
      - "#a"
    stocker_cible: "#b"
    stocker_cle: "key"
  - type: "double_cliquer"
    id: 7
    force: true
    timeout_ms: 1500
  - type: "cliquer_visuel"
    description: "the red bin"
    masquer:
      - texte: "IBAN"
  - type: "survoler"
    cible:
      role: "menu"
  - type: "glisser"
    cible:
      texte: "Card"
      ligne: "To do"
    vers:
      selecteur: "#done"
      cadres:
        - "#outer"
        - "#inner"
  - type: "remplir_iframe"
    cible:
      etiquette: "Prénom"
      ligne: "{{user}}"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "Form"
        rang: 1
    valeur: "{{user}}"
  - type: "remplir"
    cible:
      etiquette: "Prénom"
    valeur: ""
  - type: "remplir"
    cible:
      etiquette: "Password"
    valeur: "depuis_secrets"
    secret_cle: "password"
    compte: "ops"
  - type: "remplir"
    cible:
      etiquette: "Code"
    valeur: "depuis_secrets_totp"
  - type: "remplir"
    cible:
      etiquette: "Code"
    valeur: "depuis_secrets_totp"
    secret_cle: "seed"
  - type: "generer_mot_de_passe"
    cible:
      etiquette: "New"
    secret_cle: "next"
  - type: "generer_mot_de_passe"
    cible:
      etiquette: "New"
    secret_cle: "next"
    longueur: 12
  - type: "attendre_mfa_ntfy"
    cible:
      etiquette: "Code"
    timeout_ms: 1500
  - type: "stocker_secret"
    selecteur: "code"
    secret_cle: "token"
  - type: "taper"
    texte: "héllo"
  - type: "presser"
    touche: "Enter"
  - type: "presser"
    touche: "a"
  - type: "presser"
    cible:
      etiquette: "Prénom"
    touche: "Space"
  - type: "choisir"
    cible:
      role: "combobox"
    options:
      - "One, two"
      - ""
  - type: "cocher"
    cible:
      etiquette: "Prénom"
  - type: "decocher"
    cible:
      etiquette: "Prénom"
  - type: "defiler"
    px: -5
  - type: "defiler"
    px: 300
    conteneur: "main"
  - type: "defiler"
    cible:
      etiquette: "Prénom"
  - type: "televerser"
    cible:
      etiquette: "Prénom"
    fichiers:
      - "a b.txt"
      - "c/d.png"
  - type: "telecharger"
    cible:
      texte: "Export"
  - type: "accepter_dialogue"
  - type: "accepter_dialogue"
    texte: "yes"
  - type: "refuser_dialogue"
  - type: "ouvrir_onglet"
    url: "https://wiki.example/b"
  - type: "changer_onglet"
    onglet: 2
  - type: "fermer_onglet"
  - type: "lire"
    selecteur: "h1"
  - type: "evaluer"
    script: "1 + 1"
  - type: "evaluer"
    script: "[1]"
    attendu:
      - 1
  - type: "evaluer"
    script: "document.title"
    contient: "Wiki"
  - type: "evaluer"
    script: "document.title"
    motif: "W.*"
  - type: "capturer"
    nom: "plain"
  - type: "capturer"
    nom: "marked"
    som: true
  - type: "nettoyer_overlay"
    selecteur: "#cookies"
  - type: "pause"
    ms: 1500
    interval_capture: 1.5
  - type: "attendre"
    cible:
      etiquette: "Prénom"
    interval_capture: 1.5
  - type: "attendre_absence"
    cible:
      etiquette: "Prénom"
  - type: "attendre_absence"
    cible:
      etiquette: "Prénom"
    delai_initial_ms: 1500
  - type: "attendre_url"
    motif: "**/done"
    attendre_changement: true
  - type: "attendre_reseau_calme"
  - type: "verifier_visible"
    cible:
      etiquette: "Prénom"
  - type: "verifier_absent"
    cible:
      etiquette: "Prénom"
  - type: "verifier_texte"
    selecteur: "h1"
    texte: "Wiki"
  - type: "verifier_valeur"
    cible:
      etiquette: "Prénom"
    valeur: "Zoé"
  - type: "verifier_coche"
    cible:
      etiquette: "Prénom"
  - type: "verifier_decoche"
    cible:
      etiquette: "Prénom"
  - type: "verifier_url"
    motif: "**/done"
  - type: "verifier_titre"
    texte: "Wiki"
