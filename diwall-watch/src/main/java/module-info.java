import org.jspecify.annotations.NullMarked;

/** Watches pages and compares images. Start at {@link io.diwall.watch.Watchers}. */
@NullMarked
@SuppressWarnings("requires-automatic") // java-diff-utils names its module in its manifest only.
module io.diwall.watch {
  requires transitive io.diwall;
  requires com.fasterxml.jackson.databind;
  requires io.diwall.core;
  requires io.github.javadiffutils;
  requires java.desktop;
  requires org.slf4j;

  exports io.diwall.watch;
}
