package io.diwall.core.wire;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.support.Typos;
import io.diwall.core.syntax.FileValue;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns one action of a file into an {@link Action}. */
final class ActionReader {
  private final FileValue node;
  private final String type;
  private final Kind kind;
  private final Map<String, FileValue> fields;

  private ActionReader(FileValue node) {
    this.node = node;
    this.type = type(node);
    this.kind = StepFormat.kindNamed(type).orElseThrow(() -> unknown(node, type));
    this.fields = node.fields(type, ActionKeys.names(kind));
  }

  static Action read(FileValue node) {
    return Specs.action(node.checked(new ActionReader(node)::spec));
  }

  static String type(FileValue action) {
    if (!action.fields("An action").containsKey("type")) {
      throw action.fault("An action needs the key \"type\", such as \"type\": \"cliquer\".");
    }
    return action.required("An action", "type").words("type");
  }

  private ActionSpec spec() {
    var args = new HashMap<Arg<?>, Object>();
    for (StepFormat.Key key : ActionKeys.of(kind)) {
      if (key.required() || has(key.name())) {
        args.put(key.arg(), ActionKeys.read(key, get(key.name())));
      }
    }
    // A flag that is off is as good as absent.
    args.values().removeIf(Boolean.FALSE::equals);
    var spec = new ActionSpec(kind, args);
    if (has("stocker_cible") != has("stocker_cle")) {
      throw node.fault("stocker_cible and stocker_cle go together.");
    }
    Optional<Target> target =
        kind.targeting == Kind.Targeting.NONE ? Optional.empty() : node.checked(this::target);
    if (target.isPresent()) {
      spec = spec.with(Arg.TARGET, target.get());
    }
    return switch (kind) {
      case FILL -> fill(spec);
      case SCROLL -> scroll(spec, target.isPresent());
      case EVALUATE -> {
        oneOf("attendu", "contient", "motif");
        yield spec;
      }
      case FILL_NTFY_CODE ->
          oneOf("timeout", "timeout_ms").equals("timeout")
              ? spec.with(
                  Arg.TIMEOUT,
                  Duration.ofSeconds(get("timeout").integer("timeout", 10, Integer.MAX_VALUE)))
              : spec;
      default -> spec;
    };
  }

  private Optional<Target> target() {
    String way = oneOf("selecteur", "cible", ActionKeys.markKey(kind));
    String frame = oneOf("iframe_selecteur", "iframe_chemin");
    if (type.endsWith("_som") && !way.equals("id")) {
      throw node.fault(type + " needs the key \"id\", the number of a mark.");
    } else if (type.endsWith("_iframe") && frame.isEmpty()) {
      throw node.fault(type + " needs the key \"iframe_selecteur\" or \"iframe_chemin\".");
    } else if (way.isEmpty() && (kind.targeting == Kind.Targeting.REQUIRED || !frame.isEmpty())) {
      throw node.fault(
          type
              + " needs the key \"selecteur\", \"cible\" or \""
              + ActionKeys.markKey(kind)
              + "\".");
    } else if (way.isEmpty()) {
      return Optional.empty();
    }
    Target target =
        switch (way) {
          case "selecteur" -> Targets.selector(get(way), way);
          case "cible" -> Targets.read(get(way), way);
          default -> Targets.mark(get(way), way);
        };
    return Optional.of(
        switch (frame) {
          case "iframe_selecteur" -> target.inFrame(Targets.selector(get(frame), frame));
          case "iframe_chemin" -> Targets.inFrames(target, get(frame), frame);
          default -> target;
        });
  }

  private ActionSpec fill(ActionSpec read) {
    String nameKey = oneOf("secret_cle", "vault_cle");
    String value = read.get(Arg.TEXT);
    if ((has("litteral") && get("litteral").flag("litteral"))
        || !ActionKeys.RESERVED.matcher(value).matches()) {
      if (!nameKey.isEmpty()) {
        throw new FileValue.Fault(
            ErrorCodes.PLAINTEXT_SECRET,
            get("valeur").line,
            type
                + " has both "
                + nameKey
                + " and a literal valeur. Put the value in the vault and write \"valeur\":"
                + " \"depuis_secrets\".");
      }
      return read;
    }
    if (value.equals(ActionKeys.PLACEHOLDER)) {
      throw get("valeur")
          .fault(
              "valeur is the placeholder that a journal keeps instead of the typed text. Write the"
                  + " text or a {{parameter}}.");
    }
    if (read.is(Arg.DUMMY)) {
      throw node.fault("factice goes with a literal valeur, not with one from the vault.");
    }
    var args = new HashMap<>(read.args());
    args.remove(Arg.TEXT);
    var spec = new ActionSpec(value.endsWith("_totp") ? Kind.FILL_TOTP : Kind.FILL_SECRET, args);
    if (nameKey.isEmpty() && spec.kind() == Kind.FILL_SECRET) {
      throw node.fault(type + " needs the key \"secret_cle\", the name of the secret to type.");
    }
    return nameKey.isEmpty() ? spec : spec.with(Arg.SECRET_NAME, get(nameKey).words(nameKey));
  }

  private ActionSpec scroll(ActionSpec spec, boolean toElement) {
    if (!oneOf("px", "px_x").isEmpty() == toElement || (toElement && has("conteneur"))) {
      throw node.fault(
          "defiler takes either px or px_x, with an optional conteneur, or an element to scroll"
              + " to.");
    }
    return toElement ? new ActionSpec(Kind.SCROLL_TO, spec.args()) : spec;
  }

  /** Returns which of the keys is there, or an empty string. */
  private String oneOf(String... keys) {
    List<String> present = Stream.of(keys).filter(this::has).toList();
    if (present.size() > 1) {
      throw node.fault(type + " takes only one of " + String.join(" and ", present) + ".");
    }
    return present.isEmpty() ? "" : present.get(0);
  }

  private boolean has(String key) {
    return fields.containsKey(key);
  }

  private FileValue get(String key) {
    return node.required(type, key);
  }

  private static FileValue.Fault unknown(FileValue action, String type) {
    // Those who know the Java API try its English names.
    var names = new LinkedHashMap<String, String>();
    Stream.of(Kind.values())
        .forEach(kind -> StepFormat.of(kind).types().forEach(name -> names.put(name, name)));
    names.put(ActionKeys.INCLUDE, ActionKeys.INCLUDE);
    String all = String.join(", ", names.keySet());
    for (Kind kind : Kind.values()) {
      names.putIfAbsent(kind.type(), StepFormat.of(kind).types().get(0));
    }
    return action
        .required("An action", "type")
        .fault(
            "Unknown action"
                + (type.matches("[\\p{L}_ -]{1,40}") ? " \"" + type + "\". " : ". ")
                + Typos.nearest(type, names.keySet())
                    .map(name -> "Did you mean \"" + names.get(name) + "\"?")
                    .orElse("The actions are " + all + "."));
  }
}
