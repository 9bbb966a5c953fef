nom: "b"
description: "b"
intention: "b"
url: "https://a.example/"
parametres:
  site: null
  "no": "b"
auth_indicator:
  etiquette: "a"
  ligne: "a"
  rang: 2
  cadres:
    - role: "iframe"
      nom: "a"
      rang: 1
auth_indicator_negative:
  etiquette: "a"
  ligne: "a"
  rang: 2
  cadres:
    - role: "iframe"
      nom: "a"
      rang: 1
wait_until: "networkidle"
http_credentials: true
actions:
  - type: "reculer"
  - type: "naviguer"
    url: "https://a.example/?q={{site}}"
  - type: "reculer"
  - type: "avancer"
  - type: "recharger"
  - type: "cliquer_iframe"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    force: true
    repli_js: true
  - type: "double_cliquer"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    force: true
  - type: "cliquer_visuel"
    description: "b"
  - type: "survoler"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
  - type: "glisser"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    vers:
      etiquette: "a"
      ligne: "a"
      rang: 2
      cadres:
        - role: "iframe"
          nom: "a"
          rang: 1
  - type: "remplir_iframe"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    valeur: "b"
  - type: "remplir_iframe"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    valeur: ""
  - type: "remplir_iframe"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    valeur: "depuis_secrets"
    litteral: true
  - type: "remplir_iframe"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    valeur: "<saisie>"
    litteral: true
  - type: "remplir_iframe"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    valeur: "depuis_secrets"
    secret_cle: "b"
    compte: "b"
  - type: "remplir_iframe"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    valeur: "depuis_secrets_totp"
  - type: "remplir_iframe"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    valeur: "depuis_secrets_totp"
    secret_cle: "b"
  - type: "generer_mot_de_passe"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    secret_cle: "b"
  - type: "generer_mot_de_passe"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    secret_cle: "b"
    longueur: 12
  - type: "attendre_mfa_ntfy"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    timeout_ms: 1500
  - type: "stocker_secret"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    secret_cle: "b"
  - type: "taper"
    texte: "b"
  - type: "presser"
    touche: "Enter"
  - type: "presser"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    touche: "Space"
  - type: "choisir"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    options:
      - "b"
      - ""
  - type: "cocher"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
  - type: "decocher"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
  - type: "defiler"
    px: -5
  - type: "defiler"
    px: 0
    conteneur:
      etiquette: "a"
      ligne: "a"
      rang: 2
      cadres:
        - role: "iframe"
          nom: "a"
          rang: 1
  - type: "defiler"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
  - type: "televerser"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    fichiers:
      - "a b.txt"
      - "c/d.png"
  - type: "telecharger"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
  - type: "accepter_dialogue"
  - type: "accepter_dialogue"
    texte: "b"
  - type: "refuser_dialogue"
  - type: "ouvrir_onglet"
    url: "{{site}}/x"
  - type: "changer_onglet"
    onglet: 2
  - type: "fermer_onglet"
  - type: "lire"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
  - type: "evaluer"
    script: "b"
    attendu:
      a:
        - 1
        - 2.5
        - null
        - "1"
        - true
  - type: "evaluer"
    script: "b"
    contient: "b"
  - type: "evaluer"
    script: "b"
    motif: "b"
  - type: "capturer"
    nom: "b"
  - type: "capturer"
    nom: "b"
    som: true
  - type: "nettoyer_overlay"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
  - type: "pause"
    ms: 0.000001
    interval_capture: 1.5
  - type: "attendre"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    interval_capture: 1.5
  - type: "attendre_absence"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    delai_initial_ms: 0
    interval_capture: 1.5
  - type: "attendre_url"
    motif: "b"
    attendre_changement: true
    interval_capture: 1.5
  - type: "attendre_reseau_calme"
    interval_capture: 1.5
  - type: "verifier_visible"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
  - type: "verifier_absent"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
  - type: "verifier_texte"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    texte: "b"
  - type: "verifier_valeur"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    valeur: "b"
  - type: "verifier_coche"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
  - type: "verifier_decoche"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
  - type: "verifier_url"
    motif: "b"
  - type: "verifier_titre"
    texte: "b"
  - type: "cliquer_iframe"
    cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
    iframe_chemin:
      - role: "iframe"
        nom: "a"
        rang: 1
    timeout_ms: 172800000
    masquer:
      - etiquette: "a"
        ligne: "a"
        rang: 2
        cadres:
          - role: "iframe"
            nom: "a"
            rang: 1
      - "#b"
    stocker_cible:
      etiquette: "a"
      ligne: "a"
      rang: 2
      cadres:
        - role: "iframe"
          nom: "a"
          rang: 1
    stocker_cle: "b"
chainage:
  - scenario: "outer"
    profondeur: 1
    action_debut: 0
    action_fin: 0
  - scenario: "unnamed"
    profondeur: 2
    action_debut: 0
    action_fin: 0
