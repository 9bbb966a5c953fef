package io.diwall.cli;

import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The French names that flags were released under. They keep working, and show in no help. */
final class ReleasedFlags {
  static final Map<String, String> ENGLISH =
      Pattern.compile("\\s+")
          .splitAsStream(
              """
              accepter=accept attendre-selecteur=wait-for champ-non-secret=insecure-exempt-field
              cible=url-contains coffre=vault comparer=compare
              comparer-pixel=compare-pixels compte=account courtois=courteous
              delai-action=action-delay depuis=since dossier-televersement=upload-dir
              echelle=scale echouer-si-changement=fail-on-change erreurs=failed
              evaluer=allow-scripts exclure-selecteur=ignore-selector exclure-texte=ignore-text
              exclure-zone=ignore-region exporter-skill=export-skill fenetre=headed
              fichier-cle=key-file fuseau=time-zone genre=kind
              graine=seed hauteur=height historique=history
              ignorer-waf=ignore-waf interval-capture=capture-interval jusqu=until
              langue=locale largeur=width limite=limit
              liste=list llm-en-complement=describe llm-modele=llm-model
              masquer=hide max-caracteres=max-characters max-telechargement-mo=max-download-mb
              mot-sensible=sensitive-word mutatif=wrote navigateur=browser
              navigateur-cdp=remote-cdp navigateur-distant=remote-playwright no-capture-etapes=no-step-captures
              no-evaluer=no-scripts no-filtre-evaluer=insecure-no-value-filter nom=name
              nouveau-fichier-cle=new-key-file origine=origin origine-autorisee=allow-origin
              parametre=parameter phrase-stdin=passphrase-stdin remplacer=replace
              replay-verifier=check-replay reprendre-session=resume-login sans-images=no-images
              sauver-reference=save-reference sauver-session=save-login sauver-verifier-reference=save-replay
              selecteur=selector serveur-ntfy=ntfy-server seuil-bruit=noise-threshold
              seuil-regression=regression-threshold seuil-stable=stable-threshold som=marks
              sortie-json=output-json tete=head tolerance-hauteur=height-tolerance
              zone=region
              """)
          .map(pair -> pair.split("=", 2))
          .collect(Collectors.toUnmodifiableMap(pair -> "--" + pair[0], pair -> "--" + pair[1]));

  private ReleasedFlags() {}

  static String[] inEnglish(String[] arguments) {
    var english = arguments.clone();
    for (int i = 0; i < english.length && !english[i].equals("--"); i++) {
      String name = english[i].split("=", 2)[0];
      english[i] = ENGLISH.getOrDefault(name, name) + english[i].substring(name.length());
    }
    return english;
  }
}
