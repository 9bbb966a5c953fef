import org.jspecify.annotations.NullMarked;

/** The types that a Diwall host programs against. */
@NullMarked
module io.diwall {
  requires static transitive org.jspecify;

  exports io.diwall;
  exports io.diwall.internal to
      io.diwall.core,
      io.diwall.vision,
      io.diwall.watch;
}
