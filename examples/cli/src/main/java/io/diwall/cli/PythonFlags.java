package io.diwall.cli;

import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The Python Diwall's names for flags, and one named after its origines_autorisees. They work here
 * too, and show in no help.
 */
final class PythonFlags {
  static final Map<String, String> ENGLISH =
      Pattern.compile("\\s+")
          .splitAsStream(
              """
              attendre-selecteur=wait-for cible=url-contains comparer=compare
              comparer-pixel=compare-pixels depuis=since erreurs=failed
              exclure-zone=ignore-region exporter-skill=export-skill hauteur=height
              ignorer-waf=ignore-waf interval-capture=capture-interval jusqu=until
              largeur=width limite=limit liste=list
              llm-en-complement=describe mutatif=wrote no-evaluer=no-scripts
              no-filtre-evaluer=insecure-no-value-filter nom=name origine-autorisee=allow-origin replay-verifier=check-replay
              reprendre-session=resume-login sauver-reference=save-reference sauver-session=save-login
              sauver-verifier-reference=save-replay seuil-bruit=noise-threshold seuil-regression=regression-threshold
              seuil-stable=stable-threshold som=marks sortie-json=output-json
              """)
          .map(pair -> pair.split("=", 2))
          .collect(Collectors.toUnmodifiableMap(pair -> "--" + pair[0], pair -> "--" + pair[1]));

  private PythonFlags() {}

  static String[] inEnglish(String[] arguments) {
    var english = arguments.clone();
    for (int i = 0; i < english.length && !english[i].equals("--"); i++) {
      String name = english[i].split("=", 2)[0];
      english[i] = ENGLISH.getOrDefault(name, name) + english[i].substring(name.length());
    }
    return english;
  }
}
