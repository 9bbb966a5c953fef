package io.diwall.core.vault;

import io.diwall.Secret;
import io.diwall.core.vault.link.LinkedProgram;
import java.util.List;

/** What an entry holds: its value, or the command that prints it. */
sealed interface Held {
  /** Returns the value, which for a link takes as long as its program does. */
  Secret read(String entryName);

  /** Whether storing the other in its place would change nothing. */
  boolean sameAs(Held other);

  record Value(Secret secret) implements Held {
    @Override
    public Secret read(String entryName) {
      return secret;
    }

    @Override
    public boolean sameAs(Held other) {
      return other instanceof Value value
          && Contents.reveal(secret).equals(Contents.reveal(value.secret));
    }
  }

  record Link(List<String> command) implements Held {
    @Override
    public Secret read(String entryName) {
      return new LinkedProgram(entryName, command, LinkedProgram.DEADLINE).run();
    }

    @Override
    public boolean sameAs(Held other) {
      return equals(other);
    }
  }
}
