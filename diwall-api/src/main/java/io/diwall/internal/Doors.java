package io.diwall.internal;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Keeps the content of the API's value types out of their public methods. Each type says, when it
 * is loaded, how it is opened and made. This class knows none of them, so they can all depend on
 * it.
 */
public final class Doors {
  private static final Map<Class<?>, Door<?, ?>> DOORS = new ConcurrentHashMap<>();

  private record Door<T, S>(Function<T, S> open, Function<S, T> wrap) {}

  private Doors() {}

  public static <T, S> void register(Class<T> type, Function<T, S> open, Function<S, T> wrap) {
    DOORS.putIfAbsent(type, new Door<>(open, wrap));
  }

  static <T, S> S open(Class<T> type, T value, Class<S> content) {
    return content.cast(Doors.<T, S>door(type).open().apply(value));
  }

  static <T, S> T wrap(Class<T> type, S content) {
    return Doors.<T, S>door(type).wrap().apply(content);
  }

  @SuppressWarnings("unchecked") // Each type registers with its own spec.
  private static <T, S> Door<T, S> door(Class<T> type) {
    if (!DOORS.containsKey(type)) {
      try {
        Class.forName(type.getName(), true, type.getClassLoader());
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }
    return (Door<T, S>) requireNonNull(DOORS.get(type));
  }
}
