package io.diwall.core.io;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** Puts I/O failures into words that never quote a file's content. */
public final class IoErrors {
  private IoErrors() {}

  /** Returns the cause as a clause, such as "permission is denied". */
  public static String reason(IOException e) {
    if (e instanceof JsonProcessingException json) {
      var place = json.getLocation();
      return "it is not valid JSON"
          + (place == null
              ? ""
              : " (line " + place.getLineNr() + ", column " + place.getColumnNr() + ")")
          + "; look for a missing or extra comma, a comment, a lone backslash, or quotes other than"
          + " straight double ones";
    } else if (e instanceof CharacterCodingException) {
      return "it is not in a Unicode encoding; save it as UTF-8";
    } else if (e instanceof NoSuchFileException) {
      return "it does not exist";
    } else if (e instanceof AccessDeniedException) {
      return "permission is denied";
    } else if (e instanceof FileAlreadyExistsException taken) {
      return taken.getFile() + " is in the way";
    } else if (e instanceof FileSystemException system && system.getReason() != null) {
      return system.getReason();
    }
    return Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
  }

  public static DiwallException writeFailed(Path path, IOException e) {
    return new DiwallException(
        ErrorCodes.WRITE_FAILED,
        "Cannot write "
            + path
            + ": "
            + reason(e)
            + ". Check the path, its owner and the free space.");
  }
}
