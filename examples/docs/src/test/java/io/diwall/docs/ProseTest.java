package io.diwall.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ProseTest {
  private static final String REFERENCE =
      "docs/(reference/.*|architecture|changelog|mcp|performance)\\.md";

  /** Headings and tables count. Blocks of code and the addresses of links do not. */
  @Test
  void thePagesOutsideTheReferenceStayShort() throws IOException {
    long words = 0;
    for (Path page : Manual.pages()) {
      if (!Manual.name(page).matches(REFERENCE)) {
        String prose = Manual.withoutCode(Files.readString(page)).replaceAll("]\\([^)]*\\)", "");
        words += Pattern.compile("\\S*\\w\\S*").matcher(prose).results().count();
      }
    }
    System.out.println("Words outside the reference: " + words);
    assertThat(words)
        .as("Move what only some readers need to docs/reference")
        .isBetween(1L, 12_000L);
  }

  @Test
  void theGlossarysJavaNamesAreThoseOfTheCode() throws IOException {
    List<String> named =
        Pattern.compile("`([A-Z]\\w+)`")
            .matcher(Files.readString(Repository.file("docs/glossary.md")))
            .results()
            .map(name -> name.group(1) + ".java")
            .toList();

    assertThat(named)
        .isNotEmpty()
        .isSubsetOf(Manual.sources().stream().map(file -> file.getFileName().toString()).toList());
  }
}
