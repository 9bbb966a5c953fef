package io.diwall.internal;

import static java.util.Objects.requireNonNull;

import io.diwall.Action;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** The content of an {@link Action}. It holds literals, so it never prints them. */
public record ActionSpec(Kind kind, Map<Arg<?>, Object> args) {
  public ActionSpec {
    args = Map.copyOf(args);
  }

  public static ActionSpec of(Kind kind) {
    return new ActionSpec(kind, Map.of());
  }

  public <T> ActionSpec with(Arg<T> arg, T value) {
    var changed = new HashMap<>(args);
    changed.put(arg, requireNonNull(value, arg.toString()));
    return new ActionSpec(kind, changed);
  }

  @SuppressWarnings("unchecked") // with() only stores a T under an Arg<T>.
  public <T> Optional<T> find(Arg<T> arg) {
    return Optional.ofNullable((T) args.get(arg));
  }

  public <T> T get(Arg<T> arg) {
    return find(arg).orElseThrow(() -> new IllegalStateException(kind + " has no " + arg));
  }

  public boolean is(Arg<Boolean> flag) {
    return find(flag).orElse(false);
  }

  @Override
  public String toString() {
    var words = new StringJoiner(" ").add(kind.type().replace('_', ' '));
    find(Arg.TARGET).ifPresent(target -> words.add(target.toString()));
    find(Arg.DROP_TARGET).ifPresent(target -> words.add("to " + target));
    find(Arg.URL).ifPresent(url -> words.add(Urls.withoutQuery(url)));
    find(Arg.SECRET_NAME).ifPresent(name -> words.add("(secret \"" + name + "\")"));
    // A single character may be part of something typed key by key.
    find(Arg.KEY).filter(key -> key.length() > 1).ifPresent(words::add);
    find(Arg.OPTIONS).ifPresent(options -> words.add(options.toString()));
    find(Arg.NAME).ifPresent(words::add);
    find(Arg.PIXELS).ifPresent(pixels -> words.add(pixels + " px"));
    find(Arg.TAB).ifPresent(tab -> words.add(tab.toString()));
    find(Arg.DELAY).ifPresent(delay -> words.add(delay.toMillis() + " ms"));
    if (kind == Kind.CLICK_DESCRIBED) {
      words.add('"' + get(Arg.TEXT) + '"');
    }
    return words.toString();
  }
}
