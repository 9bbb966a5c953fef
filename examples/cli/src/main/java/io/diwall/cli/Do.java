package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.ErrorCodes;
import io.diwall.core.McpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Base64;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code diwall do}. It starts for every call, so it stays clear of the library's classes. */
@Command(
    name = "do",
    description = {
      "Call one browser tool of diwall serve, and print its reply.",
      "",
      "  diwall do --socket ~/diwall.sock --list",
      "  diwall do --socket ~/diwall.sock open '{\"url\": \"https://wiki.example\"}'",
      "  diwall do --socket ~/diwall.sock click '{\"mark\": 3}'",
      ""
    },
    footer = "%nExit status: 0 done, 1 the call failed, 2 a bad argument, 3 no server.")
final class Do implements Callable<Integer> {
  /** What Java makes of bytes in an argument that the locale has no letter for. */
  private static final char UNDECODED = 0xFFFD;

  @Option(
      names = "--socket",
      paramLabel = "PATH",
      required = true,
      description = "The server's socket.")
  Path socket = Path.of("");

  @Option(names = "--list", description = "Describe the tools, or TOOL alone, instead of calling.")
  boolean list;

  @Option(
      names = "--image",
      paramLabel = "PNG",
      description = "With observe: ask for the masked, marked viewport and write it here.")
  @Nullable Path image;

  @Parameters(index = "0", arity = "0..1", paramLabel = "TOOL", description = "The tool's name.")
  String tool = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "JSON",
      description = "Its arguments as one object, or - to read that from standard input.")
  String json = "{}";

  @Override
  public Integer call() throws IOException {
    if (image != null && (list || !tool.equals("observe"))) {
      throw Refusal.incompatible("--image goes with a call of observe.");
    }
    JsonNode response =
        list
            ? SocketClient.exchange(socket, "tools/list", Output.object())
            : SocketClient.exchange(socket, "tools/call", params());
    if (response.has("error")) {
      Output.OUT.println(response.at("/error/message").asText());
      return 1;
    }
    return list ? describe(response.at("/result/tools")) : show(response.path("result"));
  }

  private int describe(JsonNode tools) {
    boolean found = false;
    for (JsonNode each : tools) {
      if (tool.isEmpty() || each.path("name").asText().equals(tool)) {
        ObjectNode line = Output.object().set("name", each.path("name"));
        line.set("description", each.path("description"));
        line.set("parameters", each.path("inputSchema"));
        Output.OUT.println(line);
        found = true;
      }
    }
    if (!found) {
      Output.OUT.println("There is no such tool. Use --list alone to see them all.");
    }
    return found ? 0 : 1;
  }

  private int show(JsonNode result) {
    String text = result.at("/content/0/text").asText();
    String png = result.at("/content/1/data").asText();
    Output.OUT.println(text);
    if (result.path("isError").asBoolean()) {
      if (image != null && text.contains("\"image\"")) {
        Output.note("The server runs with --no-images. Leave out --image.");
      }
      return 1;
    } else if (image != null) {
      save(png, image);
    } else if (!png.isEmpty()) {
      Output.note("The picture was not kept. Name a file for it with --image PNG.");
    }
    return 0;
  }

  private ObjectNode params() throws IOException {
    if (tool.isEmpty()) {
      throw new Refusal(Refusal.MISSING_ARGUMENT, 2, "Name a tool. --list describes them.");
    }
    ObjectNode arguments = arguments();
    return Output.object()
        .put("name", tool)
        .set("arguments", image == null ? arguments : arguments.put("image", true));
  }

  private ObjectNode arguments() throws IOException {
    if (json.indexOf(UNDECODED) >= 0) {
      throw invalid(
          "This locale cannot carry the arguments' letters. Set LC_ALL=C.UTF-8, or give - and send"
              + " the JSON on standard input.");
    }
    byte[] bytes =
        json.equals("-")
            ? System.in.readNBytes(McpServer.MAX_MESSAGE_BYTES + 1)
            : json.getBytes(UTF_8);
    SocketClient.requireFits(bytes);
    try {
      if (new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(bytes)
          instanceof ObjectNode arguments) {
        return arguments;
      }
    } catch (IOException notJson) {
      // Its message would quote the arguments.
    }
    throw invalid(
        "The arguments are not a JSON object. Put one in single quotes, as in '{\"mark\": 3}', or"
            + " give - and send it on standard input.");
  }

  private static Refusal invalid(String message) {
    return new Refusal(Refusal.INVALID_ARGUMENT, 2, message);
  }

  private static void save(String png, Path file) {
    if (png.isEmpty()) {
      throw new Refusal(
          ErrorCodes.WRITE_FAILED, 1, "The reply has no picture, so " + file + " was not written.");
    }
    try {
      // Owner-only, like every capture.
      Path draft = Files.createTempFile(file.toAbsolutePath().resolveSibling(""), ".diwall", "");
      try {
        Files.write(draft, Base64.getDecoder().decode(png));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new Refusal(
          ErrorCodes.WRITE_FAILED,
          1,
          file + " cannot be written. Name a file in a folder that you can write to.");
    }
  }
}
