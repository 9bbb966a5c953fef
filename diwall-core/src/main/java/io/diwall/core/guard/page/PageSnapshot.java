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

  /** Whether the page changed again and again while it was captured. */
  public boolean changedMeanwhile() {
    return scans.all().anyMatch(frame -> frame.scans.size() > 2);
  }

  public MaskedCapture picture() {
    return requireNonNull(picture);
  }
}
