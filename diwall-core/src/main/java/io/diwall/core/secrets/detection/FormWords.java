package io.diwall.core.secrets.detection;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** The words by which a form says what it is for, in the main languages of the web. */
enum FormWords {
  SIGN_IN(
      "(log|sign) ?(me )?(in|on)|(log|sign) ?into|authenticate|unlock|connexion|(se|me)"
          + " connecter|connectez\\w*"
          + "|identifier|anmeld\\w*|einloggen|inloggen|aanmelden|accedi|accesso|entra\\w*|acced\\w*|acceso|acess\\w*|ingres\\w*|inici\\w*"
          + " (de )?ses+\\w*|logga in|logg?"
          + " in[dn]|kirjaudu\\w*|zaloguj\\w*|prihl\\w*|giris\\w*|masuk|forgot\\w*|remember"
          + " me|войти|вход",
      "登录|登入|ログイン|로그인"),
  SIGN_UP(
      "sign ?up|regist\\w*|join|enrol+|create (an? |my |your |free |new )*account|inscri\\w*|creer"
          + " (un|mon) compte|konto erstellen|crear (una )?cuenta",
      "注册"),
  CONFIRMS_ACCESS(
      "your password|confirm (access|identity|your \\w+|password to)|verify (it s you|your"
          + " \\w+|identity)|re ?enter|re ?authenticat\\w*|sudo|to (confirm|continue)|are you"
          + " sure|votre mot de passe|(ihr|dein) passwort|(tu|su)"
          + " contrasena|(delete|close|deactivate) (my |your )?account",
      ""),
  CURRENT(
      "current\\w*|old\\w*|existing|actuel|ancien|aktuell\\w*|alte[sn]|bisherig\\w*|actual|atual|attuale|huidig\\w*",
      ""),
  NEW(
      "new(pass\\w*|pwd?)?|choose|create|repeat|retype|again|nouveau|neue[sn]?|nuev[ao]|nuov[ao]|nova|nieuw\\w*",
      ""),
  /** What a button does that stores the form's content. */
  COMMITS(
      "save|create|add|apply|update|change|set|import|migrate|mirror|clone|test|link|connect|share|protect|encrypt"
          + "|export|install|publish|invite|enable|enregistrer|ajouter|importer|creer|partager|speichern|hinzufugen"
          + "|importieren|erstellen|teilen|guardar|anadir|agregar|importar|crear|compartir|salva\\w*|opslaan",
      "保存"),
  SERVER(
      "url|uri|host"
          + " ?(name)?|server|serveur|servidor|hote|port|endpoint|dsn|ip|relay|proxy|webhook|remote|upstream|(clone|repo\\w*|web|site|git)"
          + " (addr\\w*|from)|repository|depot|smtp\\w*|imap\\w*|ldap\\w*|s?ftp\\w*",
      ""),
  SERVICE(
      "smtp\\w*|imap\\w*|pop3?|ldap\\w*|s?ftp\\w*|bind|proxy|database|db|mirror\\w*|webhooks?|relay|registry|remote|wi"
          + " ?fi|(mail|outgoing) server|shar(e|ed|ing)|(public|guest) link|link password|password"
          + " protect\\w*|protect\\w*"
          + " with|encrypt\\w*|archive|backup|meeting|import\\w*|migrat\\w*|integrations?|data"
          + " ?source|partag\\w*|freigabe\\w*|teilen|compart\\w*",
      ""),
  USER(
      "user\\w*|\\w*login\\w*|e"
          + " ?mail\\w*|account|member\\w*|customer|client|id|uid|phone|mobile|identifi\\w*|courriel"
          + "|utilisateur|benutzer\\w*|usuario|correo|utente|gebruiker\\w*",
      ""),
  FURTHER_PROOF("\\w*captcha\\w*|otp|totp|2 ?fa|code|token|pin", "");

  private final Pattern pattern;

  /**
   * @param unspaced words of scripts that set no spaces
   */
  FormWords(String words, String unspaced) {
    pattern =
        Pattern.compile(
            "(?U)(?<!\\S)(?:" + words + ")(?!\\S)" + (unspaced.isEmpty() ? "" : "|" + unspaced));
  }

  boolean isIn(String text) {
    String plain =
        Normalizer.normalize(text.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " "), Normalizer.Form.NFD)
            .replaceAll("(?<=\\p{IsLatin})\\p{M}+", "");
    return pattern
        .matcher(
            Normalizer.normalize(plain, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+", " "))
        .find();
  }
}
