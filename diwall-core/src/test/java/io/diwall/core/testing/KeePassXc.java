package io.diwall.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The real {@code keepassxc-cli}, working in a folder that is also its home. */
public record KeePassXc(Path folder) {
  public static final String PASSPHRASE = "clé de test";

  /** The id that makes a group the recycle bin. */
  public static final String RECYCLE_BIN = "YmluYmluYmluYmluYmluYg==";

  /** Returns an entry's XML from its attributes' names and values. */
  public static String entry(String... attributes) {
    var xml = new StringBuilder("<Entry>");
    for (int i = 0; i < attributes.length; i += 2) {
      xml.append(
          "<String><Key>%s</Key><Value ProtectInMemory='%s'>%s</Value></String>"
              .formatted(
                  attributes[i],
                  attributes[i].matches("Password|otp") ? "True" : "False",
                  attributes[i + 1].replace("&", "&amp;").replace("<", "&lt;")));
    }
    return xml + "</Entry>";
  }

  /** Writes a database whose root group has this XML. */
  public Path create(String name, String content, String... options) throws IOException {
    Files.writeString(
        folder.resolve("import.xml"),
        "<KeePassFile><Meta>"
            + (content.contains(RECYCLE_BIN)
                ? "<RecycleBinUUID>" + RECYCLE_BIN + "</RecycleBinUUID>"
                : "")
            + "</Meta><Root><Group><Name>Root</Name>"
            + content
            + "</Group></Root></KeePassFile>");
    var arguments = new ArrayList<>(List.of("import", "import.xml", name));
    arguments.addAll(List.of(options));
    run(arguments.toArray(String[]::new));
    Files.delete(folder.resolve("import.xml"));
    return folder.resolve(name);
  }

  /** Answers each prompt with the passphrase, and returns the standard output. */
  public String run(String... arguments) throws IOException {
    var command = new ArrayList<>(List.of(LocalServer.find("keepassxc-cli")));
    command.addAll(List.of(arguments));
    Path errors = folder.resolve("keepassxc.log");
    var builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(errors.toFile());
    builder.environment().clear();
    builder.environment().put("HOME", folder.toString());
    builder.environment().put("LANG", "C.UTF-8");
    builder.redirectInput(
        Files.writeString(folder.resolve("answers"), (PASSPHRASE + "\n").repeat(3)).toFile());
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(Files.readString(errors)).isZero();
    return output;
  }
}
