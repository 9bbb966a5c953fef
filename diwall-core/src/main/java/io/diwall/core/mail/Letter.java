package io.diwall.core.mail;

import java.time.Instant;
import java.util.List;

/**
 * A message from the expected sender, as its reader would see it. All of it may be secret.
 *
 * @param id what tells it from any other message, in this mailbox or another
 * @param text the subject and each readable part, one paragraph a line
 */
record Letter(String id, Instant arrived, String text, List<Link> links) {
  record Link(String url, String label) {}

  @Override
  public String toString() {
    return "Letter of " + arrived;
  }
}
