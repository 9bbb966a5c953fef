package io.diwall.core.browser;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.JSHandle;
import io.diwall.ErrorCodes;
import io.diwall.core.io.IoErrors;
import io.diwall.core.support.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives a remote browser's file input, piece by piece, what Playwright will not send at once. */
final class LargeUpload {
  private static final long PLAYWRIGHTS_LIMIT = 50 << 20;
  private static final int PIECE = 1 << 20;
  private static final String BEGIN = "() => ({pieces: [], chosen: new DataTransfer()})";
  private static final String ADD_PIECE =
      """
      (upload, base64) => {
        const text = atob(base64), bytes = new Uint8Array(text.length);
        for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
        upload.pieces.push(new Blob([bytes]));
      }\
      """;
  private static final String END_FILE =
      """
      (upload, {name, type, modified}) => {
        upload.chosen.items.add(new File(upload.pieces.splice(0), name, {type, lastModified: +modified}));
      }\
      """;
  private static final String CHOOSE =
      """
      (input, upload) => {
        input.files = upload.chosen.files;
        input.dispatchEvent(new Event('input', {bubbles: true, composed: true}));
        input.dispatchEvent(new Event('change', {bubbles: true}));
      }\
      """;

  private LargeUpload() {}

  static boolean isNeeded(Tab tab, List<Path> files) {
    return tab.browsing.settings.overCdp()
        && files.stream().mapToLong(file -> file.toFile().length()).sum() >= PLAYWRIGHTS_LIMIT;
  }

  /** The step's timeout bounds each piece. */
  static void send(Tab tab, ElementHandle input, List<Path> files) {
    Duration timeout = tab.browsing.deadline().length();
    JSHandle upload = tab.call(() -> input.evaluateHandle(BEGIN));
    for (Path file : files) {
      try (InputStream in = Files.newInputStream(file)) {
        for (byte[] piece = in.readNBytes(PIECE); piece.length > 0; piece = in.readNBytes(PIECE)) {
          run(tab, upload, ADD_PIECE, Base64.getEncoder().encodeToString(piece));
          tab.browsing.renewDeadline(timeout);
        }
        run(
            tab,
            upload,
            END_FILE,
            Map.of(
                "name", String.valueOf(file.getFileName()),
                "type",
                    Objects.requireNonNullElse(
                        Files.probeContentType(file), "application/octet-stream"),
                "modified", String.valueOf(Files.getLastModifiedTime(file).toMillis())));
      } catch (IOException e) {
        throw new Fault(
            ErrorCodes.FILE_NOT_FOUND,
            "to read " + file,
            IoErrors.reason(e),
            "Nothing was uploaded.");
      }
    }
    run(tab, input, CHOOSE, upload);
    tab.call(
        () -> {
          upload.dispose();
          return true;
        });
  }

  private static void run(Tab tab, JSHandle on, String script, Object argument) {
    tab.call(
        () -> {
          on.evaluate(script, argument);
          return true;
        });
  }
}
