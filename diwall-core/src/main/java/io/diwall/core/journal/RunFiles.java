package io.diwall.core.journal;

import io.diwall.MaskedImage;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.Texts;
import io.diwall.core.wire.CaptureNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Names and writes the captures and downloads in a run's folder. */
public final class RunFiles {
  private static final Pattern RESERVED =
      Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");

  private final RunRecord record;
  private final Path directory;
  private int captures;
  private Optional<Path> lastCapture = Optional.empty();

  public RunFiles(RunRecord record) {
    this.record = record;
    this.directory = record.directory();
  }

  /** Captures are numbered in the order in which they were taken. */
  public Path save(String name, MaskedImage image) {
    return save(name, image, false);
  }

  /** With {@code later}, the file may be missing until {@link RunRecord#awaitCapture} returns. */
  public Path save(String name, MaskedImage image, boolean later) {
    Path file =
        directory.resolve(
            String.format(Locale.ROOT, "%03d-%s.png", ++captures, Texts.fileStem(name)));
    try {
      if (later) {
        record.writeLater(file, image::png);
      } else {
        record.write(file, image.png());
      }
      lastCapture = Optional.of(file);
      return file;
    } catch (IOException e) {
      throw Fault.writeFailed(file, e);
    }
  }

  public Optional<Path> lastCapture() {
    return lastCapture.filter(record::hasWritten);
  }

  /** A free path for a download, whatever name the site proposed. */
  public Path forDownload(CleanText name) {
    String safe =
        name.toString()
            .replaceAll("[^\\p{L}\\p{M}\\p{N}._-]+", "_")
            .replaceAll("^[._-]+|[._]+$", "");
    if (!canName(safe)) {
      safe =
          Normalizer.normalize(safe, Normalizer.Form.NFD)
              .replaceAll("\\p{M}", "")
              .replaceAll("[^\\w.-]", "_");
    }
    safe = safe.isEmpty() ? "download" : RESERVED.matcher(safe).matches() ? "_" + safe : safe;
    int dot = safe.lastIndexOf('.');
    String extension = dot > 0 && safe.length() - dot <= 10 ? safe.substring(dot) : "";
    String stem =
        safe.substring(0, safe.length() - extension.length())
            .codePoints()
            .limit(50)
            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
            .toString();
    Path folder = directory.resolve(CaptureNames.DOWNLOADS);
    try {
      record.restoreFolder();
      Path file = OwnerOnly.directories(folder).resolve(stem + extension);
      for (int copy = 2; Files.exists(file); copy++) {
        file = folder.resolve(stem + "-" + copy + extension);
      }
      return file;
    } catch (IOException e) {
      throw Fault.writeFailed(folder, e);
    }
  }

  /** Without a UTF-8 locale the JVM cannot spell accents in a file name. */
  private boolean canName(String name) {
    try {
      return directory.resolve(name).startsWith(directory);
    } catch (InvalidPathException e) {
      return false;
    }
  }

  public void awaitCapture() {
    record.awaitCapture();
  }
}
