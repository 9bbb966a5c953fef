package io.diwall.core.text;

import com.google.errorprone.annotations.RestrictedApi;

/** The content of a download. Like a {@link RawText}, it can be handed to a guard but not read. */
public final class RawBytes {
  private final byte[] bytes;

  public RawBytes(byte[] bytes) {
    this.bytes = bytes;
  }

  @RestrictedApi(explanation = GuardsOnly.WHY, allowedOnPath = GuardsOnly.PATH)
  public byte[] open() {
    return bytes;
  }
}
