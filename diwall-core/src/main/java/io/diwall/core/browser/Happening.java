package io.diwall.core.browser;

/** Something that the browser did, still in the page's raw words. */
public sealed interface Happening {
  /** {@code outcome} says how the dialog was answered, or that it waits. */
  record DialogOpened(String type, String message, String outcome) implements Happening {}

  record TabOpened(Tab tab) implements Happening {}

  record TabClosed(int number) implements Happening {}

  record DownloadStarted(PendingDownload download) implements Happening {}

  record Blocked(String origin) implements Happening {}
}
