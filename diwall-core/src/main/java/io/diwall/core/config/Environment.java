package io.diwall.core.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.io.IoErrors;
import io.diwall.core.platform.Os;
import io.diwall.core.support.Json;
import io.diwall.core.support.Typos;
import io.diwall.core.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What environment variables and the configuration file say. The file is read on first need. */
public final class Environment {
  /** A secrets folder, and the setting that named it. */
  public record SecretsSetting(Path directory, String source) {}

  private static final List<String> KEYS =
      List.of(
          "journal.chemin",
          "secrets_dir",
          "vault_dir",
          "secrets_crypt_dir",
          "vault_crypt_dir",
          "ntfy.url",
          "profil_par_defaut",
          "navigation.min_action_delay_ms",
          "navigation.max_pages_par_run",
          "navigation.max_actions_par_run",
          "preuves.retention_jours");

  private static final Map<String, String> RELEASED_NAMES =
      Map.of(
          "DIWALL_VAULT",
          "DIWALL_COFFRE",
          "DIWALL_KEY_FILE",
          "DIWALL_FICHIER_CLE",
          "DIWALL_OUTPUT_DIR",
          "DIWALL_PREUVES",
          "DIWALL_PROFILE",
          "DIWALL_PROFIL");

  private final Map<String, String> variables;
  private volatile @Nullable JsonNode config;

  public Environment(Map<String, String> variables) {
    this.variables = Map.copyOf(variables);
  }

  public static Environment current() {
    return new Environment(System.getenv());
  }

  public static String version() {
    return Machine.VERSION;
  }

  public static String hostname() {
    return Machine.HOSTNAME;
  }

  public static String user() {
    return System.getProperty("user.name", "");
  }

  public Path cacheDirectory() {
    return xdg("XDG_CACHE_HOME", ".cache");
  }

  public Path configDirectory() {
    return xdg("XDG_CONFIG_HOME", ".config");
  }

  public Path dataDirectory() {
    return xdg("XDG_DATA_HOME", ".local/share");
  }

  public Path stateDirectory() {
    return xdg("XDG_STATE_HOME", ".local/state");
  }

  public Path consolesDirectory() {
    return stateDirectory().resolve("consoles");
  }

  public Path configFile() {
    return path("DIWALL_CONF").orElseGet(() -> configDirectory().resolve("diwall.conf"));
  }

  /** Returns the journal of a runner that has this output folder and names no journal. */
  public Path journal(@Nullable Path outputDirectory) {
    return path("DIWALL_JOURNAL")
        .or(() -> Optional.ofNullable(outputDirectory).map(dir -> dir.resolve("operations.jsonl")))
        .or(() -> configuredPath("journal.chemin"))
        .orElseGet(() -> stateDirectory().resolve("operations.jsonl"));
  }

  public Optional<Path> fallbackJournal() {
    return path("DIWALL_JOURNAL_FALLBACK");
  }

  public Path runsDirectory() {
    return path("DIWALL_OUTPUT_DIR").orElseGet(() -> stateDirectory().resolve("preuves"));
  }

  public Optional<Path> namedVault() {
    return path("DIWALL_VAULT");
  }

  public Optional<Path> keyFile() {
    return path("DIWALL_KEY_FILE");
  }

  public Optional<SecretsSetting> secrets() {
    for (String name : List.of("DIWALL_SECRETS_DIR", "DIWALL_VAULT_DIR")) {
      Optional<Path> directory = path(name);
      if (directory.isPresent()) {
        return Optional.of(new SecretsSetting(directory.get(), "env:" + name));
      }
    }
    return configuredPath("secrets_dir")
        .or(() -> configuredPath("vault_dir"))
        .map(directory -> new SecretsSetting(directory, "conf:" + configFile()));
  }

  /** Returns the encrypted side of the configured secrets folder, if it is named. */
  public Optional<Path> secretsCryptDirectory() {
    return path("DIWALL_SECRETS_CRYPT_DIR")
        .or(() -> path("DIWALL_VAULT_CRYPT_DIR"))
        .or(() -> configuredPath("secrets_crypt_dir"))
        .or(() -> configuredPath("vault_crypt_dir"));
  }

  public Optional<String> ntfyServer() {
    return variable("DIWALL_NTFY_URL").or(() -> text("ntfy.url"));
  }

  public Optional<String> ntfyToken() {
    return variable("DIWALL_NTFY_TOKEN").map(String::strip);
  }

  /** Returns the operator profile's file name. It is only recorded, so it never fails. */
  public String profile() {
    try {
      return variable("DIWALL_PROFILE")
          .or(() -> text("profil_par_defaut"))
          .map(name -> name.replaceFirst(".*[/\\\\]", ""))
          .orElse("aucun");
    } catch (DiwallException unreadableConfig) {
      return "aucun";
    }
  }

  /** Returns the user's language as a BCP 47 tag. */
  public String locale() {
    return locale(Os.current(), Locale.getDefault(Locale.Category.DISPLAY));
  }

  String locale(Os os, Locale ofJava) {
    return Stream.of("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
        .flatMap(name -> variable(name).stream())
        .map(value -> value.replaceFirst("[:.@].*", "").replace('_', '-'))
        .filter(tag -> tag.matches("[a-z]{2,3}(-[A-Za-z]{2}|-\\d{3})?"))
        .map(tag -> Locale.forLanguageTag(tag).toLanguageTag())
        .findFirst()
        .or(() -> os.language(ofJava))
        .orElse("en-US");
  }

  public Optional<Duration> actionDelay() {
    return count("navigation.min_action_delay_ms").map(Duration::ofMillis);
  }

  public Optional<Integer> maxPages() {
    return count("navigation.max_pages_par_run");
  }

  public Optional<Integer> maxActions() {
    return count("navigation.max_actions_par_run");
  }

  public Optional<Duration> retention() {
    return count("preuves.retention_jours").filter(days -> days > 0).map(Duration::ofDays);
  }

  /**
   * Names each key of the configuration that means nothing, since its setting is then not in force.
   */
  public List<String> unknownKeys() {
    return unknownKeys("", config()).toList();
  }

  private Stream<String> unknownKeys(String prefix, JsonNode object) {
    return object.properties().stream()
        .flatMap(
            entry -> {
              String key = prefix + entry.getKey();
              if (KEYS.contains(key) || key.matches("(.*\\.)?[_$#].*")) {
                return Stream.empty();
              } else if (entry.getValue().isObject()) {
                return unknownKeys(key + ".", entry.getValue());
              }
              // A key is also easily put at the wrong level.
              Map<String, String> byLastPart =
                  KEYS.stream()
                      .collect(
                          Collectors.toMap(
                              known -> known.replaceFirst(".*\\.", ""), known -> known));
              Optional<String> meant =
                  Typos.nearest(key.replaceFirst(".*\\.", ""), byLastPart.keySet())
                      .map(byLastPart::get);
              return Stream.of(
                  "The configuration "
                      + configFile()
                      + " has the unknown key "
                      + Texts.quote(key, 80)
                      + ", which is ignored."
                      + meant.map(known -> " Did you mean \"" + known + "\"?").orElse(""));
            });
  }

  private Optional<String> variable(String name) {
    return Stream.of(name, RELEASED_NAMES.getOrDefault(name, name))
        .map(variables::get)
        .filter(value -> value != null && !value.isBlank())
        .findFirst();
  }

  private Optional<Path> path(String variable) {
    return variable(variable).map(value -> expand(value).toAbsolutePath().normalize());
  }

  private Optional<Path> configuredPath(String key) {
    return text(key).map(value -> configFile().resolveSibling(expand(value)).normalize());
  }

  private Path expand(String path) {
    return path.startsWith("~/") ? home().resolve(path.substring(2)) : Path.of(path);
  }

  private Path home() {
    return Path.of(variable("HOME").orElseGet(() -> System.getProperty("user.home")));
  }

  private Path xdg(String variable, String underHome) {
    return variable(variable)
        .map(Path::of)
        .filter(Path::isAbsolute)
        .orElseGet(() -> home().resolve(underHome))
        .resolve("diwall")
        .toAbsolutePath();
  }

  private Optional<String> text(String key) {
    return setting(key)
        .map(
            value -> {
              if (!value.isTextual()) {
                throw invalid(key + " must be text in double quotes");
              }
              return value.asText();
            })
        .filter(value -> !value.isBlank());
  }

  private Optional<Integer> count(String key) {
    return setting(key)
        .map(
            value -> {
              if (!value.asText().matches("\\d{1,9}")) {
                throw invalid(key + " must be a whole number, 0 or more");
              }
              return value.asInt();
            });
  }

  private Optional<JsonNode> setting(String key) {
    // The manual writes a.b for a nested key, and people copy that.
    return Optional.of(
            config().has(key) ? config().path(key) : config().at("/" + key.replace('.', '/')))
        .filter(value -> !value.isMissingNode() && !value.isNull());
  }

  private JsonNode config() {
    JsonNode loaded = config;
    if (loaded == null) {
      Path file = configFile();
      try {
        loaded =
            Files.exists(file) || variable("DIWALL_CONF").isPresent()
                ? Json.readObject(file)
                : JsonNodeFactory.instance.objectNode();
      } catch (IOException e) {
        throw invalid(IoErrors.reason(e));
      }
      config = loaded;
    }
    return loaded;
  }

  private DiwallException invalid(String reason) {
    return new DiwallException(
        ErrorCodes.CONFIG_INVALID,
        "Cannot use the configuration " + configFile() + ": " + reason + ".");
  }
}
