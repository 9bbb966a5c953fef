package io.diwall;

import io.diwall.internal.Checks;

/** Delivers short texts to a person. Implementations must be thread-safe and bound their waits. */
@FunctionalInterface
public interface Notifier {
  /**
   * Delivers one message.
   *
   * @throws DiwallException if it may not have arrived
   */
  void send(Message message);

  /** A title and a plain text. Immutable. */
  final class Message {
    private final String title;
    private final String text;
    private final boolean urgent;

    private Message(String title, String text, boolean urgent) {
      this.title = title;
      this.text = text;
      this.urgent = urgent;
    }

    /** Creates a message of ordinary priority. */
    public static Message of(String title, String text) {
      return new Message(Checks.notBlank(title, "title"), Checks.notBlank(text, "text"), false);
    }

    /** Returns this message with a high priority. */
    public Message asUrgent() {
      return new Message(title, text, true);
    }

    /** Returns the title. */
    public String title() {
      return title;
    }

    /** Returns the text. */
    public String text() {
      return text;
    }

    /** Returns whether the priority is high. */
    public boolean urgent() {
      return urgent;
    }

    @Override
    public String toString() {
      return title + ": " + text;
    }
  }
}
