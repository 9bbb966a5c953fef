package io.diwall.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManualTest {
  @Test
  void everyBlockOfJavaCompiles() throws IOException {
    var blocks = new ArrayList<JavaBlock>();
    for (Path page : Manual.pages()) {
      blocks.addAll(JavaBlock.in(Manual.name(page), Files.readString(page)));
    }
    var errors = new ArrayList<String>();
    for (JavaBlock block : blocks) {
      errors.addAll(block.errors());
    }

    assertThat(blocks).isNotEmpty();
    assertThat(errors).isEmpty();
  }

  @Test
  void noExampleNeedsTheConsoleThatAnIdeLacks() throws IOException {
    for (Path page : Manual.pages()) {
      assertThat(Files.readString(page)).as(page.toString()).doesNotContain("System.console().");
    }
  }

  @Test
  void aMistakeIsReportedWithItsLineInThePage() throws IOException {
    List<JavaBlock> blocks =
        JavaBlock.in(
            "page.md",
            """
            ```java
            import java.text.Collator;
            Runner runner = Diwall.runner().build();
            runner.fly(Collator.getInstance());
            ```
            ```java
            @Test void opens() { session.swim(); }
            ```
            """);

    assertThat(blocks.get(0).errors()).singleElement().asString().contains("page.md:4:", "fly");
    assertThat(blocks.get(1).errors()).singleElement().asString().contains("page.md:7:", "swim");
  }
}
