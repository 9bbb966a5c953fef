package io.diwall.core.wire;

import io.diwall.Action;
import io.diwall.Target;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import io.diwall.internal.Urls;
import java.util.List;

/** What files, results and the journal call an action. */
public final class WireNames {
  private WireNames() {}

  /** Returns the action's {@code type} in a file. */
  public static String type(Action action) {
    List<String> types = StepFormat.of(Specs.of(action).kind()).types();
    String suffix =
        action
            .target()
            .map(Specs::of)
            .map(
                target ->
                    target.by() == TargetSpec.By.MARK
                        ? "_som"
                        : target.frames().isEmpty() ? "" : "_iframe")
            .orElse("");
    return types.contains(types.get(0) + suffix) ? types.get(0) + suffix : types.get(0);
  }

  /** Whether a type in a file names that kind. */
  static boolean is(String type, Kind kind) {
    return StepFormat.of(kind).types().contains(type);
  }

  /** Returns the journal's short form, which has no typed text, script or URL query. */
  public static String summary(Action action) {
    ActionSpec spec = Specs.of(action);
    var summary = new StringBuilder(type(action));
    action.target().map(WireNames::target).ifPresent(summary::append);
    spec.find(Arg.URL).ifPresent(url -> summary.append(' ').append(Urls.withoutQuery(url)));
    spec.find(Arg.NAME).ifPresent(name -> summary.append(' ').append(name));
    spec.find(Arg.TAB).ifPresent(tab -> summary.append(' ').append(tab));
    return summary
        .append(
            switch (spec.kind()) {
              case FILL_SECRET,
                  FILL_EMAIL_CODE,
                  OPEN_EMAIL_LINK,
                  FILL_NEW_PASSWORD,
                  FILL_REPLACEMENT,
                  CONFIRM_REPLACEMENT,
                  STORE_SECRET ->
                  "=<secrets:" + spec.get(Arg.SECRET_NAME) + ">";
              case FILL_TOTP -> "=<secrets:" + spec.find(Arg.SECRET_NAME).orElse("totp_cle") + ">";
              case FILL, TYPE, SELECT ->
                  spec.is(Arg.DUMMY) ? "=<factice>" : "=" + ActionKeys.PLACEHOLDER;
              case ACCEPT_DIALOG -> action.text().isPresent() ? "=" + ActionKeys.PLACEHOLDER : "";
              case PRESS ->
                  "="
                      + (spec.get(Arg.KEY).length() > 1
                          ? spec.get(Arg.KEY)
                          : ActionKeys.PLACEHOLDER);
              default -> "";
            })
        .toString();
  }

  private static String target(Target target) {
    TargetSpec spec = Specs.of(target);
    if (spec.by() == TargetSpec.By.MARK) {
      return "#" + spec.value();
    }
    return " " + (Targets.isSelector(spec) && spec.frames().isEmpty() ? spec.value() : target);
  }
}
