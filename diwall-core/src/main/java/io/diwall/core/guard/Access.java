package io.diwall.core.guard;

import io.diwall.core.text.GuardAccess;

/** The guards' {@link GuardAccess}, whose only instance stays in this package. */
public final class Access implements GuardAccess {
  static final Access GUARD = new Access();

  private Access() {}
}
