package io.diwall;

import java.util.List;

/** The logins that {@link RunOptions#keepLogins()} has kept under one vault's key. */
public interface KeptLogins {
  /** Returns the origins at which a login is kept, sorted. */
  List<String> origins();

  /**
   * Forgets an origin's login, and returns whether one was kept. The site is not told, and a
   * session that is open stays logged in.
   */
  boolean forget(String origin);
}
