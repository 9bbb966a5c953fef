package io.diwall.core.guard.page;

import static java.util.Objects.requireNonNull;

import io.diwall.core.observe.PageView;
import org.jspecify.annotations.Nullable;

/** What a look gave: the cleaned view and, if one was asked for, the capture that goes with it. */
public final class PageSnapshot {
  private final PageView view;
  private final @Nullable MaskedCapture picture;
  final FrameScans scans;
  final int secretsVersion;

  PageSnapshot(
      PageView view, @Nullable MaskedCapture picture, FrameScans scans, int secretsVersion) {
    this.view = view;
    this.picture = picture;
    this.scans = scans;
    this.secretsVersion = secretsVersion;
  }

  public PageView view() {
    return view;
  }

  /** How often the page changed while it was captured. */
  public int changesMeanwhile() {
    return scans.all().mapToInt(frame -> frame.scans.size() - 1).max().orElse(0);
  }

  public MaskedCapture picture() {
    return requireNonNull(picture);
  }
}
