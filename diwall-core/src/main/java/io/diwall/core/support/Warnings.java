package io.diwall.core.support;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a run's owner should know, each said once. Any thread may add to it, and none can remove.
 */
public final class Warnings {
  private static final int MAX_KEPT = 50;

  private final Set<String> said = new LinkedHashSet<>();

  public synchronized void add(String warning) {
    if (said.size() < MAX_KEPT) {
      said.add(warning);
    }
  }

  public synchronized List<String> all() {
    return List.copyOf(said);
  }
}
