package io.diwall.core.secrets.detection;

import java.util.List;

/** What a form wants a password for. A site sends it wherever the form says, so this matters. */
public enum FormPurpose {
  /** Signing in, confirming access, or the current password of an account form. */
  PROVES_IDENTITY("it proves who the user is"),
  CHOOSES_A_PASSWORD("the form chooses a new password"),
  NAMES_A_SERVER("the form names a server or an address, to which the site may send the password"),
  SETS_UP_A_SERVICE("the form sets up another service, or protects something for others"),
  UNKNOWN("nothing shows that the form is there to sign in");

  public final String words;

  FormPurpose(String words) {
    this.words = words;
  }

  /**
   * A field of a form, as the page describes it.
   *
   * @param words its label and placeholder, which a person reads
   * @param names its name and id
   */
  public record Input(
      String type,
      String words,
      String names,
      String autocomplete,
      String value,
      boolean visible) {}

  /**
   * A form, or what stands for one, seen from one of its password fields.
   *
   * @param others its other fields that take text
   * @param passwordsBefore how many visible password fields come before this one
   * @param buttons the words of what sends it, then of its other buttons
   * @param headings what it is called on the page
   * @param hints its links, boxes and attributes
   */
  public record Form(
      Input own,
      List<Input> others,
      int passwordsBefore,
      List<String> buttons,
      String headings,
      String hints) {}

  /** The labels and buttons of a form are its site's own, which no stranger and no model writes. */
  public static FormPurpose of(Form form) {
    Input own = form.own();
    String ownWords = own.words() + " " + own.names();
    String button = form.buttons().stream().findFirst().orElse("");
    boolean signsIn = FormWords.SIGN_IN.isIn(button) && !FormWords.COMMITS.isIn(button);
    List<Input> fields =
        form.others().stream().filter(field -> field.visible() || !signsIn).toList();
    List<Input> data =
        fields.stream()
            .filter(field -> field.visible() && !isPassword(field) && !isIdentity(field))
            .toList();
    long passwords =
        1 + fields.stream().filter(field -> field.visible() && isPassword(field)).count();

    boolean server = fields.stream().anyMatch(field -> namesAServer(field, signsIn));

    if (FormWords.SERVICE.isIn(own.words()) || (!signsIn && FormWords.SERVICE.isIn(own.names()))) {
      return server ? NAMES_A_SERVER : SETS_UP_A_SERVICE;
    } else if (FormWords.CURRENT.isIn(ownWords)
        && !FormWords.NEW.isIn(own.words())
        && passwords > 1) {
      return PROVES_IDENTITY;
    } else if (server) {
      return FormWords.CURRENT.isIn(own.words()) && !FormWords.SERVICE.isIn(form.headings())
          ? PROVES_IDENTITY
          : NAMES_A_SERVER;
    } else if (signsIn && !FormWords.NEW.isIn(own.words())) {
      return PROVES_IDENTITY;
    } else if (FormWords.CURRENT.isIn(ownWords) && !FormWords.SERVICE.isIn(form.headings())) {
      return PROVES_IDENTITY;
    }
    boolean calledSignIn =
        FormWords.SIGN_IN.isIn(form.headings()) || FormWords.CONFIRMS_ACCESS.isIn(form.headings());
    // A heading may quote the name of a file or project, which a model can choose.
    boolean stores = FormWords.COMMITS.isIn(button) && !FormWords.CONFIRMS_ACCESS.isIn(own.words());
    if ((!calledSignIn || stores) && FormWords.SERVICE.isIn(form.headings() + " " + button)) {
      return SETS_UP_A_SERVICE;
    } else if (passwords > 1) {
      boolean current =
          form.passwordsBefore() == 0
              && (passwords == 3 || own.autocomplete().contains("current-password"));
      return current && !FormWords.NEW.isIn(ownWords) ? PROVES_IDENTITY : CHOOSES_A_PASSWORD;
    } else if (FormWords.NEW.isIn(ownWords)
        || FormWords.SIGN_UP.isIn(button)
        || (own.autocomplete().contains("new-password")
            && !calledSignIn
            && !FormWords.SIGN_IN.isIn(form.hints()))) {
      return CHOOSES_A_PASSWORD;
    }
    boolean asksForProof =
        FormWords.CONFIRMS_ACCESS.isIn(own.words() + " " + form.headings())
            || (own.autocomplete().contains("current-password")
                && fields.stream().noneMatch(FormPurpose::isUserName));
    if (FormWords.COMMITS.isIn(button)) {
      return asksForProof ? PROVES_IDENTITY : UNKNOWN;
    }
    return data.isEmpty()
            || calledSignIn
            || asksForProof
            || FormWords.SIGN_IN.isIn(own.words() + " " + form.hints())
        ? PROVES_IDENTITY
        : UNKNOWN;
  }

  private static boolean isPassword(Input field) {
    return field.type().equals("password");
  }

  private static boolean isUserName(Input field) {
    return !field.type().equals("email")
        && FormWords.USER.isIn(field.words() + " " + field.names());
  }

  /** Who the user is, or a further proof of it. A field with no words at all counts too. */
  private static boolean isIdentity(Input field) {
    String words = field.words() + " " + field.names();
    return field.type().matches("email|tel")
        || field.autocomplete().matches(".*(username|email|one-time-code).*")
        || FormWords.USER.isIn(words)
        || FormWords.FURTHER_PROOF.isIn(words)
        || (field.words().isBlank() && field.type().equals("text"));
  }

  private static boolean namesAServer(Input field, boolean signsIn) {
    if (isPassword(field)) {
      return false;
    }
    boolean holdsOne =
        field
            .value()
            .strip()
            .matches("(?is)[a-z][a-z0-9+.-]*://.+|[\\w.-]+\\.[a-z0-9]+:\\d+.*|\\S+@\\S+:\\S+");
    // A sample of a mail address, such as name@host.com, names no server.
    String words =
        field.words().replaceAll("\\S+@\\S+", "")
            + " "
            + (signsIn && isIdentity(field) ? "" : field.names());
    return holdsOne
        || field.type().equals("url")
        || FormWords.SERVER.isIn(words)
        || (!isIdentity(field)
            && field.value().strip().matches("(?i)[\\w-]+(\\.[\\w-]+)+(/\\S*)?"));
  }
}
