package io.diwall.core.guard;

import static java.util.Objects.requireNonNull;

import io.diwall.core.browser.PageDocument;
import io.diwall.core.observe.PageView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a look gave: the cleaned view and, if one was asked for, the capture that goes with it. */
public final class Sight {
  private final PageView view;
  private final @Nullable Picture picture;
  final List<PageDocument> documents;
  final int secretsVersion;

  Sight(
      PageView view, @Nullable Picture picture, List<PageDocument> documents, int secretsVersion) {
    this.view = view;
    this.picture = picture;
    this.documents = documents;
    this.secretsVersion = secretsVersion;
  }

  public PageView view() {
    return view;
  }

  public Picture picture() {
    return requireNonNull(picture);
  }
}
