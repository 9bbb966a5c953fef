package io.diwall.internal;

import static java.util.Objects.requireNonNull;

import io.diwall.Action;
import io.diwall.MaskedImage;
import io.diwall.Scenario;
import io.diwall.Target;
import io.diwall.VaultEntry;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Opens the API's value types to Diwall's own modules. Each type hands over its door when it is
 * loaded, which keeps their content out of the public API.
 */
public final class Specs {
  private static final Map<Class<?>, Door<?, ?>> DOORS = new ConcurrentHashMap<>();

  /** The content of a {@link MaskedImage}. */
  @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
  public record ImageSpec(byte[] png, int width, int height) {}

  /** An entry under an origin as an older release spelled it, which may name no site. */
  public record StoredEntry(VaultEntry entry, String origin) {}

  private record Door<T, S>(Function<T, S> open, Function<S, T> wrap) {}

  private Specs() {}

  public static <T, S> void register(Class<T> type, Function<T, S> open, Function<S, T> wrap) {
    DOORS.putIfAbsent(type, new Door<>(open, wrap));
  }

  public static ActionSpec of(Action action) {
    return Specs.<Action, ActionSpec>door(Action.class).open().apply(action);
  }

  public static TargetSpec of(Target target) {
    return Specs.<Target, TargetSpec>door(Target.class).open().apply(target);
  }

  public static ScenarioSpec of(Scenario scenario) {
    return Specs.<Scenario, ScenarioSpec>door(Scenario.class).open().apply(scenario);
  }

  public static Action action(ActionSpec spec) {
    return Specs.<Action, ActionSpec>door(Action.class).wrap().apply(spec);
  }

  public static Target target(TargetSpec spec) {
    return Specs.<Target, TargetSpec>door(Target.class).wrap().apply(spec);
  }

  public static Scenario scenario(ScenarioSpec spec) {
    return Specs.<Scenario, ScenarioSpec>door(Scenario.class).wrap().apply(spec);
  }

  public static VaultEntry entry(StoredEntry stored) {
    return Specs.<VaultEntry, StoredEntry>door(VaultEntry.class).wrap().apply(stored);
  }

  /** Vouches that {@code png} has been through the masker. */
  public static MaskedImage maskedImage(byte[] png, int width, int height) {
    return Specs.<MaskedImage, ImageSpec>door(MaskedImage.class)
        .wrap()
        .apply(new ImageSpec(png, width, height));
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
