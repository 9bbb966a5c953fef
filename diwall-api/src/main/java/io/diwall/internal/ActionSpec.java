package io.diwall.internal;

import static java.util.Objects.requireNonNull;

import io.diwall.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The content of an action. It holds literals, so it never prints them. */
public record ActionSpec(Kind kind, Map<Arg<?>, Object> args) {
  public static final List<String> HOLDABLE_KEYS =
      List.of("Alt", "Control", "ControlOrMeta", "Meta", "Shift");

  public ActionSpec {
    args = Map.copyOf(args);
    args.forEach(
        (arg, value) ->
            (value instanceof List<?> list ? list : List.of(value))
                .forEach(item -> check(kind, arg, item)));
    if (args.containsKey(Arg.DOM_FALLBACK)
        && (args.containsKey(Arg.HELD_KEYS) || isPoint(args.get(Arg.TARGET)))) {
      throw new IllegalArgumentException(
          "A DOM click has no point and holds no keys. Drop the fallback.");
    }
  }

  private static void check(Kind kind, Arg<?> arg, Object value) {
    if (arg.equals(Arg.HELD_KEYS) && !HOLDABLE_KEYS.contains(value)) {
      throw new IllegalArgumentException(
          "The keys that can be held are " + String.join(", ", HOLDABLE_KEYS) + ".");
    }
    if (isPoint(value)
        && !(kind.takesPoints() && (arg.equals(Arg.TARGET) || arg.equals(Arg.DROP_TARGET)))) {
      throw new IllegalArgumentException(
          "A point is only for clicking, hovering, dragging and scrolling by a distance. Name an"
              + " element.");
    }
  }

  public static boolean isPoint(@Nullable Object value) {
    return value instanceof Target target && specOf(target).by() == TargetSpec.By.POINT;
  }

  private static TargetSpec specOf(Target target) {
    return Doors.open(Target.class, target, TargetSpec.class);
  }

  public static ActionSpec of(Kind kind) {
    return new ActionSpec(kind, Map.of());
  }

  public <T> ActionSpec with(Arg<T> arg, T value) {
    var changed = new HashMap<>(args);
    changed.put(arg, requireNonNull(value, "An action's argument is null."));
    return new ActionSpec(kind, changed);
  }

  public ActionSpec without(Arg<?> arg) {
    var changed = new HashMap<>(args);
    changed.remove(arg);
    return new ActionSpec(kind, changed);
  }

  @SuppressWarnings("unchecked") // with() only stores a T under an Arg<T>.
  public <T> Optional<T> find(Arg<T> arg) {
    return Optional.ofNullable((T) args.get(arg));
  }

  public <T> T get(Arg<T> arg) {
    return find(arg).orElseThrow(() -> new IllegalStateException(kind + " lacks an argument"));
  }

  public boolean is(Arg<Boolean> flag) {
    return find(flag).orElse(false);
  }

  /** Changes every target, but not the frames around one. */
  public ActionSpec mapTargets(UnaryOperator<Target> change) {
    return map((arg, value) -> value instanceof Target target ? change.apply(target) : value);
  }

  /** Changes every text, those of targets included. */
  public ActionSpec mapTexts(BiFunction<Syntax, String, String> change) {
    return mapTargets(target -> Doors.wrap(Target.class, specOf(target).mapTexts(change)))
        .map(
            (arg, value) ->
                value instanceof String text && !arg.equals(Arg.HELD_KEYS)
                    ? change.apply(arg.syntax, text)
                    : value);
  }

  /** Every text, those of targets included. */
  public List<String> texts() {
    var texts = new ArrayList<String>();
    mapTexts(
        (syntax, text) -> {
          texts.add(text);
          return text;
        });
    return texts;
  }

  private ActionSpec map(BiFunction<Arg<?>, Object, Object> change) {
    var changed = new HashMap<>(args);
    changed.replaceAll(
        (arg, value) ->
            value instanceof List<?> list
                ? list.stream().map(item -> change.apply(arg, item)).toList()
                : change.apply(arg, value));
    return new ActionSpec(kind, changed);
  }

  /** The places whose content this step stores in the vault. */
  public List<Target> storedTargets() {
    return Stream.concat(
            find(Arg.STORE_TARGET).stream(),
            find(Arg.TARGET).filter(target -> kind == Kind.STORE_SECRET).stream())
        .toList();
  }

  @Override
  public String toString() {
    return words(Urls::withRoute);
  }

  /**
   * The form that stored files are named and checked by. It is frozen for what a release could
   * write: reword in {@link #toString} instead.
   */
  public String identity() {
    return words(Urls::withoutQuery);
  }

  private String words(UnaryOperator<String> address) {
    var words = new StringJoiner(" ").add(kind.type().replace('_', ' '));
    find(Arg.TARGET).ifPresent(target -> words.add(specOf(target).identity()));
    find(Arg.DROP_TARGET).ifPresent(target -> words.add("to " + specOf(target).identity()));
    find(Arg.URL).ifPresent(url -> words.add(address.apply(url)));
    find(Arg.SECRET_NAME).ifPresent(name -> words.add("(secret \"" + name + "\")"));
    find(Arg.PASSKEY).ifPresent(name -> words.add("(passkey \"" + name + "\")"));
    // A single character may be part of something typed key by key.
    find(Arg.KEY).filter(key -> key.length() > 1).ifPresent(words::add);
    find(Arg.OPTIONS).ifPresent(options -> words.add(options.toString()));
    find(Arg.NAME).ifPresent(words::add);
    find(Arg.PIXELS).ifPresent(pixels -> words.add(pixels + " px"));
    find(Arg.PIXELS_X).ifPresent(pixels -> words.add(pixels + " px sideways"));
    find(Arg.HELD_KEYS).ifPresent(keys -> words.add("holding " + String.join("+", keys)));
    find(Arg.TAB).ifPresent(tab -> words.add(tab.toString()));
    find(Arg.DELAY).ifPresent(delay -> words.add(delay.toMillis() + " ms"));
    find(Arg.COUNT).ifPresent(count -> words.add("to be " + count));
    if (is(Arg.NEGATED)) {
      words.add("(negated)");
    }
    if (kind == Kind.CLICK_DESCRIBED) {
      words.add('"' + get(Arg.TEXT) + '"');
    } else if (kind == Kind.ASK_OWNER) {
      return find(Arg.TEXT)
          .map(text -> words + " \"" + text + '"')
          .orElse("take-over by the owner");
    }
    return words.toString();
  }
}
