package io.diwall.core.vault;

import java.util.function.Function;
import java.util.function.Predicate;

/** A vault that lasts until it is closed. */
public final class MemoryVault extends ContentsVault {
  private Contents contents = new Contents();

  @Override
  synchronized <T> T look(Function<Contents, T> query) {
    return query.apply(contents);
  }

  @Override
  synchronized boolean change(Predicate<Contents> edit) {
    return edit.test(contents);
  }

  @Override
  public synchronized void close() {
    contents = new Contents();
  }

  @Override
  public String toString() {
    return "Vault in memory, " + entries().size() + " entries";
  }
}
