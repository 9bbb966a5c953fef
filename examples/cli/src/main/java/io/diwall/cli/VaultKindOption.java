package io.diwall.cli;

import io.diwall.VaultEntry;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for the kind of a new entry. */
final class VaultKindOption {
  enum Genre {
    IDENTIFIANT(VaultEntry.Kind.IDENTIFIER),
    IDENTIFIER(VaultEntry.Kind.IDENTIFIER),
    SECRET(VaultEntry.Kind.SECRET),
    TOTP(VaultEntry.Kind.TOTP_SEED);

    private final VaultEntry.Kind kind;

    Genre(VaultEntry.Kind kind) {
      this.kind = kind;
    }
  }

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      description =
          "identifier, secret or totp. Default: identifier for username, login and email;"
              + " totp for totp_cle; else secret.")
  @Nullable Genre genre;

  VaultEntry applyTo(VaultEntry entry) {
    return genre == null ? entry : entry.ofKind(genre.kind);
  }

  /** The word that lists show. */
  static String nameOf(VaultEntry.Kind kind) {
    return Stream.of(Genre.values())
        .filter(genre -> genre.kind == kind)
        .map(Genre::name)
        .findFirst()
        .orElse(kind.name())
        .toLowerCase(Locale.ROOT);
  }
}
