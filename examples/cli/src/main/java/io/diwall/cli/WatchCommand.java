package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Notifier;
import io.diwall.Runner;
import io.diwall.Secret;
import io.diwall.Vault;
import io.diwall.VisionModel;
import io.diwall.Watch;
import io.diwall.WatchResult;
import io.diwall.Watcher;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.UserFiles;
import io.diwall.core.UserTerminal;
import io.diwall.watch.WatcherBuilder;
import io.diwall.watch.Watchers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code diwall watch}. */
@Command(
    name = "watch",
    description = {
      "Compare a page with its reference, by pixels and text, and print the result as JSON.",
      "",
      "  diwall watch --url https://example.org --save-reference",
      "  diwall watch --url https://example.org --compare --ntfy-url https://ntfy.example/topic",
      "  diwall watch --compare-pixels before.png --capture after.png",
      "",
      "No model is asked unless you give --llm.",
      ""
    },
    footer =
        "%nExit status: 0 done, changed or not; 1 changed, with --fail-on-change; 3 error,"
            + " outage, WAF page or lost login. With --compare-pixels: 0 stable or drift; 1"
            + " regression; 2 sizes differ; 3 error.")
final class WatchCommand implements Callable<Integer> {
  static final int ERROR = 3;

  @Option(
      names = "--save-reference",
      description = "Save the page, or each page of --list, as the reference.")
  boolean save;

  @Option(names = "--compare", description = "Compare the page with its reference.")
  boolean check;

  @Option(names = "--accept", description = "Make the change that was last reported the reference.")
  boolean accept;

  @Option(names = "--history", description = "Print the past results.")
  boolean history;

  @Option(
      names = "--list",
      paramLabel = "FILE",
      description = "Check a URL a line, concurrently. # starts a comment.")
  @Nullable Path list;

  @Option(
      names = "--compare-pixels",
      paramLabel = "PNG",
      description = "Compare this image with --capture or --url, by pixels alone.")
  @Nullable Path pixelReference;

  @Option(
      names = "--capture",
      paramLabel = "PNG",
      description = "Use this image in place of the page.")
  @Nullable Path capture;

  @Mixin WatchOptions page = new WatchOptions();

  @Option(
      names = "--references",
      paramLabel = "DIR",
      description = "Default: ~/.local/share/diwall/references.")
  @Nullable Path references;

  @Option(names = "--fail-on-change", description = "Exit 1 on a change.")
  boolean failOnChange;

  @Option(
      names = "--ntfy-url",
      paramLabel = "URL",
      description =
          "Send one alert per change to this topic. An access token goes in DIWALL_NTFY_TOKEN.")
  @Nullable String ntfyUrl;

  @Option(
      names = "--output-json",
      paramLabel = "FILE",
      description = "Write the result here instead of printing it.")
  @Nullable Path outputFile;

  @Option(names = "--heatmap", description = "Also draw a heat map of a change.")
  boolean heatMap;

  @Option(
      names = "--heatmap-tile",
      paramLabel = "PX",
      description = "The side of its squares. Default: 16.")
  int tile = 16;

  @Option(
      names = "--describe",
      description = "Have the model describe a change; --llm alone does so too.")
  boolean describe;

  @Option(
      names = "--prompt",
      paramLabel = "TEXT",
      description = "Further instructions for the model.")
  String instructions = "";

  @Mixin ModelOptions model = new ModelOptions();
  @Mixin VaultOptions vault = new VaultOptions();
  @Mixin RunnerOptions runner = new RunnerOptions();
  @Mixin LegacyOptions legacy = new LegacyOptions();

  @Override
  public Integer call() {
    legacy.warn();
    try {
      checkModes();
      return pixelReference != null ? new PixelComparison(this).run(pixelReference) : watch();
    } catch (DiwallException e) {
      // Here 1 means a change, and with --compare-pixels 2 means another size.
      int exit = Output.exitStatus(e.code());
      return refuse(
          new Refusal(
              e.code(),
              exit == 1 || (exit == 2 && pixelReference != null) ? ERROR : exit,
              e.getMessage()));
    } catch (IllegalArgumentException e) {
      return refuse(
          new Refusal(
              Refusal.INVALID_ARGUMENT,
              pixelReference != null ? ERROR : 2,
              String.valueOf(e.getMessage())));
    } catch (Refusal e) {
      return refuse(e);
    }
  }

  private void checkModes() {
    long modes =
        Stream.of(save, check, accept, history, pixelReference != null)
            .filter(given -> given)
            .count();
    if (modes == 0 && list == null) {
      throw new Refusal(
          Refusal.MISSING_MODE,
          1,
          "Give --save-reference, --compare, --list, --compare-pixels, --accept or"
              + " --history.");
    } else if (modes > 1
        || (list != null
            && (history || pixelReference != null || capture != null || page.url != null))) {
      throw new DiwallException(
          ErrorCodes.INCOMPATIBLE_OPTIONS,
          "Give one mode. --list goes with --save-reference, --compare or --accept, and takes"
              + " the place of --url.");
    } else if (capture != null && (accept || history)) {
      throw new DiwallException(
          ErrorCodes.INCOMPATIBLE_OPTIONS,
          "--capture does not go with --accept or --history. To make an image the reference,"
              + " use --save-reference.");
    }
  }

  private int watch() {
    List<Watch> watches =
        list == null
            ? List.of(page.watch(page.url))
            : UrlList.read(list).stream().map(page::watch).toList();
    if (capture != null && !Files.exists(capture)) {
      throw missingCapture();
    }
    List<WatchResult> results = withRunner(browser -> results(watcher(browser), watches));
    ArrayNode documents = JsonNodeFactory.instance.arrayNode();
    results.forEach(result -> documents.add(Output.parse(result.toJson())));
    if (history) {
      return emit(documents, 0);
    }
    if (UserTerminal.showsErrors()) {
      results.forEach(result -> Output.note(result.summary()));
    }
    int exit =
        results.stream()
            .mapToInt(
                result -> !result.succeeded() ? ERROR : result.changed() && failOnChange ? 1 : 0)
            .max()
            .orElse(0);
    return emit(list == null ? documents.get(0) : documents, exit);
  }

  private List<WatchResult> results(Watcher watcher, List<Watch> watches) {
    Watch first = watches.get(0);
    if (history) {
      return watcher.history(first);
    } else if (accept) {
      return watches.stream().map(watcher::accept).toList();
    } else if (capture != null) {
      return List.of(save ? watcher.saveReference(first, capture) : watcher.check(first, capture));
    }
    return save ? watches.stream().map(watcher::saveReference).toList() : watcher.checkAll(watches);
  }

  private Watcher watcher(Runner browser) {
    WatcherBuilder builder = Watchers.builder(browser);
    Optional.ofNullable(references).ifPresent(builder::references);
    Optional.ofNullable(ntfyUrl).map(WatchCommand::notifier).ifPresent(builder::notifier);
    Optional<VisionModel> chosen = chosenModel();
    chosen.ifPresent(vision -> builder.vision(vision, instructions));
    if (capture != null && chosen.isPresent()) {
      builder.insecureDescribeImportedImages(); // The user named both the file and the model.
    }
    if (heatMap) {
      builder.heatMap(tile);
    }
    return runner.ignoreWaf ? builder.ignoreWaf().build() : builder.build();
  }

  private static Notifier notifier(String url) {
    String token = System.getenv().getOrDefault("DIWALL_NTFY_TOKEN", "").strip();
    return token.isEmpty()
        ? Diwall.ntfy(url)
        : Diwall.ntfy(url, Secret.copyOf(token.toCharArray()));
  }

  Optional<VisionModel> chosenModel() {
    return describe || model.given() ? Optional.of(model.build()) : Optional.empty();
  }

  <T> T withRunner(Function<Runner, T> work) {
    RunnerBuilder builder = runner.builder();
    if (page.scenario != null && model.given()) {
      builder.vision(model.build());
    }
    Optional<Vault> secrets = vault.open(false);
    secrets.ifPresent(builder::vault);
    try (Runner browser = builder.build()) {
      return work.apply(browser);
    } finally {
      secrets.ifPresent(Vault::close);
    }
  }

  Refusal missingCapture() {
    return new Refusal(
        Refusal.CAPTURE_NOT_FOUND, ERROR, "There is no image at " + capture + ". Check the path.");
  }

  int emit(JsonNode document, int exit) {
    if (outputFile == null) {
      return Output.print(document, exit);
    }
    try {
      write(outputFile, (document + "\n").getBytes(UTF_8));
      return exit;
    } catch (DiwallException e) {
      Output.note(e.getMessage());
      return Output.print(document, ERROR);
    }
  }

  private int refuse(Refusal refusal) {
    return outputFile == null ? Output.failure(refusal) : emit(refusal.toJson(), refusal.exit);
  }

  static void write(Path file, byte[] content) {
    try {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        Files.write(file, content); // A pipe or device must stay one.
        return;
      }
      Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
      UserFiles.replace(file, content);
    } catch (IOException e) {
      throw new DiwallException(
          ErrorCodes.WRITE_FAILED,
          "Cannot write " + file + ". Check the path, its owner and the free space.");
    }
  }
}
