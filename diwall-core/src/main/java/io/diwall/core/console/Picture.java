package io.diwall.core.console;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** An image that is read and encoded only when a viewer is ready for it. */
interface Picture {
  Picture NONE = () -> "";

  /** Empty if there is nothing to show. */
  String dataUrl();

  static Picture of(byte[] png) {
    return () -> "data:image/png;base64," + Base64.getEncoder().encodeToString(png);
  }

  static Picture of(Path png) {
    return () -> {
      try {
        return of(Files.readAllBytes(png)).dataUrl();
      } catch (IOException removed) {
        return "";
      }
    };
  }
}
