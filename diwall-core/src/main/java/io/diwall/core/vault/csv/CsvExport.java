package io.diwall.core.vault.csv;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.TextFiles;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads a password manager's CSV export, as it was written or as a spreadsheet saved it again. */
public final class CsvExport {
  private static final int MAX_BYTES = 16 << 20;
  private static final CsvMapper CSV = new CsvMapper().enable(CsvParser.Feature.WRAP_AS_ARRAY);

  private CsvExport() {}

  public static List<CsvRow> read(Path file) {
    String text;
    try {
      text = TextFiles.read(file, MAX_BYTES);
    } catch (CharacterCodingException e) {
      throw unusable(
          file, "it is not Unicode text, and a guess could alter a password. Save it as CSV UTF-8");
    } catch (IOException e) {
      throw unusable(file, IoErrors.reason(e));
    }
    for (char separator : new char[] {',', ';', '\t', '|'}) {
      var rows = new ArrayList<CsvRow>();
      if (read(file, text, separator, rows)) {
        return rows;
      }
    }
    throw unusable(
        file,
        "no row names a URL column and a password column. Export it as CSV from Chrome, Firefox,"
            + " Bitwarden, 1Password or KeePassXC, and keep its header");
  }

  /** Returns whether this separator gives a header. */
  private static boolean read(Path file, String text, char separator, List<CsvRow> rows) {
    List<String> header = List.of();
    int number = 1;
    try (MappingIterator<List<String>> lines =
        CSV.readerForListOf(String.class)
            .with(CsvSchema.emptySchema().withColumnSeparator(separator))
            .readValues(text)) {
      for (; lines.hasNextValue(); number++) {
        List<String> cells = lines.nextValue();
        if (header.isEmpty()) {
          header = isHeader(cells) ? cells : header;
          if (header.size() > 1 && header.stream().skip(1).allMatch(cell -> cell.startsWith(" "))) {
            throw unusable(
                file,
                "a space follows each separator, and could also be part of a password. Export it"
                    + " again");
          }
        } else if (!cells.equals(header) && !cells.stream().allMatch(String::isBlank)) {
          rows.add(new CsvRow(number, header, cells));
        }
      }
    } catch (IOException quotesTheRow) {
      if (!header.isEmpty()) {
        throw unusable(
            file,
            "row "
                + number
                + " has a quotation mark out of place, or is cut short. Export it again");
      }
    }
    return !header.isEmpty();
  }

  private static boolean isHeader(List<String> cells) {
    return Stream.of(Column.URL, Column.PASSWORD)
        .allMatch(column -> cells.stream().anyMatch(column::isHeaded));
  }

  private static DiwallException unusable(Path file, String reason) {
    return new DiwallException(
        ErrorCodes.SECRETS_ERROR, "Nothing was imported from " + file + ": " + reason + ".");
  }
}
