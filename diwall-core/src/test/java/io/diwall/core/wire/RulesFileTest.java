package io.diwall.core.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.Diwall;
import io.diwall.core.io.TextFiles;
import io.diwall.core.support.Json;
import io.diwall.core.syntax.YamlSyntax;
import io.diwall.core.testing.Repository;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rules files as people write them and editors save them. */
class RulesFileTest {
  private static final String YAML =
      TextFiles.resource(RulesFileTest.class.getResourceAsStream("rules-v1.yaml"));
  private static final String MEANING =
      """
      deny: * https://wiki.example/doku.php/** fn[delete]=*
      ask: * https://git.example/*/*/settings/**
      allow: POST https://wiki.example/doku.php do=login
      allow: PUT https://*.files.example/café/**
      default: ask\
      """;

  @TempDir Path folder;

  private String read(String name, String text, String charset) throws IOException {
    return Diwall.readRules(Files.writeString(folder.resolve(name), text, Charset.forName(charset)))
        .toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void theWayAFileIsSavedChangesNothing(String charset) throws IOException {
    String json = YamlSyntax.parse(YAML).toJson().toPrettyString();
    for (UnaryOperator<String> saved :
        List.<UnaryOperator<String>>of(
            text -> text,
            text -> "\uFEFF" + text.replace("\n", "\r\n"),
            text -> text.replace("\n", "  \n\n"),
            text -> text.replace(" https", "\u00A0 https").strip())) {
      assertThat(read("rules.YML", saved.apply(YAML), charset)).isEqualTo(MEANING);
      assertThat(read("rules.json", saved.apply(json), charset)).isEqualTo(MEANING);
    }
  }

  @Test
  void aListWhoseRulesAreCommentedOutIsEmptyAndTheDefaultIsToDeny() throws IOException {
    assertThat(read("rules.yaml", "allow:\n#  - POST https://a.example/\n", "UTF-8"))
        .isEqualTo("default: deny");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          alow: []                                    | Did you mean "allow"?
          default: denny                              | Did you mean "deny"?
          deny: [PSOT https://a.example/]             | Did you mean "POST"?
          deny: POST https://a.example/               | deny must be a list
          deny: [https://a.example/]                  | one method or *, then a whole address
          deny: [POST /admin]                         | one method or *, then a whole address
          deny: ['POST,PUT https://a.example/']       | one method or *, then a whole address
          deny: [* https://a.example/]                | starts with a sign
          deny: ['* https://a.example/x?do=delete']   | Put parameters after it
          deny: ['* https://a.example/admin**']       | ** stands alone
          deny: ['* https://a.example/a/../b']        | no . or .. segment
          deny: ['* https://*/admin']                 | no valid host
          deny: ['* https://a.example/x delete']      | name=value pairs
          deny: ['* https://a.example/x a=1&b=2']     | name=value pairs
          deny: ['* https://a.example/x do=delete,']  | comma
          deny: [“POST https://a.example/”]           | one method or *
          ask: []                                     | appears twice
          version: 2                                  | version 1
          """)
  void aBrokenFileIsRefusedWithItsLineAndCause(String line, String cause) {
    assertThatThrownBy(() -> read("rules.yaml", "ask: []\n" + line, "UTF-8"))
        .isInstanceOfSatisfying(
            DiwallException.class, e -> assertThat(e.code()).isEqualTo(ErrorCodes.RULES_INVALID))
        .hasMessageContainingAll("rules.yaml, line 2", cause);
  }

  @Test
  void anEmptyOrLegacyEncodedFileIsNoPolicy() {
    assertThatThrownBy(() -> read("rules.yaml", "\n", "UTF-8")).hasMessageContaining("empty");
    assertThatThrownBy(() -> read("rules.yaml", YAML, "windows-1252"))
        .hasMessageContaining("UTF-8");
  }

  @Test
  void thePublishedSchemaAgreesWithTheReader() throws IOException {
    JsonNode published = Json.readObject(Repository.file("docs/rules.schema.json"));
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(published);

    assertThat(published.path("properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(RulesFile.KEYS);
    assertThat(schema.validate(YamlSyntax.parse(YAML).toJson())).isEmpty();
    assertThat(schema.validate(YamlSyntax.parse("deny: [POST /admin]").toJson())).isNotEmpty();
  }
}
