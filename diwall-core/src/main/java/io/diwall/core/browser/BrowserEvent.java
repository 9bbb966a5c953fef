package io.diwall.core.browser;

import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawText;

/** Something that the browser did. */
public sealed interface BrowserEvent {
  /** {@code outcome} says how the dialog was answered, or that it waits. */
  record DialogOpened(String type, RawText message, CleanText outcome, boolean waits)
      implements BrowserEvent {}

  record TabOpened(Tab tab) implements BrowserEvent {}

  record TabClosed(int number) implements BrowserEvent {}

  record DownloadStarted(PendingDownload download) implements BrowserEvent {}

  /** A page wants a passkey during a step that names none. */
  record PasskeyAsked(boolean registers) implements BrowserEvent {}

  record Blocked(RawText origin) implements BrowserEvent {}
}
