package io.diwall.internal;

import io.diwall.Action;
import io.diwall.MaskedImage;
import io.diwall.Scenario;
import io.diwall.Target;
import io.diwall.VaultEntry;
import java.util.Map;
import java.util.function.Supplier;

/** Opens the API's value types to Diwall's other modules. Nothing in this module uses it. */
public final class Specs {
  /** An entry under an origin as an older release spelled it, which may name no site. */
  public record StoredEntry(VaultEntry entry, String origin) {}

  private Specs() {}

  public static ActionSpec of(Action action) {
    return Doors.open(Action.class, action, ActionSpec.class);
  }

  public static TargetSpec of(Target target) {
    return Doors.open(Target.class, target, TargetSpec.class);
  }

  public static ScenarioSpec of(Scenario scenario) {
    return Doors.open(Scenario.class, scenario, ScenarioSpec.class);
  }

  public static Action action(ActionSpec spec) {
    return Doors.wrap(Action.class, spec);
  }

  public static Target target(TargetSpec spec) {
    return Doors.wrap(Target.class, spec);
  }

  public static Scenario scenario(ScenarioSpec spec) {
    return Doors.wrap(Scenario.class, spec);
  }

  public static VaultEntry entry(StoredEntry stored) {
    return Doors.wrap(VaultEntry.class, Map.entry(stored.origin(), stored.entry()));
  }

  /** Vouches that {@code png} has been through the masker. */
  public static MaskedImage maskedImage(byte[] png, int width, int height) {
    return Doors.wrap(MaskedImage.class, new ImageSpec(() -> png, width, height));
  }

  public static MaskedImage maskedImage(Supplier<byte[]> png, int width, int height) {
    return Doors.wrap(MaskedImage.class, new ImageSpec(png, width, height));
  }
}
